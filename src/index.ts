/** Touchline's statistical model as a library. It needs no database and no server. */

export { readMatches, type MatchFiles } from "./baseline/files.js";
export { walkForward, type Scope, type Trial } from "./forecast/backtest.js";
export { Forecaster, type Forecast, type Moment, type Rating } from "./forecast/forecaster.js";
export {
  favouredOutcome,
  likeliestScoreOf,
  likelyScores,
  outcomeOf,
  outcomeProbabilities,
  scoreGrid,
} from "./forecast/grid.js";
export type {
  LikelyScore,
  Outcome,
  Probabilities,
  Rates,
  Score,
  ScoreGrid,
} from "./forecast/grid.js";
export type { Club, Inputs, Meeting, PlayedMatch } from "./forecast/history.js";
export { tieBreaksOf, type TieBreak } from "./forecast/league-rules.js";
export { marketsOf, type Markets } from "./forecast/markets.js";
export { compareWithMarket, withoutMargin } from "./forecast/prices.js";
export type { MarketComparison, Prices } from "./forecast/prices.js";
export { scorecardOf, type Scorecard } from "./forecast/scorecard.js";
export { brier, calibration, logLoss, pairedDifference, rps } from "./forecast/scoring.js";
export { simulateSeason, type ClubProspects, type SeasonSoFar } from "./forecast/simulation.js";
export { BASELINE_VERSION } from "./forecast/version.js";
