import { OUTCOMES } from "../maths/markets/grid.js";
import type { AgentOutput } from "../panel/schemas.js";
import { describeVariant } from "../panel/variant.js";
import type { Match } from "../forecasts/matches.js";
import type { Prediction } from "../panel/predictions/prediction.js";
import { money } from "../presentation/figures.js";
import { chanceCells, lines, pairing, paragraphs, percent, table, utcTime } from "./output.js";
import { renderExplanation, renderScores, renderThrough, type Sides } from "./render-forecast.js";

function pick({ home, away }: Sides, { outcome, score }: Prediction["favourite"]): string {
  const result = outcome === "draw" ? "Draw" : `${{ home, away }[outcome].name} to win`;
  return `${result}, ${score.home}-${score.away}`;
}

export function renderRound(matches: Match[]): string {
  const [first] = matches;
  if (!first)
    return 'No fixture ahead is stored. "touchline ingest" or "touchline import" brings some in.';
  const leagues = [...new Set(matches.map((match) => match.league_name))].join(", ");
  const rows = matches.map(({ forecast, ...match }) => [
    match.kickoff_known ? utcTime(match.kickoff) : match.match_day,
    pairing(match),
    ...chanceCells(forecast.probabilities),
    pick(match, forecast.favourite),
    forecast.mode + (forecast.thin_history ? ", thin history" : ""),
  ]);
  const heading = `Next round: ${leagues}${first.simulated && !/simulated/i.test(leagues) ? " (simulated)" : ""}`;
  return [
    heading,
    table(["Kick-off (UTC)", "Match", "Home", "Draw", "Away", "Favoured", "From"], rows),
    ...new Set(matches.flatMap(({ missing }) => (missing ? `Warning: ${missing.text.en}` : []))),
    ...new Set(matches.flatMap(({ credits }) => credits)),
  ].join("\n");
}

export function reportHeadline({ agent, status, report, error }: AgentOutput): string {
  if (!report) return `${agent}: ${status === "no_data" ? "no data" : `error. ${error}`}`;
  return `${agent}: edge ${report.home_edge > 0 ? "+" : ""}${report.home_edge.toFixed(2)}, confidence ${percent(report.confidence)}`;
}

function renderReport(output: AgentOutput, weight = 0): string {
  const { report, dropped_evidence: dropped } = output;
  if (!report) return reportHeadline(output);
  return [
    `${reportHeadline(output)}, weight ${percent(weight)}`,
    `  ${report.summary}`,
    ...report.evidence.map(({ fact_id, claim }) => `  - [${fact_id}] ${claim}`),
    ...(dropped > 0 ? [`  (${dropped} more had no support in the facts, and were dropped)`] : []),
  ].join("\n");
}

function renderOdds(prediction: Prediction): string {
  const { match, baseline, market, model, verdict, trust, degraded } = prediction;
  const row = (
    name: string,
    of: Pick<Prediction, "probabilities" | "expected_goals">,
  ): string[] => [
    name,
    ...chanceCells(of.probabilities),
    `${of.expected_goals.home.toFixed(2)} - ${of.expected_goals.away.toFixed(2)}`,
  ];
  const rows = [row("Forecast", prediction)];
  if (model !== "builtin" && !degraded)
    rows.push(row("Baseline", baseline), row(`Model, trusted ${percent(trust)}`, verdict));
  const prices = OUTCOMES.flatMap((each) => market?.[each]?.market_probability ?? []);
  if (prices.length === 3) rows.push(["Market", ...prices.map((share) => percent(share)), ""]);
  return table(["", match.home.name, "Draw", match.away.name, "Expected goals"], rows);
}

export function renderPrediction(prediction: Prediction): string {
  const { match, usage } = prediction;
  const flags = (["simulated", "retrospective", "degraded", "cached"] as const).filter(
    (flag) => prediction[flag],
  );
  const cost = usage.cost === null ? "" : `, cost ${money(usage.cost, prediction.currency)}`;
  return paragraphs(
    `${pairing(match)}, ${match.league} ${match.season}, ${utcTime(match.kickoff)} UTC\n` +
      `${[describeVariant(prediction), ...flags].join("; ")}; results through ${prediction.data_through ?? "none"}`,
    renderOdds(prediction),
    `Favoured: ${pick(match, prediction.favourite)}. ${renderScores(prediction)}`,
    renderThrough(match, prediction.through),
    prediction.preview,
    prediction.changes?.text,
    renderExplanation(prediction.explanation),
    prediction.reasoning !== prediction.preview && prediction.reasoning,
    // The built-in analysts move nothing, so only --json has their reports.
    ...(prediction.model === "builtin" ? [] : prediction.agent_outputs).map((output) =>
      renderReport(output, prediction.agent_weights[output.agent]),
    ),
    prediction.facts.news?.map(({ id, date, url }) => `[${id}] ${date} ${url}`).join("\n"),
    prediction.warnings.map((warning) => `Warning: ${warning}`).join("\n"),
    usage.calls.length > 0 &&
      `Model calls: ${usage.calls.length}, ${usage.total_tokens} tokens${cost}.`,
    lines(`Run: ${prediction.workflow_id}`, prediction.advice?.en, ...prediction.credits),
  );
}
