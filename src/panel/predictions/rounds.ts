import { group } from "d3-array";
import { z } from "zod";
import type { Sql } from "../../platform/db/database.js";
import { Refusal } from "../../platform/errors.js";
import type { Language } from "../../platform/language.js";
import { findMatches, type MatchFilter } from "../../football/matches/matches.js";
import { agentsOf } from "../specialists/index.js";
import { BUILTIN, chooseVariant, currentVariant, saveVariant, type Variant } from "../variant.js";
import { listedModels, modelNames, settingsOf } from "../../platform/llm/models.js";
import type { Services, Install } from "../../platform/services.js";
import { setBudget } from "./budget.js";
import { planPredictions, type PlannedPrediction } from "./plan.js";
import { isOn } from "../../football/matches/rounds.js";
import { DAY_MS } from "../../platform/time/local-time.js";

// One workflow's history holds every child of a round.
export const MOST_ROUND_MATCHES = 500;

interface Budget {
  id: string;
  allowed: number;
}

export interface RoundRequest {
  match_ids: number[];
  variant_ids: string[];
  refresh?: boolean;
  /** A cap on paid calls. Predictions that would not fit are skipped. */
  budget?: Budget;
  /** By variant, the caps of listed models, each of which has its own. */
  budgets?: Record<string, Budget>;
  /** Its variants pay once for the specialist calls that they share. */
  share?: boolean;
  language?: Language;
}

export interface RoundPlan {
  /** A job with `after` waits for that earlier one, whose reports it takes. */
  jobs: (Pick<PlannedPrediction, "id" | "request" | "summary" | "tags" | "lane"> & {
    after?: string;
  })[];
  /** The most model calls that they need, if none is repeated. */
  calls: number;
  cached: number;
  skipped: number;
  /** Predictions in progress in one lane, unless `lanes` gives its own. */
  concurrency: number;
  lanes?: Record<string, number>;
}

export const roundResult = z
  .object({
    predicted: z.int(),
    degraded: z.int().describe("Of those predicted"),
    cached: z.int().describe("Already predicted on the same data"),
    skipped: z.int().describe("Left out for want of budget"),
    failed: z.int(),
    errors: z.array(z.string()).describe("Why predictions failed: the first few causes"),
  })
  .meta({ id: "RoundResult" });
export type RoundResult = z.output<typeof roundResult>;

/** The matches of a range of dates: all but those that are off. */
export async function roundMatches(sql: Sql, filter: MatchFilter, now: Date): Promise<number[]> {
  const matches = await findMatches(sql, filter, now, MOST_ROUND_MATCHES + 1);
  if (matches.length > MOST_ROUND_MATCHES) {
    throw new Refusal(
      "invalid",
      `At most ${MOST_ROUND_MATCHES} matches are predicted at once. Narrow the dates.`,
    );
  }
  return matches.filter(isOn).map(({ id }) => id);
}

/**
 * The jobs that `allowed` calls cover, in order, and the calls that they need. One that does not fit
 * is skipped and charged nothing, so a cheaper one after it can still run.
 */
function affordable(
  wanted: PlannedPrediction[],
  allowed: number,
  share = false,
): Pick<RoundPlan, "jobs" | "calls"> {
  const payers = new Map<string, string>();
  const lastOfMatch = new Map<number, string>();
  const jobs: RoundPlan["jobs"] = [];
  for (const { id, request, summary, tags, lane, calls } of wanted) {
    const keys = calls.map((call) => `${share ? request.match_id : id} ${call}`);
    const unpaid = keys.filter((key) => !payers.has(key));
    if (payers.size + unpaid.length > allowed) continue;
    const after = keys.some((key) => payers.has(key))
      ? lastOfMatch.get(request.match_id)
      : undefined;
    if (keys.length > 0) lastOfMatch.set(request.match_id, id);
    for (const key of unpaid) payers.set(key, id);
    jobs.push({ id, request, summary, tags, lane, after });
  }
  return { jobs, calls: payers.size };
}

export async function planRound(
  install: Install,
  round: RoundRequest,
  runId: string,
): Promise<RoundPlan> {
  const { db, config } = install;
  const { refresh, share, language = config.TOUCHLINE_LANGUAGE } = round;
  const variants = await Promise.all(round.variant_ids.map((id) => currentVariant(db, id)));
  // A refreshed prediction is this round's alone, so its id has to be too.
  const scope = refresh ? runId : config.TEMPORAL_TASK_QUEUE;
  const all = await planPredictions(install, { matchIds: round.match_ids, variants, scope });
  const wanted = all.filter((job) => refresh || !job.cached);
  // Where money is short, matches with no prediction yet come first.
  if (round.budget) wanted.sort((a, b) => Number(a.covered) - Number(b.covered));
  const budgets = new Map(
    variants.map(({ variant_id }, at) => [
      variant_id,
      round.budgets?.[round.variant_ids[at]!] ?? round.budget,
    ]),
  );
  const budgetOf = ({ request }: PlannedPrediction): Budget | undefined =>
    budgets.get(request.variant_id);

  const plan: Pick<RoundPlan, "jobs" | "calls"> = { jobs: [], calls: 0 };
  for (const [budget, paid] of group(wanted, (job) => budgetOf(job)?.id)) {
    const allowed = budget ? await setBudget(db, budget, budgetOf(paid[0]!)!.allowed) : Infinity;
    const { jobs, calls } = affordable(paid, allowed, share);
    const more = { budget, share, language, refresh, round: runId };
    plan.jobs.push(...jobs.map((job) => ({ ...job, request: { ...job.request, ...more } })));
    plan.calls += calls;
  }
  const concurrencyOf = (name: string): number =>
    config.PREDICT_CONCURRENCY ??
    Math.min(
      200,
      Math.ceil((2 * settingsOf(config, name).LLM_CONCURRENCY) / agentsOf({ news: false }).length),
    );
  return {
    ...plan,
    cached: all.length - wanted.length,
    skipped: wanted.length - plan.jobs.length,
    concurrency: concurrencyOf(""),
    lanes: Object.fromEntries(
      [...listedModels(config).keys()].map((name) => [name, concurrencyOf(name)]),
    ),
  };
}

/** The coming days' matches, as the schedule predicts them. */
export async function upcomingRound(services: Services): Promise<RoundRequest> {
  const { db, config, clock } = services;
  if (!config.TOUCHLINE_SCHEDULES) return { match_ids: [], variant_ids: [] };
  const now = clock();
  const to = new Date(now.getTime() + config.PREDICT_DAYS_AHEAD * DAY_MS).toISOString();
  const ahead = { status: "scheduled", from: now.toISOString(), to } as const;
  const ids = (await findMatches(db, ahead, now, MOST_ROUND_MATCHES)).map(({ id }) => id);
  return scheduledRound(services, ids);
}

/** What a schedule predicts: the baseline always, and each model only on a daily budget. */
export async function scheduledRound(
  { db, config, clock }: Services,
  match_ids: number[],
): Promise<RoundRequest> {
  const { PREDICT_DAILY_CALLS: daily, PREDICT_MODES: modes } = config;
  const budget = { id: `schedule-${clock().toISOString().slice(0, 10)}`, allowed: daily };
  const listed = listedModels(config);
  const [variants, budgets]: [Variant[], Record<string, Budget>] = [[], {}];

  const usual = modelNames(config)?.aggregator;
  if (usual && !listed.has(usual) && daily > 0)
    variants.push(...modes.map((mode) => chooseVariant(config, { mode })));
  for (const [model, { daily_calls: allowed = daily, modes: own = modes }] of listed) {
    for (const mode of allowed > 0 ? own : []) {
      variants.push(chooseVariant(config, { mode, model }));
      budgets[variants.at(-1)!.variant_id] = { id: `${budget.id}-${model}`, allowed };
    }
  }
  if (variants.length === 0) {
    variants.push(
      ...modes.flatMap((mode) =>
        mode === "blind" ? [] : chooseVariant(config, { mode, model: BUILTIN }),
      ),
    );
  }
  variants.unshift(chooseVariant(config, { mode: "baseline" }));
  for (const variant of variants) await saveVariant(db, variant);
  return {
    match_ids,
    variant_ids: [...new Set(variants.map(({ variant_id }) => variant_id))],
    budget,
    budgets,
  };
}
