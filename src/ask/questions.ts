import { isDeepStrictEqual } from "node:util";
import { DateTime } from "luxon";
import { z } from "zod";
import type { Caller, Identity } from "../platform/access/caller.js";
import type { Sql } from "../platform/db/database.js";
import { jsonb } from "../platform/db/jsonb.js";
import { readCursor, toPage, type Page, type PageQuery } from "../platform/db/paging.js";
import { Refusal } from "../platform/errors.js";
import type { Message } from "../platform/llm/client.js";
import type { Language } from "../platform/language.js";
import { localDay } from "../platform/time/local-time.js";
import type { Asker } from "./guard/guard.js";
import type { QueryEntry } from "./knowledge/file.js";
import type { AnswerStatus, ConversationSummary, Definition, Read, Warning } from "./schemas.js";

const MAX_CONVERSATION = 200;

export interface Script {
  sql: string;
  database?: string;
}

export interface Question extends Identity {
  id: string;
  position: number;
  conversation_id: string;
  question: string;
  own_sql: Script | null;
  reason: string | null;
  refresh: boolean;
  time_zone: string;
  language: Language | null;
  /** Asked to score the model, which then gets no help from a verified query or the cache. */
  scored: boolean;
  /** Its `name` says where it is kept, for whoever has to mend it. */
  verified: (Pick<QueryEntry, "answer"> & { name?: string; plain_question?: string | null }) | null;
  definitions: Definition[];
  choices: string[];
  status: AnswerStatus;
  answer: string | null;
  warnings: Warning[];
  prompt: Message[] | null;
  model: string | null;
  cache_key: string | null;
  policy_version: string | null;
  /** What its queries, and the earlier answers in its prompt, have read. Its words may quote that. */
  reads: Read[];
  cached: boolean;
  fault: string | null;
  created_at: string;
  finished_at: string | null;
}

export interface NewQuestion {
  question: string;
  conversation_id?: string | null;
  own_sql?: Script;
  reason?: string;
  refresh?: boolean;
  time_zone?: string;
  language?: Language;
  scored?: boolean;
  /** In place of the default one. */
  model?: string;
}

/** "Today" is that of the asking, where the asker is, however long an approval then takes. */
export const dayOfAsking = ({ time_zone, created_at }: Question): string =>
  localDay(time_zone, created_at);

/** Who a question's queries run for. The servers' `current_date` is the day in UTC. */
export function askerOf(asked: Question): Asker {
  const { user, role, attributes, own_sql, created_at } = asked;
  const today = dayOfAsking(asked);
  const differs = !own_sql && today !== localDay("UTC", created_at);
  return { user, role, attributes, ...(differs && { today }) };
}

export const noSuch = (what: string, id: string | number): Refusal =>
  new Refusal("not_found", `There is no ${what} ${id}.`);

/** A conversation takes the id of its first question, and only its owner can add to it. */
export async function addQuestion(
  sql: Sql,
  id: string,
  who: Identity,
  { question, conversation_id, own_sql, reason, refresh = false, ...more }: NewQuestion,
  now: Date,
): Promise<void> {
  if (conversation_id) {
    const earlier = await sql.query(
      `SELECT 1 FROM ask_questions
       WHERE conversation_id = $1 AND (user_name, role, attributes) = ($2, $3, $4)`,
      [conversation_id, who.user, who.role, jsonb(who.attributes)],
    );
    if (earlier.length === 0) throw noSuch("conversation", conversation_id);
    if (earlier.length >= MAX_CONVERSATION) {
      throw new Refusal("too_large", `A conversation has at most ${MAX_CONVERSATION} questions.`);
    }
  }
  await sql.query(
    `INSERT INTO ask_questions (id, conversation_id, user_name, role, attributes, question, own_sql,
       reason, refresh, created_at, time_zone, language, scored, model)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)`,
    [
      id,
      conversation_id || id,
      who.user,
      who.role,
      jsonb(who.attributes),
      question.trim(),
      own_sql && jsonb(own_sql),
      reason?.trim() || null,
      refresh,
      now,
      more.time_zone ?? DateTime.local().zoneName,
      more.language,
      more.scored ?? false,
      more.model,
    ],
  );
}

const QUESTIONS = `SELECT *, user_name AS "user" FROM ask_questions`;

export async function getQuestion(sql: Sql, id: string): Promise<Question> {
  const [found] = await sql.query<Question>(`${QUESTIONS} WHERE id = $1`, [id]);
  if (!found) throw noSuch("question", id);
  return found;
}

export function questionsOf(sql: Sql, conversationId: string): Promise<Question[]> {
  return sql.query(`${QUESTIONS} WHERE conversation_id = $1 ORDER BY position`, [conversationId]);
}

/** A key with another role or other attributes does not inherit what the user's last key saw. */
export function isAsker(caller: Identity, { user, role, attributes }: Identity): boolean {
  const same = isDeepStrictEqual({ ...caller.attributes }, { ...attributes });
  return same && caller.user === user && caller.role === role;
}

export function maySee(caller: Caller, asker: Identity): boolean {
  return isAsker(caller, asker) || caller.permissions.includes("admin");
}

/**
 * The same person's same question, if it waits for approval or is on its way there. Until the
 * transaction ends, no other such question can be added.
 */
export async function findOpenRequest(
  sql: Sql,
  who: Identity,
  { question, conversation_id, own_sql, reason }: NewQuestion,
  underReview: boolean,
): Promise<string | undefined> {
  await sql.query("SELECT pg_advisory_xact_lock(hashtext('questions'), hashtext($1))", [who.user]);
  const [open] = await sql.query<{ id: string }>(
    `SELECT q.id FROM ask_questions q LEFT JOIN runs r USING (id)
     WHERE (q.user_name, q.role, q.attributes, q.question) = ($1, $2, $3, $4)
       AND q.own_sql IS NOT DISTINCT FROM $5 AND q.conversation_id = coalesce($6, q.id)
       AND q.finished_at IS NULL AND coalesce(r.status, 'running') = 'running'
       AND (q.status = 'awaiting_approval' OR q.reason = $7 OR $8)`,
    [
      ...[who.user, who.role, jsonb(who.attributes), question.trim(), own_sql && jsonb(own_sql)],
      ...[conversation_id || null, reason?.trim(), underReview],
    ],
  );
  return open?.id;
}

export async function updateQuestion(
  sql: Sql,
  id: string,
  changes: Partial<Omit<Question, keyof Identity | "id">>,
): Promise<void> {
  const columns = Object.keys(changes).join(", ");
  await sql.query(
    `UPDATE ask_questions
     SET (${columns}) = (SELECT ${columns} FROM jsonb_populate_record(NULL::ask_questions, $2))
     WHERE id = $1 AND finished_at IS NULL`,
    [id, jsonb(changes)],
  );
}

/** A user's conversations, the latest first. Their own SQL is one only if it needed approval. */
export async function listConversations(
  sql: Sql,
  { user, role, attributes }: Identity,
  { limit, cursor }: PageQuery,
): Promise<Page<ConversationSummary>> {
  const rows = await sql.query<ConversationSummary & { latest: number }>(
    `SELECT conversation_id AS id, (array_agg(question ORDER BY position))[1] AS title,
       count(*) AS questions, max(created_at) AS updated_at, max(position) AS latest
     FROM ask_questions q
     WHERE (user_name, role, attributes) = ($1, $4, $5) AND NOT scored
       AND (own_sql IS NULL OR EXISTS (SELECT FROM runs WHERE id = q.id))
     GROUP BY conversation_id HAVING $2::bigint IS NULL OR max(position) < $2
     ORDER BY latest DESC LIMIT $3`,
    [user, readCursor(cursor, z.int()), limit + 1, role, jsonb(attributes)],
  );
  const page = toPage(rows, limit, ({ latest }) => latest);
  return { ...page, items: page.items.map(({ latest, ...summary }) => summary) };
}

/** Removes old questions with their rows and steps. The audit log stays. */
export async function forgetQuestions(sql: Sql, before: Date): Promise<void> {
  await sql.query(
    `WITH gone AS (
       DELETE FROM ask_questions q
       WHERE created_at < $1
         AND NOT EXISTS (SELECT FROM runs WHERE id = q.id AND status = 'running')
       RETURNING id
     )
     DELETE FROM runs WHERE id IN (SELECT id FROM gone)`,
    [before],
  );
}
