import { DAY_MS, daysBetween } from "../../platform/time/local-time.js";
import type { Rates, Score } from "../markets/grid.js";
import type { Prices } from "../markets/prices.js";
import { EUROPE } from "./associations.js";
import type { Situation } from "./situation.js";

/** `goals`: results alone. `stats`: also shots and xG. `all`: also earlier matches' closing odds. */
export const INPUTS = ["goals", "stats", "all"] as const;
export type Inputs = (typeof INPUTS)[number];

/** A club's name or id: anything that is the same in all of its matches. */
export type Club = string | number;

export const KINDS = ["league", "cup", "international"] as const;
export type Kind = (typeof KINDS)[number];

/** What is known of a match before it is played. */
export interface Meeting {
  /** The competition's code, such as `en.1`. */
  league: string;
  /** By default a league, unless its code is one of a cup or of national teams. */
  kind?: Kind;
  /** Competitions of one scope are rated together. By default, the code up to its dot. */
  scope?: string;
  /** Its level within the scope, from 1. By default, the number after the code's dot. */
  tier?: number;
  season: string;
  /** YYYY-MM-DD. */
  day: string;
  home: Club;
  away: Club;
  /** In a cup of many countries. By default, the country in which each club was last seen. */
  countries?: { home: string; away: string };
  neutral?: boolean;
  /** What is true of the sides on the day: their stakes, their rest and their team news. */
  situation?: Situation;
}

export interface PlayedMatch extends Meeting {
  /** The official score. */
  score: Score;
  /** An awarded match teaches the model only through `playedScore`, the score on the pitch. */
  awarded?: boolean;
  playedScore?: Score | null;
  shots?: Score | null;
  shotsOnTarget?: Score | null;
  corners?: Score | null;
  redCards?: Score | null;
  xg?: Rates | null;
  closingPrices?: Prices | null;
  /** From a few days before. A backtest places its imaginary bets at these. */
  preClosingPrices?: Prices | null;
}

const WINDOW_YEARS = 3;
const NATIONAL_YEARS = 12;
const SCOPES: Record<string, string> = { uefa: EUROPE, intl: "national" };

export function dayNumber(day: string): number {
  const number = daysBetween("1970-01-01", day);
  if (!Number.isInteger(number)) throw new RangeError(`"${day}" is not a day like 2025-08-15.`);
  return number;
}

export function dayAfter(day: string, days = 1): string {
  return new Date((dayNumber(day) + days) * DAY_MS).toISOString().slice(0, 10);
}

/**
 * The first day of the history behind a forecast: the 1 July three to four years before it. It
 * moves once a year, so that a walk through a season adds to its ratings instead of restarting.
 * National teams play a quarter as often, so theirs is 12 to 22 years, and moves once a decade.
 */
export function windowStart(day: string, kind: Kind = "league"): string {
  const year = Number(day.slice(0, 4));
  if (kind === "international") return `${10 * Math.floor((year - NATIONAL_YEARS) / 10)}-01-01`;
  return `${year - (day.slice(5) < "07-01" ? 1 : 0) - WINDOW_YEARS}-07-01`;
}

/** The first day that has a later window than this one. */
export function windowEnd(day: string, kind: Kind = "league"): string {
  const first = Number.parseInt(windowStart(day, kind));
  if (kind === "international") return `${first + NATIONAL_YEARS + 10}-01-01`;
  return `${first + WINDOW_YEARS + 1}-07-01`;
}

export function countryOf(league: string): string {
  const dot = league.indexOf(".");
  return dot < 0 ? league : league.slice(0, dot);
}

export function scopeOf({ league, scope }: Pick<Meeting, "league" | "scope">): string {
  if (scope !== undefined) return scope;
  const prefix = countryOf(league);
  return Object.hasOwn(SCOPES, prefix) ? SCOPES[prefix]! : prefix;
}

export function kindOf({ league, kind }: Pick<Meeting, "league" | "kind">): Kind {
  if (kind) return kind;
  if (league.startsWith("intl.")) return "international";
  return /^uefa\.|\.(fa|efl|cup)$/.test(league) ? "cup" : "league";
}

/** Clubs of two countries can share a name, so across Europe a club goes by both. */
export function clubKey(country: string, club: Club): string {
  return `${country}\n${club}`;
}

/** Empty for a club that is not such a key. */
export function countryOfKey(club: Club): string {
  return typeof club === "string" ? club.slice(0, Math.max(0, club.indexOf("\n"))) : "";
}

export function tierOf(league: string): number {
  if (kindOf({ league }) !== "league") return 1;
  const tier = Number(league.slice(countryOf(league).length + 1) || 1);
  if (Number.isInteger(tier) && tier > 0) return tier;
  throw new RangeError(
    `"${league}" has no numeric tier, as en.1 has. Give its matches a \`tier\` and a \`scope\`.`,
  );
}
