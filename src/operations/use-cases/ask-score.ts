// Scores a model by execution accuracy, for `ask --eval` and `bench:ask` alike.
import pLimit from "p-limit";
import { askableView } from "../../ask/agent/open.js";
import { wholeResult } from "../../ask/answers.js";
import { digest } from "../../ask/backends/catalog.js";
import { readKnowledge, type QueryEntry } from "../../ask/knowledge/file.js";
import { normalise, parametersIn } from "../../ask/knowledge/parameters.js";
import { runQuery } from "../../ask/queries/query.js";
import { holdsGoldRows } from "../../ask/same-rows.js";
import type { Answer, Cell } from "../../ask/schemas.js";
import type { Caller } from "../../platform/access/caller.js";
import { keepRefusal, Refusal } from "../../platform/errors.js";
import { awaitAnswer, chooseModel, startAsk } from "./ask.js";
import type { Stack } from "./connection.js";

const AT_ONCE = 2;

type Verdict = "right" | "wrong" | "declined";
type Tally = Record<Verdict, number>;

interface Scored {
  answer: Answer;
  /** Of the model's first query. */
  first_try: Verdict;
  /** Of its answer, after any fixes. */
  verdict: Verdict;
}

/** Puts a question to the model alone. Any one of `gold` is a right set of rows. */
export async function scoreQuestion(
  stack: Stack,
  caller: Caller,
  question: string,
  gold: Cell[][][],
  model?: string,
): Promise<Scored> {
  const id = await startAsk(stack, caller, { question, model, scored: true });
  const answer = await awaitAnswer(stack, id, caller);
  const judge = async (resultId: string): Promise<Verdict> => {
    // A first result that the model went on to mend is not kept.
    const kept = [answer.result, ...answer.other_results].some((each) => each?.id === resultId);
    const rows = kept && (await wholeResult(stack, resultId, caller)).rows;
    return rows && gold.some((each) => holdsGoldRows(rows, each)) ? "right" : "wrong";
  };
  const first = answer.steps.find(({ tool }) => tool === "execute_sql");
  return {
    answer,
    first_try: !first ? "declined" : first.ok ? await judge(`${id}-1`) : "wrong",
    verdict: answer.status === "answered" ? await judge(answer.result!.id) : "declined",
  };
}

interface ScoredQuestion extends Omit<Scored, "answer"> {
  question: string;
  answer_id: string;
  status: Answer["status"];
  sql: string | null;
  /** Its verdict when this user last scored it. */
  before: Verdict | null;
}

/** The counts are of the final answers. */
export interface Evaluation extends Tally {
  model: string;
  first_try: Tally;
  questions: ScoredQuestion[];
  changed: Pick<ScoredQuestion, "question" | "before" | "verdict">[];
  /** Entries that could not be scored, each with the cause. */
  left_out: string[];
}

/** Its SQL runs as any of the caller's would, so sensitive rows are paid for. */
async function goldRows(stack: Stack, who: Caller, entry: QueryEntry): Promise<Cell[][]> {
  const { question, sql, database } = entry;
  if (parametersIn(question.en)[0]) throw new Refusal("invalid", "It has parameters.");
  const ran = await runQuery(stack, { who, sql, database });
  if (!("result" in ran)) throw new Refusal("forbidden", "Its SQL needs approval.");
  if (ran.result.truncated) throw new Refusal("too_large", "Its result is cut at the limit.");
  return ran.result.rows;
}

/** Stores a verdict, and returns the one before it. */
async function swapVerdict(
  { db }: Stack,
  { user, role }: Caller,
  question: string,
  verdict: Verdict,
): Promise<Verdict | null> {
  const [earlier] = await db.query<{ verdict: Verdict }>(
    `WITH kept AS (
       INSERT INTO ask_scores VALUES ($1, $2, $3, $4)
       ON CONFLICT (user_name, role, question_hash) DO UPDATE SET verdict = $4
     )
     SELECT verdict FROM ask_scores WHERE (user_name, role, question_hash) = ($1, $2, $3)`,
    [user, role, digest(normalise(question)), verdict],
  );
  return earlier?.verdict ?? null;
}

export async function evaluateFile(
  stack: Stack,
  caller: Caller,
  path: string,
  named?: string,
): Promise<Evaluation> {
  const { queries, faults, unreadable } = readKnowledge(path);
  if (unreadable) throw new Refusal("invalid", `Cannot read ${unreadable}`);
  const model = chooseModel(stack, caller, named);
  if (!model) {
    throw new Refusal("invalid", "There is no model to score. Set LLM_BASE_URL and ASK_MODEL.");
  }
  if ((await askableView(stack, caller.role)).review) {
    throw new Refusal("forbidden", `The ${caller.role} role is under review. Use another key.`);
  }
  const outcomes = await pLimit(AT_ONCE).map(queries, async (entry) => {
    const question = entry.question.en;
    const gold = await goldRows(stack, caller, entry).catch(keepRefusal);
    if (gold instanceof Refusal) return `query "${question}": ${gold.message}`;
    const { answer, ...verdicts } = await scoreQuestion(stack, caller, question, [gold], model);
    return { question, answer_id: answer.id, status: answer.status, sql: answer.sql, ...verdicts };
  });
  const left_out = [...faults, ...outcomes.filter((each) => typeof each === "string")];
  const questions: ScoredQuestion[] = [];
  for (const each of outcomes.filter((outcome) => typeof outcome !== "string")) {
    questions.push({
      ...each,
      before: await swapVerdict(stack, caller, each.question, each.verdict),
    });
  }
  if (questions.length === 0) {
    throw new Refusal(
      "invalid",
      [`${path} has no query that can be scored.`, ...left_out].join("\n"),
    );
  }
  const tally = (of: "first_try" | "verdict"): Tally => {
    const counts = { right: 0, wrong: 0, declined: 0 };
    for (const each of questions) counts[each[of]]++;
    return counts;
  };
  const changed = questions
    .filter(({ before, verdict }) => before && before !== verdict)
    .map(({ question, before, verdict }) => ({ question, before, verdict }));
  return {
    model,
    ...tally("verdict"),
    first_try: tally("first_try"),
    questions,
    changed,
    left_out,
  };
}
