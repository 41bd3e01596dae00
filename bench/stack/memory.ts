import pLimit from "p-limit";
import { residentMegabytes, type Deployment, type Process } from "./deployment.js";
import { post } from "./latency.js";
import { median } from "./timing.js";

export interface Memory {
  predictions: number;
  peak_mb: number;
  /** The median of each quarter of the run. */
  quarters_mb: number[];
  /** The last quarter over the second; the first includes warming up. */
  growth_ratio: number;
}

const IN_FLIGHT = 40;

/** The resident memory of the API and the worker together, sampled after every prediction. */
export async function measureMemory(
  deployment: Deployment,
  processes: Process[],
  league: string,
  predictions: number,
): Promise<Memory> {
  const matches = await deployment.db.query<{ id: number }>(
    "SELECT id FROM matches WHERE league = $1 ORDER BY kickoff DESC LIMIT $2",
    [league, predictions],
  );
  const samples: number[] = [];
  await pLimit(IN_FLIGHT).map(Array.from({ length: predictions }), async (_, index) => {
    await post(deployment, "/predict", {
      match_id: matches[index % matches.length]!.id,
      refresh: true,
    });
    samples.push(processes.reduce((sum, each) => sum + residentMegabytes(each), 0));
  });
  const quarters_mb = [0, 1, 2, 3].map((quarter) =>
    median(samples.slice((quarter * predictions) / 4, ((quarter + 1) * predictions) / 4)),
  );
  return {
    predictions,
    peak_mb: Math.max(...samples),
    quarters_mb,
    growth_ratio: quarters_mb[3]! / quarters_mb[1]!,
  };
}
