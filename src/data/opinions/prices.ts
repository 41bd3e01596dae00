import { z } from "zod";
import type { Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import { instant } from "../../platform/fields.js";
import { notReplaced } from "../imports/progress.js";
import type { Odds } from "../normalized-match.js";
import type { Arrival } from "./forecasts.js";

export const bookmakerPrices = z
  .object({
    id: z.int(),
    match_id: z.int(),
    bookmaker: z.string(),
    author: z.string().describe("The user who sent them"),
    taken_at: instant,
    home: z.number().describe("A decimal price"),
    draw: z.number(),
    away: z.number(),
  })
  .meta({ id: "BookmakerPrices" });
export type BookmakerPrices = z.output<typeof bookmakerPrices>;

const COLUMNS = Object.keys(bookmakerPrices.shape).join(", ");

/** No price was seen later than it arrived, whatever it claims. Those that claim so keep their order. */
export function storePrices(
  sql: Sql,
  prices: (Odds & { match_id: number; bookmaker: string; taken_at?: string; file?: number })[],
  { author, now, importId }: Arrival,
): Promise<BookmakerPrices[]> {
  return sql.query<BookmakerPrices>(
    `INSERT INTO bookmaker_prices (match_id, import_id, file, bookmaker, author, taken_at, home, draw, away)
     SELECT match_id, $2, file, bookmaker, $3, least(taken_at, $4), home, draw, away
     FROM jsonb_populate_recordset(NULL::bookmaker_prices, $1) WITH ORDINALITY given
     ORDER BY given.taken_at, ordinality RETURNING ${COLUMNS}`,
    [jsonb(prices), importId, author, now],
  );
}

/** Newest first, and once however many imports gave them. */
export function pricesOfMatches(sql: Sql, matchIds: number[]): Promise<BookmakerPrices[]> {
  return sql.query<BookmakerPrices>(
    `SELECT ${COLUMNS} FROM bookmaker_prices WHERE id IN (
       SELECT max(id) FROM bookmaker_prices p WHERE match_id = ANY ($1) AND ${notReplaced("p")}
       GROUP BY match_id, lower(bookmaker), taken_at, home, draw, away
     ) ORDER BY taken_at DESC, id DESC`,
    [matchIds],
  );
}
