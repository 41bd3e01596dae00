import type { Config } from "../../platform/settings/config.js";
import type { Sql } from "../../platform/db/database.js";
import { Refusal } from "../../platform/errors.js";
import { modelBaseUrl, modelNames } from "../../platform/llm/models.js";
import { recordStep } from "../../platform/runs/runs.js";
import { audit } from "../governance/audit.js";
import { noteReads, readsOf } from "../governance/reads.js";
import { whatRemains } from "../governance/withdrawal.js";
import { examplesFor, nameOfExample } from "../knowledge/examples.js";
import { cacheKey, findCached, type Exchange } from "../queries/cache.js";
import type { View } from "../backends/databases.js";
import { readKnowledge } from "../knowledge/file.js";
import { typedValues } from "../knowledge/parameters.js";
import { termsFor, termsUsed } from "../knowledge/terms.js";
import { words } from "../../platform/language.js";
import type { AskServices } from "../queries/query.js";
import {
  dayOfAsking,
  getQuestion,
  questionsOf,
  updateQuestion,
  type Question,
  type Script,
} from "../questions.js";
import { copyResults, resultsOf } from "../queries/results.js";
import type { AskStep, Read } from "../schemas.js";
import { endQuestion } from "./ending.js";
import { openingPrompt } from "./prompt.js";
import { matchVerified } from "./verified.js";
import { addScript, scriptWithoutModel } from "./without-model.js";
import { replyTo, stepLanguage } from "./wording.js";

const REMEMBERED_EXCHANGES = 5;

/** How many tool calls a turn has, or null once the question has ended. */
export type Calls = number | null;

export function askModel(config: Config): string | null {
  return modelBaseUrl(config) || config.TOUCHLINE_MODELS
    ? (config.ASK_MODEL ?? modelNames(config)?.aggregator ?? null)
    : null;
}

/** The view of a role that has something to ask about. */
export async function askableView({ databases }: AskServices, role: string): Promise<View> {
  const view = await databases.viewFor(role);
  if (view.schema.tables.length > 0) return view;
  const [down] = view.unreachable.values();
  throw (
    down ?? new Refusal("forbidden", `The policy gives the ${role} role no table to ask about.`)
  );
}

/** The latest exchanges that the policy still allows, and what they read. */
async function historyOf(
  services: AskServices,
  asked: Question,
): Promise<{ history: Exchange[]; reads: Read[] }> {
  const earlier = (await questionsOf(services.db, asked.conversation_id)).filter(
    ({ position, status }) =>
      position < asked.position && /^(answered|unanswerable|needs_choice)$/.test(status),
  );
  const history: Exchange[] = [];
  const reads: Read[] = [];
  for (const each of earlier.slice(-REMEMBERED_EXCHANGES)) {
    const { results, withdrawn, reads: read } = await whatRemains(services, each, asked);
    if (withdrawn) continue;
    history.push({
      question: each.question,
      answer: [each.answer!, ...each.choices].join("\n- "),
      asksBack: each.status === "needs_choice",
      sql: results[0]?.shown.sql ?? null,
    });
    reads.push(...read);
  }
  return { history, reads };
}

async function answerFromCache(
  sql: Sql,
  asked: Question,
  sourceId: string,
  now: Date,
): Promise<void> {
  const { answer, model, reads, verified, definitions, cache_key } = await getQuestion(
    sql,
    sourceId,
  );
  await copyResults(sql, sourceId, asked.id);
  const copied = { answer, model, reads, verified, definitions, cache_key, cached: true };
  const finished_at = now.toISOString();
  await updateQuestion(sql, asked.id, { ...copied, status: "answered", finished_at });
  const step: AskStep = {
    tool: "cache",
    ok: true,
    summary: words("Answered from the cache", "来自缓存的回答")[stepLanguage(asked)],
    detail: null,
  };
  await recordStep(sql, asked.id, "cache", step, now);
  for (const { shown } of await resultsOf(sql, asked.id)) {
    const { database, sql: generated_sql, executed_sql, row_count: rows } = shown;
    const about = { question_id: asked.id, question: asked.question };
    await audit(
      sql,
      asked,
      { status: "cached", ...about, database, generated_sql, executed_sql, rows },
      now,
    );
  }
}

/** A reply to a model's question belongs with what was first asked, however many it took. */
function topicOf(question: string, history: Exchange[]): string {
  const from = history.slice(0, -1).findLastIndex(({ asksBack }) => !asksBack) + 1;
  return [question, ...history.slice(from).map((each) => each.question)].join("\n");
}

/** Answers from the cache, or scripts turn 0, or writes the prompt for the model's first turn. */
export async function openQuestion(services: AskServices, id: string): Promise<Calls> {
  const { db, config, clock, databases } = services;
  const asked = await getQuestion(db, id);
  if (asked.finished_at) return null;
  const run = async (script: Script, changes: Partial<Question> = {}): Promise<Calls> => {
    await updateQuestion(db, id, { model: null, ...changes });
    await addScript(db, id, 0, script);
    return 1;
  };
  if (asked.own_sql) return run(asked.own_sql);

  const { question, scored } = asked;
  const view = await askableView(services, asked.role);
  const model = asked.model ?? askModel(config);
  const { history, reads } = await historyOf(services, asked);
  const topic = topicOf(question, history);
  const terms = termsUsed(await termsFor(services, view, asked), topic);
  const definitions = terms.map(({ term: { name, meaning, sql } }) => ({ name, meaning, sql }));
  // A model that is being scored must not be shown the answer.
  const examples = (await examplesFor(services, view, asked)).filter(
    (example) => !scored || !typedValues(example.question, question),
  );
  if (readKnowledge(config.ASK_KNOWLEDGE).unreadable) {
    const message = replyTo(
      asked,
      "The team's definitions and verified queries could not be read, so none was used. An admin can find the fault with touchline doctor.",
      "无法读取团队的定义和已核验的查询，因此均未使用。管理员可用 touchline doctor 查明原因。",
    );
    asked.warnings = [{ kind: "no_knowledge", message }];
    await updateQuestion(db, id, { warnings: asked.warnings });
  }
  if (!view.review && !scored) {
    const data = await databases.dataVersion(view);
    const cache_key = cacheKey(asked, history, view, [examples, definitions], model, config, data);
    const source = await findCached(db, cache_key, view.policy.version, clock());
    if (source && !asked.refresh) {
      await db.transaction((sql) => answerFromCache(sql, asked, source, clock()));
      return null;
    }
    await updateQuestion(db, id, { cache_key, policy_version: view.policy.version });
  }

  const last = history.at(-1);
  const isChoice = last?.asksBack && last.answer.split("\n- ").includes(question);
  const match = isChoice ? undefined : await matchVerified({ services, asked, view }, examples);
  // "Next match" changes with the clock, and a repeat has no model call to save.
  const uncached = { cache_key: null };
  if (match) {
    const { sql, plain_question } = match.example;
    // One that was promoted under new wording keeps the sentence of its source.
    const answer =
      match.example.answer ?? examples.find((each) => each.sql === sql && each.answer)?.answer;
    const verified = { answer, plain_question, name: nameOfExample(match.example, config) };
    return run(match.script, { verified, ...(plain_question && uncached) });
  }
  if (model) {
    const today = `${dayOfAsking(asked)} in ${asked.time_zone}`;
    const prompt = openingPrompt({ question, topic, history, view, examples, terms, today });
    const ofTerms = terms.flatMap(({ plans }) => plans.flatMap((plan) => readsOf(plan, asked)));
    await noteReads(db, id, [...reads, ...ofTerms, ...prompt.reads]);
    await updateQuestion(db, id, { model, definitions, prompt: prompt.messages });
    return 0;
  }
  const script = await scriptWithoutModel(services, asked, view, examples);
  if ("sql" in script) return run(script, uncached);
  await db.transaction((sql) => endQuestion(sql, asked, script, clock()));
  return null;
}
