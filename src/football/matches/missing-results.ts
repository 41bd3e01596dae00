import { z } from "zod";
import type { Sql } from "../../platform/db/database.js";
import { inBothLanguages } from "../../platform/language.js";

const missingResults = z
  .object({
    count: z.int().describe("Matches of the season still without a result a day after kick-off"),
    since: z.iso.date().describe("The day of the first of them"),
    setting: z.string().nullable().describe("The setting that would fetch them, if one would"),
    text: inBothLanguages.describe("All that, and what to do"),
  })
  .meta({ id: "MissingResults" });
export type MissingResults = z.output<typeof missingResults>;

/** What stands beside every forecast, table and round. */
export const dataNotices = z.object({
  missing: missingResults.nullable().describe("Null when no earlier result is missing"),
  advice: inBothLanguages
    .optional()
    .describe("With no result missing: the step to more than goals, or to a cup's current season"),
  credits: z.array(z.string()).describe("Lines that the data's sources ask to have shown"),
});
export type DataNotices = z.output<typeof dataNotices>;

export interface OverdueSeason {
  league: string;
  league_name: string;
  season: string;
  /** One for each match without a result, in order. */
  days: string[];
}

/** The seasons of these leagues that have matches still without a result a day after kick-off. */
export function overdueSeasons(sql: Sql, leagues: string[], now: Date): Promise<OverdueSeason[]> {
  return sql.query(
    `SELECT league, l.name AS league_name, season, json_agg(match_day ORDER BY match_day) AS days
     FROM matches JOIN leagues l ON l.code = league
     WHERE league = ANY ($1) AND status IN ('scheduled', 'live')
       AND match_status(status, kickoff, $2) = 'unresolved'
     GROUP BY 1, 2, 3`,
    [leagues, now],
  );
}
