import type { Sql } from "../../platform/db/database.js";
import { audit } from "../governance/audit.js";
import { remember } from "../queries/cache.js";
import { updateQuestion, type Question } from "../questions.js";
import { resultsOf } from "../queries/results.js";
import type { AnswerStatus, AuditEntry, Warning } from "../schemas.js";
import type { Output } from "./turns.js";
import { replyTo } from "./wording.js";

const FAILURES_IN_A_ROW = 3;

/** What the model is told when it answers from memory. */
export const NO_QUERY =
  "The reply rests on no query. Call execute_sql, or cannot_answer if the data cannot answer.";

const AUDITED_AS: Partial<Record<AnswerStatus, AuditEntry["status"]>> = {
  failed: "failed",
  unanswerable: "unanswerable",
  needs_choice: "asked_back",
};

export interface Ending {
  status: AnswerStatus;
  answer: string;
  warnings?: Warning[];
  choices?: string[];
}

/** Closes a question. Its queries are audited as they run; an end without an answer is audited here. */
export async function endQuestion(
  sql: Sql,
  asked: Question,
  ending: Ending,
  now: Date,
): Promise<void> {
  const { status, answer: reason } = ending;
  const warnings = [...asked.warnings, ...(ending.warnings ?? [])];
  const finished_at = now.toISOString();
  await updateQuestion(sql, asked.id, { ...ending, warnings, prompt: null, finished_at });
  // Its query was audited as held, and nobody has refused it.
  if (status === "needs_reason") return;
  if (status === "answered") {
    if (warnings.length === 0) await remember(sql, asked, await resultsOf(sql, asked.id), now);
    return;
  }
  const event = {
    status: AUDITED_AS[status] ?? "refused",
    question_id: asked.id,
    question: asked.question,
    reason,
    duration_ms: Math.min(2 ** 31 - 1, Math.max(0, now.getTime() - Date.parse(asked.created_at))),
  };
  await audit(sql, asked, event, now);
}

/** The ending, if the latest outputs are three failures. */
export function tooManyFailures(asked: Question, outputs: Output[]): Ending | undefined {
  const latest = outputs.slice(-FAILURES_IN_A_ROW);
  if (latest.filter(({ ok }) => !ok).length < FAILURES_IN_A_ROW) return undefined;
  const { text, forbidden } = latest.at(-1)!;
  const noQuery = replyTo(
    asked,
    "The model's reply rested on no query, and was discarded. It may be too small to write SQL: set LLM_AGGREGATOR_MODEL to one that can call tools.",
    "模型的回答没有查询结果作依据，已被舍弃。该模型可能太小，写不出 SQL，请将 LLM_AGGREGATOR_MODEL 设为支持工具调用的模型。",
  );
  const stopped = replyTo(
    asked,
    "Stopped after three failures in a row. The last: ",
    "连续三次失败，已停止。最后一次的原因：",
  );
  const answer = stopped + (text === NO_QUERY ? noQuery : text);
  return { status: forbidden ? "refused" : "failed", answer };
}
