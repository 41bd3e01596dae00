import { SHOWN_UNASKED } from "../football/competitions/leagues.js";
import type { Sql } from "../platform/db/database.js";
import { timeRange } from "../football/matches/matches.js";
import {
  outcomeProbabilities,
  scoreGrid,
  type Outcome,
  type Probabilities,
  type Rates,
  type Score,
} from "../maths/markets/grid.js";
import { marketProbabilities, type Prices } from "../maths/markets/prices.js";
import type { AgentOutput } from "../panel/schemas.js";
import { choicesOf } from "../panel/variant.js";
import type { Failures, ScoreboardFilter } from "./schemas.js";

/** A match that forecasts are scored on, as it now stands. */
interface Played {
  match_id: number;
  match_day: string;
  /** In seconds since 1970. */
  kickoff: number;
  simulated: boolean;
  score: Score;
  pre_closing: Prices;
  /** By the closing prices, if there are any. */
  market: Probabilities | null;
}

export type PlayedRow = Omit<Played, "score" | "pre_closing" | "market"> &
  Record<`${keyof Score}_goals`, number> &
  Record<`${"pre" | "close"}_${Outcome}`, number | null>;

export function byKickoff(a: PlayedRow | Entry, b: PlayedRow | Entry): number {
  return a.kickoff - b.kickoff || a.match_id - b.match_id;
}

export const PLAYED = "m.status = 'finished' AND NOT m.awarded";
export const PLAYED_COLUMNS = `m.id AS match_id, m.match_day, date_part('epoch', m.kickoff) AS kickoff,
  l.simulated, m.home_goals, m.away_goals,
  m.pre_home, m.pre_draw, m.pre_away, m.close_home, m.close_draw, m.close_away`;

/** Spreading the driver's rows would give each its own hidden class, and a scoreboard thrice the work. */
export function entryOf(row: PlayedRow, forecast: Omit<Entry, keyof Played>): Entry {
  const played = {
    match_id: row.match_id,
    match_day: row.match_day,
    kickoff: row.kickoff,
    simulated: row.simulated,
    score: { home: row.home_goals, away: row.away_goals },
    pre_closing: { home: row.pre_home, draw: row.pre_draw, away: row.pre_away },
    market: marketProbabilities({
      home: row.close_home,
      draw: row.close_draw,
      away: row.close_away,
    }),
  };
  return Object.assign(forecast, played);
}

/** The one forecast that stands for a forecaster on a match. */
export interface Entry extends Played {
  variant_id: string;
  probabilities: Probabilities;
  /** Before trust drew them towards the baseline. */
  own: Probabilities;
  likeliest: Score | null;
  baseline: Probabilities;
  baseline_rates: Rates;
  trust: number;
  tokens: number;
  cost: number | null;
  latency_ms: number;
  /** A list of `Report`, kept as JSON until it is read: as objects it would be half of a scoreboard. */
  reports: string;
}

export type Report = [
  agent: AgentOutput["agent"],
  status: AgentOutput["status"],
  edge: number | null,
  kept: number | null,
  dropped: number,
];

/** Of a forecaster that Touchline calls no model for, and does not weigh. */
export const NO_CALLS = { trust: 0, tokens: 0, cost: null, latency_ms: 0, reports: "[]" };

type PredictionRow = PlayedRow &
  Pick<Entry, "variant_id" | keyof typeof NO_CALLS> &
  Record<`${"p" | "baseline_p"}_${Outcome}`, number> &
  Record<`${"verdict" | "baseline"}_${keyof Rates}_rate` | `likeliest_${keyof Score}`, number>;

/** Each variant's last prediction of each match that `where` admits, in order of kick-off. */
async function select(
  sql: Sql,
  where: string,
  values: unknown[],
  each = "p.variant_id, p.match_id",
): Promise<Entry[]> {
  const rows = await sql.query<PredictionRow>(
    `SELECT p.variant_id, ${PLAYED_COLUMNS}, p.p_home, p.p_draw, p.p_away,
       p.baseline_p_home, p.baseline_p_draw, p.baseline_p_away, p.baseline_home_rate, p.baseline_away_rate,
       p.verdict_home_rate, p.verdict_away_rate, p.home_goals AS likeliest_home, p.away_goals AS likeliest_away,
       p.trust, p.tokens, p.cost, p.latency_ms,
       (SELECT coalesce(json_agg(json_build_array(
          o -> 'agent', o -> 'status', o #> '{report,home_edge}',
          jsonb_array_length(o #> '{report,evidence}'), o -> 'dropped_evidence'
        )), '[]') FROM jsonb_array_elements(p.agent_outputs) o)::text AS reports
     FROM (
       SELECT max(p.id) AS id
       FROM predictions p JOIN matches m ON m.id = p.match_id JOIN leagues l ON l.code = m.league
       WHERE ${PLAYED} AND ${where}
       GROUP BY ${each}
     ) last
     JOIN predictions p USING (id)
     JOIN matches m ON m.id = p.match_id
     JOIN leagues l ON l.code = m.league`,
    values,
  );
  // Unsorted, the rows are parsed while the database is still making the rest.
  return rows.sort(byKickoff).map((row) =>
    entryOf(row, {
      variant_id: row.variant_id,
      probabilities: { home: row.p_home, draw: row.p_draw, away: row.p_away },
      own: outcomeProbabilities(
        scoreGrid({ home: row.verdict_home_rate, away: row.verdict_away_rate }),
      ),
      likeliest: { home: row.likeliest_home, away: row.likeliest_away },
      baseline: { home: row.baseline_p_home, draw: row.baseline_p_draw, away: row.baseline_p_away },
      baseline_rates: { home: row.baseline_home_rate, away: row.baseline_away_rate },
      trust: row.trust,
      tokens: row.tokens,
      cost: row.cost,
      latency_ms: row.latency_ms,
      reports: row.reports,
    }),
  );
}

export const IN_FILTER = `(m.league = $2 OR $2 IS NULL AND ${SHOWN_UNASKED}) AND (m.season = $3 OR $3 IS NULL)
  AND m.kickoff BETWEEN $4 AND $5`;
// A kick-off can turn out to have been earlier than the fixture list said.
const PREDICTED = `(p.retrospective OR p.created_at >= m.kickoff) = $1 AND ${IN_FILTER}`;

export function valuesOf(filter: ScoreboardFilter): unknown[] {
  const { from = "-infinity", to = "infinity" } = timeRange(filter);
  const { retrospective = false, league, season } = filter;
  return [retrospective, league, season, from, to];
}

export function scoreboardEntries(sql: Sql, filter: ScoreboardFilter): Promise<Entry[]> {
  return select(sql, `${PREDICTED} AND p.degraded = $6`, [
    ...valuesOf(filter),
    filter.degraded ?? false,
  ]);
}

/** Each variant's failed calls on the matches of a scoreboard, whatever came of their predictions. */
export async function failuresByVariant(
  sql: Sql,
  filter: ScoreboardFilter,
): Promise<Map<string, Failures>> {
  const rows = await sql.query<{ variant_id: string; failures: Failures }>(
    `SELECT variant_id, json_object_agg(cause, count) AS failures FROM (
       SELECT p.variant_id, c.cause, count(*)
       FROM model_calls c JOIN predictions p USING (workflow_id)
       JOIN matches m ON m.id = p.match_id JOIN leagues l ON l.code = m.league
       WHERE c.cause IS NOT NULL AND ${PREDICTED} GROUP BY 1, 2
     ) counted GROUP BY 1`,
    valuesOf(filter),
  );
  return new Map(rows.map(({ variant_id, failures }) => [variant_id, failures]));
}

/** Changes whenever `scoreboardEntries` could. A row's `xmin` changes with every write to it. */
export function entriesVersion(sql: Sql, filter: ScoreboardFilter): Promise<unknown> {
  return sql.query(
    `SELECT count(*), sum(hashtext(concat_ws(' ', p.id, p.xmin, m.xmin)))
     FROM predictions p JOIN matches m ON m.id = p.match_id JOIN leagues l ON l.code = m.league
     WHERE ${PREDICTED}`,
    valuesOf(filter),
  );
}

/**
 * An experiment's entries, each under the id of the variant that was asked for. After an upgrade
 * during the run, that variant's successor makes its predictions.
 */
export async function experimentEntries(
  sql: Sql,
  runId: string,
  matchIds: number[],
  variantIds: string[],
): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const variant_id of variantIds) {
    const own = await select(
      sql,
      `p.match_id = ANY ($1) AND NOT p.degraded AND (p.variant_id = $2 OR EXISTS (
         SELECT FROM variants asked, variants made, runs
         WHERE (asked.id, made.id, runs.id) = ($2, p.variant_id, $3)
           AND ${choicesOf("asked")} IS NOT DISTINCT FROM ${choicesOf("made")}
           AND p.created_at BETWEEN runs.created_at AND coalesce(runs.finished_at, 'infinity')
       ))`,
      [matchIds, variant_id, runId],
      "p.match_id",
    );
    entries.push(...own.map((entry) => ({ ...entry, variant_id })));
  }
  return entries;
}
