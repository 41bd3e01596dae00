import { Refusal } from "../../platform/errors.js";
import type { Rater } from "./as-of-cursor.js";
import type { Club } from "./history.js";
import { LinearFilter, type Part } from "./linear-filter.js";
import { ratesOf, type LogRates } from "./log-rates.js";
import type { DatedFixture, Observation } from "./observation.js";
import { Moves } from "./moves.js";

/** A match costs the square of the number of teams. Four years of UEFA's cups have about 450. */
const MOST_TEAMS = 1500;

/** A rater of teams that meet too seldom for a league's raters: cup sides and national teams. */
export abstract class PooledRater implements Rater {
  private readonly strength = new LinearFilter();
  private readonly pace = new LinearFilter();
  private readonly moves = new Map<Club, Moves>();

  /** What a team adds to supremacy at home, and takes from it away. */
  protected abstract strengthOf(club: Club, fixture: DatedFixture): Part[];
  protected abstract homeAdvantage(fixture: DatedFixture): Part[];
  protected abstract openness(fixture: DatedFixture, supremacy: number): Part[];
  /** How much a match teaches, where an ordinary one is 1. */
  protected abstract weightOf(match: Observation): number;
  /** The filter's own rates, corrected for how timid or bold they are on the whole. */
  protected abstract calibrated(logRates: LogRates, fixture: DatedFixture): LogRates;

  private difference(fixture: DatedFixture): Part[] {
    const away = this.strengthOf(fixture.away, fixture);
    return [
      ...this.strengthOf(fixture.home, fixture),
      ...away.map(([name, weight, prior]): Part => [name, -weight, prior]),
    ];
  }

  private supremacy(fixture: DatedFixture): Part[] {
    return [...this.difference(fixture), ...(fixture.neutral ? [] : this.homeAdvantage(fixture))];
  }

  private rates(fixture: DatedFixture, less = 0): LogRates {
    const supremacy = this.strength.expected(this.supremacy(fixture), fixture.time) - less;
    const openness = this.pace.expected(this.openness(fixture, supremacy), fixture.time);
    return this.calibrated({ supremacy, openness }, fixture);
  }

  logRates(fixture: DatedFixture): LogRates {
    return this.rates(fixture);
  }

  /** The part of a team's strength that its recent matches have added. */
  protected recentStrength(club: Club, { time }: DatedFixture): number {
    return this.moves.get(club)?.recent(time) ?? 0;
  }

  withoutForm(fixture: DatedFixture): LogRates {
    const { home, away } = fixture;
    const form = this.recentStrength(home, fixture) - this.recentStrength(away, fixture);
    return this.rates(fixture, form);
  }

  /** Of the difference between the two teams' strengths. */
  variance(fixture: DatedFixture): number {
    return this.strength.variance(this.difference(fixture), fixture.time);
  }

  learn(match: Observation): void {
    const { time, goals } = match;
    const { strength, pace } = this;
    if (strength.size > MOST_TEAMS) {
      const cause = `${match.league} is rated with over ${MOST_TEAMS} teams, which is too many`;
      throw new Refusal("too_large", `${cause}. Check the names of its teams.`);
    }
    const lead = this.supremacy(match);
    const supremacy = strength.expected(lead, time);
    const open = this.openness(match, supremacy);
    const rates = ratesOf({ supremacy, openness: pace.expected(open, time) });
    const [home, away] = [goals.home - rates.home, goals.away - rates.away];
    const weight = this.weightOf(match);
    const information = (weight * (rates.home + rates.away)) / 4;
    const sides = [match.home, match.away].map((club) => {
      const parts = this.strengthOf(club, match);
      return { club, parts, before: strength.expected(parts, time) };
    });
    strength.learn(lead, time, (weight * (home - away)) / 2, information);
    pace.learn(open, time, (weight * (home + away)) / 2, information);
    for (const { club, parts, before } of sides) {
      if (!this.moves.has(club)) this.moves.set(club, new Moves());
      this.moves.get(club)!.add(time, strength.expected(parts, time) - before);
    }
  }
}
