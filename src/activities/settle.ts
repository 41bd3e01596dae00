import { settlePredictions, type SettleResult } from "../eval/settle.js";
import type { Services } from "../services.js";

export interface SettleActivities {
  settlePredictions(): Promise<SettleResult>;
}

export function settleActivities({ db, clock }: Services): SettleActivities {
  return { settlePredictions: () => settlePredictions(db, clock()) };
}
