import { group, groups } from "d3-array";
import type { Database, Sql } from "../../platform/db/database.js";
import { countStep, notReplaced } from "../imports/progress.js";
import { storeForecasts, type Arrival } from "./forecasts.js";
import type { PlacedOpinion } from "./place.js";
import { storePrices } from "./prices.js";
import { inBatches } from "../../platform/batches.js";

const ROWS_AT_ONCE = 2000;

interface Stated {
  match_id: number;
  name: string;
  /** A forecast's chances and rates, or three prices. */
  figures: (number | null)[];
  taken_at?: string | null;
}

function statedOf({ match, opinion: { name, chances, odds, taken_at } }: PlacedOpinion): Stated {
  const { home, draw, away } = chances?.probabilities ?? odds!;
  const rates = chances ? [chances.rates?.home ?? null, chances.rates?.away ?? null] : [];
  return { match_id: match.id, name, figures: [home, draw, away, ...rates], taken_at };
}

const whose = ({ match_id, name, figures }: Stated): string =>
  `${match_id} ${figures.length} ${name.toLowerCase()}`;

/**
 * Marks the rows that would change nothing: prices that are stored with that very time, and all of
 * someone's other rows on a match if the last of them is what they last said of it.
 */
export async function markRepeats(sql: Sql, placed: PlacedOpinion[]): Promise<PlacedOpinion[]> {
  for (const some of inBatches(
    groups(placed, (row) => whose(statedOf(row))),
    ROWS_AT_ONCE,
  )) {
    const rows = await sql.query<Stated>(
      `SELECT id, match_id, forecaster AS name, NULL AS taken_at,
         ARRAY[p_home, p_draw, p_away, home_rate, away_rate] AS figures
       FROM outside_forecasts f WHERE match_id = ANY ($1) AND ${notReplaced("f")}
       UNION ALL SELECT id, match_id, bookmaker, taken_at, ARRAY[home, draw, away]
       FROM bookmaker_prices p WHERE match_id = ANY ($1) AND ${notReplaced("p")}
       ORDER BY taken_at, id`,
      [some.map(([, [first]]) => first!.match.id)],
    );
    const stored = group(rows, whose);
    for (const [key, own] of some) {
      const earlier = stored.get(key) ?? [];
      const atItsTime = new Set(earlier.map(({ taken_at, figures }) => `${taken_at} ${figures}`));
      const endsAlike = `${statedOf(own.at(-1)!).figures}` === `${earlier.at(-1)?.figures}`;
      for (const row of own) {
        const { taken_at, figures } = statedOf(row);
        row.repeats = taken_at ? atItsTime.has(`${taken_at} ${figures}`) : endsAlike;
      }
    }
  }
  return placed;
}

/** Stores an import's forecasts and prices, and counts each. */
export async function importOpinions(
  db: Database,
  placed: PlacedOpinion[],
  arrival: Required<Arrival>,
): Promise<{ forecasts: number; prices: number }> {
  const counts = { forecasts: 0, prices: 0 };
  for (const some of inBatches(placed, ROWS_AT_ONCE)) {
    const forecasts = some.flatMap(({ file, match, opinion: { name, chances } }) =>
      chances ? { ...chances, file, match_id: match.id, forecaster: name } : [],
    );
    const prices = some.flatMap(({ file, match, opinion: { name, odds, taken_at } }) =>
      odds ? { ...odds, file, match_id: match.id, bookmaker: name, taken_at } : [],
    );
    await db.transaction(async (sql) => {
      counts.forecasts += (await storeForecasts(sql, forecasts, arrival)).length;
      counts.prices += (await storePrices(sql, prices, arrival)).length;
      await countStep(sql, arrival.importId);
    });
  }
  return counts;
}
