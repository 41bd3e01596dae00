import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createBaselines } from "../../src/forecasts/baselines.js";
import { listCompetitions } from "../../src/football/competitions/leagues.js";
import { addLeague, defineLeague, removeLeague } from "../../src/football/competitions/own.js";
import { migrate } from "../../src/platform/db/migrate.js";
import { leagueCode } from "../../src/platform/fields.js";
import { findMeeting } from "../../src/football/matches/meeting.js";
import { mergeClubs } from "../../src/data/store/edit-clubs.js";
import { storeMatches } from "../../src/data/store/store.js";
import { findTeams } from "../../src/football/teams/find.js";
import { createDatabase } from "../support/database.js";

const NOW = new Date("2024-11-01");

test.each(["en.1", "wsl", "sunday-league", "en.w1", "is.1", "uefa.confq", "intl.wc", "u18"])(
  "%s is a code",
  (code) => expect(leagueCode.safeParse(code).success).toBe(true),
);

test.each([
  [{ code: "wsl" }, { pool: "wsl", scope: "own:wsl", country: "", tier: 1, time_zone: "UTC" }],
  [{ code: "en.w2" }, { scope: "own:en.w2", country: "en", tier: 2, time_zone: "Europe/London" }],
  [{ code: "u18" }, { tier: 1 }],
  [{ code: "en" }, { scope: "own:en" }],
  [
    { code: "en.6", pool: "men" },
    { scope: "en", tier: 6 },
  ],
  [
    { code: "is.1", pool: "men" },
    { scope: "is", country: "is" },
  ],
])("%j has its defaults", (given, expected) => {
  expect(defineLeague({ name: "Mine", ...given })).toMatchObject(expected);
});

describe("in a database upgraded from before pools", () => {
  let database: Awaited<ReturnType<typeof createDatabase>>;
  const match = (league: string, day: string, score?: { home: number; away: number }) => ({
    ...{ source: "openfootball", league, season: "2024-25", day, score },
    ...({ home: "Arsenal", away: "Chelsea", status: score ? "finished" : "scheduled" } as const),
  });

  beforeAll(async () => {
    database = await createDatabase({ migrations: 9 });
    await database.db.query(`
      INSERT INTO leagues VALUES ('en.1', 'Premier League', 'en', 1, 'Europe/London', false),
        ('demo', 'Demo', 'demo', 1, 'UTC', true);
      INSERT INTO teams (country, name) VALUES ('en', 'Arsenal'), ('en', 'Chelsea'), ('demo', 'Ash');
      INSERT INTO team_aliases VALUES ('en', 'the arse', 'The Arse', 1), ('demo', 'ash', 'Ash', 3);
      INSERT INTO matches (league, season, match_day, kickoff, status, home_id, away_id, home_goals, away_goals)
      VALUES ('en.1', '2023-24', '2024-04-23', '2024-04-23', 'finished', 1, 2, 5, 0)`);
    await migrate(database.url);
  });
  afterAll(() => database.close());

  test("spellings and versions of history are kept", async () => {
    const { db } = database;
    expect(await findTeams(db, "the arse")).toMatchObject([{ id: 1, pool: "men" }]);
    expect(await db.query("SELECT pool FROM team_aliases WHERE key = 'ash'")).toEqual([
      { pool: "demo" },
    ]);
    expect(await db.query("SELECT history_version('en', '2025-01-01') AS n")).toEqual([{ n: 1 }]);
  });

  test("a women's league has its own teams, and leaves the men's forecast alone", async () => {
    const { db } = database;
    await storeMatches(db, [match("en.1", "2024-12-01")], NOW);
    const forecast = async (league?: string) => {
      const fixture = await findMeeting(db, ["Arsenal", "Chelsea"], NOW, undefined, league);
      return (await createBaselines(db).forecast([fixture]))[0];
    };
    const before = await forecast();
    await addLeague(db, { code: "en.w1", name: "Women's Super League" });
    const women = [
      match("en.w1", "2024-10-12", { home: 0, away: 6 }),
      match("en.w1", "2024-11-20"),
    ];
    await storeMatches(db, women, NOW);

    expect(await forecast()).toEqual(before);
    expect((await forecast("en.w1")).history).toEqual({ home: 1, away: 1 });
    const [theirs] = await findTeams(db, "Arsenal", "en.w1");
    await expect(mergeClubs(db, theirs.id, 1, NOW)).rejects.toThrow("different pools");
    await expect(removeLeague(db, "en.w1")).rejects.toThrow("has 2 matches");
  });

  test("a competition is listed from when it is added until it is removed", async () => {
    const { db } = database;
    const codes = async () => (await listCompetitions(db, NOW)).map(({ code }) => code);
    await addLeague(db, { code: "pub", name: "Pub League" });
    expect(await codes()).toContain("pub");
    await expect(addLeague(db, { code: "pub", name: "Again" })).rejects.toThrow("already");
    await expect(addLeague(db, { code: "es.1", name: "Mine" })).rejects.toThrow("La Liga");
    await removeLeague(db, "pub");
    expect(await codes()).not.toContain("pub");
  });
});
