import { activityInfo } from "@temporalio/activity";
import { closeRun, openRun, recordStep, type RunLabel, type RunOutcome } from "../runs/runs.js";
import type { Services } from "../services.js";

/** The id of the run that the current activity belongs to. */
export function currentRunId(): string {
  return activityInfo().workflowExecution!.workflowId;
}

export interface RunActivities {
  openRun(label: RunLabel): Promise<void>;
  closeRun(outcome: RunOutcome): Promise<void>;
  /** A terminated child had no chance to close its own row. */
  closeFailedChild(runId: string, error: string): Promise<void>;
  recordStep(name: string, data: unknown): Promise<void>;
}

export function runActivities({ db, clock }: Services): RunActivities {
  return {
    openRun: (label) => openRun(db, currentRunId(), label, clock()),
    closeRun: (outcome) => closeRun(db, currentRunId(), outcome, clock()),
    closeFailedChild: (runId, error) => closeRun(db, runId, { error }, clock()),
    recordStep: (name, data) => recordStep(db, currentRunId(), name, data, clock()),
  };
}
