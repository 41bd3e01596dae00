import type { Evidence } from "./evidence.js";
import { FormRater } from "./form-rater.js";
import type { Model } from "./model.js";

/**
 * What the market thinks of a club: the same filter, reading the closing prices of its earlier
 * matches. Those closed before kick-off, so it then moves each club by how the match went, as the
 * market will have. A match without prices is read by its performance alone.
 */
export class MarketRater extends FormRater {
  private readonly settings: Model["market"];

  constructor({ marketStrength, marketPace, performance, market }: Model) {
    super(marketStrength, marketPace, performance);
    this.settings = market;
  }

  override learn(match: Evidence): void {
    const { market } = match;
    if (!market) return super.learn(match);
    const { strengthNoise, paceNoise, drawNoise, strengthReaction, paceReaction } = this.settings;
    const expected = this.outlook(match);
    const surprise = this.performance.surprise(match, market);
    const sure = strengthNoise ** -2;
    const lead = market.supremacy - expected.supremacy;
    this.strength.learn(match, sure * lead, sure, strengthReaction * surprise.supremacy);
    const paceSure = (market.hasTotals ? paceNoise : drawNoise) ** -2;
    const opener = market.openness - expected.openness;
    this.pace.learn(match, paceSure * opener, paceSure, paceReaction * surprise.openness);
  }
}
