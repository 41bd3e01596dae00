import { z } from "zod";

const share = z.number().min(0).max(1).nullable();

export const absence = z.object({
  name: z.string(),
  status: z.enum(["injured", "suspended", "doubtful", "unavailable"]),
  reason: z.string().nullable(),
  position: z.string().nullable(),
  chance_of_playing: share,
  /** The share of the club's possible minutes that the player has played this season. */
  minutes_share: share,
  /** The player's share of the club's xG this season. */
  xg_share: share,
});
export type Absence = z.output<typeof absence>;

/** From a source that says nothing of a player's worth or chances. */
export function bareAbsence(given: Pick<Absence, "name" | "status" | "reason">): Absence {
  return { ...given, position: null, chance_of_playing: null, minutes_share: null, xg_share: null };
}

export function chanceOfMissing({ status, chance_of_playing }: Absence): number {
  return 1 - (chance_of_playing ?? (status === "doubtful" ? 0.5 : 0));
}

/**
 * A query for the `source`, `taken_at` and `players` of a side's last list of absences before
 * kick-off. A list that weighs its players wins if it is nearly as new.
 */
export function lastAbsencesSql(matchId: string, side: string, kickoff: string): string {
  return `
    SELECT source, taken_at, players FROM (
      SELECT DISTINCT ON (source) source, taken_at, players FROM absence_snapshots a
      WHERE a.match_id = ${matchId} AND a.side = ${side} AND a.taken_at < ${kickoff}
      ORDER BY source, taken_at DESC
    ) latest
    ORDER BY taken_at + CASE WHEN players @? '$[*] ? (@.minutes_share != null)'
      THEN interval '1 day' ELSE interval '0' END DESC, source
    LIMIT 1`;
}
