// The baseline's speed beside penaltyblog's, on the same matches in one run.
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { readMatches } from "../src/forecasts/backtest/files.js";
import { print, say, table } from "../src/cli/output.js";
import { inScope } from "../src/maths/scoring/backtest.js";
import { Forecaster } from "../src/maths/ratings/forecaster.js";
import type { PlayedMatch } from "../src/maths/ratings/history.js";
import { formatOf } from "../src/football/competitions/formats.js";
import { simulateSeason } from "../src/maths/simulation/season.js";
import { historyFolder } from "./fitting/data.js";
import { compareFits } from "./fitting/one-fit.js";
import { installPeer } from "./fitting/peer.js";
import { medianSeconds } from "./fitting/timing.js";
import { ourBacktest, peerBacktest, tenfoldWalkCost } from "./fitting/whole-backtest.js";

/** The time to simulate all 380 matches of the last season 10,000 times. */
function simulationSeconds(matches: PlayedMatch[]): number {
  const { league, season } = matches.at(-1)!;
  const fixtures = matches.filter((match) => match.season === season);
  const moment = { league, season, day: fixtures[0]!.day };
  const field = [...new Set(fixtures.map(({ home }) => home))];
  const forecaster = new Forecaster(matches);
  const unplayed = {
    clubs: field.map((club) => ({ ...forecaster.rate(club, moment), deduction: 0 })),
    played: [],
    remaining: fixtures.map(({ home, away }) => ({
      home: field.indexOf(home),
      away: field.indexOf(away),
      rates: forecaster.forecast({ ...moment, home, away }).expectedGoals,
    })),
    tieBreaks: formatOf(league, season).tie_breaks,
  };
  return medianSeconds(5, () => simulateSeason(unplayed, { simulations: 10_000 }));
}

const { values: options } = parseArgs({ options: { json: { type: "boolean" } } });
const history = historyFolder();
installPeer();

say("Fitting four Premier League seasons");
const scope = { leagues: ["en.1"], from: "2021-22", to: "2024-25" };
const seasons = readMatches([history], scope.leagues).matches.filter((each) =>
  inScope(each, scope),
);
const fit = compareFits(seasons);
const simulation_seconds = simulationSeconds(seasons);
const tenfold_walk_cost = tenfoldWalkCost(seasons);

say("Walking forward through five leagues. The peer takes minutes");
const backtest = {
  goals: ourBacktest(join(history, "football-data"), "goals", 5),
  goals_from_three_sources: ourBacktest(history, "goals", 5),
  all: ourBacktest(history, "all"),
  peer: peerBacktest(history),
};

const result = {
  peer: `penaltyblog ${fit.peer_version}`,
  machine: `${cpus().length} × ${cpus()[0]?.model}, Node.js ${process.versions.node}`,
  fit_ratio: fit.peer_seconds / fit.seconds,
  backtest_ratio: backtest.peer.seconds / backtest.goals.seconds,
  fit,
  backtest,
  tenfold_walk_cost,
  simulation_seconds,
};

print(options, result, () => {
  const ms = (seconds: number): string => `${(1000 * seconds).toFixed(2)} ms`;
  const walk = (name: string, { seconds }: { seconds: number }): string[] => [
    name,
    ...[seconds, backtest.peer.seconds].map((each) => `${each.toFixed(2)} s`),
    (backtest.peer.seconds / seconds).toFixed(1),
  ];
  const rows = [
    [
      `Fit of ${fit.matches} matches`,
      ms(fit.seconds),
      ms(fit.peer_seconds),
      result.fit_ratio.toFixed(1),
    ],
    ["  log likelihood", fit.log_likelihood.toFixed(5), fit.peer_log_likelihood.toFixed(5), null],
    ["  largest 1X2 difference", fit.largest_probability_gap.toFixed(6), null, null],
    ["  ten times the matches", null, null, fit.tenfold_cost.toFixed(1)],
    walk(`Backtest of ${backtest.goals.count} matches`, backtest.goals),
    walk("  also reading Understat and openfootball", backtest.goals_from_three_sources),
    ["  RPS", backtest.goals.rps.toFixed(4), backtest.peer.rps.toFixed(4), null],
    ["  ten times the matches", null, null, tenfold_walk_cost.toFixed(1)],
    ["  peak MB with --inputs all", backtest.all.peak_mb.toFixed(0), null, null],
    ["10,000 simulated seasons", ms(simulation_seconds), null, null],
  ];
  return `${table(["", "Touchline", result.peer, "Ratio"], rows)}\n${result.machine}`;
});
