import { mean } from "../scoring/scores.js";
import { AsOfCursor, type Rater } from "./as-of-cursor.js";
import { blend } from "./blend.js";
import { CupRater } from "./cup-rater.js";
import { HistoryStats } from "./history-stats.js";
import type { Kind } from "./history.js";
import { ratesOf, type LogRates } from "./log-rates.js";
import { NationalRater } from "./national-rater.js";
import type { DatedFixture, Observation } from "./observation.js";
import type { PooledRater } from "./pooled-rater.js";
import { POOLED } from "./pooled-tuned.js";
import { scoringLevel } from "./scoring-level.js";
import { TUNED } from "./tuned.js";
import { FORM, RATERS } from "./raters.js";

type Reading = "logRates" | "withoutForm";

/** Teams that are rated together, as of any day. */
export interface Scale {
  stats: AsOfCursor<HistoryStats>;
  logRates(fixture: DatedFixture, reading?: Reading): LogRates;
  /** Of the difference between the two teams' strengths. */
  variance(fixture: DatedFixture): number;
}

/** A level of scoring is read from this many of a league's latest matches. */
const LEVEL_MATCHES = 200;
/** A fit costs the cube of the number of clubs. Five English divisions have about 130. */
const MOST_CLUBS = 500;

/** A country's leagues: a blend of the raters. */
class LeagueScale implements Scale {
  readonly stats: AsOfCursor<HistoryStats>;
  private readonly raters: AsOfCursor<Rater>[];
  /** What each league's level of scoring adds to openness, on the day last asked for. */
  private readonly levels = new Map<string, { day: string; shift: number }>();

  constructor(history: Observation[]) {
    this.stats = new AsOfCursor(history, () => new HistoryStats(MOST_CLUBS));
    this.raters = RATERS.map(({ create }) => new AsOfCursor(history, () => create(TUNED)));
  }

  private blended(fixture: DatedFixture, reading: Reading = "logRates"): LogRates {
    const { league, day } = fixture;
    const coverage = this.stats.before(day).coverage(league);
    const forecasts = RATERS.map(({ needs }, at) => {
      const rater = this.raters[needs && coverage[needs] === 0 ? FORM : at]!.before(day);
      return rater[reading]?.(fixture) ?? rater.logRates(fixture);
    });
    return blend(forecasts, fixture.neutral, coverage, TUNED);
  }

  /** In a league of unusual scoring, what makes forecasts of its latest meetings average its level. */
  private levelShift(fixture: DatedFixture): number {
    const { league, day } = fixture;
    const known = this.levels.get(league);
    if (known?.day === day) return known.shift;
    const stats = this.stats.before(day);
    const { goals, matches } = stats.scoring(league, LEVEL_MATCHES);
    const level = scoringLevel(goals, matches);
    let shift = 0;
    if (matches > 0 && level.weight > 0) {
      const totals = stats.latest(league, matches).map(({ home, away, neutral }) => {
        const rates = ratesOf(this.blended({ ...fixture, home, away, neutral }));
        return rates.home + rates.away;
      });
      shift = 2 * level.weight * Math.log(level.mean / mean(totals));
    }
    this.levels.set(league, { day, shift });
    return shift;
  }

  logRates(fixture: DatedFixture, reading?: Reading): LogRates {
    const { supremacy, openness } = this.blended(fixture, reading);
    return { supremacy, openness: openness + this.levelShift(fixture) };
  }

  variance(fixture: DatedFixture): number {
    return this.raters[FORM]!.before(fixture.day).variance!(fixture);
  }
}

export function scaleOf(kind: Kind, history: Observation[]): Scale {
  if (kind === "league") return new LeagueScale(history);
  const create = (day: string): PooledRater =>
    kind === "cup" ? new CupRater(POOLED.cups, day) : new NationalRater(POOLED.nations);
  const rater = new AsOfCursor(history, create, kind);
  return {
    stats: new AsOfCursor(history, () => new HistoryStats(), kind),
    logRates: (fixture, reading = "logRates") => rater.before(fixture.day)[reading](fixture),
    variance: (fixture) => rater.before(fixture.day).variance(fixture),
  };
}
