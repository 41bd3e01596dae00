import { isStillAdmitted } from "../../platform/access/keys.js";
import { permissionsOf } from "../../platform/access/policy.js";
import type { Sql } from "../../platform/db/database.js";
import { keepRefusal, Refusal } from "../../platform/errors.js";
import { words, type Words } from "../../platform/language.js";
import { recordStep } from "../../platform/runs/runs.js";
import { QueryError } from "../backends/limits.js";
import {
  approvalsOfCall,
  obstacleTo,
  requestApproval,
  type CallApproval,
} from "../governance/approvals.js";
import { describeHold, type AskServices, type Hold } from "../queries/query.js";
import { getQuestion, updateQuestion, type Question } from "../questions.js";
import { featureResult, resultsOf, storeResult } from "../queries/results.js";
import type { Approval, AskStep } from "../schemas.js";
import { endQuestion, tooManyFailures, type Ending } from "./ending.js";
import { readArguments, runTool, type Done } from "./tools.js";
import { addOutput, turnsOf, type Output } from "./turns.js";
import { sentenceWithoutModel } from "./without-model.js";
import { replyTo, stepLanguage } from "./wording.js";

/** Which of a turn's tool calls. */
export interface CallPlace {
  turn: number;
  position: number;
}

export interface Wait {
  approvalId: number;
  ms: number;
}

export type Acted = "done" | "ended" | Wait;

const waitFor = ({ id, expires_at }: Pick<Approval, "id" | "expires_at">, now: Date): Wait => ({
  approvalId: id,
  ms: Math.max(1, Date.parse(expires_at) - now.getTime()),
});

function detailOf(json: string): string | null {
  const { sql, steps } = readArguments(json) ?? {};
  if (typeof sql === "string") return sql.slice(0, 20_000);
  return Array.isArray(steps) ? steps.join("\n").slice(0, 5000) : null;
}

/** Why a question may not go on: an approver's no, or rights that were lost while it ran or waited. */
async function barrier(
  { db, databases, clock }: AskServices,
  asked: Question,
  latest: CallApproval | undefined,
): Promise<Words | undefined> {
  if (latest?.status === "expired") {
    return words("Nobody approved the request before it expired.", "申请在过期前无人批准。");
  }
  if (latest?.status === "rejected") {
    const { decided_by, note } = latest;
    return words(
      `${decided_by} rejected the request${note ? `: ${note}` : "."}`,
      `${decided_by} 拒绝了申请${note ? `：${note}` : "。"}`,
    );
  }
  const mayAsk = permissionsOf(asked.role, databases.policy)?.includes("ask");
  if (mayAsk && (await isStillAdmitted(db, asked, clock()))) return undefined;
  return words(
    "The key that asked this has been revoked or has expired, or its role may no longer ask.",
    "提问所用的密钥已被吊销或已过期，或其角色已不能提问。",
  );
}

async function end({ db, clock }: AskServices, asked: Question, ending: Ending): Promise<Acted> {
  await db.transaction((sql) => endQuestion(sql, asked, ending, clock()));
  return "ended";
}

async function putToApprover(
  services: AskServices,
  asked: Question,
  call: string,
  hold: Hold,
  earlier: CallApproval[],
): Promise<Acted> {
  const { db, config, clock } = services;
  const language = stepLanguage(asked);
  if (earlier.some(({ kind }) => kind === hold.kind)) {
    const answer = words(
      "The policy or the schema changed after the request, so its approval is void. Ask again.",
      "申请之后访问策略或表结构已更改，批准因此失效。请重新提问。",
    )[language];
    return end(services, asked, { status: "refused", answer });
  }
  const obstacle = await obstacleTo(services, hold, asked, asked.reason);
  if (obstacle) {
    return end(services, asked, { status: obstacle.status, answer: obstacle.message[language] });
  }
  const why = describeHold(hold, config)[language];
  return db.transaction(async (sql) => {
    const now = clock();
    const approval = await requestApproval(
      sql,
      asked.id,
      call,
      hold,
      now,
      config.ASK_APPROVAL_HOURS,
    );
    await updateQuestion(sql, asked.id, { status: "awaiting_approval", answer: why });
    const summary = words(`Waiting for approval ${approval.id}`, `申请 ${approval.id} 等待审批`)[
      language
    ];
    const step: AskStep = { tool: "approval", ok: true, summary, detail: hold.content };
    await recordStep(sql, asked.id, `approval ${approval.id}`, step, now);
    return waitFor(approval, now);
  });
}

async function endingAfter(
  services: AskServices,
  asked: Question,
  outcome: Done | Refusal,
  outputs: Output[],
): Promise<Ending | undefined> {
  if (outcome instanceof Refusal) {
    if (asked.model) return tooManyFailures(asked, outputs);
    const status = outcome.kind === "forbidden" ? "refused" : "failed";
    const name = outcome instanceof QueryError && asked.verified?.name;
    const failed =
      name && replyTo(asked, `The verified query ${name} failed: `, `已核验的查询 ${name} 出错：`);
    return { status, answer: (failed || "") + outcome.message };
  }
  if (outcome.unanswerable !== undefined) {
    const cannot = replyTo(asked, "The data cannot answer this.", "现有数据无法回答这个问题。");
    return { status: "unanswerable", answer: `${cannot} ${outcome.unanswerable}`.trim() };
  }
  if (outcome.askBack) return { status: "needs_choice", ...outcome.askBack };
  // Given SQL has no model to put its result into words.
  if (asked.model || !outcome.added) return undefined;
  return { status: "answered", answer: await sentenceWithoutModel(services, asked, outcome.added) };
}

async function keep(sql: Sql, questionId: string, { added, featured }: Done): Promise<void> {
  if (added) await storeResult(sql, questionId, added.result, added.rows);
  if (featured) await featureResult(sql, questionId, featured);
}

/** One tool call. After a wait it is called again, and checks everything afresh. */
export async function act(
  services: AskServices,
  id: string,
  { turn, position }: CallPlace,
  signal?: AbortSignal,
): Promise<Acted> {
  const { db, clock, databases } = services;
  const asked = await getQuestion(db, id);
  if (asked.finished_at) return "ended";
  const turns = await turnsOf(db, id);
  const { message, outputs } = turns.find((each) => each.turn === turn)!;
  if (outputs[position]) return "done";

  const call = `${turn}.${position}`;
  const approvals = await approvalsOfCall(db, id, call);
  const latest = approvals.at(-1);
  if (latest?.status === "pending") return waitFor(latest, clock());
  const barred = await barrier(services, asked, latest);
  const language = stepLanguage(asked);
  if (barred) return end(services, asked, { status: "refused", answer: barred[language] });
  const corrected = approvals.find(({ corrected_sql }) => corrected_sql);

  const { name, arguments: json } = message.tool_calls![position]!.function;
  const outcome = await runTool(name, json, {
    services,
    asked,
    view: await databases.viewFor(asked.role),
    results: await resultsOf(db, id),
    approved: approvals.map(({ binding }) => binding),
    correction: corrected && {
      sql: corrected.corrected_sql!,
      database: corrected.database ?? undefined,
    },
    signal,
  }).catch(keepRefusal);
  // A worker that is stopping cancels too, and then another must make the call again.
  signal?.throwIfAborted();
  if ("binding" in outcome) return putToApprover(services, asked, call, outcome, approvals);

  const failed = outcome instanceof Refusal;
  const told = corrected
    ? `An approver replaced your query with:\n${corrected.corrected_sql}\n`
    : "";
  const output: Output = failed
    ? { ok: false, text: outcome.message, forbidden: outcome.kind === "forbidden" }
    : { ok: true, text: told + outcome.text };
  const ending = await endingAfter(services, asked, outcome, [
    ...turns.flatMap((each) => each.outputs),
    output,
  ]);
  const summary = failed ? outcome.message : outcome.summary[language];
  const step: AskStep = { tool: name.slice(0, 60), ok: !failed, summary, detail: detailOf(json) };
  await db.transaction(async (sql) => {
    if (!(await addOutput(sql, id, turn, position, output))) return;
    if (!failed) await keep(sql, id, outcome);
    await recordStep(sql, id, call, step, clock());
    if (ending) await endQuestion(sql, asked, ending, clock());
  });
  return ending ? "ended" : "done";
}
