import { group, groups } from "d3-array";
import type { Database, Sql } from "../../platform/db/database.js";
import { countStep, notReplaced } from "../imports/progress.js";
import { ARRIVED_LATE, storeForecasts, type Arrival } from "./forecasts.js";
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
 * Marks the rows that say nothing new: prices that are stored with that very time, and all of
 * someone's other rows on a match if the last of them is their last word before or after its
 * kick-off. What import `id` has replaced still counts.
 */
export async function markRepeats(
  sql: Sql,
  placed: PlacedOpinion[],
  id: number,
): Promise<PlacedOpinion[]> {
  for (const some of inBatches(
    groups(placed, (row) => whose(statedOf(row))),
    ROWS_AT_ONCE,
  )) {
    const rows = await sql.query<Stated & { at: string; late: boolean; retrospective: boolean }>(
      `SELECT f.id, match_id, forecaster AS name, f.created_at AS at, f.late, ${ARRIVED_LATE} AS retrospective,
         ARRAY[p_home, p_draw, p_away, home_rate, away_rate] AS figures
       FROM outside_forecasts f JOIN matches m ON m.id = match_id
       WHERE match_id = ANY ($1) AND ${notReplaced("f", "$2")}
       UNION ALL SELECT id, match_id, bookmaker, taken_at, false, false, ARRAY[home, draw, away]
       FROM bookmaker_prices p WHERE match_id = ANY ($1) AND ${notReplaced("p", "$2")}
       ORDER BY at, id`,
      [some.map(([, [first]]) => first!.match.id), id],
    );
    const stored = group(rows, whose);
    for (const [key, own] of some) {
      const earlier = stored.get(key) ?? [];
      const byTime = new Map(earlier.map((each) => [`${each.at} ${each.figures}`, each]));
      const lastWord = [false, true]
        .map((late) => earlier.findLast((each) => each.retrospective === late))
        .find((each) => `${each?.figures}` === `${statedOf(own.at(-1)!).figures}`);
      for (const row of own) {
        const { taken_at, figures } = statedOf(row);
        row.repeats = taken_at ? byTime.get(`${taken_at} ${figures}`) : lastWord;
      }
    }
  }
  return placed;
}

/**
 * Stores an import's forecasts and prices, and counts the new ones. A repeat is stored too, with its
 * first arrival, so that it outlives the undoing or replacing of the file that first gave it.
 */
export async function importOpinions(
  db: Database,
  placed: PlacedOpinion[],
  arrival: Required<Arrival>,
): Promise<{ forecasts: number; prices: number }> {
  for (const some of inBatches(placed, ROWS_AT_ONCE)) {
    const forecasts = some.flatMap(({ file, match, repeats, opinion: { name, chances } }) =>
      chances
        ? {
            ...chances,
            file,
            match_id: match.id,
            forecaster: name,
            at: repeats?.at,
            late: repeats?.late,
          }
        : [],
    );
    const prices = some.flatMap(({ file, match, repeats, opinion: { name, odds, taken_at } }) =>
      odds
        ? { ...odds, file, match_id: match.id, bookmaker: name, taken_at: repeats?.at ?? taken_at }
        : [],
    );
    await db.transaction(async (sql) => {
      await storeForecasts(sql, forecasts, arrival);
      await storePrices(sql, prices, arrival);
      await countStep(sql, arrival.importId);
    });
  }
  const fresh = placed.filter(({ repeats }) => !repeats);
  const forecasts = fresh.filter(({ opinion }) => opinion.chances).length;
  return { forecasts, prices: fresh.length - forecasts };
}
