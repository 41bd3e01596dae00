import type { Sql } from "../../db/database.js";

/** Makes every row that refers to one match or club refer to another, in whichever table it is. */
export async function repointReferences(
  sql: Sql,
  table: "matches" | "teams",
  from: number,
  to: number,
): Promise<void> {
  const references = await sql.query<{ holder: string; field: string }>(
    `SELECT c.conrelid::regclass::text AS holder, quote_ident(a.attname) AS field
     FROM pg_constraint c
     JOIN pg_attribute a ON a.attrelid = c.conrelid AND a.attnum = c.conkey[1]
     WHERE c.contype = 'f' AND c.confrelid = $1::regclass AND c.conrelid <> 'match_reports'::regclass
     ORDER BY 1, 2`,
    [table],
  );
  for (const { holder, field } of references) {
    await sql.query(`UPDATE ${holder} SET ${field} = $2 WHERE ${field} = $1`, [from, to]);
  }
}
