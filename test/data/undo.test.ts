import { readFileSync } from "node:fs";
import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { addLeague } from "../../src/football/competitions/own.js";
import { WHOLE_LIST } from "../../src/platform/db/paging.js";
import { Refusal } from "../../src/platform/errors.js";
import { importFiles, listImports, undoImport, undoSource } from "../../src/operations/imports.js";
import { perform } from "../../src/operations/operation.js";
import { scoreboardEntries } from "../../src/scoreboard/entries.js";
import { settlePredictions } from "../../src/scoreboard/settle.js";
import { mergeClubs, renameClub, unmergeClub } from "../../src/data/store/edit-clubs.js";
import { storeMatches } from "../../src/data/store/store.js";
import { findTeams } from "../../src/football/teams/find.js";
import { createTasks } from "../../src/threads/tasks.js";
import { createDatabase } from "../support/database.js";
import { addPrediction } from "../support/league.js";
import { csv, emptyDatabase, openfootballFile, read, storedLines } from "./samples.js";

const NOW = new Date("2025-06-01");
let database, db, store;
beforeAll(async () => {
  ({ db } = database = await createDatabase());
  const clock = () => NOW;
  store = { db, clock, ...createTasks({ db, clock }) };
});
afterAll(() => database.close());
beforeEach(() => emptyDatabase(db));

const sample = (name: string) =>
  readFileSync(new URL(`files/${name}.csv`, import.meta.url), "utf8");
const put = (text: string, more = {}, name = "mine.csv") =>
  perform(importFiles, store, { files: [{ name, bytes: Buffer.from(text) }], ...more });
const undo = (id) => perform(undoImport, store, { id });
const idOf = async (name) => (await findTeams(db, name))[0].id;
const warnings = ({ problems }) => problems.map(({ message }) => message);

/** All that is stored of matches and teams, without ids. */
async function everything() {
  const [all] = await db.query(`SELECT
    ARRAY(SELECT (to_jsonb(m) - '{id,home_id,away_id,revision}'::text[])::text || h.name || a.name
      FROM matches m JOIN teams h ON h.id = home_id JOIN teams a ON a.id = away_id ORDER BY 1) AS matches,
    ARRAY(SELECT name FROM teams ORDER BY 1) AS teams,
    ARRAY(SELECT key FROM team_aliases ORDER BY 1) AS aliases,
    ARRAY(SELECT code FROM leagues ORDER BY 1) AS leagues`);
  return all;
}

async function predict(away: string) {
  const [match] = await db.query("SELECT id FROM matches WHERE away_id = $1", [await idOf(away)]);
  return addPrediction(db, match.id, "v", away);
}
const scored = async () => {
  await settlePredictions(db, NOW);
  const rows = await db.query(
    "SELECT prediction_id FROM settlements WHERE status = 'scored' ORDER BY 1",
  );
  return rows.map((row) => row.prediction_id);
};

describe("undo", () => {
  const FILES = [
    csv("E0,17/08/2024,Everton,Brighton,0,3", "E0,24/08/2024,Old Town FC,Everton,4,0"),
    csv("E0,17/08/2024,Everton,Brighton,1,3", "E0,24/08/2024,Old Town,Everton,4,1"),
    csv(
      "E0,18/08/2024,Everton,Brighton,,",
      "E0,14/09/2024,Fulham,Everton,,",
      "SP1,17/08/2024,Betis,Girona,1,1",
    ),
    "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,HS,AS\nE0,17/08/2024,Everton,Brighton,0,3,9,10",
    openfootballFile("English Premier League 2024/25", {
      ...{
        date: "2024-08-17",
        time: "15:00",
        team1: "Everton FC",
        team2: "Brighton & Hove Albion",
      },
      score: { ht: [0, 1], ft: [0, 3] },
    }),
  ];

  test("undoing any import leaves what the others alone would have stored", async () => {
    const picks = fc.array(fc.constantFrom(...FILES), { minLength: 2, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(picks, fc.nat(), async (files, pick) => {
        const gone = pick % files.length;
        await emptyDatabase(db);
        for (const file of files.toSpliced(gone, 1)) await put(file);
        const expected = await everything();
        await emptyDatabase(db);
        const ids = [];
        for (const file of files) ids.push((await put(file)).import_id);
        await undo(ids[gone]);
        expect(await everything()).toEqual(expected);
      }),
      { seed: 4, numRuns: 15 },
    );
  });

  test("a prediction of a match that goes is void, and an import is undone once", async () => {
    const { import_id } = await put(FILES[0]);
    const id = await predict("Brighton");
    expect(await scored()).toEqual([id]);
    expect(await undo(import_id)).toMatchObject({ removed: 2, voided: 1 });
    expect(await db.query("SELECT status FROM settlements")).toEqual([{ status: "void" }]);
    expect(await everything()).toEqual({ matches: [], teams: [], aliases: [], leagues: [] });
    await expect(undo(import_id)).rejects.toThrow("undone already");
    const { items } = await perform(listImports, store, WHOLE_LIST);
    expect(items).toMatchObject([{ files: [{ name: "mine.csv" }], undone_at: NOW.toISOString() }]);
  });

  test("rows that name no import, as those of 0.1, are undone by source, league and season", async () => {
    await put(FILES[4]);
    const before = await everything();
    await storeMatches(db, read(FILES[1]).matches, NOW);
    const filter = { source: "football-data", league: "en.1", season: "2024-25" };
    expect(await perform(undoSource, store, filter)).toMatchObject({ removed: 1, changed: 1 });
    expect(await everything()).toEqual(before);
    await expect(perform(undoSource, store, filter)).rejects.toThrow("2024-25 from openfootball");
  });

  test("a corrected file replaces its wrong rows, and undoing that brings them back", async () => {
    await put(csv("E0,17/08/2024,Everton,Brighton,0,3", "E0,24/08/2014,Fulhm,Everton,4,0"));
    const [wrong, id] = [await everything(), await predict("Brighton")];
    const corrected = csv("E0,18/08/2024,Everton,Brighton,0,2", "E0,24/08/2024,Fulham,Everton,4,0");
    const result = await put(corrected, { replace: true });
    expect(result).toMatchObject({ added: 1, changed: 1, removed: 1, problems: [] });
    expect(await storedLines(db)).toEqual([
      "2024-08-18 Everton v Brighton & Hove Albion 0-2",
      "2024-08-24 Fulham v Everton 4-0",
    ]);
    expect(await scored()).toEqual([id]);
    await undo(result.import_id);
    expect(await everything()).toEqual(wrong);
    const shorter = await put(csv("E0,17/08/2024,Everton,Brighton,0,3"));
    expect(warnings(shorter)).toEqual([expect.stringContaining("--replace")]);
  });

  test("a dry run shows what would differ, and stores nothing", async () => {
    await put(FILES[0]);
    const before = await everything();
    const file = csv(
      "E0,17/08/2024,Everton,Brighton,1,3",
      "E0,31/08/2024,Leeds,Hull,1,0",
      "E0,x,A,B,1,0",
    );
    expect(await put(file, { dry_run: true })).toMatchObject({
      import_id: null,
      rejected: 1,
      new_clubs: ["Hull City", "Leeds United"],
      read: [
        {
          seasons: [{ league: "en.1", season: "2024-25" }],
          columns: { found: { home: "HomeTeam" } },
        },
      ],
      changes: [
        { action: "change", was: "2024-08-17 Everton v Brighton & Hove Albion 0-3" },
        { action: "add", match: "2024-08-31 Leeds United v Hull City 1-0" },
      ],
    });
    expect(await everything()).toEqual(before);
    expect((await perform(listImports, store, WHOLE_LIST)).items).toHaveLength(1);
  });
});

describe("what hangs on a match", () => {
  const ROWS = [
    "E0,17/08/2024,Everton,Brighton,0,3",
    "E0,24/08/2024,Aston Villa,Arsenal,0,2",
    "E0,31/08/2024,Old Town,Everton,4,0",
    "E0,16/08/2023,Old Town,Fulham,1,1",
    "SP1,17/08/2024,Betis,Girona,1,1",
  ];
  const SLIP = csv("E0,24/08/2024,Aston Villa,Arsneal,0,2", "E0,14/09/2024,Arsneal,Fulham,1,0");
  const states = async () =>
    (await perform(listImports, store, WHOLE_LIST)).items.map(({ state }) => state);

  // Two tables of which the product knows nothing. One has room for a single row to a match.
  beforeAll(() =>
    db.query(`CREATE TABLE referees (match_id integer PRIMARY KEY REFERENCES match_ids, name text);
      CREATE TABLE tips (id serial PRIMARY KEY, match_id integer NOT NULL REFERENCES match_ids,
        import_id integer REFERENCES imports)`),
  );

  /** Gives every match one of everything. */
  async function decorate() {
    for (const { id } of await db.query("SELECT id FROM matches")) {
      await addPrediction(db, id, "v", `for ${id}`);
    }
    await db.query(`
      INSERT INTO match_notes (match_id, text, dated, author) SELECT id, 'Wet', now(), 'me' FROM matches;
      INSERT INTO absence_snapshots (match_id, side, source, taken_at, players)
        SELECT id, 'home', 'fpl', now(), '[]' FROM matches;
      INSERT INTO lineups (match_id, side, source, status, taken_at, players)
        SELECT id, 'away', 'fpl', 'confirmed', now(), '[]' FROM matches;
      INSERT INTO referees SELECT id, 'of ' || id FROM matches;
      INSERT INTO tips (match_id) SELECT id FROM matches`);
    await settlePredictions(db, new Date("2025-01-01"));
  }

  /** The matches and all that is on them, ids and times included. */
  async function records() {
    const tables = "match_notes absence_snapshots lineups referees tips predictions".split(" ");
    const [all] = await db.query(`SELECT
      ARRAY(SELECT to_jsonb(m) - 'revision' FROM matches m ORDER BY id) AS matches,
      ARRAY(SELECT to_jsonb(t) FROM teams t ORDER BY id) AS teams,
      ARRAY(SELECT to_jsonb(s) FROM settlements s ORDER BY prediction_id) AS settlements,
      ${tables.map((table) => `ARRAY(SELECT to_jsonb(r) FROM ${table} r ORDER BY 1) AS ${table}`)}`);
    return all;
  }

  /** The same store, which calls `between` before each of its transactions. */
  function interrupted(between) {
    let count = 0;
    const transaction = async (work) => (await between(++count), db.transaction(work));
    const own = { db: { ...db, transaction }, clock: store.clock };
    return { ...own, ...createTasks(own) };
  }
  const failingAt = (step) =>
    interrupted((count) => (count === step ? Promise.reject(new Error("power cut")) : undefined));
  const upload = (text, more = {}) => ({
    files: [{ name: "mine.csv", bytes: Buffer.from(text) }],
    ...more,
  });

  test("a table that hangs on a match refers to match_ids, so that it outlives the row", async () => {
    const holders = await db.query(
      "SELECT conrelid::regclass::text AS name FROM pg_constraint WHERE confrelid = 'matches'::regclass ORDER BY 1",
    );
    expect(holders.map(({ name }) => name)).toEqual(["match_reports", "predictions"]);
  });

  test("undoing a cut-off copy brings back the ids, the notes and the settled predictions", async () => {
    await put(csv(...ROWS));
    await renameClub(db, await idOf("Old Town"), "Older Town");
    await decorate();
    const before = await records();
    const cutOff = await put(csv(ROWS[0]), { replace: true });
    expect(cutOff.removed).toBe(4);
    expect(await scored()).toHaveLength(1);
    expect(await undo(cutOff.import_id)).toMatchObject({ restored: 4 });
    expect(await records()).toEqual(before);
  });

  test("of two meetings at one ground, each keeps its own records", async () => {
    await addLeague(db, { code: "pub", name: "Pub League" });
    const [first, second] = ["2024-09-14,Crown,Swan,1-0", "2024-12-14,Crown,Swan,2-2"];
    const pub = (rows, more = {}) =>
      put(["Date,Home,Away,Score", ...rows].join("\n"), { league: "pub", ...more });
    await pub([first, second]);
    await decorate();
    const before = await records();
    const { import_id } = await pub([second], { replace: true });
    expect((await records()).matches).toEqual([before.matches[1]]);
    await undo(import_id);
    expect(await records()).toEqual(before);
  });

  test("a match that a replacement moves to another season keeps its id", async () => {
    const inSeason = (season) =>
      `Date,Home,Away,Score,Season\n2024-07-20,Everton,Fulham,1-0,${season}`;
    const first = await put(inSeason("2023-24"), { league: "en.1" });
    await decorate();
    const before = await records();
    const second = await put(inSeason("2024-25"), {
      league: "en.1",
      replace_import: first.import_id,
    });
    expect((await records()).matches).toEqual([{ ...before.matches[0], season: "2024-25" }]);
    await undo(second.import_id);
    expect(await records()).toEqual(before);
  });

  test("an import's own rows go with it, from whichever table", async () => {
    await put(csv(...ROWS));
    const { import_id } = await put(csv(ROWS[0]), {}, "tips.csv");
    await db.query("INSERT INTO tips (match_id, import_id) SELECT id, $1 FROM matches", [
      import_id,
    ]);
    await undo(import_id);
    expect(await db.query("SELECT * FROM tips")).toEqual([]);
  });

  test("any overlapping operations, taken back in any order, leave every record as it was", async () => {
    const rows = fc.subarray(ROWS, { minLength: 1 });
    const change = fc.oneof(
      fc.record({ kind: fc.constantFrom("import", "replace", "correct"), rows, cut: fc.nat(12) }),
      fc.record({ kind: fc.constant("source"), season: fc.constantFrom("2024-25", undefined) }),
      fc.record({ kind: fc.constant("merge"), turned: fc.boolean() }),
      fc.record({ kind: fc.constant("undo") }),
    );
    /** Makes a change, or as much of it as it can. Its import is then in the list. */
    async function make({ kind, rows, season, turned, cut }, slip) {
      if (kind === "undo") return undo(slip);
      if (kind === "source") return perform(undoSource, store, { league: "en.1", season });
      if (kind === "merge") {
        const clubs = [await findTeams(db, "Arsneal"), await findTeams(db, "Arsenal")].flat();
        const [from, into] = turned ? clubs.reverse() : clubs;
        return into && mergeClubs(db, from.id, into.id, NOW);
      }
      const text = csv(...rows).replaceAll("/08/", kind === "correct" ? "/10/" : "/08/");
      return perform(importFiles, failingAt(cut), upload(text, { replace: kind !== "import" }));
    }
    const expected = (error) => {
      if (!(error instanceof Refusal) && error.message !== "power cut") throw error;
    };
    const plan = fc.array(fc.tuple(change, fc.boolean(), fc.nat(9)), {
      minLength: 2,
      maxLength: 5,
    });
    await fc.assert(
      fc.asyncProperty(plan, fc.boolean(), async (steps, atOnce) => {
        await emptyDatabase(db);
        await put(csv(...ROWS));
        const slip = (await put(SLIP, {}, "slip.csv")).import_id;
        await storeMatches(db, read(csv("E0,21/09/2024,Fulham,Everton,2,2")).matches, NOW);
        await decorate();
        const before = await records();

        const pending = [];
        for (const [step, overlaps] of steps) {
          pending.push(make(step, slip).catch(expected));
          if (!overlaps) await Promise.all(pending);
        }
        await Promise.all(pending);

        const { items } = await perform(listImports, store, WHOLE_LIST);
        const later = items.filter(({ id }) => id > slip);
        const order = new Map(later.map(({ id }, index) => [id, steps[index][2]]));
        const ids = [...order.keys()].sort((a, b) => order.get(a) - order.get(b));
        if (atOnce) await Promise.all(ids.map(undo));
        else for (const id of ids) await undo(id);
        if (items.find(({ id }) => id === slip).undone_at) await put(SLIP, {}, "slip.csv");
        for (const { into_id } of await db.query("SELECT into_id FROM team_merges")) {
          await unmergeClub(db, into_id, NOW);
        }
        await settlePredictions(db, new Date("2025-01-01"));
        expect(await records()).toEqual(before);
        expect(await db.query("SELECT * FROM withdrawn_reports")).toEqual([]);
      }),
      { seed: 19, numRuns: 30, endOnFailure: true },
    );
  }, 300_000);

  test("an import that is undone while it runs stops, and leaves nothing", async () => {
    let seen;
    const slow = interrupted(async () => {
      if (seen || (await storedLines(db)).length === 0) return;
      [seen] = (await perform(listImports, store, WHOLE_LIST)).items;
      await expect(put(csv(...ROWS), { replace: true })).rejects.toThrow("still running");
      await undo(seen.id);
    });
    await expect(perform(importFiles, slow, upload(csv(...ROWS)))).rejects.toThrow("while it ran");
    expect(seen).toMatchObject({ state: "running", added: 4 });
    expect(await everything()).toEqual({ matches: [], teams: [], aliases: [], leagues: [] });
    expect(await states()).toEqual(["finished"]);
  });

  test("an import or an undo that fails, or is killed, is cut off, and can be undone", async () => {
    await expect(perform(importFiles, failingAt(3), upload(csv(...ROWS)))).rejects.toThrow("power");
    const [{ id, ...record }] = (await perform(listImports, store, WHOLE_LIST)).items;
    expect(record).toMatchObject({ state: "cut_off", added: 4 });
    await db.query("UPDATE imports SET state = 'running'");
    expect(await states()).toEqual(["running"]);
    await db.query("UPDATE imports SET seen_at = now() - interval '1 minute'");
    expect(await states()).toEqual(["cut_off"]);
    await expect(perform(undoImport, failingAt(3), { id })).rejects.toThrow("power");
    expect(await states()).toEqual(["cut_off"]);
    await undo(id);
    expect(await everything()).toEqual({ matches: [], teams: [], aliases: [], leagues: [] });
  });

  test("a season too large for one transaction is stored, replaced and put back in parts", async () => {
    await addLeague(db, { code: "big", name: "Big League" });
    const rows = Array.from({ length: 52 * 52 }, (_, n) => [n % 52, Math.floor(n / 52)])
      .filter(([home, away]) => home !== away)
      .map(([home, away]) => `2024-09-${13 + ((home + away) % 17)},Side ${home},Side ${away},1-0`);
    const big = (some, more = {}) =>
      put(["Date,Home,Away,Score", ...some].join("\n"), { league: "big", ...more });
    expect(await big(rows)).toMatchObject({ added: 2652, changed: 0, unchanged: 0 });
    const before = await records();
    const { import_id, ...result } = await big(rows.slice(0, 100), { replace: true });
    expect(result).toMatchObject({ added: 0, unchanged: 100, removed: 2552 });
    await undo(import_id);
    expect(await records()).toEqual(before);
  });

  test("a dry run of a replacement says what the replacement does, and leaves no trace", async () => {
    await put(csv(...ROWS));
    await decorate();
    const before = await records();
    const file = csv(ROWS[1], "E0,14/09/2024,Arsneal,Fulham,1,0");
    const { changes, ...dry } = await put(file, { replace: true, dry_run: true });
    expect(await records()).toEqual(before);
    expect(await db.query("SELECT FROM pg_namespace WHERE nspname LIKE '%dry_run%'")).toEqual([]);
    expect(changes.map(({ action }) => action)).toEqual([...Array(4).fill("remove"), "add"]);
    expect(await put(file, { replace: true })).toMatchObject({
      ...dry,
      ...{ dry_run: false, import_id: expect.any(Number), tables: [] },
    });
  });
});

describe("what is already known", () => {
  test("a stored fixture settles dates that read both ways", async () => {
    expect(await put(sample("month-first"))).toMatchObject({ import_id: null, rejected: 1 });
    await put(csv("E0,2024-11-02,Newcastle United,Arsenal FC,,"), {}, "fixtures.csv");
    expect((await put(sample("month-first"))).problems).toEqual([]);
    expect((await storedLines(db)).at(-1)).toBe("2024-11-04 Fulham v Brentford 2-1");
  });

  test("a 21st club, and a club with too many matches, are warned of", async () => {
    const rows = Array.from({ length: 20 }, (_, n) => n).flatMap((n) => [
      `E0,2024-09-${10 + n},Hub,Side ${n},1,0`,
      `E0,2024-10-${10 + n},Side ${n},Hub,1,0`,
    ]);
    expect(warnings(await put(csv(...rows), { dry_run: true }))).toEqual([
      expect.stringContaining("21 clubs in a league of 20"),
      expect.stringContaining("a club plays 38: Hub (40)"),
    ]);
  });
});

describe("clubs", () => {
  const doubts = ({ unsure_clubs }) =>
    unsure_clubs.map(({ name, might_be }) => [name, ...might_be.map((each) => each.name)]);

  test("swapped and doubled letters raise a doubt", async () => {
    await put(sample("misspelt-club"));
    const result = await put(
      csv("E0,14/09/2024,Man United,Wolves,1,0", "E0,21/09/2024,Man Utdd,Brighton,1,0"),
    );
    expect(doubts(result)).toEqual([
      ["Arsneal", "Arsenal"],
      ["Man Utdd", "Manchester United"],
    ]);
  });

  test("a club renamed in mid-season is offered from the rarer name into the commoner", async () => {
    await addLeague(db, { code: "pub", name: "Pub League" });
    const rows = [0, 1, 2, 3, 4, 5].flatMap((week) => {
      const [one, two, three] = ["Crown", "Plough", "Swan", "Crown", "Plough"].slice(week % 3);
      const day = `2024-09-${10 + 3 * week}`;
      return [
        `${day},${week < 4 ? "Red Lion" : "Kings Head"},${one},1-0`,
        `${day},${two},${three},2-2`,
      ];
    });
    const result = await put(["Date,Home,Away,Score", ...rows].join("\n"), { league: "pub" });
    expect(doubts(result)).toEqual([["Kings Head", "Red Lion"]]);
  });

  test("after a merge the real club's forecast is scored, and unmerging puts all back", async () => {
    await put(sample("misspelt-club"));
    await put(csv("E0,24/08/2024,Aston Villa,Arsenal,0,2"), {}, "other.csv");
    const [real, misspelt] = [await predict("Arsenal"), await predict("Arsneal")];
    const [before, slip] = [await everything(), await idOf("Arsneal")];
    await mergeClubs(db, slip, await idOf("Arsenal"), NOW);
    expect(await scored()).toEqual([real]);
    expect(await scoreboardEntries(db, {})).toHaveLength(1);

    expect(await unmergeClub(db, slip, NOW)).toMatchObject({
      id: slip,
      name: "Arsneal",
      matches: 1,
    });
    expect(await everything()).toEqual(before);
    expect(await scored()).toEqual([real, misspelt]);
    expect(
      await db.query(`SELECT workflow_id = name AS own FROM predictions
        JOIN matches m ON m.id = match_id JOIN teams t ON t.id = away_id`),
    ).toEqual([{ own: true }, { own: true }]);
  });

  test("a renamed club keeps its name through later imports, and answers to both", async () => {
    await put(csv("E0,17/08/2024,Old Town FC,Everton,1,0"));
    const id = await idOf("Old Town");
    await renameClub(db, id, "Old Town AFC");
    await put(csv("E0,24/08/2024,Old Town,Fulham,1,0"));
    expect(await findTeams(db, "Old Town FC")).toMatchObject([{ id, name: "Old Town AFC" }]);
    await expect(renameClub(db, id, "Everton")).rejects.toThrow("merge");
  });
});
