import { group } from "d3-array";
import {
  INTERNATIONALS_CODE,
  isOfNations,
  MEN,
  NATIONAL,
  type LeagueInfo,
} from "../football/competitions/listed.js";
import { findLeague } from "../football/competitions/own.js";
import { seasonOf } from "../football/competitions/seasons.js";
import type { Sql } from "../platform/db/database.js";
import { Refusal } from "../platform/errors.js";
import { localDay } from "../platform/time/local-time.js";
import {
  FIXTURE_COLUMNS,
  FIXTURE_TABLES,
  UNSTORED,
  type Fixture,
} from "../football/matches/fixture.js";
import { clubsCalled } from "../football/matches/meeting.js";
import { COEFFICIENTS, EUROPE } from "../maths/ratings/associations.js";
import { dayAfter } from "../maths/ratings/history.js";
import { getClub, type Club } from "../football/teams/directory.js";

/** Two teams by name or id, who need not be due to meet. */
export interface AnyMeeting {
  home: string | number;
  away: string | number;
  league?: string;
  date?: string;
  neutral?: boolean;
}

/** A stored meeting this near is the one that is meant. */
const SOON_DAYS = 21;

async function teamsMeant(sql: Sql, given: string | number, league?: string): Promise<Club[]> {
  const isId = /^\d{1,9}$/.test(String(given));
  return isId ? [await getClub(sql, Number(given))] : clubsCalled(sql, String(given), league);
}

/** Of namesakes, those of one country go together, then those of the competition's. */
function pairUp(homes: Club[], aways: Club[], country?: string): [Club, Club] {
  const pairs = homes.flatMap((home) =>
    aways.filter(({ pool }) => pool === home.pool).map((away): [Club, Club] => [home, away]),
  );
  if (pairs.length === 0) {
    const [home, away] = [homes[0]!, aways[0]!];
    const pools = `${home.name} (${home.pool}) and ${away.name} (${away.pool})`;
    throw new Refusal("invalid", `${pools} are of different pools, and never meet.`);
  }
  const fit = ([home, away]: [Club, Club]): number =>
    Number(home.country === away.country) + 2 * Number(home.country === country);
  const best = group(pairs, fit).get(Math.max(...pairs.map(fit)))!;
  if (best.length === 1) return best[0]!;
  const doubted = [homes, aways].find((teams) => teams.length > 1)!;
  const options = doubted.map(
    ({ id, name, pool, country: from }) => `${name} (${from || pool}, id ${id})`,
  );
  throw new Refusal("invalid", `That could be ${options.join(" or ")}. Give the team's id.`);
}

/** Each team's latest competition that is a league, if it has had one, or else its latest of all. */
function usualCompetitions(
  sql: Sql,
  teams: Club[],
  day: string,
): Promise<{ code: string | null }[]> {
  const latestAs = (side: string): string => `(
    SELECT league, match_day FROM matches
    WHERE ${side}_id = asked.id AND match_day <= $2::date + ${SOON_DAYS} ORDER BY match_day DESC LIMIT 8
  )`;
  return sql.query(
    `SELECT (
       SELECT code FROM (${latestAs("home")} UNION ALL ${latestAs("away")}) m JOIN leagues ON code = league
       ORDER BY kind = 'league' DESC, match_day DESC LIMIT 1
     ) FROM unnest($1::integer[]) WITH ORDINALITY AS asked (id, place) ORDER BY place`,
    [teams.map(({ id }) => id), day],
  );
}

/** Where two teams would meet: their own league, their country's cup, or Europe. */
async function competitionOf(sql: Sql, teams: [Club, Club], day: string): Promise<LeagueInfo> {
  const [home, away] = teams;
  if (isOfNations(home.pool))
    return findLeague(sql, home.pool === NATIONAL ? "intl.wcq" : "wintl.wcq");
  const [one, other] = (await usualCompetitions(sql, teams, day)).map(({ code }) => code);
  if (home.pool === MEN && (home.country !== away.country || !one || one.startsWith("uefa."))) {
    return findLeague(sql, "uefa.cl");
  }
  const code = one ?? other;
  if (!code)
    throw new Refusal("not_found", `Neither team has a stored match by ${day}. Give a later date.`);
  const league = await findLeague(sql, code);
  // Clubs of two divisions meet as in a cup, where each keeps its own standing.
  return one !== other && league.kind === "league" ? { ...league, kind: "cup" } : league;
}

function checkBelonging(teams: Club[], league: LeagueInfo): void {
  for (const { name, pool, country } of teams) {
    const isInScope =
      league.scope === EUROPE ? COEFFICIENTS.has(country) : league.scope === country;
    if (pool === league.pool && (pool !== MEN || isInScope)) continue;
    const cause =
      league.scope === EUROPE && pool === MEN
        ? "is not a European club, and only those are rated across countries"
        : `does not play in ${league.code}: leave the league out`;
    throw new Refusal("invalid", `${name} ${cause}.`);
  }
}

/** The stored fixture that is meant, if there is one, or else one made up for the day. */
export async function fixtureOf(sql: Sql, asked: AnyMeeting, now: Date): Promise<Fixture> {
  const named = asked.league === INTERNATIONALS_CODE ? undefined : asked.league;
  const given = named ? await findLeague(sql, named) : undefined;
  const [homes, aways] = await Promise.all(
    [asked.home, asked.away].map((team) => teamsMeant(sql, team, asked.league)),
  );
  const teams = pairUp(homes!, aways!, given?.country);
  const [home, away] = teams;
  if (home.id === away.id) {
    throw new Refusal("invalid", `Both names mean ${home.name}. Name two teams.`);
  }
  const today = localDay("UTC", now);
  const [stored] = await sql.query<Fixture>(
    `SELECT ${FIXTURE_COLUMNS} FROM ${FIXTURE_TABLES}
     WHERE m.home_id = $2 AND m.away_id = $3 AND m.match_day BETWEEN $4 AND $5
       AND ($6::text IS NULL OR m.league = $6) AND ($7 OR m.status IN ('scheduled', 'live'))
     ORDER BY m.kickoff LIMIT 1`,
    [
      ...[now, home.id, away.id, asked.date ?? dayAfter(today, -1)],
      ...[asked.date ?? dayAfter(today, SOON_DAYS), named, asked.date !== undefined],
    ],
  );
  if (stored) return stored;

  const day = asked.date ?? dayAfter(today);
  const league = given ?? (await competitionOf(sql, teams, day));
  checkBelonging(teams, league);
  return {
    id: UNSTORED,
    league: league.code,
    league_name: league.name,
    kind: league.kind,
    country: league.country,
    simulated: league.simulated,
    season: seasonOf(league, day),
    match_day: day,
    kickoff: `${day}T12:00:00.000Z`,
    status: "scheduled",
    neutral: asked.neutral ?? false,
    home: { id: home.id, name: home.name },
    away: { id: away.id, name: away.name },
  };
}
