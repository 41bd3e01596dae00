import type { Caller } from "../platform/access/caller.js";
import { Refusal } from "../platform/errors.js";
import { findRun } from "../platform/runs/runs.js";
import { describeResult, replyTo, stepLanguage } from "./agent/wording.js";
import { feedbackOn, withoutWords } from "./feedback.js";
import type { Provenance } from "./workbook.js";
import { latestApproval } from "./governance/approvals.js";
import { whatRemains, type Records } from "./governance/withdrawal.js";
import { getQuestion, isAsker, maySee, noSuch, questionsOf, type Question } from "./questions.js";
import type { Answer, AskStep, Cell, Conversation, SqlResult } from "./schemas.js";
import { joinWarnings } from "./agent/join-review.js";
import { tokensSpent } from "./agent/turns.js";

const whyWithdrawn = (asked: Question): string =>
  replyTo(
    asked,
    "The policy has changed, and no longer allows what this answer read. Ask again for what it allows.",
    "访问策略已更改，不再允许查看此回答所读取的数据。请重新提问，获取仍被允许的内容。",
  );

/** An approval is for one person, so not even an admin reads another's sensitive rows. */
function mayRead(caller: Caller, asked: Question, sensitive: boolean): boolean {
  return sensitive ? isAsker(caller, asked) : maySee(caller, asked);
}

async function answerTo(records: Records, asked: Question, caller: Caller): Promise<Answer> {
  const { db } = records;
  const [run, { results: stored, withdrawn }, approval, tokens, feedback] = await Promise.all([
    findRun(db, asked.id),
    whatRemains(records, asked, caller),
    latestApproval(db, asked.id),
    tokensSpent(db, asked.id),
    feedbackOn(db, asked.id),
  ]);
  // A workflow that an operator terminates cannot close its question.
  const lost = asked.finished_at === null && run?.status === "failed";
  // The model may yet mend a doubtful join.
  const settled = asked.finished_at !== null || asked.model === null;
  const results = stored.filter((each) => settled || joinWarnings(each).length === 0);
  const readable = results.filter(({ sensitive }) => mayRead(caller, asked, sensitive));
  const [result = null, ...other_results] = readable.map(({ shown }) => shown);
  const warnings = [...results.flatMap(({ shown }) => shown.warnings), ...asked.warnings];
  const answer: Answer = {
    id: asked.id,
    conversation_id: asked.conversation_id,
    user: asked.user,
    question: asked.question,
    status: lost ? "failed" : asked.status,
    answer: lost ? run.error : asked.answer,
    choices: withdrawn ? [] : asked.choices,
    verified: asked.verified !== null && asked.status === "answered",
    definitions: withdrawn ? [] : asked.definitions,
    feedback: withdrawn && feedback ? withoutWords(feedback) : feedback,
    sql: result?.sql ?? null,
    result,
    other_results,
    warnings: [...new Map(warnings.map((each) => [each.message, each])).values()],
    steps: (run?.steps ?? []).map(({ data }) => data as AskStep),
    approval,
    model: asked.model,
    cached: asked.cached,
    tokens,
    created_at: asked.created_at,
    finished_at: lost ? run.finished_at : asked.finished_at,
  };
  if (!withdrawn) return answer;
  // The model's words, and a step's error, may quote what is now hidden.
  if (!asked.finished_at) return { ...answer, steps: [] };
  return answer.status === "answered" && results[0]
    ? { ...answer, steps: [], answer: describeResult(results[0], asked) }
    : { ...answer, steps: [], status: "refused", answer: whyWithdrawn(asked) };
}

/** Another user's question is not found, rather than forbidden, unless the caller is an admin. */
export async function getAnswer(records: Records, id: string, caller: Caller): Promise<Answer> {
  const asked = await getQuestion(records.db, id);
  if (!maySee(caller, asked)) throw noSuch("question", id);
  return answerTo(records, asked, caller);
}

/** Whether a caller may see the steps of a question's run, which can quote what it read. */
export async function maySeeSteps(records: Records, id: string, caller: Caller): Promise<boolean> {
  const asked = await getQuestion(records.db, id);
  return maySee(caller, asked) && !(await whatRemains(records, asked, caller)).withdrawn;
}

export async function getConversation(
  records: Records,
  id: string,
  caller: Caller,
): Promise<Conversation> {
  const questions = await questionsOf(records.db, id);
  if (!questions[0] || !maySee(caller, questions[0])) throw noSuch("conversation", id);
  const answers: Answer[] = [];
  for (const asked of questions) answers.push(await answerTo(records, asked, caller));
  return { id, answers };
}

export async function wholeResult(
  records: Records,
  id: string,
  caller: Caller,
): Promise<SqlResult> {
  return (await provenanceOf(records, id, caller)).result;
}

/** Every row of a result, with the question that it answers. */
export async function provenanceOf(
  records: Records,
  id: string,
  caller: Caller,
): Promise<Provenance> {
  const [found] = await records.db.query<{
    question_id: string;
    sensitive: boolean;
    rows: Cell[][];
  }>("SELECT question_id, sensitive, all_rows AS rows FROM ask_results WHERE id = $1", [id]);
  const asked = found && (await getQuestion(records.db, found.question_id));
  if (!asked || !mayRead(caller, asked, found.sensitive)) throw noSuch("result", id);
  const { results, withdrawn } = await whatRemains(records, asked, caller);
  const kept = results.find(({ shown }) => shown.id === id);
  if (!kept) throw new Refusal("forbidden", whyWithdrawn(asked));
  const { id: shownId, formatted, summary, ...result } = kept.shown;
  return {
    result: { ...result, rows: found.rows },
    question: asked.question,
    user: asked.user,
    at: asked.finished_at ?? asked.created_at,
    verified: asked.verified !== null,
    definitions: withdrawn ? [] : asked.definitions,
    language: stepLanguage(asked),
  };
}
