// A league in mid-season, with a postponed match and deductions since its last round.
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { reviewRound } from "../../src/articles/review.js";
import { asOfWords } from "../../src/cli/season-view.js";
import { USUAL_SIMULATION } from "../../src/seasons/stored-season.js";
import { createDatabase } from "../support/database.js";
import { addMatch } from "../support/league.js";
import { storeAt } from "./support.js";

const league = "xx.1";
const ROUNDS = [
  ["2025-01-04", "Ashford Barton 2 0", "Croft Dunmore 1 0"],
  ["2025-01-11", "Ashford Croft 2 0", "Barton Dunmore 1 0"],
  ["2025-01-18", "Ashford Dunmore 2 0", "Barton Croft 1 0"],
  ["2025-01-25", "Barton Ashford", "Dunmore Croft"],
  ["2025-02-01", "Croft Ashford", "Dunmore Barton"],
  ["2025-02-08", "Dunmore Ashford", "Croft Barton"],
];
let database, store;
beforeAll(async () => {
  database = await createDatabase();
  store = storeAt(database.db, { now: "2025-01-22T12:00:00Z" });
  for (const [day, ...matches] of ROUNDS) {
    for (const [home, away, ...goals] of matches.map((each) => each.split(" ")))
      await addMatch(database.db, day, home, away, goals[0] && goals.map(Number));
  }
  // Last season gives every club enough results to be rated on.
  await addMatch(database.db, "2024-05-04", "Ashford", "Barton", [1, 1], { season: "2023-24" });
  await addMatch(database.db, "2024-05-04", "Croft", "Dunmore", [1, 1], { season: "2023-24" });
  await database.db.query(
    `INSERT INTO point_deductions (league, season, team_id, points, effective_on)
     SELECT 'xx.1', '2024-25', id, 8, '2025-01-21' FROM teams WHERE name = 'Ashford'`,
  );
});
afterAll(() => database.close());

const project = (more = {}) =>
  store.leagueViews.projection({ league, ...USUAL_SIMULATION, ...more });
const review = (more = {}) => reviewRound(store, { code: league, language: "en", ...more });
const titles = (items) => Object.fromEntries(items.map(({ team, title }) => [team.name, title]));

async function expectOneProjection() {
  const today = await project();
  const { items } = await store.leagueViews.history({ league });
  expect(today.as_of).toBe("2025-01-22");
  expect((await project({ as_of: today.as_of })).items).toEqual(today.items);
  expect(titles(items.slice(-4))).toEqual(titles(today.items));
  return titles(today.items);
}

test("the latest review and the history's last point are today's table and projection", async () => {
  const today = await expectOneProjection();
  const { standfirst, races, sections } = await review();
  expect(standfirst).toMatch(/^Barton are top with 6 points.* Ashford had 8 points deducted\.$/);
  expect(races[0].movers[0]).toMatchObject({ team: { name: "Ashford" }, after: today.Ashford });
  expect(sections[1].text).toContain("after having 8 points deducted despite beating Dunmore 2-0");
});

test("an earlier round's review says which morning it describes", async () => {
  expect((await review({ round: "2" })).standfirst).toMatch(
    /^Ashford were top with 6 points.* goals\. This is how things stood on the morning of 12 January\.$/,
  );
});

test("a postponed match is still played, but is nobody's next", async () => {
  const [{ id }] = await database.db.query(
    `UPDATE matches SET status = 'postponed'
     WHERE match_day = '2025-01-25' AND home_id = (SELECT id FROM teams WHERE name = 'Barton') RETURNING id`,
  );
  await expectOneProjection();
  const { remaining_matches, fixtures } = await project({ fixtures: 10 });
  expect([remaining_matches, fixtures.length]).toEqual([6, 5]);
  expect(fixtures.map(({ match_id }) => match_id)).not.toContain(id);
  const { assumptions } = await project({ assume: Array(3).fill("Barton win") });
  expect(assumptions.map(({ home }) => home.name)).toEqual(["Dunmore", "Croft", "Barton"]);
});

test("a command does not say that it is as of tomorrow", () => {
  vi.setSystemTime(new Date(2025, 0, 22, 23));
  const said = ["2025-01-22", "2025-01-23"].map(asOfWords);
  vi.useRealTimers();
  expect(said).toEqual(["as of 2025-01-22", "as of now"]);
});
