import type { Sql } from "../../platform/db/database.js";
import { type Language } from "../../platform/language.js";
import { totalUsage, type CallUsage } from "../../platform/llm/usage.js";
import { noSuchMatch } from "../../football/matches/fixture.js";
import type { Brief } from "../brief.js";
import { builtinReport } from "../builtin.js";
import { panelFailed, SEARCH, withoutReport, type NewsSearch } from "../constants.js";
import type { AgentOutput } from "../schemas.js";
import { BUILTIN } from "../variant.js";
import { baselineVerdict, type Verdict } from "../verdict.js";
import type { Prediction, PredictionDetails } from "./prediction.js";
import { publish, type Draft, type StoredPrediction } from "./publish.js";
import { trustBefore } from "./trust.js";
import { warningsOf } from "./warnings.js";

/** A verdict, or why there is none. Null in `baseline` mode, where none is sought. */
export type VerdictResult = Verdict | { error: string } | null;

/** The run step that a failed attempt leaves. It has `usage` if the attempt was paid for. */
export interface FailedAttempt {
  agent: string;
  attempt: number;
  error: string;
  usage: CallUsage | null;
}

type Call = PredictionDetails["usage"]["calls"][number];

async function callsOf(
  sql: Sql,
  runId: string,
  agents: { agent: string; usage?: CallUsage | null; valid: boolean }[],
): Promise<Call[]> {
  const failed = await sql.query<{ data: FailedAttempt }>(
    "SELECT data FROM run_steps WHERE run_id = $1 AND name LIKE '%:attempt-%' ORDER BY id",
    [runId],
  );
  return [
    ...failed.flatMap(({ data: { agent, usage } }) =>
      usage ? [{ ...usage, agent, valid: false }] : [],
    ),
    ...agents.flatMap(({ agent, usage, valid }) => (usage ? [{ ...usage, agent, valid }] : [])),
  ];
}

/** The reports and facts in a language. A model's own words stay as it wrote them. */
function reportsIn(
  language: Language,
  { request, slices }: Brief,
  outputs: AgentOutput[],
): Pick<Prediction, "agent_outputs" | "facts"> {
  const facts = slices.map(
    ({ agent, facts }) =>
      [
        agent,
        facts.map(({ id, text, source }) => ({ id, text: text[language], ...source })),
      ] as const,
  );
  const agent_outputs = outputs.map((output, index) => {
    const { report, model } = output;
    if (!report) return output;
    if (model === BUILTIN)
      return { ...output, report: builtinReport(slices[index]!, request, language) };
    const textOf = (id: string): string => facts[index]![1].find((fact) => fact.id === id)!.text;
    return {
      ...output,
      report: {
        ...report,
        evidence: report.evidence.map((each) => ({ ...each, fact: textOf(each.fact_id) })),
      },
    };
  });
  return { agent_outputs, facts: Object.fromEntries(facts) };
}

interface Gathered {
  brief: Brief;
  outputs: AgentOutput[];
  result: VerdictResult;
  search?: NewsSearch;
}

/** Stores a run's prediction once, however often it is called. */
export async function storePrediction(
  sql: Sql,
  runId: string,
  { brief, outputs, result, search }: Gathered,
  now: Date,
): Promise<StoredPrediction> {
  const { request, snapshot } = brief;
  const { match_id, variant_id, clubs, language = "en" } = request;
  const failure = result && "error" in result ? result.error : undefined;
  const verdict =
    result && !("error" in result)
      ? result
      : baselineVerdict({
          snapshot,
          outputs: failure ? outputs.map(({ agent }) => withoutReport(agent)) : outputs,
        });
  const { usage, agent_weights, confidence, reasoning, clamp, dropped_sentences = 0 } = verdict;
  const [calls, trust] = await Promise.all([
    callsOf(sql, runId, [
      { agent: SEARCH, usage: search?.usage, valid: true },
      ...outputs.map(({ agent, usage }) => ({ agent, usage, valid: true })),
      { agent: "aggregator", usage: verdict.sent_back, valid: false },
      { agent: "aggregator", usage, valid: true },
    ]),
    // A blind forecast is the model's alone, and never becomes the match's.
    !usage ? 0 : request.mode === "blind" ? 1 : trustBefore(sql, variant_id, match_id),
  ]);
  const warnings = warningsOf(brief, outputs, verdict, failure, search?.error);
  const { baseline, data_version, missing_results, began_at, note, news_through } = snapshot;
  const draft: Draft = {
    ...{ workflow_id: runId, match_id, variant_id, data_version, news_through, clubs, language },
    degraded: failure !== undefined || panelFailed(outputs),
    verdict: verdict.expected_goals,
    ...reportsIn("en", brief, outputs),
    chinese: { ...reportsIn("zh", brief, outputs), warnings: warnings.map(({ zh }) => zh) },
    details: {
      baseline,
      unread_note: usage ? undefined : note,
      data_through: baseline.data_through,
      thin_history: baseline.thin_history,
      ...{ missing_results, agent_weights, confidence, reasoning, dropped_sentences, clamp },
      usage: {
        ...totalUsage(calls),
        latency_ms: Math.max(0, now.getTime() - Date.parse(began_at)),
        calls,
      },
      warnings: warnings.map(({ en }) => en),
    },
  };
  const stored = await publish(sql, draft, trust, now);
  if (!stored) throw noSuchMatch(match_id);
  return stored;
}
