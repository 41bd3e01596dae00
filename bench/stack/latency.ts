import { Client, Connection } from "@temporalio/client";
import type { Deployment } from "./deployment.js";
import { medians } from "./timing.js";

export interface Latency {
  two_calls_ms: number;
  prediction_ms: number;
  round_ms: number;
  cached_ms: number;
  prediction_ratio: number;
  round_ratio: number;
  cache_ratio: number;
  workflows_started_by_cache: number;
}

export async function post<Reply>({ api }: Deployment, path: string, body: object): Promise<Reply> {
  const reply = await api.post(path, body);
  if (reply.status !== 200 || reply.body.degraded)
    throw new Error(`${path}: ${JSON.stringify(reply.body).slice(0, 500)}`);
  return reply.body as Reply;
}

/** The league's last run of exactly 50 matches that a range of kick-offs can select. */
async function fiftyMatches(
  { db }: Deployment,
  league: string,
): Promise<{ ids: number[]; from: string; to: string }> {
  const all = await db.query<{ id: number; kickoff: string }>(
    "SELECT id, kickoff FROM matches WHERE league = $1 AND status = 'finished' ORDER BY kickoff",
    [league],
  );
  const starts = (index: number): boolean => all[index]?.kickoff !== all[index - 1]?.kickoff;
  const first = all.findLastIndex(
    (_, index) => index + 50 <= all.length && starts(index) && starts(index + 50),
  );
  const fifty = all.slice(first, first + 50);
  return { ids: fifty.map(({ id }) => id), from: fifty[0]!.kickoff, to: fifty[49]!.kickoff };
}

export async function measureLatency(deployment: Deployment, league: string): Promise<Latency> {
  const { ids, from, to } = await fiftyMatches(deployment, league);
  // With absences known, all five specialists call the model.
  await deployment.db.query(
    `INSERT INTO absence_snapshots (match_id, side, source, taken_at, players)
     SELECT id, 'home', 'bench', kickoff - interval '1 day', '[]' FROM matches WHERE league = $1`,
    [league],
  );
  const callModel = async (): Promise<unknown> => {
    const body = JSON.stringify({ model: "any", messages: [] });
    return (
      await fetch(`${deployment.settings.LLM_BASE_URL}/chat/completions`, { method: "POST", body })
    ).text();
  };
  const predict = (round: number, refresh = true): Promise<unknown> =>
    post(deployment, "/predict", { match_id: ids[round % 50], refresh });
  const predictRound = async (): Promise<void> => {
    const { predicted } = await post<{ predicted: number }>(deployment, "/predict/round", {
      league,
      from,
      to,
      refresh: true,
    });
    if (predicted !== 50) throw new Error(`The round predicted ${predicted} matches.`);
  };

  await predictRound();
  const [two_calls_ms = 0, prediction_ms = 0] = await medians(9, [
    () => callModel().then(callModel),
    predict,
  ]);
  const [round_ms = 0] = await medians(3, [predictRound]);

  const connection = await Connection.connect({ address: deployment.settings.TEMPORAL_ADDRESS });
  const started = async (): Promise<number> =>
    (await new Client({ connection }).workflow.count()).count;
  const before = await started();
  const [cached_ms = 0] = await medians(500, [(round) => predict(round, false)]);
  const workflows_started_by_cache = (await started()) - before;
  await connection.close();

  return {
    two_calls_ms,
    prediction_ms,
    round_ms,
    cached_ms,
    prediction_ratio: prediction_ms / two_calls_ms,
    round_ratio: round_ms / prediction_ms,
    cache_ratio: prediction_ms / cached_ms,
    workflows_started_by_cache,
  };
}
