import type { Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import { Refusal } from "../../platform/errors.js";
import type { DataProblem } from "../problems.js";
import type { Origin, Report } from "../store/reconcile/report.js";
import { seasonColumns, type LeagueSeason } from "../store/seasons.js";
import type { Revision } from "../store/store.js";
import { findImport, standingImports } from "./records.js";
import type { ImportedFile, ImportRecord } from "./records.js";
import { inBatches } from "../../platform/batches.js";
import { warnInto } from "../files/reading/rows.js";

const SEASONS_AT_ONCE = 20;

/** A file of an earlier import that is still in force. */
export interface EarlierFile extends Origin {
  name: string;
  seasons: LeagueSeason[];
}

/** macOS writes an accent apart from its letter, and Windows ignores case. */
const baseName = (path: string): string => path.split(/[\\/]/).at(-1)!.normalize().toLowerCase();

/** An import's files that are in force or, with `successor`, that this other import replaced. */
function filesOf({ id, files }: ImportRecord, successor: number | null = null): EarlierFile[] {
  return files.flatMap(({ name, seasons, replaced_by }, file) =>
    replaced_by === successor ? { id, file, name, seasons } : [],
  );
}

async function namesakesOf(sql: Sql, files: ImportedFile[]): Promise<EarlierFile[]> {
  const names = files.map(({ name }) => baseName(name));
  const standing = (await standingImports(sql)).flatMap((each) => filesOf(each));
  return standing.filter(({ name }) => names.includes(baseName(name)));
}

const overlap = (one: LeagueSeason[], other: LeagueSeason[]): boolean =>
  one.some((a) => other.some((b) => a.league === b.league && a.season === b.season));

/** Files imported before under the same name, with a league and season in common. */
export async function earlierVersions(sql: Sql, files: ImportedFile[]): Promise<EarlierFile[]> {
  return (await namesakesOf(sql, files)).filter((old) =>
    files.some(
      ({ name, seasons }) => baseName(name) === baseName(old.name) && overlap(seasons, old.seasons),
    ),
  );
}

/** What `replace` asks for: an import's files by its id, or else these files' earlier versions. */
export async function filesToReplace(
  sql: Sql,
  files: ImportedFile[],
  replace: true | number,
): Promise<EarlierFile[]> {
  if (replace !== true) {
    const named = await findImport(sql, replace);
    if (named.undone_at) throw new Refusal("conflict", `Import ${replace} is undone already.`);
    return filesOf(named);
  }
  const earlier = await earlierVersions(sql, files);
  if (earlier.length > 0) return earlier;
  const ids = [...new Set((await namesakesOf(sql, files)).map(({ id }) => id))].join(", ");
  throw new Refusal(
    "not_found",
    `No earlier import has a file of this name${ids ? ` with these seasons (of others: ${ids})` : ""}. ` +
      'Find it with "touchline imports", and pass --replace-import ID.',
  );
}

const isFrom = ({ origin }: Report, { id, file }: Origin): boolean =>
  origin?.id === id && origin.file === file;

/** Records that import `id` replaces some files, and returns what it is to take out. */
export async function replaceFiles(
  sql: Sql,
  id: number,
  earlier: EarlierFile[],
): Promise<Revision["outgoing"]> {
  const standing = await standingImports(sql);
  const going = [...earlier];
  for (const old of earlier) {
    await sql.query("INSERT INTO replaced_files VALUES ($1, $2, $3)", [old.id, old.file, id]);
  }
  // The list grows: a replacement that was cut off has left some rows of the files before it.
  for (const old of going) {
    const { state } = await findImport(sql, old.id);
    if (state === "running") {
      throw new Refusal("conflict", `Import ${old.id} is still running. Wait for it, or undo it.`);
    }
    if (state === "finished") continue;
    await sql.query("UPDATE imports SET state = 'cut_off' WHERE id = $1", [old.id]);
    going.push(...standing.flatMap((each) => filesOf(each, old.id)));
  }
  return {
    seasons: going.flatMap((old) => old.seasons),
    goes: (report) => going.some((old) => isFrom(report, old)),
  };
}

/** Says so if the last version of a file gave matches that this import does not have. */
export async function leftOverRows(
  sql: Sql,
  id: number,
  earlier: EarlierFile[],
): Promise<DataProblem[]> {
  const problems: DataProblem[] = [];
  for (const old of earlier.filter((each) => each.id === earlier.at(-1)!.id)) {
    const counts = { shared: 0, lacked: 0 };
    for (const seasons of inBatches(old.seasons, SEASONS_AT_ONCE)) {
      const [some] = await sql.query<typeof counts>(
        `SELECT count(*) FILTER (WHERE again) AS shared,
           count(*) FILTER (WHERE NOT again AND m.status = 'finished') AS lacked
         FROM matches m JOIN match_reports r ON r.match_id = m.id,
           jsonb_path_exists(r.reports, 'strict $[*] ? (exists (@.imports[*] ? (@[0] == $id)))', $3) again
         WHERE (m.league, m.season) IN (SELECT * FROM unnest($1::text[], $2::text[]))
           AND jsonb_path_exists(
             r.reports, 'strict $[*] ? (exists (@.imports[*] ? (@[0] == $old && @[1] == $file)))', $3
           )`,
        [...seasonColumns(seasons), jsonb({ id, old: old.id, file: old.file })],
      );
      counts.shared += some!.shared;
      counts.lacked += some!.lacked;
    }
    // With no match in common, it is the next instalment and not a correction.
    if (counts.shared === 0 || counts.lacked === 0) continue;
    const message =
      `import ${old.id} had a file of this name with results that this one lacks (${counts.lacked}). ` +
      "They stay. If they were wrong, import it again with --replace";
    warnInto(problems, old.name)(message);
  }
  return problems;
}
