export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

function secondsOf(work: () => unknown): number {
  const started = performance.now();
  work();
  return (performance.now() - started) / 1000;
}

export function medianSeconds(repeats: number, work: () => unknown): number {
  return median(Array.from({ length: repeats }, () => secondsOf(work)));
}

/** Times the two by turns, so that a busy moment slows both. */
export function costRatio(repeats: number, large: () => unknown, small: () => unknown): number {
  return median(Array.from({ length: repeats }, () => secondsOf(large) / secondsOf(small)));
}
