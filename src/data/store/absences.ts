import type { Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import type { Absence } from "../../football/matches/absences.js";
import type { Side } from "../../presentation/sides.js";

/** Who is out for one side of one match. An empty list means that nobody is. */
export interface AbsenceList {
  match_id: number;
  side: Side;
  players: Absence[];
}

/**
 * Adds a snapshot for each list that differs from its side's latest, or confirms one over a day
 * old. A side for which one of `betterSources` has a recent list is left to that source.
 */
export async function storeAbsences(
  sql: Sql,
  source: string,
  lists: (AbsenceList & { taken_at: Date })[],
  betterSources: string[] = [],
): Promise<number> {
  const ordered = lists.map((list) => ({
    ...list,
    players: list.players.toSorted((a, b) => a.name.localeCompare(b.name, "en")),
  }));
  const added = await sql.query(
    `INSERT INTO absence_snapshots (match_id, side, source, taken_at, players)
     SELECT given.match_id, given.side, $1, given.taken_at, given.players
     FROM jsonb_to_recordset($2)
       AS given (match_id integer, side text, taken_at timestamptz, players jsonb)
     JOIN matches m ON m.id = given.match_id
     LEFT JOIN LATERAL (
       SELECT * FROM absence_snapshots WHERE match_id = given.match_id AND side = given.side
       ORDER BY taken_at DESC, id DESC LIMIT 1
     ) latest ON true
     WHERE CASE
       WHEN latest.source = ANY($3) THEN latest.taken_at < given.taken_at - interval '48 hours'
       WHEN latest.source = $1 AND latest.players = given.players
         THEN latest.taken_at < given.taken_at - interval '24 hours'
       ELSE true
     END
     ORDER BY given.match_id, given.side DESC
     RETURNING id`,
    [source, jsonb(ordered), betterSources],
  );
  return added.length;
}
