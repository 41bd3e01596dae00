import { z } from "zod";
import { loadOfficialSeason } from "../../football/tables/official-season.js";
import { standings, standingsOf } from "../../football/tables/standings.js";
import type { Sql } from "../../platform/db/database.js";
import { seasonColumns, type LeagueSeason } from "../store/seasons.js";
import { inBatches } from "../../platform/batches.js";

const MAX_LISTED = 500;
const MAX_TABLES = 3;
const LINES_AT_ONCE = 2000;

export const rowChange = z
  .object({
    action: z.enum(["add", "change", "remove"]),
    league: z.string(),
    match: z.string().meta({ example: "2024-08-16 Manchester United v Fulham 1-0" }),
    was: z.string().optional().describe("Where its day or its result changes"),
  })
  .meta({ id: "RowChange" });
export type RowChange = z.output<typeof rowChange>;

interface Line {
  id: number;
  league: string;
  match: string;
  digest: string;
}

export async function matchLines(sql: Sql, seasons: LeagueSeason[]): Promise<Map<number, Line>> {
  if (seasons.length === 0) return new Map();
  const [found] = await sql.query<{ ids: number[] }>(
    `SELECT ARRAY(
       SELECT id FROM matches WHERE (league, season) IN (SELECT * FROM unnest($1::text[], $2::text[]))
       ORDER BY kickoff, id
     ) AS ids`,
    seasonColumns(seasons),
  );
  const lines = new Map<number, Line>();
  for (const ids of inBatches(found!.ids, LINES_AT_ONCE)) {
    const some = await sql.query<Line>(
      `SELECT m.id, league, md5(m::text) AS digest, concat_ws(' ', to_char(match_day, 'YYYY-MM-DD'),
         h.name, 'v', a.name, coalesce(walkover || ' walkover', home_goals || '-' || away_goals, status)) AS match
       FROM matches m JOIN teams h ON h.id = home_id JOIN teams a ON a.id = away_id
       WHERE m.id = ANY ($1) ORDER BY kickoff, m.id`,
      [ids],
    );
    for (const line of some) lines.set(line.id, line);
  }
  return lines;
}

/** The first differences: removals, then changes, then additions. */
export function rowChanges(before: Map<number, Line>, after: Map<number, Line>): RowChange[] {
  const removed = [...before.values()].filter(({ id }) => !after.has(id));
  const differing = [...after.values()].filter(
    ({ id, digest }) => before.get(id)?.digest !== digest,
  );
  return [
    ...removed.map(({ league, match }): RowChange => ({ action: "remove", league, match })),
    ...differing
      .map(({ id, league, match }): RowChange => {
        const was = before.get(id)?.match;
        const action = was ? "change" : "add";
        return { action, league, match, was: was === match ? undefined : was };
      })
      .sort((a, b) => b.action.localeCompare(a.action)),
  ].slice(0, MAX_LISTED);
}

export const previewTable = z
  .object({ league: z.string(), season: z.string(), items: standings.shape.items })
  .meta({ id: "PreviewTable" });

/** The tables of the latest of some seasons. A cup with no groups has none. */
export async function tablesOf(
  sql: Sql,
  seasons: LeagueSeason[],
): Promise<z.output<typeof previewTable>[]> {
  const tables = [];
  for (const each of seasons
    .toSorted((a, b) => b.season.localeCompare(a.season))
    .slice(0, MAX_TABLES)) {
    const official = await loadOfficialSeason(sql, each);
    tables.push({ ...each, items: standingsOf(official, official.tables.at(-1)!) });
  }
  return tables.filter(({ items }) => items.length > 0);
}
