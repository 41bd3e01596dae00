export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

export function secondsOf(work: () => unknown): number {
  const started = performance.now();
  work();
  return (performance.now() - started) / 1000;
}

export function medianSeconds(repeats: number, work: () => unknown): number {
  return median(Array.from({ length: repeats }, () => secondsOf(work)));
}
