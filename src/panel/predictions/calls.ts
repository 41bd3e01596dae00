import { z } from "zod";
import type { Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import { instant } from "../../platform/fields.js";
import { isFields } from "../../platform/llm/messages.js";
import { callUsage, failureCause } from "../../platform/llm/usage.js";
import { EDITION } from "../../forecasts/current.js";

export const modelCall = z
  .object({
    agent: z.string().describe("A specialist, `aggregator`, or `search`"),
    request: z.unknown().describe("The body that was sent"),
    reply: z
      .unknown()
      .describe("The body that came back, as JSON if it was that. Null if none did"),
    served_model: z.string().nullable().describe("The model's name as the server gave it"),
    usage: callUsage.nullable(),
    error: z.string().nullable().describe("Why the reply was not used"),
    cause: failureCause.nullable(),
    made_at: instant,
  })
  .meta({ id: "ModelCall" });
export type ModelCall = z.output<typeof modelCall>;

export async function recordCall(
  sql: Sql,
  { runId, round }: { runId: string; round?: string },
  call: Omit<ModelCall, "served_model">,
): Promise<void> {
  const { agent, request, reply, usage, error, cause, made_at } = call;
  const served =
    isFields(reply) && typeof reply.model === "string"
      ? reply.model.replaceAll("\0", "").slice(0, 200)
      : null;
  await sql.query(
    `INSERT INTO model_calls (workflow_id, agent, request, reply, served_model, usage, error, cause, made_at, round_id)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
    [
      runId,
      agent,
      jsonb(request),
      jsonb(reply),
      served,
      jsonb(usage),
      error?.replaceAll("\0", ""),
      cause,
      made_at,
      round,
    ],
  );
}

/** Every call of the run that made a prediction, in order, with those that failed. */
export function callsOfPrediction(sql: Sql, id: number): Promise<ModelCall[]> {
  return sql.query<ModelCall>(
    `SELECT agent, request, reply, served_model, usage, error, cause, made_at
     FROM predictions p JOIN model_calls c ON c.workflow_id = split_part(p.workflow_id, '${EDITION}', 1)
     WHERE p.id = $1 ORDER BY c.id`,
    [id],
  );
}

/** A search that found nothing new was made to keep a prediction current, so it is that one's to pay. */
export async function chargeCalls(sql: Sql, runId: string, predictionId: number): Promise<void> {
  await sql.query(
    `WITH moved AS (
       UPDATE model_calls c SET workflow_id = split_part(p.workflow_id, '${EDITION}', 1)
       FROM predictions p WHERE p.id = $2 AND c.workflow_id = $1
       RETURNING agent, usage, error
     ), paid AS (
       SELECT jsonb_agg(usage::jsonb || jsonb_build_object('agent', agent, 'valid', error IS NULL)) AS calls,
         sum((usage ->> 'prompt_tokens')::integer) AS prompt, sum((usage ->> 'completion_tokens')::integer) AS completion,
         sum((usage ->> 'cost')::float8) AS cost
       FROM moved WHERE json_typeof(usage) = 'object' HAVING count(*) > 0
     )
     UPDATE predictions p SET tokens = tokens + prompt + completion, cost = p.cost + paid.cost,
       details = jsonb_set(details, '{usage}', details -> 'usage' || jsonb_build_object(
         'calls', details #> '{usage,calls}' || calls,
         'prompt_tokens', (details #>> '{usage,prompt_tokens}')::integer + prompt,
         'completion_tokens', (details #>> '{usage,completion_tokens}')::integer + completion,
         'total_tokens', tokens + prompt + completion,
         'cost', p.cost + paid.cost
       ))
     FROM paid WHERE p.id = $2`,
    [runId, predictionId],
  );
}

/** Deletes the calls of runs that stored no prediction. */
export async function pruneCalls(sql: Sql, before: Date): Promise<void> {
  await sql.query(
    `DELETE FROM model_calls c
     WHERE made_at < $1 AND NOT EXISTS (SELECT FROM predictions WHERE workflow_id = c.workflow_id)`,
    [before],
  );
}
