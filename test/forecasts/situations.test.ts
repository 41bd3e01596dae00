import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { selectionsIn } from "../../src/forecasts/situation/team-news.js";
import { createBaselines } from "../../src/forecasts/baselines.js";
import { NamedForecaster } from "../../src/forecasts/named-forecaster.js";
import { situationsIn } from "../../src/forecasts/situation/situations.js";
import { dayAfter } from "../../src/maths/ratings/history.js";
import { motivationOf, NO_SITUATION } from "../../src/maths/ratings/situation.js";
import { getFixture } from "../../src/football/matches/fixture.js";
import { explain } from "../../src/forecasts/words/explanation.js";
import { summaryOf } from "../../src/forecasts/words/summary.js";
import { createDatabase } from "../support/database.js";
import { addMatch } from "../support/league.js";

// Eighteen clubs by the circle method, a round a week. The lower number always wins.
const CLUBS = Array.from({ length: 18 }, (_, n) => `Club ${String.fromCharCode(65 + n)}`);
const season = Array.from({ length: 34 }, (_, round) =>
  Array.from({ length: 9 }, (_, pair) => {
    const sides = [pair === 0 ? 17 : (round + pair) % 17, (round + 17 - pair) % 17];
    const [home, away] = round < 17 ? sides : sides.reverse();
    const score = home < away ? { home: 2, away: 0 } : { home: 0, away: 1 };
    const day = dayAfter("2024-08-24", 7 * round);
    return { league: "de.1", season: "2024-25", day, home: CLUBS[home], away: CLUBS[away], score };
  }),
).flat();
const last = season.slice(-9);
let database;

beforeAll(async () => void (database = await createDatabase()));
afterAll(() => database.close());

test("stakes are those of the table on the morning of the match", () => {
  const situationOf = situationsIn(season);
  const of = (club: string) => {
    const match = last.find(({ home, away }) => [home, away].includes(club))!;
    return situationOf(match)[match.home === club ? "home" : "away"];
  };
  expect(of("Club A")).toMatchObject({
    rest_days: 7,
    stakes: { matches_left: 1, idle: 1, races: { title: { state: "certain" } } },
  });
  expect(of("Club K").stakes!.idle).toBe(1);
  expect(situationOf(season[90]).home.stakes).toBeNull();

  const flipped = season.map((match) =>
    last.includes(match) ? { ...match, score: { home: 0, away: 9 } } : match,
  );
  expect(last.map(situationsIn(flipped))).toEqual(last.map(situationOf));
});

test("a fight for survival lifts a side, and a season that is over for it does the opposite", () => {
  const side = (state: string, margin: number, idle: number) => ({
    ...NO_SITUATION.home,
    stakes: { matches_left: 2, idle, races: { title: null, relegation: { state, margin } } },
  });
  const [fighting, safe, down] = [
    side("open", 0, 0),
    side("impossible", 9, 1),
    side("certain", -9, 1),
  ];
  expect(motivationOf(fighting)).toBeGreaterThan(0);
  expect(motivationOf(safe)).toBeLessThan(0);
  expect(motivationOf(down)).toBeLessThan(motivationOf(safe));
});

test("a stored fixture has the situation and the forecast that files give it", async () => {
  const { db } = database;
  const ids = [];
  for (const { day, home, away, score } of season) {
    ids.push(await addMatch(db, day, home, away, [score.home, score.away], { league: "de.1" }));
  }
  const match = season.at(-20)!;
  const [stored] = await createBaselines(db).forecast([
    await getFixture(db, ids.at(-20), new Date()),
  ]);
  expect(stored.situation.home.stakes).not.toBeNull();
  expect(stored.situation).toEqual(situationsIn(season)(match));
  expect(stored.expected_goals.home).toBeCloseTo(
    new NamedForecaster(season).forecast(match).expectedGoals.home,
    9,
  );

  const { en, zh } = summaryOf(explain({ home: match.home, away: match.away }, stored));
  expect(en).toMatch(/^[A-Z].*\d%.*\.$/);
  expect(zh).toMatch(/\d%.*。$/);
  expect(en + zh).not.toMatch(/percentage point|个百分点|average side/);
});

test("a forecast's terms add up to it, on any day and any ground", () => {
  const forecaster = new NamedForecaster(season);
  const addsUp = fc.property(fc.constantFrom(...season), fc.boolean(), (match, neutral) => {
    const { expectedGoals } = forecaster.forecast({ ...match, neutral });
    const { terms } = forecaster.explain({ ...match, neutral });
    for (const side of ["home", "away"]) {
      const sum = terms.reduce((total, term) => total + term[`${side}_goals`], 0);
      expect(sum).toBeCloseTo(Math.log(expectedGoals[side]), 10);
    }
    expect(terms.find(({ factor }) => factor === "home_advantage")!.home_goals === 0).toBe(neutral);
  });
  fc.assert(addsUp, { seed: 5, numRuns: 30 });
});

test("form is put in plain words, and says why it favours the side with fewer wins", async () => {
  const [{ id }] = await database.db.query("SELECT max(id) AS id FROM matches");
  const fixture = await getFixture(database.db, id, new Date());
  const [baseline] = await createBaselines(database.db).forecast([fixture]);
  const form = { home: { won: 4, drawn: 0, lost: 1 }, away: { won: 1, drawn: 2, lost: 2 } };
  const said = (lead: number) => {
    const terms = baseline.terms.map((term) =>
      term.factor === "form" ? { ...term, home_goals: lead, away_goals: -lead } : term,
    );
    const { reasons } = explain({ home: "Hull", away: "Bury" }, { ...baseline, form, terms });
    return reasons.find(({ factor }) => factor === "form")!.cause.en;
  };
  expect(said(0.05)).toBe(
    "Of the recent matches that we count, Hull have won 4 of 5, and Bury have won 1 of 5.",
  );
  expect(said(-0.05)).toMatch(/1 of 5\. Against what was expected of each, Bury have done better/);

  form.home = { won: 0, drawn: 1, lost: 0 };
  form.away = { won: 0, drawn: 0, lost: 1 };
  expect(said(0)).toBe(
    "Of the recent matches that we count, Hull have drawn their only one, and Bury have lost their only one.",
  );
});

test("a backtest, like a forecast, takes no usual eleven from a user's own cup", () => {
  const players = [{ id: null, name: "Amis", position: null, started: true, value: null }];
  const lineups = {
    home: { source: "lineup-file", status: "confirmed", formation: null, players },
  };
  const [league, cup, next] = [
    ["town", "league"],
    ["shield", "cup"],
    ["town", "league"],
  ].map(([league, kind], at) => ({
    ...{ league, kind, scope: "own:town", season: "2025-26", day: `2025-10-0${at + 1}` },
    ...{ home: "Ashby", away: "Birchall", score: { home: 1, away: 0 }, lineups },
  }));
  expect(selectionsIn([league, cup, next])(next, "home").recent).toHaveLength(1);
});
