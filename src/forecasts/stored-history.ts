import type { Sql } from "../platform/db/database.js";
import { EUROPE, scopesBehind } from "../maths/ratings/associations.js";
import { windowStart, type Kind, type PlayedMatch } from "../maths/ratings/history.js";
import { pricesColumn } from "../football/matches/prices.js";
import { pairColumn } from "../football/matches/matches.js";

export type HistoryMatch = PlayedMatch & { id: number; home: number; away: number };

/** Most matches of cups and of national teams have no prices. */
function ifPriced(when: "pre" | "close"): string {
  return `CASE WHEN num_nonnulls(m.${when}_home, m.${when}_over) > 0 THEN ${pricesColumn(when)} END`;
}

/** The played matches behind a scale, enough to forecast any day from `first` to `last`. */
export function loadHistory(
  sql: Sql,
  { scope, kind }: { scope: string; kind: Kind },
  first: string,
  last: string,
): Promise<HistoryMatch[]> {
  // Within a day they come by name, as a backtest from files takes them.
  return sql.query<HistoryMatch>(
    `SELECT m.id, league, l.kind, l.scope, l.tier, season, match_day AS day, home_id AS home, away_id AS away, neutral, awarded,
       CASE WHEN l.scope = '${EUROPE}' THEN json_build_object(
         'home', host.country, 'away', (SELECT country FROM teams WHERE id = away_id)
       ) END AS countries,
       ${pairColumn("goals")} AS score, ${pairColumn("played_goals")} AS "playedScore",
       ${pairColumn("shots")} AS shots, ${pairColumn("shots_on_target")} AS "shotsOnTarget",
       ${pairColumn("corners")} AS corners, ${pairColumn("red_cards")} AS "redCards", ${pairColumn("xg")} AS xg,
       ${ifPriced("close")} AS "closingPrices", ${ifPriced("pre")} AS "preClosingPrices"
     FROM matches m JOIN teams host ON host.id = m.home_id JOIN leagues l ON l.code = m.league
     WHERE league = ANY (ARRAY(SELECT code FROM leagues WHERE scope = ANY ($1)))
       AND status = 'finished' AND match_day >= $2 AND match_day < $3
       -- The index is on kick-off, which is never two days from the match day.
       AND kickoff BETWEEN $2::date - 2 AND $3::date + 2
     ORDER BY match_day, host.name COLLATE "C"`,
    [scopesBehind(scope), windowStart(first, kind), last],
  );
}

/** A number that rises with every change to what a scope had played before a day. */
export async function historyVersion(sql: Sql, scope: string, before: string): Promise<number> {
  const [row] = await sql.query<{ version: number }>("SELECT history_version($1, $2) AS version", [
    scope,
    before,
  ]);
  return row!.version;
}
