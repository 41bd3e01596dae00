/** Model calls have a task queue of their own, whose slots are the limit on concurrent calls. */
export function modelQueue(taskQueue: string): string {
  return `${taskQueue}-models`;
}

/** How a workflow times and retries its model calls. Callers read it from the settings. */
export interface CallLimits {
  timeoutMs: number;
  attempts: number;
}
