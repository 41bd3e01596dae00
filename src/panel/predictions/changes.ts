import { z } from "zod";
import { probabilities } from "../../platform/fields.js";
import { passage, possessive, words, type Words } from "../../platform/language.js";
import type { Probabilities } from "../../maths/markets/grid.js";
import { betweenTheTwo, FACTORS, ratesAfter, type Factor } from "../../maths/ratings/terms.js";
import {
  isFoundation,
  type Explained,
  type ExplanationTerm,
} from "../../forecasts/words/explanation.js";
import type { Forecast } from "../../forecasts/forecast.js";
import { SITUATION_FACTORS } from "../../maths/ratings/situation.js";
import { NEGLIGIBLE_POINTS, withPoints } from "../../maths/markets/attribution.js";
import { outcomePercentages } from "../../presentation/figures.js";

export const changes = z
  .object({
    previous_id: z.int(),
    text: z.string(),
    points: probabilities.describe("The change in each chance, in percentage points"),
    factors: z
      .array(z.object({ factor: z.enum(FACTORS), points: probabilities }))
      .describe("The factors that made it, largest first"),
  })
  .meta({ id: "PredictionChanges" });
export type Changes = Omit<z.output<typeof changes>, "text"> & { text: Words };

export interface Previous {
  id: number;
  probabilities: Probabilities;
  /** Null in a prediction of release 0.1. */
  explanation: ExplanationTerm[] | null;
  data_through: string | null;
  trust: number;
  same_variant: boolean;
  degraded: boolean;
}

type Panel = Pick<Previous, "trust" | "degraded">;

const MOST_CAUSES = 2;

function causeOf(
  factor: Factor,
  previous: Previous,
  { baseline, reasons, blind }: Explained,
  { trust, degraded }: Panel,
): Words {
  if (factor === "panel") {
    if (degraded) {
      return words(
        "The model did not answer this time, so this is the statistical forecast.",
        "模型这次没有回应，因此这是统计模型的预测。",
      );
    }
    if (previous.degraded)
      return words(
        "The model did not answer last time, and now has.",
        "模型上次没有回应，这次给出了结论。",
      );
    if (!reasons.some((each) => each.factor === "panel"))
      return words("This is the statistical forecast alone.", "这次只是统计模型的预测。");
    if (blind) return words("The model's own view is different.", "该模型自己的看法有所不同。");
    const [from, to] = [previous.trust, trust].map((each) => Math.round(100 * each));
    return previous.same_variant && from !== to
      ? words(
          `Our trust in the analysts went from ${from}% to ${to}%.`,
          `我们对分析小组的信任度从${from}%变为${to}%。`,
        )
      : words("The analysts' view is different.", "分析小组的看法有所不同。");
  }
  if (factor in SITUATION_FACTORS) return reasons.find((each) => each.factor === factor)!.cause;
  return baseline.data_through === previous.data_through
    ? words("The ratings have been revised.", "球队评分已经修订。")
    : words(
        `Results up to ${baseline.data_through} have moved the ratings.`,
        `截至${baseline.data_through}的赛果改变了球队评分。`,
      );
}

/** The change in each factor, as its share of the move from the earlier forecast. */
function changedFactors({ explanation }: Previous, { reasons }: Explained): Changes["factors"] {
  if (explanation?.[0]?.factor !== reasons[0]!.factor) return [];
  const moves = FACTORS.map((factor) => {
    const [now, then] = [reasons, betweenTheTwo(explanation)].map((all) =>
      all.find((each) => each.factor === factor),
    );
    const move = (side: "home_goals" | "away_goals"): number =>
      (now?.[side] ?? 0) - (then?.[side] ?? 0);
    return { factor, home_goals: move("home_goals"), away_goals: move("away_goals") };
  });
  const size = ({ points }: { points: Probabilities }): number =>
    Math.abs(points.home - points.away) / 2;
  return withPoints(ratesAfter({ home: 1, away: 1 }, ...explanation), moves)
    .filter((move) => size(move) >= NEGLIGIBLE_POINTS / 5 && !isFoundation(move))
    .map(({ factor, points }) => ({ factor, points }))
    .sort((a, b) => size(b) - size(a));
}

/** What is different from a match's last prediction, and why. */
export function changesSince(previous: Previous, forecast: Forecast, panel: Panel): Changes {
  const [now, explained] = [forecast.chances.probabilities, forecast.explained()];
  const change = (outcome: keyof Probabilities): number =>
    100 * (now[outcome] - previous.probabilities[outcome]);
  const points = { home: change("home"), draw: change("draw"), away: change("away") };
  const factors = changedFactors(previous, explained);
  const side = now.home >= now.away ? "home" : "away";
  const [club, from, to] = [
    explained.clubs[side],
    outcomePercentages(previous.probabilities)[side],
    outcomePercentages(now)[side],
  ];
  const causes = new Map(
    factors
      .filter((each) => each.points[side] * points[side] > 0)
      .map(({ factor }) => causeOf(factor, previous, explained, panel))
      .map((cause) => [cause.en, cause]),
  );
  const text =
    from === to
      ? words(`${possessive(club)} chance is still ${to}%.`, `${club}的胜率仍为${to}%。`)
      : passage([
          words(
            `${possessive(club)} chance has ${to > from ? "risen" : "fallen"} from ${from}% to ${to}% since the last prediction.`,
            `与上次预测相比，${club}的胜率从${from}%${to > from ? "升" : "降"}至${to}%。`,
          ),
          ...[...causes.values()].slice(0, MOST_CAUSES),
        ]);
  return { previous_id: previous.id, text, points, factors };
}
