import { ARRIVED_LATE, GIVEN_FIGURES } from "../data/opinions/forecasts.js";
import { notReplaced } from "../data/imports/progress.js";
import { FIXTURE_COLUMNS, FIXTURE_TABLES, type Fixture } from "../football/matches/fixture.js";
import { lineupsVersion } from "../football/matches/lineups.js";
import type { Baselines } from "../forecasts/baselines.js";
import {
  likeliestScoreOf,
  outcomeProbabilities,
  scoreGrid,
  type Probabilities,
  type Rates,
} from "../maths/markets/grid.js";
import type { Sql } from "../platform/db/database.js";
import {
  entryOf,
  IN_FILTER,
  NO_CALLS,
  PLAYED,
  PLAYED_COLUMNS,
  valuesOf,
  type Entry,
  type PlayedRow,
} from "./entries.js";
import type { ScoreboardFilter } from "./schemas.js";

export const OUTSIDE = "outside:";
const MATCHES_AT_ONCE = 500;

const FORECASTS = `outside_forecasts f JOIN matches m ON m.id = f.match_id JOIN leagues l ON l.code = m.league
  WHERE ${ARRIVED_LATE} = $1 AND ${IN_FILTER} AND ${PLAYED} AND ${notReplaced("f")}`;

/** What the baseline would have said on each match's morning. */
async function baselineRates(
  sql: Sql,
  baselines: Baselines,
  ids: number[],
): Promise<Map<number, Rates>> {
  const rates = new Map<number, Rates>();
  // By country and day, so that each batch only adds to the ratings of the one before.
  const fixtures = await sql.query<Fixture>(
    `SELECT ${FIXTURE_COLUMNS} FROM ${FIXTURE_TABLES} WHERE m.id = ANY ($2) ORDER BY l.scope, m.match_day`,
    [new Date(0), ids],
  );
  while (fixtures.length > 0) {
    const some = fixtures.splice(0, MATCHES_AT_ONCE);
    const forecasts = await baselines.forecast(some);
    some.forEach(({ id }, at) => rates.set(id, forecasts[at]!.expected_goals));
  }
  return rates;
}

/** Each outsider's last forecast of each played match, beside the baseline's in `stored` if that has one. */
export async function outsideEntries(
  sql: Sql,
  baselines: Baselines,
  filter: ScoreboardFilter,
  stored: Map<number, Rates>,
): Promise<Entry[]> {
  if (filter.degraded) return [];
  const rows = await sql.query<
    PlayedRow & { forecaster: string; probabilities: Probabilities; expected_goals: Rates | null }
  >(
    `SELECT f.forecaster, ${GIVEN_FIGURES}, ${PLAYED_COLUMNS}
     FROM (SELECT max(f.id) AS id FROM ${FORECASTS} GROUP BY f.forecaster, f.match_id) last
     JOIN outside_forecasts f USING (id) JOIN matches m ON m.id = f.match_id JOIN leagues l ON l.code = m.league
     ORDER BY m.kickoff, m.id`,
    valuesOf(filter),
  );
  if (rows.length === 0) return [];
  const lacking = [...new Set(rows.map(({ match_id }) => match_id))].filter(
    (id) => !stored.has(id),
  );
  const rates = new Map([...stored, ...(await baselineRates(sql, baselines, lacking))]);
  const chances = new Map(
    [...rates].map(([id, each]) => [id, outcomeProbabilities(scoreGrid(each))]),
  );
  return rows.map((row) =>
    entryOf(row, {
      variant_id: OUTSIDE + row.forecaster,
      probabilities: row.probabilities,
      own: row.probabilities,
      likeliest: row.expected_goals && likeliestScoreOf(scoreGrid(row.expected_goals)),
      baseline: chances.get(row.match_id)!,
      baseline_rates: rates.get(row.match_id)!,
      ...NO_CALLS,
    }),
  );
}

/** Changes whenever `outsideEntries` could: with a forecast, its match, or what the baseline reads. */
export async function outsideVersion(sql: Sql, filter: ScoreboardFilter): Promise<unknown> {
  const [version] = await sql.query<{ count: number }>(
    `SELECT count(*), sum(hashtext(concat_ws(' ', f.id, f.xmin, m.xmin))),
       CASE WHEN count(*) > 0 THEN (SELECT sum(changes) FROM history_changes) END AS history
     FROM ${FORECASTS}`,
    valuesOf(filter),
  );
  return version!.count > 0 && [version, await lineupsVersion(sql)];
}
