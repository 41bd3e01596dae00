import { afterAll, beforeAll, expect, test } from "vitest";
import { fixturesOf } from "../../src/data/providers/demo/calendar.js";
import { refreshDemo } from "../../src/data/providers/demo/index.js";
import { createDatabase } from "../support/database.js";
import { absence } from "../../src/football/matches/absences.js";

const NOW = new Date("2026-03-04T10:00:00Z");
let database;
const one = async (text, values?) => (await database.db.query(text, values))[0];

beforeAll(async () => {
  database = await createDatabase();
  await refreshDemo(database.db, NOW);
});
afterAll(() => database.close());

test("every club is at home to every other once a season, and plays once a round", () => {
  const fixtures = fixturesOf(2031);
  expect(new Set(fixtures.map(({ home, away }) => `${home} ${away}`)).size).toBe(20 * 19);
  const outings = fixtures.flatMap((f) => [`${f.round} ${f.home}`, `${f.round} ${f.away}`]);
  expect(new Set(outings).size).toBe(38 * 20);
});

test("the league is labelled as simulated and has every kind of data, like real football", async () => {
  expect(await database.db.query("SELECT code, simulated FROM leagues ORDER BY code")).toEqual([
    { code: "demo", simulated: true },
    { code: "demo.cup", simulated: true },
  ]);
  const played = await one(
    `SELECT count(DISTINCT season) AS seasons, avg(home_goals + away_goals) AS goals,
       avg((home_goals > away_goals)::int) AS home_wins,
       sum(num_nulls(home_xg, home_shots, away_corners, home_ht_goals, pre_home, close_over)) AS gaps
     FROM matches WHERE status = 'finished' AND league = 'demo'`,
  );
  expect(played).toMatchObject({ seasons: 4, gaps: 0 });
  expect(played.goals).toBeGreaterThan(2.4);
  expect(played.goals).toBeLessThan(3.2);
  expect(played.home_wins).toBeGreaterThan(0.38);
  expect(played.home_wins).toBeLessThan(0.52);
});

test("the next round has prices and absences, but no result", async () => {
  const next = await database.db.query(
    `SELECT m.*, ARRAY(SELECT players FROM absence_snapshots WHERE match_id = m.id AND taken_at <= $1) AS lists
     FROM matches m WHERE kickoff > $1 ORDER BY kickoff LIMIT 10`,
    [NOW],
  );
  for (const match of next) {
    expect(match).toMatchObject({ status: "scheduled", home_goals: null, close_home: null });
    expect(match.pre_home).toBeGreaterThan(1);
    expect(match.lists).toHaveLength(2);
  }
  const players = absence.array().parse(next.flatMap(({ lists }) => lists.flat()));
  expect(players.length).toBeGreaterThan(10);
});

test("a second refresh changes nothing", async () => {
  const state = "SELECT count(*), (SELECT sum(revision) FROM matches) FROM absence_snapshots";
  const before = await one(state);
  expect(await refreshDemo(database.db, NOW)).toMatchObject({ added: 0, changed: 0 });
  expect(await one(state)).toEqual(before);
});

test("as the clock moves, past results stand and a match is always within two weeks", async () => {
  const past = `SELECT md5(string_agg((to_jsonb(m) - 'revision')::text, '' ORDER BY id)) FROM matches m
    WHERE kickoff < '2026-03-04'`;
  const before = await one(past);
  for (const time of ["2026-06-29T23:00:00Z", "2026-07-01T00:00:00Z", "2027-12-25T12:00:00Z"]) {
    await refreshDemo(database.db, new Date(time));
    const { days } = await one(
      "SELECT min(match_day) - $1::date AS days FROM matches WHERE status = 'scheduled'",
      [time],
    );
    expect(days).toBeGreaterThanOrEqual(0);
    expect(days).toBeLessThanOrEqual(14);
  }
  expect(await one(past)).toEqual(before);
});
