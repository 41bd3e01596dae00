import { bisectLeft } from "d3-array";
import { Refusal } from "../../platform/errors.js";
import type { Observation } from "./observation.js";
import { outcomeOf, type Probabilities } from "../markets/grid.js";
import type { Club } from "./history.js";
import type { Learner } from "./as-of-cursor.js";

/** The share of a league's recent matches that had statistics, and that had prices. */
export interface Coverage {
  stats: number;
  prices: number;
}

interface LeagueCount extends Coverage {
  matches: Observation[];
  /** The goals of its first match, its first two, and so on from none. */
  goals: number[];
  outcomes: Probabilities;
}

/** Twenty imaginary matches, so that frequencies are sensible from the first day. */
const USUAL_OUTCOMES: Probabilities = { home: 9, draw: 5, away: 6 };
const COVERAGE_MEMORY = 25;
const MEMBERSHIP_MATCHES = 100;

/** What history there is: who has played where and when, and with what kinds of data. */
export class HistoryStats implements Learner {
  lastDay: string | null = null;
  private readonly played = new Map<Club, { matches: Observation[]; times: number[] }>();
  private readonly leagues = new Map<string, LeagueCount>();

  constructor(private readonly mostClubs = Infinity) {}

  private note(club: Club, match: Observation): void {
    let own = this.played.get(club);
    if (!own) this.played.set(club, (own = { matches: [], times: [] }));
    own.matches.push(match);
    own.times.push(match.time);
  }

  learn(match: Observation): void {
    this.lastDay = match.day;
    this.note(match.home, match);
    this.note(match.away, match);
    if (this.played.size > this.mostClubs) {
      throw new Refusal(
        "too_large",
        `The scope of ${match.league} has over ${this.mostClubs} clubs in four years, which is more ` +
          "than the model rates together. Check the names of its clubs.",
      );
    }
    let league = this.leagues.get(match.league);
    if (!league) {
      league = { stats: 0, prices: 0, matches: [], goals: [0], outcomes: { ...USUAL_OUTCOMES } };
      this.leagues.set(match.league, league);
    }
    league.goals.push(league.goals.at(-1)! + match.goals.home + match.goals.away);
    league.outcomes[outcomeOf(match.goals)]++;
    const memory = Math.min(COVERAGE_MEMORY, league.matches.push(match));
    league.stats += ((match.shots || match.xg ? 1 : 0) - league.stats) / memory;
    league.prices += ((match.market ? 1 : 0) - league.prices) / memory;
  }

  coverage(league: string): Coverage {
    const { stats = 0, prices = 0 } = this.leagues.get(league) ?? {};
    return { stats, prices };
  }

  frequencies(league: string): Probabilities {
    const { home, draw, away } = this.leagues.get(league)?.outcomes ?? USUAL_OUTCOMES;
    const all = home + draw + away;
    return { home: home / all, draw: draw / all, away: away / all };
  }

  countOf(club: Club, since?: number): number {
    const times = this.played.get(club)?.times ?? [];
    return times.length - (since === undefined ? 0 : bisectLeft(times, since));
  }

  /** How a club's matches since a day ended for it. */
  recordOf(club: Club, since: number): { won: number; drawn: number; lost: number } {
    const record = { won: 0, drawn: 0, lost: 0 };
    for (const { home, goals, time } of this.played.get(club)?.matches ?? []) {
      const lead = (goals.home - goals.away) * (home === club ? 1 : -1);
      if (time >= since) record[lead > 0 ? "won" : lead < 0 ? "lost" : "drawn"]++;
    }
    return record;
  }

  latest(league: string, count: number): Observation[] {
    return this.leagues.get(league)?.matches.slice(-count) ?? [];
  }

  /** The goals of a league's latest matches, and how many matches those are. */
  scoring(league: string, most: number): { goals: number; matches: number } {
    const sums = this.leagues.get(league)?.goals ?? [0];
    const matches = Math.min(most, sums.length - 1);
    return { goals: sums.at(-1)! - sums.at(-1 - matches)!, matches };
  }

  /** The clubs of a league's latest matches. */
  membersOf(league: string): Club[] {
    const latest = this.latest(league, MEMBERSHIP_MATCHES);
    return [...new Set(latest.flatMap(({ home, away }) => [home, away]))];
  }
}
