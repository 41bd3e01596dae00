import { z } from "zod";
import type { Sql } from "../../platform/db/database.js";
import { findNamesakes, suggestTeams } from "./find.js";
import { team } from "./team.js";
import { getClub } from "./directory.js";

export const listedTeam = team
  .extend({ pool: z.string(), country: z.string().describe("Empty where it has none") })
  .meta({ id: "ListedTeam" });
export type ListedTeam = z.output<typeof listedTeam>;

export const teamProfile = listedTeam
  .extend({
    competitions: z
      .array(
        z.object({
          code: z.string(),
          name: z.string(),
          kind: z.string(),
          seasons: z.array(z.string()).describe("Newest first"),
        }),
      )
      .describe("Leagues first, then by its latest match in each"),
  })
  .meta({ id: "TeamProfile" });
export type TeamProfile = z.output<typeof teamProfile>;

/** The teams that a name means, then those most like it. */
export async function searchTeams(sql: Sql, name: string): Promise<ListedTeam[]> {
  const found = [...(await findNamesakes(sql, name)), ...(await suggestTeams(sql, name))];
  return [...new Map(found.map((each) => [each.id, each])).values()];
}

export async function getTeamProfile(sql: Sql, id: number): Promise<TeamProfile> {
  const found = await getClub(sql, id);
  const competitions = await sql.query<TeamProfile["competitions"][number]>(
    `SELECT code, name, kind, array_agg(DISTINCT season ORDER BY season DESC) AS seasons
     FROM matches JOIN leagues ON code = league WHERE home_id = $1 OR away_id = $1
     GROUP BY code ORDER BY kind <> 'league', max(match_day) DESC`,
    [id],
  );
  return { ...found, competitions };
}
