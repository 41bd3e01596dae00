/** Model calls have a task queue of their own, whose slots are the limit on concurrent calls. */
export function modelQueue(taskQueue: string): string {
  return `${taskQueue}-models`;
}

export type { CallLimits } from "../llm/models.js";

/** A workflow task that a killed worker had taken is handed to another after this long. */
export const WORKFLOW_TASK_TIMEOUT = "5s";
