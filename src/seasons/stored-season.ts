import { createHash } from "node:crypto";
import { max } from "d3-array";
import { getLeagueSeason, type League } from "../football/competitions/leagues.js";
import type { CupMatch } from "../football/competitions/cup-season.js";
import { pairColumn } from "../football/matches/matches.js";
import type { SeasonMatch } from "../football/competitions/season-table.js";
import type { Sql } from "../platform/db/database.js";
import { localDay } from "../platform/time/local-time.js";
import { chooseTable, loadOfficialSeason } from "../football/tables/official-season.js";
import type { OfficialSeason, PhaseTable } from "../football/tables/official-season.js";
import { showTable, type Standings } from "../football/tables/standings.js";
import type { Team } from "../football/teams/team.js";
import { Forecaster, type Moment } from "../maths/ratings/forecaster.js";
import { dayAfter } from "../maths/ratings/history.js";
import { BASELINE_VERSION } from "../maths/ratings/version.js";
import type { Ratings } from "../forecasts/schemas.js";
import { historyVersion, loadHistory } from "../forecasts/stored-history.js";

export interface SeasonRequest {
  league: string;
  season?: string;
  /** Look from the morning of this day, instead of from the latest result. */
  as_of?: string;
  phase?: string;
}

/** All that ratings and a projection read, apart from the history that `historyVersion` stands for. */
export interface StoredSeason {
  league: League;
  moment: Moment;
  /** A morning from which the season looks the same. A deduction can put it after the moment. */
  asOf: string;
  matches: SeasonMatch[];
  official: OfficialSeason;
  table: PhaseTable;
  standings: Standings;
  historyVersion: number;
  teamOf: (id: number) => Team;
}

/** A morning or, if later, the first on which all of a table's deductions count. */
export function afterDeductions(morning: string, { deductions }: PhaseTable): string {
  return max([morning, ...deductions.flatMap(({ day }) => (day ? dayAfter(day) : []))])!;
}

export async function loadSeason(
  sql: Sql,
  now: Date,
  request: SeasonRequest,
): Promise<StoredSeason> {
  const { league, season } = await getLeagueSeason(
    sql,
    now,
    request.league,
    request.season,
    request.as_of,
  );
  const official = await loadOfficialSeason(sql, {
    league: league.code,
    season,
    before: request.as_of,
  });
  const { matches } = official;
  const table = chooseTable(official, now, request.phase);
  const latest = matches.findLast((match) => match.score);
  const opening = [matches[0]!.day, request.as_of ?? "9999"].sort()[0]!;
  // Between a cup's rounds, its teams go on playing elsewhere.
  const isOver = matches.every(({ score, status }) => score ?? status === "cancelled");
  const inCup = league.kind !== "league" && !isOver;
  const today = [request.as_of ?? "9999", dayAfter(localDay("UTC", now)), matches.at(-1)!.day];
  const afterLatest = latest ? dayAfter(latest.day) : opening;
  const day = inCup ? [today.sort()[0]!, afterLatest].sort()[1]! : afterLatest;
  const { code, kind, scope, tier } = league;
  const moment = { league: code, kind, scope, tier, season, day };
  const [standings, version] = await Promise.all([
    showTable(sql, official, table, now, kind === "league" ? undefined : matches),
    historyVersion(sql, league.scope, moment.day),
  ]);
  const teamOf = (id: number): Team => ({ id, name: official.names.get(id)! });
  return {
    teamOf,
    league,
    moment,
    asOf: afterDeductions(day, table),
    matches,
    official,
    table,
    standings,
    historyVersion: version,
  };
}

/** What an answer about a season depends on, as plain values. */
export function seasonKey({ official, table: _table, ...plain }: StoredSeason): unknown {
  return [plain, official.format, official.before];
}

/** A forecaster that knows enough for any day from `first` to the season's moment. */
export async function forecasterFor(
  sql: Sql,
  { league, moment }: Pick<StoredSeason, "league" | "moment">,
  first = moment.day,
): Promise<Forecaster> {
  return new Forecaster(await loadHistory(sql, league, first, moment.day));
}

/** The fields that ratings and a projection share. */
export function seasonView({ moment, asOf, standings }: StoredSeason): Omit<Ratings, "items"> {
  return {
    league: moment.league,
    season: moment.season,
    as_of: asOf,
    missing_results: standings.missing_results,
    version: BASELINE_VERSION,
    next_cursor: null,
  };
}

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64");
}

/** The defaults of `touchline project`. Every other view uses them, so that all agree. */
export const USUAL_SIMULATION = { simulations: 10_000, seed: 1 };

/** A season's matches with their extra time and shoot-outs. No result is hidden. */
export async function loadCupMatches(sql: Sql, { official }: StoredSeason): Promise<CupMatch[]> {
  const matches = await sql.query<CupMatch>(
    `SELECT id, match_day AS day, home_id AS home, away_id AS away, neutral, round, walkover, ${pairColumn("goals")} AS score,
       ${pairColumn("extra_time_goals")} AS extra_time, ${pairColumn("shootout_goals")} AS shootout
     FROM matches m WHERE league = $1 AND season = $2 AND status <> 'cancelled' ORDER BY match_day, id`,
    [official.league, official.season],
  );
  const rounds = new Map(official.matches.map(({ id, round }) => [id, round]));
  return matches.map((match) => ({ ...match, round: rounds.get(match.id) ?? match.round }));
}
