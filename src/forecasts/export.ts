import { z } from "zod";
import { matchQuery, pageOfMatches, type StoredMatch } from "../football/matches/matches.js";
import { outcomeProbabilities, scoreGrid } from "../maths/markets/grid.js";
import type { Page } from "../platform/db/paging.js";
import type { Reader } from "./current.js";
import type { Baseline } from "./schemas.js";

export const wideRow = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]))
  .describe("A match's result, statistics, prices, ratings and baseline, under flat names");
export type WideRow = z.output<typeof wideRow>;

export const exportQuery = matchQuery.omit({ order: true });

function bothSides(name: string, pair: { home: number; away: number } | null): WideRow {
  return { [`home_${name}`]: pair?.home ?? null, [`away_${name}`]: pair?.away ?? null };
}

function prefixed(prefix: string, figures: Record<string, number | null>): WideRow {
  return Object.fromEntries(
    Object.entries(figures).map(([name, figure]) => [`${prefix}_${name}`, figure]),
  );
}

function wideRowOf(match: StoredMatch, { ratings, expected_goals }: Baseline): WideRow {
  const { league, season, round, status, neutral, awarded, odds } = match;
  return {
    match_id: match.id,
    league,
    season,
    date: match.match_day,
    kickoff_utc: match.kickoff_known ? match.kickoff : null,
    ...{ home: match.home.name, away: match.away.name, round, status, neutral, awarded },
    ...bothSides("goals", match.score),
    ...Object.fromEntries(
      Object.entries(match.stats).flatMap(([name, pair]) => Object.entries(bothSides(name, pair))),
    ),
    ...prefixed("pre", odds.pre_closing),
    ...prefixed("close", odds.closing),
    ...prefixed("home", ratings.home),
    ...prefixed("away", ratings.away),
    ...prefixed("baseline_goals", expected_goals),
    ...prefixed("baseline_p", outcomeProbabilities(scoreGrid(expected_goals))),
  };
}

/** A row for each match, with the ratings and the baseline of its own morning. */
export async function wideRows(
  { db, clock, baselines }: Reader,
  query: z.output<typeof exportQuery>,
): Promise<Page<WideRow>> {
  const page = await pageOfMatches(db, query, clock());
  const forecasts = page.items.length > 0 ? await baselines.forecast(page.items) : [];
  return { ...page, items: page.items.map((match, at) => wideRowOf(match, forecasts[at]!)) };
}
