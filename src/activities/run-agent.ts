import { Context } from "@temporalio/activity";
import type { PredictRequest } from "../panel/brief.js";
import { spendCall } from "../panel/predictions/budget.js";
import { recordCall } from "../panel/predictions/calls.js";
import type { FailedAttempt } from "../panel/predictions/store.js";
import type { Message } from "../platform/llm/client.js";
import { ModelError } from "../platform/llm/errors.js";
import type { CallOptions } from "../platform/llm/transport.js";
import type { CallUsage, Exchange } from "../platform/llm/usage.js";
import { findStep, isCancelled, recordStep } from "../platform/runs/runs.js";
import type { Services } from "../platform/services.js";
import { countedAttempt } from "./attempts.js";
import { currentRunId } from "./runs.js";
import type { AskModel } from "../panel/replies.js";

export interface AgentCall {
  agent: string;
  /** The name of its run step, if not the agent's. */
  step?: string;
  request: PredictRequest;
  timeoutMs: number;
}

/** Makes any paid call: within the budget, and with its transcript kept. */
type Pay = <Reply extends { usage: CallUsage }>(
  call: (options: CallOptions & { signal: AbortSignal }) => Promise<Reply>,
) => Promise<Reply>;

/**
 * Runs one agent of the panel, and records its result as a run step. A repeated attempt returns the
 * recorded result instead of paying for it again, or else tells the model what was wrong last time.
 */
export async function runAgent<Result>(
  { db, clock, model, log }: Services,
  { agent, step = agent, request: { budget, round }, timeoutMs }: AgentCall,
  work: (ask: AskModel, pay: Pay) => Promise<Result>,
): Promise<Result> {
  const { info, cancellationSignal: signal, cancelled } = Context.current();
  const attempt = countedAttempt();
  const runId = currentRunId();
  // A paid reply goes back to Temporal even if the database cannot take it just now.
  const writes: Promise<void>[] = [];
  const write = (writing: Promise<void>): void =>
    void writes.push(
      writing.catch((err: unknown) => log.warn({ err, run_id: runId }, "step not recorded")),
    );

  const repeated = info.attempt > 1;
  const recorded = repeated && (await findStep<Result>(db, runId, step));
  if (recorded) return recorded;
  const last = repeated
    ? await findStep<FailedAttempt>(db, runId, `${step}:attempt-${attempt - 1}`)
    : undefined;
  const correction = last?.usage
    ? `\n\nAn earlier reply was rejected. ${last.error} Keep to the JSON format, and be brief.`
    : "";

  const pay: Pay = async (call) => {
    // A round's cancellation takes a moment to reach each of its predictions' calls.
    if (round && (await isCancelled(db, round))) await cancelled;
    if (budget) await spendCall(db, budget);
    let exchange: Exchange = { request: null, reply: null };
    const keep = (usage: CallUsage | undefined, fault?: ModelError): void => {
      const outcome = {
        usage: usage ?? null,
        error: fault?.message ?? null,
        cause: fault?.kind ?? null,
      };
      write(
        recordCall(
          db,
          { runId, round },
          { agent, ...exchange, ...outcome, made_at: clock().toISOString() },
        ),
      );
    };
    try {
      const reply = await call({ signal, timeoutMs, onExchange: (made) => (exchange = made) });
      keep(reply.usage);
      return reply;
    } catch (error) {
      if (error instanceof ModelError) keep(error.usage, error);
      throw error;
    }
  };

  const ask: AskModel = async ({ model: name, system, user }, format) => {
    if (!model)
      throw new ModelError("This worker has no model server: set LLM_BASE_URL.", {
        retryable: false,
      });
    const messages: Message[] = [
      { role: "system", content: system },
      { role: "user", content: user + correction },
    ];
    return pay((options) => model.structured({ model: name, messages, ...options }, format));
  };

  try {
    const result = await work(ask, pay);
    write(recordStep(db, runId, step, result, clock()));
    return result;
  } catch (error) {
    if (error instanceof ModelError) {
      const failed: FailedAttempt = {
        agent,
        attempt,
        error: error.message,
        usage: error.usage ?? null,
      };
      write(recordStep(db, runId, `${step}:attempt-${attempt}`, failed, clock()));
    }
    throw error;
  } finally {
    await Promise.all(writes);
  }
}
