import type { Match } from "../forecasts/matches.js";
import type { ExplanationTerm } from "../forecasts/words/explanation.js";
import { NEGLIGIBLE_POINTS } from "../maths/markets/attribution.js";
import type { Prediction } from "../panel/predictions/prediction.js";
import { percent, table } from "./output.js";

export type Sides = Pick<Match, "home" | "away">;

export function renderScores({ likely_scores }: Pick<Prediction, "likely_scores">): string {
  const scores = likely_scores.map(
    (each) => `${each.home}-${each.away} (${percent(each.probability)})`,
  );
  return `Likeliest scores: ${scores.join(", ")}.`;
}

export function renderThrough({ home, away }: Sides, chances: Prediction["through"]): string {
  if (!chances) return "";
  const share = Math.round(100 * chances.home);
  return `To go through: ${home.name} ${share}%, ${away.name} ${100 - share}%.`;
}

/** The factors that move a chance by half a point or more, with the level first. */
export function renderExplanation(explanation: Pick<ExplanationTerm, "points" | "text">[]): string {
  const shown = explanation.filter(
    ({ points }) => Math.max(points.home, points.draw, points.away) >= NEGLIGIBLE_POINTS,
  );
  const cell = (points: number, index: number): string =>
    `${index > 0 && points >= 0 ? "+" : ""}${points.toFixed(1)}`;
  return table(
    ["Home", "Draw", "Away", "Why, in percentage points"],
    shown.map(({ points, text }, index) => [
      ...[points.home, points.draw, points.away].map((each) => cell(each, index)),
      text.replace(/ That adds .*|这使.*/, ""),
    ]),
  );
}
