/**
 * Gives `work` a signal that aborts after `ms`, or when `cancelled` does. `AbortSignal.any` will
 * not do: Node keeps such a signal for ever if a listener is left on it, as `openai` leaves one.
 */
export async function withDeadline<Result>(
  ms: number,
  cancelled: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  cancelled?.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, ms);
  cancelled?.addEventListener("abort", abort);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    cancelled?.removeEventListener("abort", abort);
  }
}
