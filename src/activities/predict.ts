import { preparing } from "../platform/db/database.js";
import { Refusal } from "../platform/errors.js";
import { asyncCache } from "../platform/memoised.js";
import { summariseForecast } from "../maths/markets/summary.js";
import {
  loadBrief,
  type Brief,
  type BriefedRequest,
  type PredictRequest,
  type Slice,
} from "../panel/brief.js";
import { panelFailed, SECOND_VERDICT, type NewsSearch } from "../panel/constants.js";
import { consult } from "../panel/consult.js";
import { upgraded, upgradedRequest, upgradedSlice } from "./old-payloads.js";
import type { AgentOutput } from "../panel/schemas.js";
import { currentVariant, type Variant } from "../panel/variant.js";
import { reachVerdict, type AggregatorInput, type Verdict } from "../panel/verdict.js";
import { standingOf } from "../panel/predictions/cache.js";
import { chargeCalls } from "../panel/predictions/calls.js";
import { predictLabel } from "../panel/predictions/constants.js";
import { sharedReport } from "../panel/predictions/shared-reports.js";
import { storePrediction, type VerdictResult } from "../panel/predictions/store.js";
import { closeRun, openRun, recordStep } from "../platform/runs/runs.js";
import { runAgent } from "./run-agent.js";
import { currentRunId } from "./runs.js";
import type { Store } from "../threads/tasks.js";
import type { Services } from "../platform/services.js";

export interface PredictResult {
  prediction_id: number;
  degraded: boolean;
  /** The search found nothing new, so this earlier prediction stands. */
  stood?: true;
}

export interface PredictActivities {
  loadBrief(request: PredictRequest): Promise<Brief>;
  /** Ends the run with the stored prediction, if that has read every story that matters. */
  keepStanding(request: PredictRequest): Promise<PredictResult | null>;
  consultSpecialist(slice: Slice, request: BriefedRequest): Promise<AgentOutput>;
  aggregate(input: AggregatorInput, timeoutMs: number): Promise<Verdict>;
  storePrediction(
    brief: Brief,
    outputs: AgentOutput[],
    result: VerdictResult,
    search?: NewsSearch,
  ): Promise<PredictResult>;
}

export function predictActivities(given: Services & Store): PredictActivities {
  const services = preparing(given);
  const { db, clock, log, metrics } = services;
  // A variant never changes.
  const variants = asyncCache<Variant>(100);
  const variantOf = ({ variant_id: id }: PredictRequest): Promise<Variant> =>
    variants([id], () => currentVariant(db, id));

  /** A round's page counts the steps that its predictions leave. An experiment reports by itself. */
  async function finish({ round, share }: PredictRequest, result: PredictResult): Promise<void> {
    if (round && !share) await recordStep(db, round, currentRunId(), result, clock());
    await closeRun(db, currentRunId(), { result }, clock());
  }

  return {
    async keepStanding(request) {
      const variant = await variantOf(request);
      const prediction_id = (await standingOf(services, request.match_id, variant))?.prediction_id;
      if (!prediction_id) return null;
      const result = { prediction_id, degraded: false, stood: true } as const;
      await chargeCalls(db, currentRunId(), prediction_id);
      await finish(request, result);
      return result;
    },

    async loadBrief(request) {
      await openRun(db, currentRunId(), predictLabel(request), clock());
      const brief = await loadBrief(services, request, await variantOf(request));
      const { baseline } = brief.snapshot;
      const step = {
        mode: brief.request.mode,
        agents: brief.slices.map(({ agent }) => agent),
        baseline: { ...baseline, ...summariseForecast(baseline.expected_goals) },
      };
      await recordStep(db, currentRunId(), "brief", step, clock());
      return brief;
    },

    async consultSpecialist(givenSlice, givenRequest) {
      const [slice, request] = [upgradedSlice(givenSlice), upgradedRequest(givenRequest)];
      const variant = await variantOf(request);
      const call = {
        agent: slice.agent,
        request,
        timeoutMs: slice.limits.timeoutMs,
      };
      return runAgent(
        services,
        call,
        async (ask) =>
          (request.share && (await sharedReport(db, request.match_id, variant, slice))) ||
          consult(slice, request, variant, ask),
      );
    },

    async aggregate(givenInput, timeoutMs) {
      const input = upgraded(givenInput);
      const { request } = input;
      if (panelFailed(input.outputs))
        throw new Refusal("unavailable", "No specialist gave a report.");
      const variant = await variantOf(request);
      const step = input.rejected ? SECOND_VERDICT : "aggregator";
      return runAgent(services, { agent: "aggregator", step, request, timeoutMs }, (ask) =>
        reachVerdict(input, variant, ask),
      );
    },

    async storePrediction(brief, outputs, result, search) {
      const runId = currentRunId();
      const stored = await storePrediction(
        db,
        runId,
        { brief: upgraded(brief), outputs, result, search },
        clock(),
      );
      await finish(brief.request, stored);
      metrics.predictions.inc({
        mode: brief.request.mode,
        outcome: stored.degraded ? "degraded" : "stored",
      });
      log.info({ run_id: runId, match_id: brief.request.match_id, ...stored }, "prediction stored");
      return stored;
    },
  };
}
