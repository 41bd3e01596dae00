import type { Sql } from "../platform/db/database.js";
import { lastAbsencesSql, type Absence } from "../football/matches/absences.js";
import type { Fixture } from "../football/matches/fixture.js";
import { notesBeforeKickoff, type Note } from "../football/matches/notes.js";
import { getStandings, type Standings } from "../football/tables/standings.js";
import type { Team } from "../football/teams/team.js";
import type { Baseline } from "./schemas.js";
import type { Side } from "../presentation/sides.js";

/** What one club did, and what its opponent did. */
interface Tally {
  for: number;
  against: number;
}

/** An earlier match, as one club saw it. */
export interface PastMatch {
  day: string;
  league: string;
  venue: Side | "neutral";
  opponent: Team;
  /** The opponent's points a game in that league since nine months earlier; null under 5 games. */
  opponent_ppg: number | null;
  awarded: boolean;
  goals: Tally;
  xg: Tally | null;
  on_target: Tally | null;
  red_cards: number | null;
}

type Absences = { source: string; taken_at: string; players: Absence[] };

export interface ClubContext {
  team: Team;
  /** Newest first. */
  matches: PastMatch[];
  /** The days of its fixtures in the month before, played or still to be. Newest first. */
  busy_days: string[];
  /** Null when no source has said; empty when nobody is out. */
  absences: Absences | null;
}

/** Everything that the specialists may know. Each query stops before the fixture's own day. */
export interface MatchContext extends Record<Side, ClubContext> {
  fixture: Fixture;
  /** Newest first, as the fixture's home side saw them. */
  meetings: PastMatch[];
  /** Null in a competition that has none. */
  table: Standings | null;
  baseline: Baseline;
  /** The latest few from before kick-off. */
  notes: Note[];
}

const RECENT_MATCHES = 24;
const RECENT_DAYS = 550;
const MEETINGS = 8;
const MEETING_DAYS = 3650;

function pastMatchesAt(own: Side, other: Side): string {
  const tally = (stat: string): string =>
    `CASE WHEN ${own}_${stat} IS NOT NULL AND ${other}_${stat} IS NOT NULL
     THEN json_build_object('for', ${own}_${stat}, 'against', ${other}_${stat}) END`;
  return `(
    SELECT match_day AS day, league, awarded, ${other}_id AS opponent_id,
      CASE WHEN neutral THEN 'neutral' ELSE '${own}' END AS venue,
      ${tally("goals")} AS goals, ${tally("xg")} AS xg,
      ${tally("shots_on_target")} AS on_target, ${own}_red_cards AS red_cards
    FROM matches
    WHERE ${own}_id = $1 AND status = 'finished' AND walkover IS NULL
      AND match_day < $2 AND match_day >= $2::date - $3::integer
      AND ($5::integer IS NULL OR ${other}_id = $5)
    ORDER BY match_day DESC LIMIT $4
  )`;
}

const PAST_MATCHES_SQL = `
  SELECT o.day, o.league, o.venue, o.awarded, o.goals, o.xg,  o.on_target, o.red_cards,
    json_build_object('id', t.id, 'name', t.name) AS opponent,
    -- Only the latest few are described one by one.
    CASE WHEN $5 IS NULL AND row_number() OVER (ORDER BY o.day DESC) <= 6 THEN (
      SELECT avg(CASE
        WHEN m.home_goals = m.away_goals THEN 1
        WHEN (m.home_goals > m.away_goals) = (m.home_id = t.id) THEN 3 ELSE 0 END)
      FROM matches m
      WHERE (m.home_id = t.id OR m.away_id = t.id) AND m.status = 'finished'
        AND m.match_day < $2 AND m.match_day >= o.day - 270
        -- The empty string keeps the planner on the clubs' indexes.
        AND m.league || '' = o.league
      HAVING count(*) >= 5
    ) END AS opponent_ppg
  FROM (${pastMatchesAt("home", "away")} UNION ALL ${pastMatchesAt("away", "home")} ORDER BY day DESC LIMIT $4) o
  JOIN teams t ON t.id = o.opponent_id
  ORDER BY o.day DESC`;

async function busyDays(sql: Sql, team: Team, before: string): Promise<string[]> {
  const rows = await sql.query<{ match_day: string }>(
    `SELECT match_day FROM matches
     WHERE (home_id = $1 OR away_id = $1) AND status NOT IN ('postponed', 'cancelled')
       AND match_day < $2 AND match_day >= $2::date - 30
     ORDER BY match_day DESC`,
    [team.id, before],
  );
  return rows.map((row) => row.match_day);
}

export async function loadMatchContext(
  sql: Sql,
  fixture: Fixture,
  now: Date,
): Promise<Omit<MatchContext, "baseline">> {
  const { league, season, match_day: before } = fixture;
  const past = (team: Team, days: number, most: number, opponent?: Team): Promise<PastMatch[]> =>
    sql.query(PAST_MATCHES_SQL, [team.id, before, days, most, opponent?.id]);
  const clubContext = async (side: Side): Promise<ClubContext> => {
    const team = fixture[side];
    const [matches, busy_days, [absences = null]] = await Promise.all([
      past(team, RECENT_DAYS, RECENT_MATCHES),
      busyDays(sql, team, before),
      sql.query<Absences>(lastAbsencesSql("$1", "$2", "$3"), [fixture.id, side, fixture.kickoff]),
    ]);
    return { team, matches, busy_days, absences };
  };
  const [home, away, meetings, table, notes] = await Promise.all([
    clubContext("home"),
    clubContext("away"),
    past(fixture.home, MEETING_DAYS, MEETINGS, fixture.away),
    fixture.kind === "league" ? getStandings(sql, { league, season, before }, now) : null,
    notesBeforeKickoff(sql, fixture),
  ]);
  return { fixture, home, away, meetings, table, notes };
}
