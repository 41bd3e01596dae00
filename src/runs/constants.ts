/** Model calls have a task queue of their own, whose slots are the limit on concurrent calls. */
export function modelQueue(taskQueue: string): string {
  return `${taskQueue}-models`;
}

export type { CallLimits } from "../llm/models.js";
