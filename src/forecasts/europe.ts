import { max } from "d3-array";
import { z } from "zod";
import { team } from "../football/teams/team.js";
import { COEFFICIENTS, EUROPE } from "../maths/ratings/associations.js";
import { Forecaster } from "../maths/ratings/forecaster.js";
import { mean } from "../maths/scoring/scores.js";
import type { Sql } from "../platform/db/database.js";
import { loadHistory } from "./stored-history.js";
import type { Club } from "../football/teams/directory.js";
import type { Side } from "../presentation/sides.js";

export const europeanRating = z.object({
  rank: z.int(),
  team,
  league: z.string(),
  attack: z.number().describe("Goals scored against the average club listed, on neutral ground"),
  defence: z.number().describe("Goals conceded"),
  strength: z.number(),
  as_of: z.string(),
});
export type EuropeanRating = z.output<typeof europeanRating>;

const MOST_OPPONENTS = 100;

/** The clubs of each European top division's latest season, on the scale of UEFA's cups, as of a morning. */
export async function rankEurope(sql: Sql, day: string): Promise<EuropeanRating[]> {
  const clubs = await sql.query<Club & { league: string; season: string }>(
    `SELECT DISTINCT t.id, t.name, t.pool, t.country, l.code AS league, latest.season
     FROM leagues l
     CROSS JOIN LATERAL (
       SELECT season, match_day FROM matches WHERE league = l.code AND status = 'finished' AND match_day < $2
       ORDER BY kickoff DESC LIMIT 1
     ) latest
     JOIN matches m ON (m.league, m.season) = (l.code, latest.season)
     JOIN teams t ON t.id IN (m.home_id, m.away_id)
     WHERE l.scope = ANY ($1) AND l.tier = 1 AND l.kind = 'league' AND latest.match_day > $2::date - 730
     ORDER BY league, t.name`,
    [[...COEFFICIENTS.keys()], day],
  );
  if (clubs.length === 0) return [];
  const scale = { scope: EUROPE, kind: "cup" } as const;
  const forecaster = new Forecaster(await loadHistory(sql, scale, day, day));
  const season = max(clubs, (club) => club.season)!;
  const neutralTie = { ...scale, league: "uefa.cl", season, day, neutral: true };
  const opponents = clubs.filter((_, at) => at % Math.ceil(clubs.length / MOST_OPPONENTS) === 0);
  const rated = clubs.map(({ id, name, country, league }) => {
    const rates = opponents
      .filter((other) => other.id !== id)
      .map(
        (other) =>
          forecaster.forecast({
            ...neutralTie,
            home: id,
            away: other.id,
            countries: { home: country, away: other.country },
          }).expectedGoals,
      );
    const typical = (side: Side): number =>
      Math.exp(mean(rates.map((each) => Math.log(each[side]))));
    const [attack, defence] = [typical("home"), typical("away")];
    return { team: { id, name }, league, attack, defence, strength: attack - defence, as_of: day };
  });
  return rated
    .sort((a, b) => b.strength - a.strength)
    .map((each, at) => ({ rank: at + 1, ...each }));
}
