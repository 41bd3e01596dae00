import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/** A heap's young generation is two such spaces. Left alone, each grows to 16 MB or more. */
const SEMI_SPACE_MB = 4;

/**
 * V8 sizes each thread's heap as if it had the machine to itself, and a server has several.
 * Call this before loading much code. It sets no limit on what a heap can hold.
 */
export function keepHeapsSmall(): void {
  // Otherwise garbage may grow to three times the live heap before it is collected.
  setFlagsFromString("--heap-growing-percent=30");
  // So small a space is swept sooner than other threads can be woken to help.
  setFlagsFromString("--no-parallel-scavenge");
  setFlagsFromString(`--min-semi-space-size=${SEMI_SPACE_MB}`);
  setFlagsFromString(`--max-semi-space-size=${SEMI_SPACE_MB}`);

  // Those sizes hold only for threads to come. This one is told after each collection whether to grow.
  const letGrow = (may: boolean): void =>
    setFlagsFromString(`--semi-space-growth-factor=${may ? 2 : 1}`);
  letGrow(false);
  new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space")!;
    letGrow(young.space_used_size + young.space_available_size <= (SEMI_SPACE_MB / 2) * 2 ** 20);
  }).observe({ type: "gc" });
}
