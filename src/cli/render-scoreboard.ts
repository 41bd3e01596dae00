import { money } from "../presentation/figures.js";
import type {
  Comparison,
  ExperimentReport,
  LeaderboardRow,
  ScoreboardRow,
} from "../scoreboard/schemas.js";
import { BUILTIN } from "../panel/variant.js";
import { counted } from "../platform/language.js";
import type { Estimate } from "../panel/predictions/estimate.js";
import { paragraphs, percent, table, tableOf } from "./output.js";

const VERDICTS = {
  better: "better",
  worse: "worse",
  same: "the same",
  too_early: "too early to tell",
};

function signed(value: number): string {
  return `${value < 0 ? "" : "+"}${value.toFixed(4)}`;
}

function comparisonCells({ count, mean, low, high, verdict }: Comparison): (string | number)[] {
  const interval = low === null || high === null ? "-" : `${signed(low)} to ${signed(high)}`;
  return count === 0
    ? [0, "-", "-", "no prices"]
    : [count, signed(mean), interval, VERDICTS[verdict]];
}

type Row = ScoreboardRow & Partial<LeaderboardRow> & { own_vs_first?: Comparison };

const isReference = ({ mode }: Row): boolean => mode === "baseline" || mode === "market";
const isWeighed = ({ mode, model }: Row): boolean =>
  model !== BUILTIN && (mode === "multi" || mode === "single");

function rankOf({ rank, lowest_rank }: Row): string {
  return rank === lowest_rank ? String(rank) : `${rank}-${lowest_rank}`;
}

export function renderScoreboard(rows: Row[], currency: string): string {
  const labels = rows.map(({ forecaster }) => forecaster);
  // Variants that differ only in a prompt's text or the baseline's version need their ids.
  const name = (row: Row): string => {
    const label = row.forecaster;
    const twin = labels.indexOf(label) !== labels.lastIndexOf(label);
    return `${label}${twin ? ` [${row.variant_id.slice(0, 6)}]` : ""}${row.simulated ? " (simulated)" : ""}`;
  };
  const isRanked = rows.length > 1 && rows[0]!.rank !== undefined;
  const scores = tableOf(rows, {
    Rank: isRanked && rankOf,
    Forecaster: name,
    Matches: (row) => row.count,
    "Own RPS": (row) => row.verdict.rps.toFixed(4),
    "Log loss": (row) => row.verdict.log_loss.toFixed(4),
    Brier: (row) => row.verdict.brier.toFixed(4),
    Outcome: (row) => percent(row.verdict.accuracy, 1),
    Trust: (row) => (isWeighed(row) ? percent(row.trust) : null),
    "Published RPS": (row) => (isWeighed(row) ? row.rps.toFixed(4) : null),
    Tokens: (row) => Math.round(row.tokens),
    Cost: (row) => (row.cost === null ? null : money(row.cost, currency)),
    Latency: (row) => `${(row.latency_ms / 1000).toFixed(1)} s`,
  });
  const comparisons = rows.flatMap((row, index) =>
    Object.entries({
      "first variant": index > 0 && row.own_vs_first,
      baseline: row.mode !== "baseline" && row.verdict.vs_baseline,
      "closing odds": row.mode !== "market" && row.verdict.vs_market,
    }).flatMap(([rival, each]) => (each ? [[name(row), rival, ...comparisonCells(each)]] : [])),
  );
  const blends = rows
    .filter((row) => !isReference(row) && row.model !== BUILTIN)
    .map((row) => [
      name(row),
      percent(row.blend.weight),
      row.blend.rps.toFixed(4),
      ...comparisonCells(row.blend.vs_baseline).slice(1),
    ]);
  const values = rows.flatMap((row) => {
    const { count, mean, low, high } = row.closing_line_value;
    const interval = low === null ? null : `${percent(low, 1)} to ${percent(high, 1)}`;
    return count > 0 ? [[name(row), count, percent(mean, 1), interval]] : [];
  });
  const specialists = rows.flatMap((row) => row.specialists.map((each) => ({ ...each, row })));
  const failures = rows.flatMap((row) =>
    Object.entries(row.failures).map(([cause, count]) => [
      name(row),
      count,
      cause.replace("_", " "),
    ]),
  );
  return paragraphs(
    scores,
    isRanked &&
      rows.some((row) => row.rank !== row.lowest_rank) &&
      "A range of ranks is a tie: luck could put it anywhere there.",
    "Own RPS minus the rival's on the same matches; below 0 is better.\n" +
      table(
        ["Forecaster", "Against", "Matches", "Difference", "95% interval", "Verdict"],
        comparisons,
      ),
    blends.length > 0 &&
      "Mixed with the baseline, by a weight learnt from earlier days. If that is better, it knows something more.\n" +
        table(
          [
            "Forecaster",
            "Weight earned",
            "Blend's RPS",
            "Less the baseline",
            "95% interval",
            "Verdict",
          ],
          blends,
        ),
    values.length > 0 &&
      table(["Forecaster", "Edges", "Closing-line value", "95% interval"], values),
    rows.some(({ news }) => news) && "Those with news could have seen odds in their stories.",
    failures.length > 0 && table(["Forecaster", "Failed calls", "Cause"], failures),
    specialists.length > 0 &&
      tableOf(specialists, {
        Forecaster: (each) => name(each.row),
        Specialist: (each) => each.agent,
        "Had data": (each) => percent(each.had_data),
        Failed: (each) => percent(each.failed),
        "Dropped claims": (each) => percent(each.dropped_evidence),
        "Leaned where the baseline erred": (each) => percent(each.pointed_right),
        Leans: (each) => each.calls,
      }),
  );
}

/** As in "up to 12 model calls, at about $0.04". */
export function describeCalls({ calls, cost, currency }: Estimate): string {
  const price =
    cost === null
      ? ", whose price is not set"
      : cost > 0
        ? `, at about ${money(cost, currency)}`
        : "";
  return calls > 0 ? `up to ${counted(calls, "model call")}${price}` : "no model call";
}

export function renderExperiment(report: ExperimentReport): string {
  const { matches, compared, calls_spent, cost, currency, failures, items } = report;
  const spent = `${counted(calls_spent, "model call")}${cost ? `, which cost ${money(cost, currency)}` : ""}`;
  const heading = `It took ${spent}. Every variant predicted ${compared} of the ${matches} matches.`;
  if (items.length > 0) return `${heading}\n\n${renderScoreboard(items, currency)}`;
  const causes = failures.map(
    ({ variant, cause, count, example }) =>
      `${variant}: ${counted(count, "call")} failed (${cause.replace("_", " ")}). ${example}`,
  );
  return [heading, ...causes].join("\n");
}
