import { setTimeout as sleep } from "node:timers/promises";
import {
  WorkflowNotFoundError,
  WorkflowUpdateFailedError,
  WorkflowUpdateRPCTimeoutOrCancelledError,
} from "@temporalio/client";
import type { Caller } from "../../platform/access/caller.js";
import { askableView, askModel } from "../../ask/agent/open.js";
import { getAnswer } from "../../ask/answers.js";
import {
  closeApproval,
  correctionOf,
  getApproval,
  obstacleTo,
  proposeDecision,
  type Decision,
} from "../../ask/governance/approvals.js";
import { DECIDE_UPDATE } from "../../ask/constants.js";
import { denialLog } from "../../ask/governance/denials.js";
import { keepOwnResult } from "../../ask/queries/own-sql.js";
import { runQuery } from "../../ask/queries/query.js";
import {
  addQuestion,
  findOpenRequest,
  getQuestion,
  updateQuestion,
  type NewQuestion,
} from "../../ask/questions.js";
import type {
  Answer,
  Approval,
  AskStatus,
  CatalogReport,
  OwnResult,
  SqlRequest,
} from "../../ask/schemas.js";
import { suggestionsFor } from "../../ask/knowledge/suggestions.js";
import { keepRefusal, Refusal } from "../../platform/errors.js";
import type { Language } from "../../platform/language.js";
import { callLimits, offeredModels, requireOffered } from "../../platform/llm/models.js";
import { countWorkers } from "../../platform/runs/workers.js";
import type { Stack } from "./connection.js";
import { awaitRun, getRun, refusalFor, startRun, uniqueRunId } from "./runs.js";

const POLLS_PER_CHECK = 50;
const DECISION_DEADLINE_MS = 15_000;

/** The model that is named, if the caller may name it, or else the default. */
export function chooseModel({ config }: Stack, caller: Caller, named?: string): string | undefined {
  const usual = askModel(config) ?? undefined;
  if (named !== usual) requireOffered(config, named, caller.permissions.includes("admin"));
  return named ?? usual;
}

/** Stores a question and starts its workflow. Returns the id of both, or of the same open request. */
export async function startAsk(stack: Stack, caller: Caller, asked: NewQuestion): Promise<string> {
  const { db, clock, config, databases } = stack;
  const model = chooseModel(stack, caller, asked.model);
  const review = databases.policy().roles.get(caller.role)?.review ?? false;
  const fresh = uniqueRunId("ask");
  const id = await db.transaction(async (sql) => {
    const open = await findOpenRequest(sql, caller, asked, review);
    if (!open) await addQuestion(sql, fresh, caller, asked, clock());
    return open ?? fresh;
  });
  try {
    return await startRun(stack, {
      workflow: "ask",
      id,
      args: [{ owner: caller.user, limits: callLimits(config, model) }],
      label: { kind: "ask", subject: { question_id: id }, owner: caller.user },
    });
  } catch (error) {
    if (id !== fresh) throw error;
    const answer = "The run could not be started. Ask again.";
    await updateQuestion(db, id, { status: "failed", answer, finished_at: clock().toISOString() });
    throw error;
  }
}

/** Waits until a question has ended or needs approval. `onPoll` sees it on the way. */
export async function awaitAnswer(
  stack: Stack,
  id: string,
  caller: Caller,
  { signal, onPoll }: { signal?: AbortSignal; onPoll?: (answer: Answer) => void } = {},
): Promise<Answer> {
  for (let polls = 1; !signal?.aborted; polls++) {
    const run = await getRun(stack, id, polls % POLLS_PER_CHECK === 0);
    if (run.status !== "running" || (await getQuestion(stack.db, id)).status !== "running") break;
    onPoll?.(await getAnswer(stack, id, caller));
    await sleep(Math.min(20 + 5 * polls, 250));
  }
  return getAnswer(stack, id, caller);
}

/** Runs a person's SQL at once or, if it needs approval, as a question whose id is returned. */
export async function runOwnSql(
  stack: Stack,
  caller: Caller,
  { sql, database, reason, language }: SqlRequest,
  signal?: AbortSignal,
): Promise<OwnResult | string> {
  const id = uniqueRunId("ask");
  const outcome = await runQuery(stack, {
    who: caller,
    sql,
    database: database || undefined,
    reason,
    signal,
    resultOf: id,
    passesOn: async (hold) => !(await obstacleTo(stack, hold, caller, reason)),
  });
  if ("result" in outcome) return keepOwnResult(stack.db, id, caller, outcome, stack.clock());
  const obstacle = await obstacleTo(stack, outcome, caller, reason);
  if (obstacle) throw new Refusal("forbidden", obstacle.message[language ?? "en"]);
  const own_sql = { sql, database: outcome.database! };
  return startAsk(stack, caller, { question: sql, own_sql, reason, language });
}

/** The waiting workflow commits the decision itself, so that neither is left behind. */
export async function decide(
  stack: Stack,
  id: number,
  { sql = "", ...given }: Decision & { by: Caller; sql?: string },
): Promise<Approval> {
  const { db, clock, temporal, config } = stack;
  const approval = await getApproval(db, id);
  const decision = { ...given, correction: await correctionOf(stack, approval, sql) };
  const decisionId = await proposeDecision(db, approval, decision, clock()).catch(
    async (error: unknown) => {
      await denialLog(db, clock)(error, `approval ${id}`, decision.by);
      throw error;
    },
  );
  if ((await countWorkers(db, config.TEMPORAL_TASK_QUEUE)) === 0) {
    throw new Refusal("unavailable", "No worker is running. Start one, and decide again.");
  }
  const waiting = temporal.workflow.getHandle(approval.question_id);
  try {
    await temporal.withDeadline(Date.now() + DECISION_DEADLINE_MS, () =>
      waiting.executeUpdate(DECIDE_UPDATE, { args: [decisionId] }),
    );
  } catch (error) {
    if (error instanceof WorkflowUpdateFailedError) throw refusalFor(error);
    if (error instanceof WorkflowUpdateRPCTimeoutOrCancelledError) {
      throw new Refusal(
        "unavailable",
        `No worker has answered yet. See whether approval ${id} is still in the queue.`,
      );
    }
    if (!(error instanceof WorkflowNotFoundError)) throw error;
    await closeApproval(db, id, { status: "expired" }, clock());
    throw new Refusal("conflict", `The run that asked for approval ${id} has ended.`);
  }
  return getApproval(db, id);
}

export async function refreshCatalogNow(stack: Stack): Promise<CatalogReport> {
  const id = await startRun(stack, {
    workflow: "refreshCatalog",
    id: uniqueRunId("refresh-catalog"),
    args: [],
    label: { kind: "refresh-catalog", subject: {} },
  });
  return awaitRun(stack, id);
}

export async function askStatusFor(
  stack: Stack,
  caller: Caller,
  language: Language = "en",
): Promise<AskStatus> {
  try {
    const view = await askableView(stack, caller.role);
    const model = askModel(stack.config);
    return {
      available: true,
      problem: null,
      model,
      models: model ? [...new Set([model, ...offeredModels(stack.config)])] : [],
      review: view.review,
      databases: view.readable.map(({ database, rules }) => ({
        name: database,
        description: rules.description,
      })),
      suggestions: await suggestionsFor(stack, view, caller, language),
    };
  } catch (error) {
    const nothing = { model: null, models: [], review: false, databases: [], suggestions: [] };
    return { available: false, problem: keepRefusal(error).message, ...nothing };
  }
}
