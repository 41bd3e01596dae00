import type { Identity } from "../../platform/access/caller.js";
import type { Database } from "../../platform/db/database.js";
import { describeResult } from "../agent/wording.js";
import type { Ran } from "./query.js";
import { addQuestion, updateQuestion } from "../questions.js";
import { prepareResult, storeResult } from "./results.js";
import type { OwnResult } from "../schemas.js";

/** Keeps a person's own query as an answered question, for its pages, its CSV and the audit log. */
export async function keepOwnResult(
  db: Database,
  id: string,
  who: Identity,
  ran: Ran,
  now: Date,
): Promise<OwnResult> {
  const { sql: question, database, rows } = ran.result;
  const result = prepareResult(id, 1, ran);
  await db.transaction(async (sql) => {
    await addQuestion(sql, id, who, { question, own_sql: { sql: question, database } }, now);
    await storeResult(sql, id, result, rows);
    const answer = describeResult(result, { question });
    await updateQuestion(sql, id, { status: "answered", answer, finished_at: now.toISOString() });
  });
  return { ...ran.result, id: result.shown.id, question_id: id };
}
