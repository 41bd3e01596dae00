import { decodeHTML } from "entities/decode";
import {
  MAX_GOALS,
  MAX_NAME_LENGTH,
  type NormalizedMatch,
  type Odds,
  type Totals,
  type Pair,
  type Statistic,
} from "../../normalized-match.js";
import { quoted } from "../../problems.js";
import { memoised } from "../../../platform/memoised.js";
import { RowFault, type Warn } from "./rows.js";

const BLANK = /^(|-|na|n\/a|#n\/a|nan|null|none)$/i;
const DECIMAL = /^[+-]?\d+([.,]\d+)?(e[+-]?\d+)?$/i;
const MAX_LABEL_LENGTH = 200;
const MAX_PRICE = 1001;
/** No bookmaker's implied probabilities add up to less or more. */
const BOOK_RANGE = { low: 0.8, high: 1.6 };

const CEILINGS: Record<Statistic | "half_time" | "extra_time" | "shootout", number> = {
  extra_time: MAX_GOALS,
  shootout: MAX_GOALS,
  half_time: MAX_GOALS,
  shots: 100,
  shots_on_target: 100,
  corners: 50,
  yellow_cards: 25,
  red_cards: 11,
  xg: 20,
};

/** Undefined for a blank, and NaN for anything else that is not a number. */
export function numberIn(value: unknown): number | undefined {
  if (value === undefined || value === null || value === "") return undefined;
  if (typeof value !== "string") return typeof value === "number" ? value : NaN;
  const plain = Number(value);
  if (plain > 0 || value === "0") return plain;
  const text = value.normalize("NFKC").trim();
  if (DECIMAL.test(text)) return Number(text.replace(",", "."));
  return BLANK.test(text) ? undefined : NaN;
}

/** One copy of each name that needs no tidying. A slice would keep its whole file in memory. */
const plainName = memoised((name: string) =>
  /^[\p{L}\p{N}.'&-]+( [\p{L}\p{N}.'&-]+)*$/u.test(name) && /[\p{L}\p{N}]/u.test(name)
    ? structuredClone(name.normalize())
    : "",
);

export function readClub(value: unknown, side: string): string {
  const plain = typeof value === "string" && value.length <= MAX_NAME_LENGTH && plainName(value);
  if (plain) return plain;
  const name = typeof value === "string" ? value.replace(/\p{Cf}/gu, "").normalize() : "";
  const tidy = name.replace(/\s+/g, " ").trim();
  if (!/[\p{L}\p{N}]/u.test(tidy)) throw new RowFault(`the ${side} club is missing`);
  if (tidy.length > MAX_NAME_LENGTH) {
    throw new RowFault(`the ${side} club's name is longer than ${MAX_NAME_LENGTH} characters`);
  }
  if (/[\uFFFD\p{Cc}\p{Surrogate}]/u.test(tidy)) {
    throw new RowFault(
      `${quoted(tidy)} has an unreadable character: save the file as UTF-8, or name its --encoding`,
    );
  }
  return tidy;
}

export function readClubs(home: unknown, away: unknown): Pick<NormalizedMatch, "home" | "away"> {
  const clubs = { home: readClub(home, "home"), away: readClub(away, "away") };
  if (clubs.home === clubs.away) throw new RowFault(`${quoted(clubs.home)} cannot play itself`);
  return clubs;
}

/** Free text from a feed, on one line and cut to a length fit for a page or a prompt. */
export function readLabel(value: unknown): string | null {
  if (typeof value !== "string") return null;
  const text = decodeHTML(value.slice(0, MAX_LABEL_LENGTH));
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim() || null;
}

export function readRound(label: string): string | undefined {
  const oneLine = label.replace(/[\s\p{Cc}\p{Surrogate}]+/gu, " ").trim();
  return oneLine.slice(0, MAX_NAME_LENGTH).replace(/\p{Surrogate}/u, "") || undefined;
}

function isCount(value: number | undefined, ceiling: number): value is number {
  return Number.isInteger(value) && value! >= 0 && value! <= ceiling;
}

/** Two blanks are no score, never 0-0. */
export function readScore(homeValue: unknown, awayValue: unknown): Pair | undefined {
  const home = numberIn(homeValue);
  const away = numberIn(awayValue);
  if (home === undefined && away === undefined) return undefined;
  if (isCount(home, MAX_GOALS) && isCount(away, MAX_GOALS)) return { home, away };
  throw new RowFault(`${quoted(homeValue)} to ${quoted(awayValue)} is not a score`);
}

function isWithin(part: Pair, whole: Pair | undefined): boolean {
  return !whole || (part.home <= whole.home && part.away <= whole.away);
}

/** Sets a statistic of a played match, unless it is impossible. Set shots before those on target. */
export function setStatistic(
  match: NormalizedMatch,
  name: keyof typeof CEILINGS,
  homeValue: unknown,
  awayValue: unknown,
  warn: Warn,
): void {
  const home = numberIn(homeValue);
  const away = numberIn(awayValue);
  if (home === undefined || away === undefined || !match.score) return;
  const ceiling = CEILINGS[name];
  const inRange =
    name === "xg"
      ? Math.min(home, away) >= 0 && Math.max(home, away) <= ceiling
      : isCount(home, ceiling) && isCount(away, ceiling);
  const pair = { home, away };
  // Tables with a column for these write 0 and 0, or the goals of extra time alone.
  if ((name === "extra_time" || name === "shootout") && home + away === 0) return;
  if (name === "shootout" && home === away) return;
  if (name === "extra_time" && !isWithin(match.score, pair)) {
    pair.home += match.score.home;
    pair.away += match.score.away;
  }
  const whole =
    name === "shots_on_target"
      ? match.shots
      : name === "half_time" && !match.awarded
        ? match.score
        : undefined;
  if (inRange && isWithin(pair, whole)) {
    match[name] = pair;
    return;
  }
  const label = name === "half_time" ? "half-time score" : name.replaceAll("_", " ");
  const bound = inRange ? ` out of ${whole!.home} and ${whole!.away}` : "";
  warn(`dropped impossible ${label}: ${quoted(homeValue)} and ${quoted(awayValue)}${bound}`);
}

/** A price such as 6/4 or evens, as a decimal. */
function fractionalPrice(text: string): number {
  const [, won, staked] = /^(\d+) ?\/ ?(\d+)$/.exec(text) ?? [];
  return /^ev(en|ens|s)?$/i.test(text) ? 2 : 1 + Number(won) / Number(staked);
}

/** A market's prices as decimals, from 2.5, 6/4 or +150, unless one is blank. One that cannot be read is NaN. */
export function decimalPrices(values: unknown[]): number[] | undefined {
  const prices: number[] = [];
  // No market has only decimal prices of 100 or more.
  let isAmerican = true;
  for (const value of values) {
    const price = numberIn(value);
    if (price === undefined) return undefined;
    if (Math.abs(price) < 100) isAmerican = false;
    prices.push(price);
  }
  for (let at = 0; at < prices.length; at++) {
    const price = prices[at]!;
    if (Number.isNaN(price)) prices[at] = fractionalPrice(String(values[at]).trim());
    else if (isAmerican) prices[at] = 1 + (price > 0 ? price / 100 : -100 / price);
  }
  return prices;
}

/** The prices of all of a market's outcomes, if they are complete and could have been offered. */
export function readPrices(values: unknown[], label: string, warn: Warn): number[] | undefined {
  const prices = decimalPrices(values);
  if (!prices) return undefined;
  const possible = prices.every((price) => price > 1 && price <= MAX_PRICE);
  const book = bookTotal(prices);
  if (possible && book > BOOK_RANGE.low && book < BOOK_RANGE.high) return prices;
  warn(`dropped impossible prices of ${label}: ${values.map(quoted).join(", ")}`);
  return undefined;
}

export function oddsOf(prices: number[] | undefined): Odds | undefined {
  return prices && { home: prices[0]!, draw: prices[1]!, away: prices[2]! };
}

export function totalsOf(prices: number[] | undefined): Totals | undefined {
  return prices && { over: prices[0]!, under: prices[1]! };
}

/** The sum of the implied probabilities: 1 plus the margin. */
export function bookTotal(prices: number[]): number {
  return prices.reduce((total, price) => total + 1 / price, 0);
}
