import type { Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import { memoised } from "../../platform/memoised.js";
import { storedDirectories } from "../../football/teams/directory.js";
import type { DataProblem } from "../problems.js";
import { LINEUP_FILE } from "./file.js";
import { daysNear, placeLineups, type LineupFile, type Placed } from "./place.js";
import type { MatchLineup } from "./players.js";

const GIVEN = `jsonb_to_recordset($3) AS given (
  match_id integer, side text, status text, formation text, players jsonb, file integer
)`;

/**
 * Adds a snapshot for each fetched line-up that differs from its source's last. Prices move
 * daily, so a squad is kept only once: each new one would renew its match's predictions.
 */
export async function storeLineups(
  sql: Sql,
  source: string,
  lineups: MatchLineup[],
  now: Date,
): Promise<void> {
  if (lineups.length === 0) return;
  await sql.query(
    `INSERT INTO lineups (match_id, side, source, taken_at, status, formation, players)
     SELECT given.match_id, given.side, $1, $2, given.status, given.formation, given.players
     FROM ${GIVEN} JOIN matches m ON m.id = given.match_id
     LEFT JOIN LATERAL (
       SELECT * FROM lineups WHERE (match_id, side, source) = (given.match_id, given.side, $1)
       ORDER BY taken_at DESC, id DESC LIMIT 1
     ) latest ON true
     WHERE latest.id IS NULL OR given.status <> 'squad'
       AND (latest.status, latest.players) <> (given.status, given.players)`,
    [source, now, jsonb(lineups)],
  );
}

export interface StoredMeeting {
  id: number;
  league: string;
  season: string;
  day: string;
  home: number;
  away: number;
}

export function meetingsOn(sql: Sql, days: string[]): Promise<StoredMeeting[]> {
  return sql.query<StoredMeeting>(
    `SELECT id, league, season, match_day AS day, home_id AS home, away_id AS away
     FROM matches WHERE match_day = ANY ($1::date[])`,
    [days],
  );
}

/** Gives the ids of the stored teams that go by a spelling. */
export async function namesakeFinder(sql: Sql): Promise<(spelling: string) => number[]> {
  const directories = await storedDirectories(sql);
  return memoised((spelling: string) =>
    directories.flatMap(({ find }) => find(spelling)?.id ?? []),
  );
}

/** Finds the stored match of each line-up in some files. */
export async function placeInStore(
  sql: Sql,
  files: LineupFile[],
): Promise<{ placed: Placed<StoredMeeting>[]; problems: DataProblem[] }> {
  const days = new Set(files.flatMap(({ lineups = [] }) => lineups.flatMap(daysNear)));
  if (days.size === 0) return { placed: [], problems: [] };
  const [matches, namesakes] = [await meetingsOn(sql, [...days]), await namesakeFinder(sql)];
  return placeLineups(files, matches, (spelling, match, side) =>
    namesakes(spelling).includes(match[side]),
  );
}

export async function importLineups(
  sql: Sql,
  importId: number,
  placed: Placed<StoredMeeting>[],
  now: Date,
): Promise<void> {
  const rows = placed.map(({ match, sheet: { lineup, side }, file }) => ({
    ...lineup,
    match_id: match.id,
    side,
    file,
  }));
  await sql.query(
    `INSERT INTO lineups (import_id, taken_at, source, match_id, side, status, formation, players, file)
     SELECT $1, $2, '${LINEUP_FILE}', given.* FROM ${GIVEN}`,
    [importId, now, jsonb(rows)],
  );
}
