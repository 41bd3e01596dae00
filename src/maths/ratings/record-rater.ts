import { fitDixonColes, type DixonColes } from "./dixon-coles.js";
import type { Observation, DatedFixture } from "./observation.js";
import { RHO } from "../markets/grid.js";
import type { Club } from "./history.js";
import type { Model } from "./model.js";
import type { LogRates } from "./log-rates.js";
import { Pairings, type Result } from "./pairings.js";
import type { Rater } from "./as-of-cursor.js";

interface Tally {
  index: number;
  weight: number;
  /** The sum of weight × tier. */
  tiers: number;
}

/** A record of years moves little in a week, and the form rater has seen the days since. */
const REFIT_DAYS = 7;

/** A club's long record: a time-weighted Dixon-Coles fit to the goals of a country's divisions. */
export class RecordRater implements Rater {
  private readonly clubs = new Map<Club, Tally>();
  private readonly results: (Result & { weight: number })[] = [];
  private readonly waiting: Observation[] = [];
  private pairings = new Pairings(0, 0);
  private origin: number | undefined;
  private latest: { time: number; fit: DixonColes } | undefined;
  private fullWeight = 0;
  private tiers = 0;
  private weight = 0;

  constructor(private readonly settings: Model["record"]) {}

  /** Weights grow with time instead of old ones decaying, so that none is ever revisited. */
  private weightAt(time: number): number {
    return Math.exp(this.settings.decay * (time - (this.origin ?? time)));
  }

  learn(match: Observation): void {
    this.waiting.push(match);
  }

  private count({ home, away, goals, neutral, time, tier }: Observation): void {
    this.origin ??= time;
    const weight = this.weightAt(time);
    this.weight += weight;
    this.tiers += weight * tier;
    this.results.push({
      home: this.tally(home, weight, tier),
      away: this.tally(away, weight, tier),
      homeGoals: goals.home,
      awayGoals: goals.away,
      neutral,
      weight,
    });
  }

  private tally(club: Club, weight: number, tier: number): number {
    const tally = this.clubs.get(club) ?? { index: this.clubs.size, weight: 0, tiers: 0 };
    this.clubs.set(club, tally);
    tally.weight += weight;
    tally.tiers += weight * tier;
    this.fullWeight = Math.max(this.fullWeight, tally.weight);
    return tally.index;
  }

  /** A club is presumed weaker for playing lower down, and for the time it was out of sight. */
  private prior(tier: number, weight: number): number {
    if (this.weight === 0) return 0;
    const { tierGap, newcomerGap } = this.settings;
    const absence = 1 - weight / this.fullWeight;
    return -tierGap * (tier - this.tiers / this.weight) - newcomerGap * absence;
  }

  /** The fit as of the last refit day: the 1st, 8th, 15th, 22nd or 29th of the month. */
  private fitFor(fixture: DatedFixture): DixonColes {
    const time = fixture.time - ((Number(fixture.day.slice(8)) - 1) % REFIT_DAYS);
    if (this.latest?.time === time) return this.latest.fit;
    const { results, clubs, settings, waiting } = this;
    const due = waiting.findLastIndex((match) => match.time < time) + 1;
    for (const match of waiting.splice(0, due)) this.count(match);
    if (this.pairings.clubs < clubs.size || this.pairings.room < results.length)
      this.pairings = new Pairings(clubs.size, 2 * results.length);
    const { pairings } = this;
    for (const result of results.slice(pairings.results)) pairings.add(result, result.weight);
    const priors = new Float64Array(clubs.size);
    for (const { index, tiers, weight } of clubs.values()) {
      priors[index] = this.prior(tiers / weight, weight);
    }
    const ridge = { strength: settings.strengthRidge, pace: settings.paceRidge, priors };
    const fit = fitDixonColes(pairings, { ridge, rho: RHO, unit: this.weightAt(time) });
    this.latest = { time, fit };
    return fit;
  }

  logRates(fixture: DatedFixture): LogRates {
    const { home, away, neutral, tier } = fixture;
    const { attack, defence, level, advantage } = this.fitFor(fixture);
    const rate = (club: Club): { strength: number; pace: number } => {
      const index = this.clubs.get(club)?.index;
      if (index === undefined) return { strength: this.prior(tier, 0), pace: 0 };
      return { strength: attack[index]! - defence[index]!, pace: attack[index]! + defence[index]! };
    };
    const [host, visitor] = [rate(home), rate(away)];
    return {
      supremacy: host.strength - visitor.strength + (neutral ? 0 : advantage),
      openness: 2 * level + advantage + host.pace + visitor.pace,
    };
  }
}
