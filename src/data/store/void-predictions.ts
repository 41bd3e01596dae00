import type { Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import { FIXTURE_TABLES, MATCH_LABEL } from "../../football/matches/fixture.js";

/** Parts predictions from their matches, which they go on describing, and settles them as void. */
export async function voidPredictions(sql: Sql, ids: number[], now: Date): Promise<void> {
  if (ids.length === 0) return;
  await sql.query(
    `UPDATE predictions p SET match_id = NULL, former_match_id = m.id,
       former_settlement = (SELECT to_jsonb(s) FROM settlements s WHERE prediction_id = p.id),
       former_match = ${MATCH_LABEL}
     FROM ${FIXTURE_TABLES}
     WHERE m.id = p.match_id AND p.id = ANY ($1)`,
    [ids],
  );
  await sql.query("DELETE FROM settlements WHERE prediction_id = ANY ($1)", [ids]);
  await sql.query(
    `INSERT INTO settlements (prediction_id, status, settled_at)
     SELECT unnest($1::integer[]), 'void', $2`,
    [ids, now],
  );
}

/** Gives predictions their matches back, and each its settlement if the result is still the same. */
export async function reinstatePredictions(
  sql: Sql,
  placed: { id: number; match_id: number }[],
): Promise<void> {
  if (placed.length === 0) return;
  const settled = await sql.query<{ settlement: object }>(
    `WITH moving AS (
       SELECT p.id, given.match_id,
         CASE WHEN p.match_id IS NULL THEN p.former_settlement ELSE to_jsonb(s) END AS settlement
       FROM jsonb_to_recordset($1) AS given (id integer, match_id integer)
       JOIN predictions p USING (id) LEFT JOIN settlements s ON s.prediction_id = p.id
       WHERE p.match_id IS DISTINCT FROM given.match_id
     ), moved AS (
       UPDATE predictions p SET match_id = moving.match_id,
         former_match_id = NULL, former_match = NULL, former_settlement = NULL
       FROM moving WHERE p.id = moving.id
     ), unsettled AS (DELETE FROM settlements WHERE prediction_id IN (SELECT id FROM moving))
     SELECT settlement FROM moving JOIN matches m ON m.id = moving.match_id,
       jsonb_populate_record(NULL::settlements, settlement) was
     WHERE CASE WHEN m.awarded OR m.status IN ('cancelled', 'abandoned') THEN was.status = 'void'
       ELSE (was.home_goals, was.away_goals) = (m.home_goals, m.away_goals) END`,
    [jsonb(placed)],
  );
  await sql.query(
    "INSERT INTO settlements SELECT * FROM jsonb_populate_recordset(NULL::settlements, $1)",
    [jsonb(settled.map(({ settlement }) => settlement))],
  );
}
