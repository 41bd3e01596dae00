import { z } from "zod";
import type { Identity } from "../../platform/access/caller.js";
import type { Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import { pageQuery, readCursor, toPage, type Page } from "../../platform/db/paging.js";
import { day, rowId, text, timeZone } from "../../platform/fields.js";
import { DAY_MS, instantAt } from "../../platform/time/local-time.js";
import { MAX_SQL_LENGTH } from "../guard/limits.js";
import { askId, auditStatus, type AuditEntry } from "../schemas.js";

export type AuditEvent = Pick<AuditEntry, "status"> &
  Partial<Omit<AuditEntry, "id" | "at" | "user" | "role" | "answer_id">> & {
    /** Whose request a decision is on. */
    asker?: string;
  };

export async function audit(sql: Sql, who: Identity, event: AuditEvent, now: Date): Promise<void> {
  const row = {
    duration_ms: 0,
    ...event,
    generated_sql: event.generated_sql?.slice(0, MAX_SQL_LENGTH),
    at: now,
    user_name: who.user,
    role: who.role,
  };
  const columns = `at, user_name, role, question_id, question, database, generated_sql,
    executed_sql, status, reason, rows, duration_ms, asker`;
  await sql.query(
    `INSERT INTO ask_audit (${columns})
     SELECT ${columns} FROM jsonb_populate_record(NULL::ask_audit, $1)`,
    [jsonb(row)],
  );
}

export const auditQuery = pageQuery.extend({
  q: text(200).optional().describe("Text in the question, the SQL or the reason"),
  user: text(100).optional().describe("Their own entries, and the decisions on their requests"),
  role: text(40).optional(),
  status: auditStatus.optional(),
  question_id: askId.optional(),
  from: day.optional(),
  to: day.optional(),
  time_zone: timeZone.optional().describe("Of `from` and `to`. UTC by default"),
});
export type AuditQuery = z.output<typeof auditQuery>;

/** Newest first. `from` and `to` are days, both included. */
export async function searchAudit(sql: Sql, query: AuditQuery): Promise<Page<AuditEntry>> {
  const { q, user, role, status, question_id, from, to, limit, cursor } = query;
  const zone = query.time_zone ?? "UTC";
  const after = to && new Date(Date.parse(to) + DAY_MS).toISOString().slice(0, 10);
  const [start, end] = [from, after].map((each) => each && instantAt(zone, each, 0));
  const words = [q, user, role].map((each) => each?.trim() || undefined);
  const rows = await sql.query<AuditEntry>(
    `SELECT id, at, user_name AS "user", role, question_id, question, database, generated_sql,
       executed_sql, status, reason, rows, duration_ms,
       (SELECT q.id FROM ask_questions q WHERE q.id = question_id) AS answer_id
     FROM ask_audit
     WHERE ($1::text IS NULL
         OR strpos(lower(concat_ws(' ', question, generated_sql, reason)), lower($1)) > 0)
       AND ($2::text IS NULL OR lower(user_name) = lower($2) OR lower(asker) = lower($2))
       AND ($3::text IS NULL OR lower(role) = lower($3))
       AND ($4::text IS NULL OR status = $4)
       AND ($5::text IS NULL OR question_id = $5)
       AND ($6::timestamptz IS NULL OR at >= $6)
       AND ($7::timestamptz IS NULL OR at < $7)
       AND ($8::integer IS NULL OR id < $8)
     ORDER BY id DESC LIMIT $9`,
    [...words, status, question_id, start, end, readCursor(cursor, rowId), limit + 1],
  );
  return toPage(rows, limit, ({ id }) => id);
}
