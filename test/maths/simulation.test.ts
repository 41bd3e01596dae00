import { expect, test } from "vitest";
import { outcomeProbabilities, scoreGrid } from "../../src/maths/markets/grid.js";
import { formatOf } from "../../src/football/competitions/formats.js";
import { LeagueTable } from "../../src/maths/simulation/league-table.js";
import { USUAL_POINTS } from "../../src/maths/simulation/rules.js";
import { playSeason, simulateSeason } from "../../src/maths/simulation/season.js";

const clubs = (count: number, uncertainty = 0) => Array(count).fill({ uncertainty, deduction: 0 });
const tieBreaks = formatOf("en.1", "2024-25").tie_breaks;
const rates = { home: 1.7, away: 1.1 };
const oneMatch = {
  clubs: clubs(2),
  played: [],
  remaining: [{ home: 0, away: 1, rates }],
  tieBreaks,
};

test("a simulated match follows the score grid, and a dead heat is drawn by lot", () => {
  const { home, draw, away } = outcomeProbabilities(scoreGrid(rates));
  const [host, visitor] = simulateSeason(oneMatch, { simulations: 200_000 });
  expect(host.positions[0]).toBeCloseTo(home + draw / 2, 2);
  // Each draw loses one of the three points. Without the low-score factors this is 0.018 out.
  expect(3 - host.expectedPoints - visitor.expectedPoints).toBeCloseTo(draw, 2);
  expect(visitor.positions[0]).toBeCloseTo(away + draw / 2, 2);
});

test("one seed gives one answer, and another a different one", () => {
  const run = (seed: number) => simulateSeason(oneMatch, { simulations: 500, seed });
  expect(run(7)).toEqual(run(7));
  expect(run(7)).not.toEqual(run(8));
});

test("unsure ratings give the weaker club a better chance over a season", () => {
  const remaining = Array(30).fill(oneMatch.remaining[0]);
  const upset = (uncertainty: number) =>
    simulateSeason({ ...oneMatch, remaining, clubs: clubs(2, uncertainty) })[1].positions[0];
  expect(upset(0.3)).toBeGreaterThan(upset(0) + 0.1);
});

test("clubs level on points part by meetings in Spain and by goal difference in England", () => {
  const played = [
    [0, 1, 1, 0],
    [1, 2, 5, 0],
  ].map(([home, away, h, a]) => ({ home, away, score: { home: h, away: a } }));
  const titles = (league: string) =>
    simulateSeason(
      { clubs: clubs(3), played, remaining: [], tieBreaks: formatOf(league, "2024-25").tie_breaks },
      { simulations: 100 },
    ).map(({ positions }) => positions[0]);
  expect(titles("es.1")).toEqual([1, 0, 0]);
  expect(titles("en.1")).toEqual([0, 1, 0]);
});

test.each([
  [[1], 0.5],
  [[], 1],
])(
  "with play-offs for places %j, the better of two level clubs has %d of the title",
  (playOffTies, chance) => {
    const table = new LeagueTable(2, {
      points: USUAL_POINTS,
      ranking: "points",
      tieBreaks,
      playOffTies,
      headToHeadAfter: 0,
      split: [],
      splitTieBreaks: [],
    });
    table.record(0, 1, 5, 0);
    const remaining = [{ home: 1, away: 0, rates, result: { home: 1, away: 0 } }];
    expect(playSeason({ table, clubs: clubs(2), remaining }).clubs[0].positions[0]).toBeCloseTo(
      chance,
      1,
    );
  },
);
