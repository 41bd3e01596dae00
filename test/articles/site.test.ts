import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test } from "vitest";
import { reviewRound, roundReview } from "../../src/articles/review.js";
import { previewRound } from "../../src/articles/preview.js";
import { familiesFor } from "../../src/articles/site/fonts.js";
import { publishSite } from "../../src/articles/site/publish.js";
import { REVIEW_SOURCES } from "../../src/ask/backends/review-views.js";
import { refreshBaselineViews } from "../../src/ask/backends/baseline-views.js";
import { askingOf, planFor, sentenceOf } from "../../src/ask/plain/answer.js";
import { findMatches, getStoredMatch } from "../../src/football/matches/matches.js";
import { streakOf } from "../../src/football/matches/streaks.js";
import { addNote } from "../../src/football/matches/notes.js";
import { getFullStandings } from "../../src/football/tables/standings.js";
import { dayAfter } from "../../src/maths/ratings/history.js";
import { scratchFolder } from "../support/data.js";
import { createDatabase } from "../support/database.js";
import { addMatch, setResult } from "../support/league.js";
import { storeAt } from "./support.js";

const CLUBS = ["Ashford", "Barton", "Croft", "Dunmore", "Łódź 北京", "=<b>x</b>"];
const time = { now: "2025-02-20T12:00:00Z" };
const scratch = scratchFolder();
const folder = join(scratch.path, "site");
const ids: number[][] = [];
let database, db;

const store = () => storeAt(db, time);
const publish = (to = folder) => publishSite(store(), { folder: to });
const read = (path: string) => readFileSync(join(folder, path), "utf8");
const files = () =>
  readdirSync(folder, { recursive: true }).filter((name) => /\.(html|xml|csv|png)$/.test(name));
const kept = () => db.query("SELECT day, xmin::text FROM projection_history ORDER BY day");

// Ten weekly rounds from 4 January, of which seven are played. The earlier club always wins.
beforeAll(async () => {
  ({ db } = database = await createDatabase());
  for (let round = 0; round < 10; round++) {
    ids.push([]);
    for (let pair = 0; pair < 3; pair++) {
      const sides = [pair === 0 ? 5 : (round + pair) % 5, (round + 5 - pair) % 5];
      const [home, away] = round < 5 ? sides : sides.reverse();
      const score = round < 7 ? (home < away ? [2, 0] : [0, 1]) : undefined;
      const more = score && {
        home_xg: 1.5,
        away_xg: 1.5,
        sources: { xg: "understat" },
        close_home: 2.5,
        close_draw: 3.3,
        close_away: 2.9,
      };
      ids[round].push(
        await addMatch(
          db,
          dayAfter("2025-01-04", 7 * round),
          CLUBS[home],
          CLUBS[away],
          score,
          more,
        ),
      );
    }
  }
});
afterAll(() => database.close().then(scratch.remove));

test("a round's history is its projection, and is kept until that round's data changes", async () => {
  const { items } = await store().leagueViews.history({ league: "xx.1" });
  for (const as_of of ["2025-01-26", "2025-02-16"]) {
    const made = await store().leagueViews.projection({
      league: "xx.1",
      as_of,
      simulations: 10_000,
      seed: 1,
    });
    expect(made.items).toHaveLength(6);
    expect(items.filter(({ day }) => day === as_of).map(({ title }) => title)).toEqual(
      made.items.map(({ title }) => title),
    );
  }
  const before = await kept();
  await db.query(
    "UPDATE matches SET home_goals = home_goals + 1, away_goals = away_goals + 1 WHERE id = $1",
    [ids[5][0]],
  );
  await store().leagueViews.history({ league: "xx.1" });
  const redone = (await kept()).filter(({ xmin }, at) => xmin !== before[at].xmin);
  expect(redone.map(({ day }) => day)).toEqual(["2025-02-09", "2025-02-16"]);
});

test("level xG is worth the same points to both sides", async () => {
  const { items } = await getFullStandings(
    db,
    { league: "xx.1", season: "2024-25" },
    new Date(time.now),
  );
  // Two Poisson rates of 1.5 draw 24.3% of the time.
  for (const row of items) expect(row.expected_points).toBeCloseTo(7 * (1.5 - 0.243 / 2), 2);
});

test("a walkover earns a win's points, and is neither a draw nor part of a run", async () => {
  const [id, set] = [
    ids[6][0],
    "UPDATE matches SET (home_goals, away_goals, awarded, walkover) = ($2, $3, $4, $5) WHERE id = $1",
  ];
  const { home, away, score } = await getStoredMatch(db, id, new Date(time.now));
  const before = await reviewRound(store(), { code: "xx.1" });
  await db.query(set, [id, 0, 0, true, score.home > score.away ? "home" : "away"]);
  const after = await reviewRound(store(), { code: "xx.1" });
  const played = await findMatches(db, { status: "finished" }, new Date(time.now), 100);
  await db.query(set, [id, score.home, score.away, false, null]);
  const earned = ({ xg }) => Object.fromEntries(xg.map((row) => [row.team.id, row.earned]));
  expect(earned(after)).toEqual(earned(before));
  expect(JSON.stringify(after.sections)).not.toContain("drawing");
  expect([home, away].map((team) => streakOf(team.id, played))).toEqual([undefined, undefined]);
});

test("with nothing stored, neither article says what we gave", async () => {
  const review = roundReview.parse(await reviewRound(store(), { code: "xx.1" }));
  expect(review).toMatchObject({
    first_day: "2025-02-15",
    season_over: false,
    forecasts: { all: null },
  });
  expect(review.xg[0]).toMatchObject({ team: { name: "Ashford" }, earned: 21 });
  const preview = await previewRound(store(), { code: "xx.1", time_zone: "Asia/Shanghai" });
  expect(preview.last_round).toBeNull();
  expect(preview.matches[0].dateline).toContain("Saturday 22 February, 23:00");
});

test("a site's links all lead to its files, and it leaves out what is not ours to pass on", async () => {
  await Promise.all(
    [1, 2].map(() => addNote(db, ids[7][0], { text: "A private word" }, "ann", new Date(time.now))),
  );
  expect(await db.query("SELECT FROM match_notes")).toHaveLength(1);
  expect(await publish()).toMatchObject({ leagues: ["xx.1"], recorded: 3 });
  for (const path of files().filter((name) => /html|xml/.test(name))) {
    const page = read(path);
    expect(page, path).not.toMatch(/<script|<b>x|private word|xPts|xG|bookmakers|undefined|NaN/);
    for (const [, link] of page.matchAll(/(?:href|og:image" content)="(?!data:)([^"]*)"/g)) {
      expect(
        !link.startsWith("/") && existsSync(join(folder, dirname(path), link)),
        `${path}: ${link}`,
      ).toBe(true);
    }
  }
  const card = readFileSync(join(folder, `matches/${ids[7][0]}.png`));
  expect([card.toString("latin1", 1, 4), card.readUInt32BE(16), card.readUInt32BE(20)]).toEqual([
    "PNG",
    1200,
    630,
  ]);
  expect(familiesFor("Łódź 北京")).toMatch(/inter-latin-ext.*noto-sans-sc/);
  expect(read("record.csv")).toContain("'=<b>x</b>");
});

test("publishing again changes nothing, and later runs only add to the record", async () => {
  const [record, feed] = [read("record.csv"), read("feed.xml")];
  time.now = "2025-02-21T12:00:00Z";
  await publish();
  expect([read("record.csv"), read("feed.xml")]).toEqual([record, feed]);

  time.now = "2025-02-24T12:00:00Z";
  for (const id of ids[7]) await setResult(db, id, "finished", [4, 0]);
  await setResult(db, ids[0][0], "finished", [9, 0]);
  writeFileSync(join(folder, "CNAME"), "mine");
  await publish();
  expect(read("record.csv").startsWith(record)).toBe(true);
  const lines = parse(read("record.csv"), { columns: true, bom: true });
  expect(lines.map(({ match_id }) => +match_id).sort()).toEqual([...ids[7], ...ids[8]].sort());
  // The correction has changed the model's view since, but the page keeps what was published.
  const { p_home } = lines.find(({ match_id }) => +match_id === ids[7][0]);
  expect(
    +/class="home" style="flex-grow:([\d.]+)/.exec(read(`matches/${ids[7][0]}.html`))![1],
  ).toBeCloseTo(100 * p_home, 0);
  expect(read("leagues/xx.1/review.html")).toContain("We stored a forecast before every match");
  expect([read("CNAME"), existsSync(join(folder, `matches/${ids[6][0]}.html`))]).toEqual([
    "mine",
    true,
  ]);
});

test("a failed run leaves the last site whole, and a stranger's folder is refused", async () => {
  const whole = () => files().map((path) => [path, read(path)]);
  const before = whole();
  const failing = { ...store(), scoreboards: { get: () => Promise.reject(new Error("down")) } };
  await expect(publishSite(failing, { folder })).rejects.toThrow("down");
  expect(whole()).toEqual(before);
  const runs = await Promise.allSettled([publish(), publish()]);
  expect(runs.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);

  const theirs = join(scratch.path, "theirs");
  mkdirSync(theirs);
  writeFileSync(join(theirs, "index.html"), "theirs");
  await expect(publish(theirs)).rejects.toThrow("did not publish");
  expect(readdirSync(theirs)).toEqual(["index.html"]);
});

test.each([
  ["What were the upsets last round?", /biggest upset.*4-0.*worked out afterwards|No upset/],
  ["上一轮有什么冷门？", /冷门/],
  ["Who moved most in the title race?", /the title moved most for/],
  ["谁的夺冠概率变化最大？", /夺冠的概率从/],
  [
    "How have Ashford's title chances changed over the season?",
    /For Ashford, our chance of the title has gone from/,
  ],
  ["Who is overperforming their xG?", /have won \d+ points.*xG was worth/],
  ["Who has the hardest run-in?", /hardest run-in, with 2 to play/],
  ["谁的剩余赛程最轻松？", /赛程最轻松，余下2场/],
  ["How did our forecasts do last round?", /No forecast was stored/],
])("%s needs no model", async (question, answer) => {
  const tables = Object.keys(REVIEW_SOURCES).map((name) => ({
    grant: { table: { name } },
    scope: { select: {} },
    range: {},
  }));
  await refreshBaselineViews(store(), { tables });
  const plan = await planFor(await askingOf(db, question, new Date(time.now)));
  const rows = await db.query(plan!.sql.replace(/FROM (\w+)/, "FROM football.$1"));
  expect(sentenceOf(plan!, rows)[/^\w/.test(question) ? "en" : "zh"]).toMatch(answer);
});
