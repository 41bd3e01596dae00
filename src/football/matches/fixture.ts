import { z } from "zod";
import type { Sql } from "../../platform/db/database.js";
import { Refusal } from "../../platform/errors.js";
import type { Score } from "../../maths/markets/grid.js";
import { day, instant } from "../../platform/fields.js";
import { KINDS } from "../competitions/listed.js";
import { team } from "../teams/team.js";
import { isoTime } from "../../platform/db/jsonb.js";

export const matchStatus = z.enum([
  "scheduled",
  "live",
  "finished",
  "postponed",
  "cancelled",
  "abandoned",
  "unresolved",
]);
export type MatchStatus = z.output<typeof matchStatus>;

export const fixture = z.object({
  id: z.int(),
  league: z.string(),
  league_name: z.string(),
  kind: z.enum(KINDS),
  country: z.string(),
  simulated: z.boolean(),
  season: z.string(),
  match_day: day.describe("In the league's time zone"),
  kickoff: instant,
  status: matchStatus,
  neutral: z.boolean(),
  home: team,
  away: team,
});

/** What is known of a match before it is played. It holds neither its result nor a price. */
export interface Fixture extends z.output<typeof fixture> {
  /** The source's own label. */
  round?: string | null;
  /** Outside a league, the same sides' nearest match at the other ground. Its score if earlier. */
  reverse?: { day: string; round: string | null; score: Score | null } | null;
}

/** The id of a fixture that is only imagined. */
export const UNSTORED = 0;

/** The columns of a Fixture, over FIXTURE_TABLES. The first parameter must be the present time. */
export const FIXTURE_COLUMNS = `
  m.id, m.league, l.name AS league_name, l.kind, l.country, l.simulated, m.season, m.match_day, m.kickoff,
  match_status(m.status, m.kickoff, $1) AS status, m.neutral,
  json_build_object('id', h.id, 'name', h.name) AS home,
  json_build_object('id', a.id, 'name', a.name) AS away, m.round,
  CASE WHEN l.kind <> 'league' THEN (
    SELECT json_build_object('day', r.match_day, 'round', r.round, 'score',
      CASE WHEN r.match_day < m.match_day AND r.home_goals IS NOT NULL
        THEN json_build_object('home', r.home_goals, 'away', r.away_goals) END)
    FROM matches r
    WHERE r.home_id = m.away_id AND r.away_id = m.home_id AND r.league = m.league AND r.season = m.season
    ORDER BY abs(r.match_day - m.match_day) LIMIT 1
  ) END AS reverse`;

export const FIXTURE_TABLES = `
  matches m
  JOIN leagues l ON l.code = m.league
  JOIN teams h ON h.id = m.home_id
  JOIN teams a ON a.id = m.away_id`;

/** SQL over FIXTURE_TABLES for how a prediction names its match, which it keeps if that is removed. */
export const MATCH_LABEL = `jsonb_build_object(
  'league', m.league, 'season', m.season, 'kickoff', ${isoTime("m.kickoff")},
  'home', jsonb_build_object('id', h.id, 'name', h.name),
  'away', jsonb_build_object('id', a.id, 'name', a.name)
)`;

export function noSuchMatch(id: number): Refusal {
  return new Refusal("not_found", `There is no match ${id}. GET /api/v1/matches lists them.`);
}

export async function getFixture(sql: Sql, id: number, now: Date): Promise<Fixture> {
  const [found] = await sql.query<Fixture>(
    `SELECT ${FIXTURE_COLUMNS} FROM ${FIXTURE_TABLES} WHERE m.id = $2`,
    [now, id],
  );
  if (!found) throw noSuchMatch(id);
  return found;
}
