export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The median time of each job, in milliseconds. They take turns, so that load falls on all alike. */
export async function medians(
  rounds: number,
  jobs: ((round: number) => Promise<unknown>)[],
): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) times[index]!.push(await timed(() => job(round)));
  }
  return times.map(median);
}
