// Anything that is to be listed and undone as an import is: `openImport`, then inside `running` one
// `countStep` in each transaction that writes. Its reports name it as their origin, and its rows in
// any other table have an `import_id` that refers to `imports`.
import type { Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import { Refusal } from "../../platform/errors.js";
import type { Report } from "../store/reconcile/report.js";
import type { ImportedFile, ImportRecord, SourceFilter } from "./records.js";

/** Which import has undone or replaced which is decided by one transaction at a time. */
export async function lockImports(sql: Sql): Promise<void> {
  await sql.query("SELECT pg_advisory_xact_lock(hashtext('imports'))");
}

/** SQL: this row, which has an `import_id` and a `file`, is not from a file that an import other than `unlessBy` has replaced. */
export function notReplaced(row: string, unlessBy = "0"): string {
  return `NOT EXISTS (SELECT FROM replaced_files r
    WHERE (r.import_id, r.file) = (${row}.import_id, ${row}.file) AND r.replaced_by <> ${unlessBy})`;
}

const recorded = (files: ImportedFile[]): string =>
  jsonb(files.map((file) => ({ ...file, columns: undefined })));

export async function openImport(
  sql: Sql,
  files: ImportedFile[],
  now: Date,
  tookOut?: SourceFilter,
): Promise<number> {
  const [opened] = await sql.query<{ id: number }>(
    "INSERT INTO imports (created_at, files, took_out, state) VALUES ($1, $2, $3, 'running') RETURNING id",
    [now, recorded(files), tookOut && jsonb(tookOut)],
  );
  return opened!.id;
}

/** Records what was known of the files only once they were stored. */
export async function amendImport(
  sql: Sql,
  id: number,
  files: ImportedFile[],
  rejected: number,
): Promise<void> {
  await sql.query("UPDATE imports SET files = $2, rejected = $3 WHERE id = $1", [
    id,
    recorded(files),
    rejected,
  ]);
}

export async function keepWithdrawn(sql: Sql, id: number, reports: Report[]): Promise<void> {
  if (reports.length === 0) return;
  await sql.query("INSERT INTO withdrawn_reports (withdrawn_by, reports) VALUES ($1, $2)", [
    id,
    jsonb(reports),
  ]);
}

/** Counts what a transaction of an import did or, if the import has been stopped, fails it. */
export async function countStep(
  sql: Sql,
  id: number,
  { added, changed, removed } = { added: 0, changed: 0, removed: 0 },
  withdrawn: Report[] = [],
): Promise<void> {
  const counted = await sql.query(
    `UPDATE imports SET added = added + $2, changed = changed + $3, removed = removed + $4, seen_at = now()
     WHERE id = $1 AND state = 'running' AND undone_at IS NULL RETURNING id`,
    [id, added, changed, removed],
  );
  if (counted.length === 0) {
    throw new Refusal("conflict", `Import ${id} was undone or replaced while it ran.`);
  }
  await keepWithdrawn(sql, id, withdrawn);
}

/** Does the work of an import or of its undoing, and records whether that finished. */
export async function running<Result>(
  sql: Sql,
  id: number,
  job: "import" | "undo",
  work: () => Promise<Result>,
): Promise<Result> {
  const end = (state: ImportRecord["state"]): Promise<unknown> =>
    sql.query("UPDATE imports SET state = $2 WHERE id = $1 AND (undone_at IS NOT NULL) = $3", [
      id,
      state,
      job === "undo",
    ]);
  try {
    const result = await work();
    await end("finished");
    return result;
  } catch (error) {
    // If the database is what failed, the import's silence says the same.
    await end("cut_off").catch(() => undefined);
    throw error;
  }
}
