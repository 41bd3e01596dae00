import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { addAlias, confirmClub, mergeClubs } from "../../src/data/store/edit-clubs.js";
import { clubIdentity, listedClubs, listedName } from "../../src/football/teams/identity.js";
import { KNOWN_CLUBS } from "../../src/football/teams/known/index.js";
import { listClubs } from "../../src/football/teams/unsure.js";
import { readBytes } from "../../src/data/files/files.js";
import { findTeams, suggestTeams } from "../../src/football/teams/find.js";
import { importContents } from "../../src/data/imports/import.js";
import { loadMatches } from "../../src/data/files/load.js";
import { scratchFolder } from "../support/data.js";
import { createDatabase } from "../support/database.js";
import { csv, emptyDatabase, HEADER, openfootballFile, storedLines } from "./samples.js";
import { understatFile, understatRow, writeFiles } from "./samples.js";

let database, db;
beforeAll(async () => ({ db } = database = await createDatabase()));
afterAll(() => database.close());
beforeEach(() => emptyDatabase(db));

async function importAll(...files: string[]) {
  let result;
  for (const file of files) {
    const contents = readBytes("file", Buffer.from(file), {});
    result = await importContents({ db, clock: () => new Date() }, contents);
  }
  return result;
}

/** Asserts the stored matches after importing the files forwards, and after importing backwards. */
async function expectInAnyOrder(files: string[], lines: string[]) {
  for (const order of [files, files.toReversed()]) {
    await emptyDatabase(db);
    await importAll(...order);
    expect(await storedLines(db)).toEqual(lines);
  }
}

const england = (...rows) => openfootballFile("English Premier League 2024/25", ...rows);
const fixture = (date, team1, team2, more = {}) => ({ date, team1, team2, ...more });
const finland = (...rows: string[]) =>
  ["Country,Season,Date,Home,Away,HG,AG", ...rows.map((row) => `Finland,2023,${row}`)].join("\n");
const onlyMatch = async () => (await db.query("SELECT *, xmin::text AS written FROM matches"))[0];
const idOf = async (name) => (await findTeams(db, name))[0].id;

describe("one real match is one row", () => {
  test("three sources' spellings and dates meet, and each field names its source", async () => {
    await expectInAnyOrder(
      [
        `${HEADER},HS,AS\nI1,25/04/2024,Udinese,Roma,1,2,7,12`,
        understatFile(understatRow("2024-04-14 16:00:00", "Udinese", "Roma", [1, 2])),
        openfootballFile(
          "Italian Serie A 2023/24",
          fixture("2024-04-25", "Udinese Calcio", "AS Roma", {
            time: "20:00",
            score: { ht: [1, 0], ft: [1, 2] },
          }),
        ),
      ],
      ["2024-04-25 Udinese v Roma 1-2"],
    );
    expect(await onlyMatch()).toMatchObject({
      kickoff: "2024-04-25T18:00:00.000Z",
      home_ht_goals: 1,
      away_shots: 12,
      home_xg: 1.25,
      sources: { score: "football-data", half_time: "openfootball", xg: "understat" },
    });
  });

  test("two results four days apart are two matches, in one file or in two", async () => {
    const rows = ["21/10/2023,Honka,Inter Turku,1,1", "25/10/2023,Honka,Inter Turku,1,1"];
    const lines = ["2023-10-21 Honka v Inter Turku 1-1", "2023-10-25 Honka v Inter Turku 1-1"];
    await expectInAnyOrder([finland(...rows), finland(rows[0])], lines);
    await expectInAnyOrder([finland(rows[0]), finland(rows[1])], lines);
  });

  test("where clubs meet often, a later fixture is a new match and takes its own result", async () => {
    const files = [finland("01/05/2023,Myrsky,Salama,2,0"), finland("20/09/2023,Myrsky,Salama,,")];
    const first = "2023-05-01 Myrsky v Salama 2-0";
    await expectInAnyOrder(files, [first, "2023-09-20 Myrsky v Salama scheduled"]);
    files.push(finland("01/05/2023,Myrsky,Salama,2,0", "21/09/2023,Myrsky,Salama,0,1"));
    await expectInAnyOrder(files, [first, "2023-09-21 Myrsky v Salama 0-1"]);
  });

  test("a postponed match moves and keeps its id, and no stale file undoes its result", async () => {
    const derby = (date, more?) => fixture(date, "Everton FC", "Liverpool FC", more);
    const planned = england(derby("2024-12-07"));
    const postponed = england(derby("2024-12-07", { status: "postponed" }));
    await importAll(planned);
    const { id } = await onlyMatch();
    await importAll(postponed);
    expect(await storedLines(db)).toEqual(["2024-12-07 Everton v Liverpool postponed"]);
    await importAll(england(derby("2025-02-12")), postponed);
    expect(await storedLines(db)).toEqual(["2025-02-12 Everton v Liverpool scheduled"]);
    await importAll(england(derby("2025-02-12", { score: [2, 2] })), planned, postponed);
    await importAll(england(derby("2025-02-12")));
    expect(await storedLines(db)).toEqual(["2025-02-12 Everton v Liverpool 2-2"]);
    expect((await onlyMatch()).id).toBe(id);
  });

  test("a corrected score replaces the old, and an older copy of the file does not bring it back", async () => {
    const old = csv("E0,17/08/2024,Arsenal,Wolves,2,0");
    await importAll(old, csv("E0,17/08/2024,Arsenal,Wolves,3,0"));
    expect(await storedLines(db)).toEqual(["2024-08-17 Arsenal v Wolverhampton Wanderers 3-0"]);
    const later = csv("E0,17/08/2024,Arsenal,Wolves,3,0", "E0,24/08/2024,Fulham,Arsenal,0,0");
    const { changed, problems } = await importAll(later, old);
    expect(changed).toBe(0);
    expect(problems[0].message).toContain("kept 3-0 from its more recent copy");
  });

  test.each([
    ["Union Berlin", "Bochum", [0, 2], [0, 2], [1, 1], [0, 2, 1, 1]],
    ["Verona", "Roma", [0, 0], [3, 0], [0, 0], [3, 0, 0, 0]],
    ["Bastia", "Lyon", [0, 3], [0, 0], [0, 0], [0, 3, 0, 0]],
  ])("%s v %s keeps its awarded and its played score", async (home, away, a, b, c, expected) => {
    await importAll(
      csv(`E0,14/12/2024,${home},${away},${a.join(",")}`),
      england(fixture("2024-12-14", home, away, { score: { ft: b }, status: "awarded" })),
    );
    const reply = understatFile(understatRow("2024-12-14 14:30:00", home, away, c));
    await importContents(
      { db, clock: () => new Date() },
      readBytes("EPL/2024.json", Buffer.from(reply), {}),
    );
    const match = await onlyMatch();
    expect(match.awarded).toBe(true);
    const { home_goals, away_goals, home_played_goals, away_played_goals } = match;
    expect([home_goals, away_goals, home_played_goals, away_played_goals]).toEqual(expected);
  });

  test("importing again writes nothing", async () => {
    const file = csv("E0,17/08/2024,Arsenal,Wolves,2,0");
    await importAll(file);
    const before = await onlyMatch();
    expect(await importAll(file)).toMatchObject({ added: 0, changed: 0, unchanged: 1 });
    expect(await onlyMatch()).toEqual(before);
  });

  test("imports at the same moment store each match and club once", async () => {
    const file = csv("N1,17/08/2024,Ajax,Twente,2,0", "N1,18/08/2024,Utrecht,Ajax,1,1");
    await Promise.all([1, 2, 3, 4].map(() => importAll(file)));
    expect(await storedLines(db)).toHaveLength(2);
  });

  test("any order and repetition of files gives the same rows and names", async () => {
    const belgium = (...rows) => openfootballFile("Belgian Pro League 2024/25", ...rows);
    const files = [
      csv("B1,10/08/2024,Damme,Bree,1,0"),
      csv("B1,10/08/2024,Damme,Bree,1,0", "B1,21/09/2024,Bree,Peer,2,2"),
      csv("B1,01/09/2024,Bree,Peer,,", "B1,02/09/2024,Peer,Damme,,"),
      belgium(fixture("2024-08-09", "FC Damme", "FC Bree", { time: "20:00" })),
      belgium(
        fixture("2024-08-11", "FC Damme", "FC Bree", { score: { ht: [1, 0], ft: [1, 0] } }),
        fixture("2024-09-01", "FC Bree", "FC Peer", { status: "postponed" }),
        fixture("2024-09-02", "FC Peer", "FC Damme", { status: "postponed" }),
      ),
    ];
    const states = new Set<string>();
    const orders = fc.shuffledSubarray([...files, ...files], { minLength: 10 });
    for (const order of fc.sample(orders, { seed: 7, numRuns: 8 })) {
      await emptyDatabase(db);
      await importAll(...order);
      const rows = await db.query(
        "SELECT to_jsonb(m) - '{id,home_id,away_id,revision}'::text[] FROM matches m ORDER BY kickoff",
      );
      states.add(JSON.stringify(rows));
      expect(await storedLines(db)).toEqual([
        "2024-08-10 Damme v Bree 1-0",
        "2024-09-02 Peer v Damme postponed",
        "2024-09-21 Bree v Peer 2-2",
      ]);
    }
    expect(states.size).toBe(1);
  });
});

describe("club names", () => {
  test.each([
    ["en", "Manchester U", "Manchester United FC"],
    ["es", "RC Deportivo La Coruña", "La Coruna"],
    ["es", "Real Racing Club de Santander", "Santander"],
    ["de", "SV 07 Elversberg", "Elversberg"],
    ["de", "1.FC Köln", "FC Cologne"],
    ["fr", "ES Troyes AC", "Troyes"],
    ["it", "A.C. Milan", "MILAN"],
    ["dk", "Brøndby IF", "Brondby"],
  ])("in %s, %s is %s", (country, one, other) => {
    expect(clubIdentity(country, one)).toBe(clubIdentity(country, other));
  });

  test.each([
    ["fr", "Paris FC", "Paris SG"],
    ["fr", "AC Ajaccio", "GFC Ajaccio"],
    ["fr", "SC Bastia", "CA Bastia"],
    ["es", "Barcelona", "RCD Espanyol de Barcelona"],
    ["es", "Real Sociedad", "Real Sociedad B"],
    ["it", "Milan", "FC Internazionale Milano"],
    ["en", "Wimbledon", "AFC Wimbledon"],
  ])("in %s, %s is not %s", (country, one, other) => {
    expect(clubIdentity(country, one)).not.toBe(clubIdentity(country, other));
  });

  test("no listed spelling is claimed by two clubs", () => {
    for (const country of Object.keys(KNOWN_CLUBS)) {
      for (const spellings of listedClubs(country)) {
        for (const spelling of spellings) expect(listedName(country, spelling)).toBe(spellings[0]);
      }
    }
  });

  test("a club is found by spellings that no file used, and suggested for a slip", async () => {
    await importAll(
      csv("E0,17/08/2024,Man United,Tottenham,1,0", "E0,17/08/2024,Man City,Everton,1,0"),
      csv("D1,17/08/2024,Bayern Munich,FC Koln,1,0"),
    );
    const names = async (lookUp, typed) => (await lookUp(db, typed)).map(({ name }) => name);
    expect(await names(findTeams, "man utd")).toEqual(["Manchester United"]);
    expect(await names(findTeams, "SPURS")).toEqual(["Tottenham Hotspur"]);
    expect(await names(findTeams, "Bayern")).toEqual(["Bayern Munich"]);
    expect(await names(findTeams, "Manchester")).toEqual([]);
    expect(await names(suggestTeams, "Manchester")).toEqual([
      "Manchester City",
      "Manchester United",
    ]);
    expect(await names(suggestTeams, "Evertn")).toEqual(["Everton"]);
    expect(await names(suggestTeams, "Juventus")).toEqual([]);
  });

  const split = [
    csv("E0,17/08/2024,Everton,Brighton,0,3", "E0,24/08/2024,Tottenham,Everton,4,0"),
    england(
      fixture("2024-08-17", "The Toffees", "Brighton", { score: { ht: [0, 1], ft: [0, 3] } }),
    ),
  ];

  test("an unsure name is reported and not merged, until it is confirmed", async () => {
    const { unsure_clubs } = await importAll(...split, csv("E0,31/08/2024,Tottenam,Fulham,1,1"));
    expect(unsure_clubs).toMatchObject([
      {
        name: "The Toffees",
        might_be: [{ name: "Everton", reason: "same opponent on the same day" }],
      },
      {
        name: "Tottenam",
        might_be: [{ name: "Tottenham Hotspur", reason: expect.stringContaining("similar name") }],
      },
    ]);
    expect(await storedLines(db)).toHaveLength(4);
    await confirmClub(db, await idOf("Tottenam"));
    expect(await listClubs(db, { unsure: true })).toMatchObject([{ name: "The Toffees" }]);
  });

  test("loading files without a server warns of the same doubt, and skips other countries", () => {
    const folder = scratchFolder();
    writeFiles(folder.path, { "E0.csv": split[0], "en.1.json": split[1], "SP1.csv": "<html>" });
    const { matches, problems } = loadMatches([folder.path], { scopes: ["en"] });
    folder.remove();
    expect(matches).toHaveLength(3);
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('"Everton" and "The Toffees" may be one club'),
    ]);
  });

  test("a merge folds doubled matches, loses nothing that referred to them, and lasts", async () => {
    await importAll(...split);
    const [toffees, everton] = [await idOf("The Toffees"), await idOf("Everton")];
    await db.query("CREATE TABLE notes (about integer REFERENCES matches)");
    await db.query("INSERT INTO notes SELECT id FROM matches WHERE match_day = '2024-08-17'");
    await db.query(
      "INSERT INTO point_deductions VALUES (DEFAULT, 'en.1', '2024-25', $1, 2, '2024-09-01')",
      [toffees],
    );
    const merged = await mergeClubs(db, toffees, everton, new Date());
    expect(merged).toMatchObject({ name: "Everton", matches: 2 });
    expect(await importAll(...split)).toMatchObject({ added: 0, changed: 0, unsure_clubs: [] });
    expect(
      await db.query("SELECT home_id, away_ht_goals FROM notes JOIN matches ON id = about"),
    ).toEqual(Array(2).fill({ home_id: everton, away_ht_goals: 1 }));
    expect(await db.query("SELECT team_id FROM point_deductions")).toEqual([{ team_id: everton }]);
    expect(await storedLines(db)).toHaveLength(2);
  });

  test("clubs that have met cannot be merged", async () => {
    await importAll(...split);
    const merging = mergeClubs(db, await idOf("Everton"), await idOf("Brighton"), new Date());
    await expect(merging).rejects.toThrow("have met");
  });

  test("an alias applies to later imports, and moves matches stored under a wrong club", async () => {
    await importAll(split[0]);
    await addAlias(db, await idOf("Everton"), "the toffees", new Date());
    expect(await importAll(split[1])).toMatchObject({ added: 0, changed: 1 });

    await importAll(csv("N1,17/08/2024,Haag,Ajax,1,0", "N1,24/08/2024,SC Haag,Twente,1,0"));
    await importAll(csv("N1,31/08/2024,Sporting Haag,Utrecht,1,0"));
    await addAlias(db, await idOf("Sporting Haag"), "SC Haag", new Date());
    expect(await storedLines(db)).toEqual(
      expect.arrayContaining([
        "2024-08-17 Haag v Ajax 1-0",
        "2024-08-24 Sporting Haag v Twente 1-0",
      ]),
    );
  });
});
