import { OWN_DATABASE } from "../../platform/access/policy.js";
import type { Sql } from "../../platform/db/database.js";
import { words } from "../../platform/language.js";
import { recordStep } from "../../platform/runs/runs.js";
import { hasFootball, type View } from "../backends/databases.js";
import { admitted } from "../knowledge/admission.js";
import { askableExamples, type VerifiedQuery } from "../knowledge/examples.js";
import { askingOf, lacking, planFor, rowsOf, sentenceOf } from "../plain/answer.js";
import { nearestQuestions } from "../plain/nearest.js";
import { teamName } from "../plain/sentences.js";
import type { Asking, Plan } from "../plain/topic.js";
import type { AskServices } from "../queries/query.js";
import { updateQuestion, type Question, type Script } from "../questions.js";
import type { AskStep } from "../schemas.js";
import type { Ending } from "./ending.js";
import { callMessage } from "./replies.js";
import type { Done } from "./tools.js";
import { addTurn } from "./turns.js";
import { describeResult, languageOf, replyTo, stepLanguage } from "./wording.js";

/** "This month" is that of the asking, however long an approval then takes. */
export async function plainPlan(
  { db }: AskServices,
  { question, created_at, time_zone }: Question,
): Promise<{ asking: Asking; plan?: Plan }> {
  const asking = await askingOf(db, question, new Date(created_at), time_zone);
  return { asking, plan: await planFor(asking) };
}

/** Given SQL runs as a tool call, so that it meets the same guard, approvals and audit. */
export async function addScript(sql: Sql, id: string, turn: number, script: Script): Promise<void> {
  const given = { sql: script.sql, database: script.database };
  const message = callMessage(`call_${turn}`, "execute_sql", given);
  await addTurn(sql, id, { turn, message, tokens: 0, outputs: [] });
}

/** For a model that does not answer: scripts its turn, if the question needs no model. */
export async function standInForModel(
  services: AskServices,
  asked: Question,
  turn: number,
): Promise<boolean> {
  // The grammar knows neither the team's terms nor what a follow-up refers to.
  const isFollowUp =
    asked.prompt!.length > 2 && /\b(and|they|their|them|that)\b|呢|他们/i.test(asked.question);
  if (asked.scored || asked.definitions.length > 0 || isFollowUp) return false;
  const view = await services.databases.viewFor(asked.role);
  const plan = hasFootball(view) && (await plainPlan(services, asked)).plan;
  const script = plan && { sql: plan.sql, database: OWN_DATABASE };
  if (!script || !admitted(view, asked, script)) return false;
  const summary = words(
    "The model did not answer, and this question needs none",
    "模型没有响应，而这个问题无需模型",
  )[stepLanguage(asked)];
  const step: AskStep = { tool: "model", ok: false, summary, detail: null };
  await services.db.transaction(async (sql) => {
    await updateQuestion(sql, asked.id, { model: null, cache_key: null });
    await addScript(sql, asked.id, turn, script);
    await recordStep(sql, asked.id, `${turn}`, step, services.clock());
  });
  return true;
}

/** The SQL of a question that is understood whole, or else an ending that offers the nearest. */
export async function scriptWithoutModel(
  services: AskServices,
  asked: Question,
  view: View,
  examples: VerifiedQuery[],
): Promise<Script | Ending> {
  const { asking, plan } = await plainPlan(services, asked);
  const language = languageOf(asked.question);
  const football = hasFootball(view);
  if (football && plan) return { sql: plan.sql, database: OWN_DATABASE };
  const lack = football && lacking(asking);
  if (lack) return { status: "unanswerable", answer: lack[language] };

  const mayRun = (sql: string): boolean => !!admitted(view, asked, { sql, database: OWN_DATABASE });
  const offered = await nearestQuestions(
    asking,
    language,
    askableExamples(examples, language),
    mayRun,
  );
  const list = offered[0] ? [replyTo(asked, " Try:", " 可以试试："), ...offered].join("\n- ") : "";
  const unknown = football ? asking.unknown.slice(0, 8).map((word) => word.slice(0, 30)) : [];
  const why = unknown[0]
    ? words(`does not understand "${unknown.join('", "')}"`, `无法理解“${unknown.join("")}”`)
    : words("cannot answer this", "无法回答这个问题");
  const noModel = replyTo(
    asked,
    `No model is configured, and without one Touchline ${why.en}. Set LLM_BASE_URL and LLM_AGGREGATOR_MODEL to ask anything.`,
    `尚未配置模型，${why.zh}。设置 LLM_BASE_URL 和 LLM_AGGREGATOR_MODEL 后即可自由提问。`,
  );
  return { status: "failed", answer: noModel + list };
}

/** Puts into words the result of SQL that no model wrote. */
export async function sentenceWithoutModel(
  services: AskServices,
  asked: Question,
  { result, rows }: NonNullable<Done["added"]>,
): Promise<string> {
  const { sql, database, columns, truncated } = result.shown;
  const plainly = describeResult(result, asked);
  if (asked.own_sql || result.sensitive || truncated) return plainly;
  const question = asked.verified?.plain_question ?? asked.question;
  const { plan } = await plainPlan(services, { ...asked, question });
  const [found, language] = [rowsOf({ columns, rows }), languageOf(asked.question)];
  const template = found[0] && asked.verified?.answer?.[language];
  if (!template) return plan?.sql === sql ? sentenceOf(plan, found)[language] : plainly;
  // A sum of no rows is null, and the sentence was not written for that.
  if (columns.some((column) => template.includes(`{${column}}`) && found[0]![column] === null))
    return plainly;
  return template.replace(/\{(\w+)\}/g, (slot, column: string) => {
    if (!columns.includes(column)) return slot;
    const value = found[0]![column]!;
    return database === OWN_DATABASE ? teamName(value)[language] : String(value);
  });
}
