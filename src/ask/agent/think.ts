import { sum } from "d3-array";
import { OWN_DATABASE } from "../../platform/access/policy.js";
import { Refusal } from "../../platform/errors.js";
import { ModelError } from "../../platform/llm/errors.js";
import { recordStep } from "../../platform/runs/runs.js";
import { readSynonyms } from "../knowledge/synonyms.js";
import type { AskServices } from "../queries/query.js";
import { getQuestion, type Question } from "../questions.js";
import { dropResults, resultsOf, type StoredResult } from "../queries/results.js";
import type { AskStep } from "../schemas.js";
import { endQuestion, NO_QUERY, tooManyFailures, type Ending } from "./ending.js";
import { unsupportedClaims } from "./grounding.js";
import { joinReview, mendedResults } from "./join-review.js";
import type { Calls } from "./open.js";
import { resultForModel } from "./prompt.js";
import { offersUnrunQuery, withCallsRead } from "./replies.js";
import { toolDefinitions } from "./tools.js";
import { addTurn, transcript, turnsOf, type Output, type Turn } from "./turns.js";
import { standInForModel } from "./without-model.js";
import { describeResult, replyTo } from "./wording.js";

const MAX_ANSWER_LENGTH = 4000;
/** A model that asks back in words, and not through its tool. */
const ONLY_A_QUESTION = /^[^]{1,500}[?？]$/;

function overBudget({ config }: AskServices, asked: Question, turns: Turn[]): Ending | undefined {
  const { ASK_MAX_STEPS: steps, ASK_TOKEN_BUDGET: tokens } = config;
  if (turns.length < steps && sum(turns, (turn) => turn.tokens) < tokens) return undefined;
  const [en, zh, setting] =
    turns.length >= steps
      ? [`${steps} steps`, `${steps} 步`, "ASK_MAX_STEPS"]
      : [`${tokens} tokens`, `${tokens} 个 token `, "ASK_TOKEN_BUDGET"];
  const answer = replyTo(
    asked,
    `Stopped at the budget of ${en} (${setting}). Ask something narrower.`,
    `已达到 ${zh}的上限（${setting}），请缩小问题范围。`,
  );
  return { status: "failed", answer };
}

/** Accepts a reply in words as the answer, or says what is wrong with it. */
function judge(
  asked: Question,
  reply: string,
  results: StoredResult[],
  turns: Turn[],
  mayGoOn: boolean,
): Ending | Output {
  const [main] = results;
  const said = asked.prompt!.filter(({ role }) => role !== "system").map(({ content }) => content);
  if (!main) {
    const evidence = { text: said.join("\n"), rowCount: 0, names: readSynonyms().clubs };
    return ONLY_A_QUESTION.test(reply) && unsupportedClaims(reply, evidence).length === 0
      ? { status: "needs_choice", answer: reply }
      : { ok: false, text: NO_QUERY };
  }
  if (offersUnrunQuery(reply, results)) return { ok: false, text: NO_QUERY };
  const review = mayGoOn && joinReview(results, turns);
  if (review) return review;
  const plainly = { status: "answered", answer: describeResult(main, asked) } as const;
  // The model has not seen sensitive values, so whatever it says of them is made up.
  if (!reply || main.sensitive) return plainly;

  const read = results.flatMap((result) => [
    result.shown.sql,
    resultForModel(result),
    result.sensitive ? "" : result.shown.rows.flat().join(" "),
  ]);
  const claims = unsupportedClaims(reply, {
    text: [...said, ...read].join("\n"),
    rowCount: main.shown.row_count,
    names: main.shown.database === OWN_DATABASE ? readSynonyms().clubs : {},
  });
  if (claims.length === 0) return { status: "answered", answer: reply.slice(0, MAX_ANSWER_LENGTH) };
  const last = turns.at(-1);
  const corrected = !last?.message.tool_calls && last?.outputs[0]?.reviewedUpTo === undefined;
  const message = replyTo(
    asked,
    "The model's summary was left out, because the result does not bear it out.",
    "模型的总结与查询结果不符，已略去。",
  );
  if (corrected) return { ...plainly, warnings: [{ kind: "unsupported", message }] };
  const listed = claims.slice(0, 8).join(", ");
  return { ok: false, text: `No result shows ${listed}. Answer again from the results alone.` };
}

/** One model call: it asks for tools, or answers, or is told why its reply will not do. */
export async function think(
  services: AskServices,
  id: string,
  turn: number,
  signal: AbortSignal,
): Promise<Calls> {
  const { db, clock, model } = services;
  const asked = await getQuestion(db, id);
  if (asked.finished_at) return null;
  const turns = await turnsOf(db, id);
  const repeated = turns.find((each) => each.turn === turn);
  if (repeated) return repeated.message.tool_calls?.length ?? 0;
  const spent = overBudget(services, asked, turns);
  if (spent) {
    await db.transaction((sql) => endQuestion(sql, asked, spent, clock()));
    return null;
  }
  if (!model) throw new Refusal("unavailable", "This worker has no model: set LLM_BASE_URL.");

  const messages = [...asked.prompt!, ...transcript(turns)];
  const reply = await model
    .chat({ model: asked.model!, messages, tools: toolDefinitions(), signal })
    .catch(async (error: unknown) => {
      const mayStandIn = error instanceof ModelError && turns.length === 0 && !signal.aborted;
      if (!mayStandIn || !(await standInForModel(services, asked, turn))) throw error;
    });
  if (!reply) return 1;
  const results = await resultsOf(db, id);
  const message = withCallsRead(reply.message, results.length > 0);
  const tokens = reply.usage.prompt_tokens + reply.usage.completion_tokens;

  const mayGoOn = !overBudget(services, asked, [...turns, { turn, message, tokens, outputs: [] }]);
  const verdict = message.tool_calls
    ? undefined
    : judge(asked, message.content.trim(), results, turns, mayGoOn);
  const outputs = verdict && "ok" in verdict ? [verdict] : [];
  const earlier = turns.flatMap((each) => each.outputs);
  const ending =
    verdict && ("ok" in verdict ? tooManyFailures(asked, [...earlier, verdict]) : verdict);
  const first = await db.transaction(async (sql) => {
    if (!(await addTurn(sql, id, { turn, message, tokens, outputs }))) return false;
    for (const { text: summary } of outputs) {
      const step: AskStep = { tool: "model", ok: false, summary, detail: null };
      await recordStep(sql, id, `${turn}`, step, clock());
    }
    if (ending) await dropResults(sql, mendedResults(results, turns));
    if (ending) await endQuestion(sql, asked, ending, clock());
    return true;
  });
  if (!first) return think(services, id, turn, signal);
  return ending ? null : (message.tool_calls?.length ?? 0);
}
