import type { Observation, DatedFixture } from "./observation.js";
import { windowEnd, windowStart, type Kind } from "./history.js";
import type { LogRates } from "./log-rates.js";

/** Something that learns from matches in the order that they were played. */
export interface Learner {
  learn(match: Observation): void;
}

export interface Rater extends Learner {
  /** Changes nothing that a later forecast depends on. */
  logRates(fixture: DatedFixture): LogRates;
  /** The same without what recent matches have added, if they count for more than others. */
  withoutForm?(fixture: DatedFixture): LogRates;
  /** Of the difference between the two teams' strengths. */
  variance?(fixture: DatedFixture): number;
}

/**
 * The one gate between history and a forecast: it shows a learner the matches from the start of a
 * day's window up to the day before, and no others. Days asked for in order cost only what is new.
 */
export class AsOfCursor<Taught extends Learner> {
  private learner: Taught | undefined;
  private day = "";
  private end = "";
  private next = 0;

  constructor(
    private readonly history: readonly Observation[],
    /** Called once for each window, with a day that has that window. */
    private readonly create: (day: string) => Taught,
    private readonly kind: Kind = "league",
  ) {}

  before(day: string): Taught {
    if (this.learner && day === this.day) return this.learner;
    const { history } = this;
    if (!this.learner || day < this.day || day >= this.end) {
      const start = windowStart(day, this.kind);
      this.end = windowEnd(day, this.kind);
      this.learner = this.create(day);
      this.next = history.findLastIndex((match) => match.day < start) + 1;
    }
    // Should a learner throw, the next call starts afresh instead of finding it half taught.
    this.day = "9999";
    while (this.next < history.length && history[this.next]!.day < day) {
      this.learner.learn(history[this.next++]!);
    }
    this.day = day;
    return this.learner;
  }
}
