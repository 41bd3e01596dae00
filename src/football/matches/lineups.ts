import { z } from "zod";
import type { Sql } from "../../platform/db/database.js";
import { instant } from "../../platform/fields.js";
import { POSITIONS, RECENT_ELEVENS } from "../../maths/ratings/team-news.js";
import { isoTime } from "../../platform/db/jsonb.js";

const lineupPlayer = z
  .object({
    id: z.string().nullable().describe("The source's own"),
    name: z.string(),
    full_name: z.string().optional(),
    position: z.enum(POSITIONS).nullable(),
    started: z.boolean(),
    value: z.number().nullable().describe("His Fantasy Premier League price, in millions"),
  })
  .meta({ id: "LineupPlayer" });
export type LineupPlayer = z.output<typeof lineupPlayer>;

const lineup = z
  .object({
    source: z.string(),
    status: z
      .enum(["confirmed", "predicted", "squad"])
      .describe("A `squad` gives the players and their prices, but no eleven"),
    formation: z.string().nullable(),
    players: z.array(lineupPlayer),
  })
  .meta({ id: "Lineup" });
/** One side's players for one match, as one source gave them. */
export type Lineup = z.output<typeof lineup>;

export const lineupSnapshot = lineup.extend({ taken_at: instant }).meta({ id: "LineupSnapshot" });
export type LineupSnapshot = z.output<typeof lineupSnapshot>;

/**
 * SQL for a side's line-ups as a JSON array, the one to believe first. With `known`, only those
 * that a forecast of the match may read: from a file, or fetched before kick-off.
 */
export function lineupsColumn(match: string, side: string, known: boolean): string {
  return `(
    SELECT coalesce(json_agg(json_build_object(
      'source', source, 'status', status, 'formation', formation, 'players', players,
      'taken_at', ${isoTime("taken_at")}
    ) ORDER BY rank, taken_at DESC, id DESC), '[]')
    FROM standing_lineups s WHERE s.match_id = ${match}.id AND s.side = ${side}
      ${known ? `AND (s.import_id IS NOT NULL OR s.taken_at < ${match}.kickoff)` : ""}
  )`;
}

/** For each team and day, the confirmed elevens of its last matches outside cups, newest first. */
export async function recentElevens(
  sql: Sql,
  asked: { team: number; day: string }[],
): Promise<Lineup[][]> {
  const rows = await sql.query<{ elevens: Lineup[] }>(
    `SELECT (
       SELECT coalesce(json_agg(last ORDER BY match_day DESC), '[]') FROM (
         SELECT DISTINCT ON (m.match_day) m.match_day, s.source, s.status, s.formation, s.players
         FROM matches m JOIN leagues l ON l.code = m.league
         JOIN standing_lineups s ON s.match_id = m.id AND s.status = 'confirmed'
           AND s.side = CASE WHEN m.home_id = team THEN 'home' ELSE 'away' END
         WHERE (m.home_id = team OR m.away_id = team) AND l.kind <> 'cup'
           AND m.match_day < day AND m.match_day >= day - ${RECENT_ELEVENS.days}
         ORDER BY m.match_day DESC, s.taken_at DESC, s.id DESC LIMIT ${RECENT_ELEVENS.most}
       ) last
     ) AS elevens
     FROM unnest($1::integer[], $2::date[]) WITH ORDINALITY AS asked (team, day, place)
     ORDER BY place`,
    [asked.map(({ team }) => team), asked.map(({ day }) => day)],
  );
  return rows.map(({ elevens }) => elevens);
}

/** A text that changes whenever a line-up is stored or taken out. */
export async function lineupsVersion(sql: Sql): Promise<string> {
  const [row] = await sql.query<{ version: string }>(
    "SELECT concat(count(*), ' ', sum(id)) AS version FROM standing_lineups",
  );
  return row!.version;
}
