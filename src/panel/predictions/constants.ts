import type { PredictRequest } from "../brief.js";
import type { RunLabel } from "../../platform/runs/runs.js";
import type { RoundRequest } from "./rounds.js";

export function predictLabel({ match_id, variant_id }: PredictRequest): RunLabel {
  return { kind: "predict", subject: { match_id, variant_id } };
}

export function roundLabel(round: RoundRequest | undefined): RunLabel {
  const subject = round
    ? { match_ids: round.match_ids, variant_ids: round.variant_ids }
    : { scheduled: true };
  return { kind: "predict-round", subject };
}
