import { z } from "zod";
import * as stored from "../football/matches/matches.js";
import { dataNotices } from "../football/matches/missing-results.js";
import { nextRoundMatches } from "../football/matches/rounds.js";
import { compareWithMarket, marketComparison } from "../maths/markets/prices.js";
import type { Page } from "../platform/db/paging.js";
import type { Language } from "../platform/language.js";
import { currentForecasts, origin, type Reader } from "./current.js";
import { chances, fullForecast } from "./forecast.js";

export const match = stored.storedMatch
  .extend({
    forecast: z
      .object({ ...origin.shape, thin_history: z.boolean(), ...chances.shape })
      .meta({ id: "MatchForecast" }),
    ...dataNotices.shape,
  })
  .meta({ id: "Match" });
export type Match = z.output<typeof match>;

async function withForecasts(reader: Reader, rows: stored.StoredMatch[]): Promise<Match[]> {
  const forecasts = await currentForecasts(reader, rows);
  return forecasts.map(({ origin, chances, basis, notices }, at) => ({
    ...rows[at]!,
    forecast: { ...origin, thin_history: basis.baseline.thin_history, ...chances },
    ...notices,
  }));
}

export async function listMatches(
  reader: Reader,
  query: z.output<typeof stored.matchQuery>,
): Promise<Page<Match>> {
  const page = await stored.pageOfMatches(reader.db, query, reader.clock());
  return { ...page, items: await withForecasts(reader, page.items) };
}

export async function getMatch(reader: Reader, id: number): Promise<Match> {
  const found = await stored.getStoredMatch(reader.db, id, reader.clock());
  return (await withForecasts(reader, [found]))[0]!;
}

export async function nextRound(reader: Reader, league?: string): Promise<Match[]> {
  return withForecasts(reader, await nextRoundMatches(reader.db, league, reader.clock()));
}

export const pricedForecast = z
  .object({
    match_id: z.int(),
    ...origin.shape,
    ...fullForecast.shape,
    market: marketComparison.nullable().describe("Against the last prices before kick-off"),
    closing_market: marketComparison.nullable().describe("Against the closing prices"),
  })
  .meta({ id: "PricedForecast" });
export type PricedForecast = z.output<typeof pricedForecast>;

export async function getMatchForecast(
  reader: Reader,
  id: number,
  language: Language,
): Promise<PricedForecast> {
  const found = await stored.getStoredMatch(reader.db, id, reader.clock());
  const forecast = (await currentForecasts(reader, [found]))[0]!;
  return {
    match_id: id,
    ...forecast.origin,
    ...forecast.inFull(language),
    market: compareWithMarket(forecast.grid, found.odds.pre_closing),
    closing_market: compareWithMarket(forecast.grid, found.odds.closing),
  };
}
