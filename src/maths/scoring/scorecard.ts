import { groups } from "d3-array";
import { z } from "zod";
import { favouredOutcome, type Probabilities } from "../markets/grid.js";
import { INPUTS } from "../ratings/history.js";
import { BASELINE_VERSION } from "../ratings/version.js";
import { thinned, type BacktestRow } from "./backtest.js";
import {
  brier,
  calibration,
  calibrationBin,
  difference,
  distance,
  logLoss,
  mean,
  pairedDifference,
  rps,
} from "./scores.js";
import { staking, stakingOf } from "./staking.js";

const scores = z.object({
  count: z.int(),
  rps: z.number(),
  log_loss: z.number(),
  brier: z.number(),
  accuracy: z.number().describe("How often the favoured outcome happened"),
});
export type Scores = z.output<typeof scores>;

const rival = scores
  .extend({
    baseline: scores.describe("The baseline on the same matches"),
    rps_difference: difference.describe("Baseline less rival: below zero, the baseline is better"),
    log_loss_difference: difference,
  })
  .meta({ id: "BacktestRival" });
type Rival = z.output<typeof rival>;

const summary = scores.extend({
  exact_score_accuracy: z.number(),
  frequencies: rival.describe("The league's earlier shares of home wins, draws and away wins"),
  distance_to_close: z
    .number()
    .nullable()
    .describe("The same sum as the RPS, against the closing probabilities in place of the result"),
  closing: rival.nullable().describe("Closing odds without their margin, where there are any"),
});
export type Summary = z.output<typeof summary>;

const runningScore = z.object({
  day: z.iso.date(),
  count: z.int(),
  rps: z.number().describe("The mean so far"),
  frequencies_rps: z.number(),
  closing_rps: z.number().nullable().describe("Over the priced matches so far"),
  lead_over_frequencies: z.number().describe("Summed RPS saved so far"),
  lead_over_closing: z.number().nullable(),
});
export type RunningScore = z.output<typeof runningScore>;

export const scorecard = z
  .object({
    version: z.string(),
    inputs_used: z.record(z.enum(INPUTS), z.int()).describe("Matches by what their data allowed"),
    overall: summary.nullable().describe("Null if no match was scored"),
    by_league: z.array(summary.extend({ league: z.string() })),
    by_season: z.array(summary.extend({ season: z.string() })),
    by_league_and_season: z.array(summary.extend({ league: z.string(), season: z.string() })),
    calibration: z.array(calibrationBin),
    running: z.array(runningScore),
    staking: z.array(staking),
  })
  .meta({ id: "Scorecard" });
export type Scorecard = z.output<typeof scorecard>;

/** One forecast's scores on one match. */
type Marks = Omit<Scores, "count">;

/** A match, with the marks of each forecast of it. */
interface Marked extends Record<"league" | "season" | "day", string> {
  ours: Marks;
  frequencies: Marks;
  closing: Marks | null;
  distance: number;
  isExact: boolean;
}

function marked(row: BacktestRow): Marked {
  const { match, outcome, probabilities, closing, likeliestScore } = row;
  const marksOf = (given: Probabilities): Marks => ({
    rps: rps(given, outcome),
    log_loss: logLoss(given, outcome),
    brier: brier(given, outcome),
    accuracy: Number(favouredOutcome(given) === outcome),
  });
  return {
    league: match.league,
    season: match.season,
    day: match.day,
    ours: marksOf(probabilities),
    frequencies: marksOf(row.frequencies),
    closing: closing && marksOf(closing),
    distance: closing ? distance(probabilities, closing) : 0,
    isExact: likeliestScore.home === match.score.home && likeliestScore.away === match.score.away,
  };
}

function scoresOf(all: Marks[]): Scores {
  let [rps, loss, brier, right] = [0, 0, 0, 0];
  for (const marks of all) {
    rps += marks.rps;
    loss += marks.log_loss;
    brier += marks.brier;
    right += marks.accuracy;
  }
  const count = all.length;
  return {
    count,
    rps: rps / count,
    log_loss: loss / count,
    brier: brier / count,
    accuracy: right / count,
  };
}

function rivalOf(rows: Marked[], rival: "frequencies" | "closing"): Rival {
  const [ours, theirs] = [rows.map((row) => row.ours), rows.map((row) => row[rival]!)];
  return {
    ...scoresOf(theirs),
    baseline: scoresOf(ours),
    rps_difference: pairedDifference(ours.map((own, at) => own.rps - theirs[at]!.rps)),
    log_loss_difference: pairedDifference(
      ours.map((own, at) => own.log_loss - theirs[at]!.log_loss),
    ),
  };
}

function summarise(rows: Marked[]): Summary {
  const frequencies = rivalOf(rows, "frequencies");
  const priced = rows.filter((row) => row.closing);
  return {
    ...frequencies.baseline,
    exact_score_accuracy: rows.filter((row) => row.isExact).length / rows.length,
    frequencies,
    distance_to_close: priced.length > 0 ? mean(priced.map((row) => row.distance)) : null,
    closing: priced.length > 0 ? rivalOf(priced, "closing") : null,
  };
}

function runningScores(rows: Marked[]): RunningScore[] {
  const sum = { count: 0, ours: 0, frequencies: 0, priced: 0, closing: 0, lead: 0 };
  return groups(rows, ({ day }) => day).map(([day, played]) => {
    for (const { ours, frequencies, closing } of played) {
      sum.count++;
      sum.ours += ours.rps;
      sum.frequencies += frequencies.rps;
      if (!closing) continue;
      sum.priced++;
      sum.closing += closing.rps;
      sum.lead += closing.rps - ours.rps;
    }
    return {
      day,
      count: sum.count,
      rps: sum.ours / sum.count,
      frequencies_rps: sum.frequencies / sum.count,
      closing_rps: sum.priced > 0 ? sum.closing / sum.priced : null,
      lead_over_frequencies: sum.frequencies - sum.ours,
      lead_over_closing: sum.priced > 0 ? sum.lead : null,
    };
  });
}

/** Scores a backtest's rows, which must be in order of day. */
export function scorecardOf(rows: readonly BacktestRow[]): Scorecard {
  const all = rows.map(marked);
  const by = (key: "league" | "season", some = all): [string, Marked[]][] =>
    groups(some, (row) => row[key]).sort(([a], [b]) => a.localeCompare(b));
  const leagues = by("league");
  const using = (inputs: string): number => rows.filter((each) => each.inputs === inputs).length;
  return {
    version: BASELINE_VERSION,
    inputs_used: { goals: using("goals"), stats: using("stats"), all: using("all") },
    overall: rows.length > 0 ? summarise(all) : null,
    by_league: leagues.map(([league, own]) => ({ league, ...summarise(own) })),
    by_season: by("season").map(([season, own]) => ({ season, ...summarise(own) })),
    by_league_and_season: leagues.flatMap(([league, its]) =>
      by("season", its).map(([season, own]) => ({ league, season, ...summarise(own) })),
    ),
    calibration: calibration(rows),
    running: thinned(runningScores(all)),
    staking: stakingOf(rows),
  };
}
