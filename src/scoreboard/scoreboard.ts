import {
  favouredOutcome,
  outcomeOf,
  type Outcome,
  type Probabilities,
} from "../maths/markets/grid.js";
import { closingLineValue } from "../maths/markets/prices.js";
import { blendForward } from "../maths/scoring/blend.js";
import {
  brier,
  calibration,
  logLoss,
  mean,
  pairedDifference,
  rps,
} from "../maths/scoring/scores.js";
import { AGENTS } from "../panel/specialists/index.js";
import { describeVariant, type VariantLabel } from "../panel/variant.js";
import { FEWEST_TO_TELL } from "../presentation/figures.js";
import type { Entry, Report } from "./entries.js";
import type { Comparison, Failures, RowLabel, ScoreboardRow, SpecialistRecord } from "./schemas.js";

const NEGLIGIBLE = 1e-12;

export function compare(differences: number[]): Comparison {
  const paired = pairedDifference(differences);
  const same = paired.count > 0 && differences.every((each) => Math.abs(each) < NEGLIGIBLE);
  if (same) return { ...paired, verdict: "same" };
  if (paired.count < FEWEST_TO_TELL || (paired.low! <= 0 && paired.high! >= 0))
    return { ...paired, verdict: "too_early" };
  return { ...paired, verdict: paired.mean < 0 ? "better" : "worse" };
}

/** How much better the home side did than the baseline expected: a win is 1 and a draw a half. */
function baselineError({ score, baseline }: Entry): number {
  return { home: 1, draw: 0.5, away: 0 }[outcomeOf(score)] - (baseline.home + baseline.draw / 2);
}

function specialistRecords(entries: Entry[]): SpecialistRecord[] {
  const tallies = new Map(
    AGENTS.map((agent) => [
      agent,
      { reports: 0, had_data: 0, failed: 0, claims: 0, dropped: 0, leans: [] as number[] },
    ]),
  );
  for (const entry of entries) {
    for (const [agent, status, edge, kept, dropped] of JSON.parse(entry.reports) as Report[]) {
      const tally = tallies.get(agent);
      if (!tally) continue;
      tally.reports++;
      tally.had_data += Number(status !== "no_data");
      tally.failed += Number(status === "error");
      tally.claims += (kept ?? 0) + dropped;
      tally.dropped += dropped;
      if (edge) tally.leans.push(Math.sign(edge) * baselineError(entry));
    }
  }
  return [...tallies]
    .filter(([, { reports }]) => reports > 0)
    .map(([agent, { reports, had_data, failed, claims, dropped, leans }]) => ({
      agent,
      had_data: had_data / reports,
      failed: failed / reports,
      dropped_evidence: claims > 0 ? dropped / claims : null,
      calls: leans.length,
      pointed_right: leans.length > 0 ? mean(leans.map((lean) => Number(lean > 0))) : null,
      edge_value: pairedDifference(leans),
    }));
}

export function ownRps({ own, score }: Entry): number {
  return rps(own, outcomeOf(score));
}

export function labelOf(variant: VariantLabel): RowLabel {
  return { ...variant, forecaster: describeVariant(variant) };
}

/** How the chances as they were shown, or the forecaster's own, have scored. */
function scoresOf(entries: Entry[], of: "own" | "probabilities"): ScoreboardRow["verdict"] {
  const average = (rule: (chances: Probabilities, outcome: Outcome) => number): number =>
    mean(entries.map((entry) => rule(entry[of], outcomeOf(entry.score))));
  const against = (rival: "baseline" | "market"): Comparison =>
    compare(entries.filter((entry) => entry[rival]).map((entry) => rpsGap(entry, of, rival)));
  return {
    accuracy: average((chances, outcome) => Number(favouredOutcome(chances) === outcome)),
    rps: average(rps),
    log_loss: average(logLoss),
    brier: average(brier),
    vs_baseline: against("baseline"),
    vs_market: against("market"),
  };
}

/** A match that the market did not price counts for nothing against it. */
function rpsGap(entry: Entry, of: "own" | "probabilities", rival: "baseline" | "market"): number {
  const [theirs, outcome] = [entry[rival], outcomeOf(entry.score)];
  return theirs ? rps(entry[of], outcome) - rps(theirs, outcome) : 0;
}

function runningTotals(entries: Entry[]): ScoreboardRow["running"] {
  const days = new Map<string, ScoreboardRow["running"][number]>();
  let [count, vs_baseline, vs_market] = [0, 0, 0];
  for (const entry of entries) {
    const { match_day: day, trust } = entry;
    vs_baseline += rpsGap(entry, "probabilities", "baseline");
    vs_market += rpsGap(entry, "probabilities", "market");
    days.set(day, { day, count: ++count, vs_baseline, vs_market, trust });
  }
  return [...days.values()];
}

function scoreBlend(entries: Entry[]): ScoreboardRow["blend"] {
  const matches = entries.map(({ match_day, own, baseline, score }) => ({
    day: match_day,
    own,
    baseline,
    outcome: outcomeOf(score),
  }));
  const { scores, weight } = blendForward(matches);
  const gaps = matches.map(({ baseline, outcome }, at) => scores[at]! - rps(baseline, outcome));
  const vs_baseline = compare(gaps);
  // A blend begins as the baseline, so being the same at first says nothing of the forecaster.
  if (gaps.length < FEWEST_TO_TELL) vs_baseline.verdict = "too_early";
  return { weight, rps: mean(scores), vs_baseline };
}

/** One forecaster's row, from at least one entry in order of kick-off. */
export function summarise(
  label: RowLabel,
  entries: Entry[],
  failures: Failures = {},
): ScoreboardRow {
  const average = (of: (entry: Entry) => number | boolean): number =>
    mean(entries.map((entry) => Number(of(entry))));
  const marketScores = entries.flatMap(({ market, score }) =>
    market ? rps(market, outcomeOf(score)) : [],
  );
  const exact = entries.flatMap(({ likeliest, score }) =>
    likeliest ? Number(likeliest.home === score.home && likeliest.away === score.away) : [],
  );
  return {
    ...label,
    simulated: entries.some((entry) => entry.simulated),
    count: entries.length,
    ...scoresOf(entries, "probabilities"),
    exact_score_accuracy: exact.length > 0 ? mean(exact) : null,
    calibration: calibration(
      entries.map(({ probabilities, score }) => ({ probabilities, outcome: outcomeOf(score) })),
    ),
    tokens: average((entry) => entry.tokens),
    cost: entries.some((entry) => entry.cost === null)
      ? null
      : entries.reduce((sum, entry) => sum + entry.cost!, 0),
    latency_ms: average((entry) => entry.latency_ms),
    market_rps: marketScores.length > 0 ? mean(marketScores) : null,
    verdict: scoresOf(entries, "own"),
    blend: scoreBlend(entries),
    closing_line_value: pairedDifference(
      entries.flatMap(
        ({ own, pre_closing, market }) => closingLineValue(own, pre_closing, market) ?? [],
      ),
    ),
    trust: entries.at(-1)!.trust,
    running: runningTotals(entries),
    specialists: specialistRecords(entries),
    failures,
  };
}
