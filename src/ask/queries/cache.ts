import type { Sql } from "../../platform/db/database.js";
import type { StackConfig } from "../../platform/services.js";
import { MINUTE_MS } from "../../platform/time/local-time.js";
import { digest } from "../backends/catalog.js";
import type { View } from "../backends/databases.js";
import { normalise } from "../knowledge/parameters.js";
import { dayOfAsking, getQuestion, type Question } from "../questions.js";
import type { StoredResult } from "./results.js";

const TIME_RELATIVE =
  /\b(today|tonight|tomorrow|yesterday|now|current(ly)?|latest|recent(ly)?|upcoming|live|so far|ago|(this|next|last|past) (\w+ )?(hour|day|night|week|weekend|month|year|season|round|match|game)(e?s)?)\b|今天|今晚|今年|明天|昨天|现在|目前|当前|最近|最新|未来|接下来|[本这上下]个?(周|月|轮|赛季)/i;

/** An earlier question of the conversation, as far as it shapes a later one. */
export interface Exchange {
  question: string;
  sql: string | null;
  answer: string;
  asksBack: boolean;
}

/** Everything that an answer depends on. People with the same key see the same rows. */
export function cacheKey(
  asked: Question,
  history: Exchange[],
  view: View,
  knowledge: unknown,
  model: string | null,
  config: StackConfig,
  dataVersion: string,
): string {
  const question = normalise(asked.question);
  // Asking the same thing twice in a row is a repeat, not a follow-up.
  const context = history.slice(
    0,
    history.findLastIndex((each) => normalise(each.question) !== question) + 1,
  );
  const byName = view.readable.some(({ tables }) =>
    [...tables.values()].some(({ filter }) => filter?.attributes.includes("name")),
  );
  return digest([
    question,
    context.map((each) => [normalise(each.question), each.sql, each.answer]),
    asked.role,
    Object.entries(asked.attributes).sort(),
    byName ? asked.user : null,
    view.policy.version,
    dataVersion,
    view.readable.map(({ database, catalog }) => [database, catalog.version]),
    knowledge,
    dayOfAsking(asked),
    [model, config.ASK_MAX_ROWS, config.ASK_MAX_BYTES],
  ]);
}

/** The question whose answer can be given again. Entries of any other policy are dropped first. */
export async function findCached(
  sql: Sql,
  key: string,
  policyVersion: string,
  now: Date,
): Promise<string | undefined> {
  await sql.query("DELETE FROM ask_cache WHERE policy_version <> $1 OR expires_at <= $2", [
    policyVersion,
    now,
  ]);
  const [entry] = await sql.query<{ question_id: string }>(
    "SELECT question_id FROM ask_cache WHERE key = $1",
    [key],
  );
  return entry?.question_id;
}

/** Nothing is kept of a question that tried to read sensitive values: each asker pays for those. */
export async function remember(
  sql: Sql,
  asked: Question,
  results: StoredResult[],
  now: Date,
): Promise<void> {
  const { reads } = await getQuestion(sql, asked.id);
  if (!asked.cache_key || reads.some(({ sensitive }) => sensitive.length > 0)) return;
  const passing = TIME_RELATIVE.test(asked.question) || results.some((each) => each.time_relative);
  await sql.query(
    `INSERT INTO ask_cache (key, question_id, policy_version, expires_at) VALUES ($1, $2, $3, $4)
     ON CONFLICT (key) DO UPDATE SET question_id = $2, expires_at = $4`,
    [
      asked.cache_key,
      asked.id,
      asked.policy_version,
      new Date(now.getTime() + (passing ? 5 : 60) * MINUTE_MS),
    ],
  );
}

export async function emptyCache(sql: Sql): Promise<number> {
  return (await sql.query("DELETE FROM ask_cache RETURNING key")).length;
}
