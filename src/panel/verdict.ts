import type { CallUsage } from "../platform/llm/usage.js";
import type { Rates } from "../maths/markets/grid.js";
import { summariseForecast } from "../maths/markets/summary.js";
import type { BaselineSnapshot, BriefedRequest, Slice } from "./brief.js";
import { asShown, listFacts } from "./consult.js";
import { verdictFormat, type AskModel } from "./replies.js";
import type { AgentOutput, VerdictDetails } from "./schemas.js";
import { byAgent, type Agent } from "./specialists/index.js";
import { supportedPart } from "./support.js";
import { BUILTIN, type Variant } from "./variant.js";
import { bySide, SIDES } from "../presentation/sides.js";
import { outcomePercentages } from "../presentation/figures.js";

export interface Verdict extends VerdictDetails {
  expected_goals: Rates;
  usage: CallUsage | null;
  /** Set when it moves against every report: why, as the model is told. */
  objection?: string;
  /** The call of an earlier verdict that was sent back. */
  sent_back?: CallUsage | null;
}

/** What the verdict rests on: the specialists' outputs in `multi`, and the facts themselves in `single`. */
export interface AggregatorInput {
  request: BriefedRequest;
  snapshot: BaselineSnapshot;
  outputs: AgentOutput[];
  slices: Slice[];
  /** An earlier verdict, which is being sent back. */
  rejected?: Verdict;
}

const FACTS_SHOWN = 2;
/** A rate of 0 has no logarithm, and would make a goal infinitely surprising. */
const FEWEST_GOALS = 0.01;
/** In log goals of supremacy: about two points of a side's chance. */
const NOTICEABLE_MOVE = 0.07;

export function clampRates(
  asked: Rates,
  baseline: Rates,
  factor: number,
): Pick<Verdict, "expected_goals" | "clamp"> {
  const expected_goals = bySide((side) =>
    Math.min(Math.max(asked[side], baseline[side] / factor), baseline[side] * factor),
  );
  const moved = expected_goals.home !== asked.home || expected_goals.away !== asked.away;
  return { expected_goals, clamp: moved ? { asked, factor } : null };
}

/** Shares that sum to 1 over the reports that exist, or all 0 if none counted. */
function shareWeights(
  given: Partial<Record<Agent, number>>,
  outputs: AgentOutput[],
): Verdict["agent_weights"] {
  if (outputs.length === 0) return {};
  const agents = outputs.map(({ agent }) => agent);
  const counted = byAgent(agents, (agent) =>
    outputs.some((each) => each.agent === agent && each.report) ? (given[agent] ?? 0) : 0,
  );
  const total = Object.values(counted).reduce((sum, weight) => sum + weight, 0);
  return byAgent(agents, (agent) => (total > 0 ? counted[agent]! / total : 0));
}

/** The baseline, unmoved. Its words are the preview, which is written when it is stored. */
export function baselineVerdict({
  snapshot,
  outputs,
}: Pick<AggregatorInput, "snapshot" | "outputs">): Verdict {
  const weights = Object.fromEntries(
    outputs.map(({ agent, report }) => [agent, report?.confidence]),
  );
  return {
    expected_goals: snapshot.baseline.expected_goals,
    agent_weights: shareWeights(weights, outputs),
    confidence: null,
    reasoning: "",
    dropped_sentences: 0,
    clamp: null,
    usage: null,
  };
}

function baselineSection({ request: { clubs }, snapshot }: AggregatorInput): string {
  const { expected_goals: rates, inputs, thin_history, situation } = snapshot.baseline;
  const chances = outcomePercentages(summariseForecast(rates).probabilities);
  const counts = [
    inputs === "goals" ? "goals" : "goals, shots and xG",
    inputs === "all" && "earlier odds",
    "home advantage, recent form, rest, settled league places",
    SIDES.some((side) => situation[side].team_news) && "the worth of those who play",
  ];
  return [
    `Baseline expected goals: ${clubs.home} ${rates.home.toFixed(2)}, ${clubs.away} ${rates.away.toFixed(2)} ` +
      `(home win ${chances.home}%, draw ${chances.draw}%, away win ${chances.away}%).`,
    `It already counts ${counts.filter(Boolean).join(", ")}.`,
    thin_history && "It has little history for at least one of the clubs.",
    snapshot.missing_results > 0 &&
      `${snapshot.missing_results} earlier results of this season are missing from all the data.`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** A specialist's words are quoted as JSON strings, so they cannot pass for another section. */
function reportSection({ agent, report }: AgentOutput): string {
  if (!report) return `Report ${agent}: MISSING. Infer nothing from that.`;
  return [
    `Report ${agent}: edge ${report.home_edge}, confidence ${report.confidence}. ${JSON.stringify(report.summary)}`,
    ...new Set(report.evidence.slice(0, FACTS_SHOWN).map(({ fact }) => `- ${fact}`)),
  ].join("\n");
}

function factSection({ agent, facts }: Slice): string {
  return `Facts on ${agent}:\n${facts.length > 0 ? listFacts(facts) : "No source covers this."}`;
}

/** Why a verdict cannot stand: some reports lean one way, none leans the other, and it moves the other. */
function objectionTo(
  asked: Rates,
  { request, snapshot, outputs }: AggregatorInput,
): string | undefined {
  const { home, away } = snapshot.baseline.expected_goals;
  const move = Math.log(asked.home / home) - Math.log(asked.away / away);
  const leans = outputs.flatMap(({ report }) => report?.home_edge || []);
  if (
    Math.abs(move) < NOTICEABLE_MOVE ||
    leans.length === 0 ||
    leans.some((lean) => lean * move > 0)
  )
    return undefined;
  const [backed, rival] =
    move < 0 ? [request.clubs.home, request.clubs.away] : [request.clubs.away, request.clubs.home];
  return (
    `Your last verdict was sent back. No report leans to ${rival}, yet your expected goals moved the baseline from ` +
    `${backed} towards them. Start again from the baseline's ${home.toFixed(2)} and ${away.toFixed(2)}, and copy no figure from a report.`
  );
}

export async function reachVerdict(
  input: AggregatorInput,
  variant: Variant,
  ask: AskModel,
): Promise<Verdict> {
  if (variant.model === BUILTIN) return baselineVerdict(input);
  const { request, snapshot, outputs, slices, rejected } = input;
  const [single, blind] = [variant.mode !== "multi", variant.mode === "blind"];
  const opening = [`Match: ${request.heading}`, ...(blind ? [] : [baselineSection(input)])];
  const user = [
    ...opening,
    ...outputs.map(reportSection),
    ...(single ? slices.map(factSection) : []),
    rejected?.objection ?? [],
  ]
    .flat()
    .join("\n\n");
  const system = variant.prompts[single ? (blind ? "blind" : "single") : "aggregator"]!;
  const { value, usage } = await ask(
    { model: variant.model, system, user },
    verdictFormat(
      outputs.map(({ agent }) => agent),
      { blind },
    ),
  );

  const held = blind
    ? {
        expected_goals: bySide((side) => Math.max(value.expected_goals[side], FEWEST_GOALS)),
        clamp: null,
      }
    : clampRates(value.expected_goals, snapshot.baseline.expected_goals, variant.max_rate_factor!);
  const figures = [
    value.expected_goals,
    value.confidence,
    outputs.map(({ report }) => [report?.home_edge, report?.confidence]),
  ];
  const material = [...opening, JSON.stringify(figures)].map((text) => ({ text }));
  const reasoning = supportedPart(
    value.reasoning,
    [...material, ...slices.flatMap(({ facts }) => facts.map(asShown))],
    request.spellings,
  );
  return {
    ...held,
    agent_weights: shareWeights(value.agent_weights ?? {}, outputs),
    confidence: value.confidence,
    reasoning: reasoning.text,
    dropped_sentences: reasoning.dropped,
    usage,
    objection: objectionTo(held.expected_goals, input),
    sent_back: rejected?.usage,
  };
}
