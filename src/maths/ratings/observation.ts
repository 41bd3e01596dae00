import type { Rates, Score } from "../markets/grid.js";
import {
  dayNumber,
  kindOf,
  tierOf,
  type Inputs,
  type Kind,
  type Meeting,
  type PlayedMatch,
} from "./history.js";
import { impliedLogRates, roughSupremacy, type MarketLogRates } from "./log-rates.js";
import type { Prices } from "../markets/prices.js";

/** A meeting, with the numbers that the raters need worked out once. */
export interface DatedFixture extends Meeting {
  time: number;
  kind: Kind;
  tier: number;
}

/** What a played match may teach the model, given the inputs allowed. */
export interface Observation extends DatedFixture {
  goals: Score;
  shots: { onTarget: Score; all: Score; corners: Score } | null;
  xg: Rates | null;
  redCards: Score;
  market: MarketLogRates | null;
  /** How far the prices moved towards the home side in the last days, roughly in supremacy. */
  lateMove: number;
}

const NONE: Score = { home: 0, away: 0 };
/** A rout, or a slip of the keyboard, says no more about a club than this many goals do. */
const MOST_GOALS = 9;

export function datedFixture(meeting: Meeting): DatedFixture {
  const { league, season, day, home, away, neutral } = meeting;
  const [time, tier] = [dayNumber(day), meeting.tier ?? tierOf(league)];
  return {
    league,
    kind: kindOf(meeting),
    season,
    day,
    home,
    away,
    neutral: neutral ?? false,
    time,
    tier,
  };
}

function capped({ home, away }: Score): Score {
  if (!(home >= 0 && away >= 0)) throw new RangeError(`${home}-${away} is not a score.`);
  return { home: Math.min(home, MOST_GOALS), away: Math.min(away, MOST_GOALS) };
}

/** Sources write zeros for both sides where they have no figures. */
function recorded(pair: Score | null | undefined): Score | null {
  return pair && pair.home + pair.away > 0 ? pair : null;
}

/** Each market's closing prices or, in older files that have none, its earlier ones. */
function lastPrices({ closingPrices, preClosingPrices }: PlayedMatch): Prices {
  const result = (closingPrices?.home ? closingPrices : preClosingPrices) ?? {};
  const totals = (closingPrices?.over ? closingPrices : preClosingPrices) ?? {};
  const { home, draw, away } = result;
  return { home, draw, away, over: totals.over, under: totals.under };
}

function lateMoveOf({ closingPrices, preClosingPrices }: PlayedMatch): number {
  const [late, early] = [closingPrices, preClosingPrices].map((prices) =>
    prices?.home && prices.away ? roughSupremacy(prices.away / prices.home) : null,
  );
  return typeof late === "number" && typeof early === "number" ? late - early : 0;
}

function observe(match: PlayedMatch, goals: Score, inputs: Inputs): Observation {
  const stats = inputs === "goals" ? undefined : match;
  const [onTarget, xg] = [recorded(stats?.shotsOnTarget), recorded(stats?.xg)];
  const { league, kind, season, day, home, away, neutral, time, tier } = datedFixture(match);
  return {
    league,
    kind,
    season,
    day,
    home,
    away,
    neutral,
    time,
    tier,
    goals: capped(goals),
    shots: onTarget && { onTarget, all: match.shots ?? onTarget, corners: match.corners ?? NONE },
    xg: xg && capped(xg),
    redCards: stats?.redCards ?? NONE,
    market: inputs === "all" ? impliedLogRates(lastPrices(match)) : null,
    lateMove: inputs === "all" ? lateMoveOf(match) : 0,
  };
}

/** By day, then by name, so that the order of a file's rows changes nothing. Ids keep theirs. */
export function inPlayingOrder(a: Meeting, b: Meeting): number {
  if (a.day !== b.day) return a.day < b.day ? -1 : 1;
  if (typeof a.home === "number" || a.home === b.home) return 0;
  return a.home < b.home ? -1 : 1;
}

export function observationsOf(matches: readonly PlayedMatch[], inputs: Inputs): Observation[] {
  const observations: Observation[] = [];
  for (const match of matches) {
    const goals = match.awarded ? match.playedScore : match.score;
    if (goals) observations.push(observe(match, goals, inputs));
  }
  return observations.sort(inPlayingOrder);
}
