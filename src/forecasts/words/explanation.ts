import { z } from "zod";
import {
  counted,
  passage,
  possessive,
  words,
  type Language,
  type Words,
} from "../../platform/language.js";
import { probabilities } from "../../platform/fields.js";
import {
  outcomeProbabilities,
  scoreGrid,
  type Probabilities,
  type Rates,
} from "../../maths/markets/grid.js";
import {
  betweenTheTwo,
  FACTORS,
  logRatio,
  ratesAfter,
  type Factor,
  type Term,
} from "../../maths/ratings/terms.js";
import type { MatchContext } from "../match-context.js";
import type { Naming } from "./naming.js";
import { NEGLIGIBLE_POINTS, withPoints } from "../../maths/markets/attribution.js";
import { withChineseNames } from "../../presentation/names.js";
import { FACTOR_WORDS, type Clubs } from "./factor-words.js";
import type { Baseline } from "../schemas.js";
import type { Side } from "../../presentation/sides.js";

export const explanation = z
  .array(
    z
      .object({
        factor: z.enum(FACTORS).describe("`baseline` only in predictions stored by release 0.1"),
        text: z.string(),
        home_goals: z
          .number()
          .describe("What it adds to the logarithm of the home side's expected goals"),
        away_goals: z.number(),
        points: probabilities.describe(
          "What it adds to each chance, in percentage points, whatever the order of the factors",
        ),
      })
      .meta({ id: "ExplanationTerm" }),
  )
  .describe(
    "The level of the competition first. The terms add up to the logs of `expected_goals`.",
  );
export type ExplanationTerm = z.output<typeof explanation>[number];

export type { Clubs };

/** A term, with its effect in percentage points and its cause in words. */
interface Reason extends Term {
  points: Probabilities;
  cause: Words;
}

/** All that the words for a forecast are made from. */
export interface Explained {
  clubs: Clubs;
  baseline: Baseline;
  reasons: Reason[];
  rates: Rates;
  /** The rates are a model's own, made without the baseline, and are not the match's forecast. */
  blind: boolean;
}

/** The first term, which has no effect of its own but starts the sum. */
export function isFoundation({ factor }: Pick<Term, "factor">): boolean {
  return factor === "level" || factor === "baseline";
}

/** The side that a term helps, and by how many points of its chance of winning. */
export function helped({ points }: { points: Probabilities }): { side: Side; points: number } {
  const side = points.home >= points.away ? "home" : "away";
  return { side, points: points[side] };
}

const EVEN = { home: 1, away: 1 };

function chancesAfter(terms: Term[]): Probabilities {
  return outcomeProbabilities(scoreGrid(ratesAfter(EVEN, ...terms)));
}

/** Text about two clubs in one language, which in Chinese has their Chinese names. */
export function textIn(language: Language, text: Words, clubs: Clubs): string {
  return language === "zh" ? withChineseNames(text.zh, [clubs.home, clubs.away]) : text.en;
}

const BLIND_CAUSE = words(
  "The rest is the model's own view. It was not shown our statistical forecast, which the other factors make up.",
  "其余部分是该模型自己的看法。其他因素构成我们的统计预测，而它并未看到。",
);

/** Why a forecast is what it is: the baseline's own terms and, if analysts ran, their move. */
export function explain(
  clubs: Clubs,
  baseline: Baseline,
  published?: Rates,
  blind = false,
): Explained {
  const rates = published ?? baseline.expected_goals;
  const [foundation, ...moves] = betweenTheTwo(baseline.terms).concat(
    published ? logRatio("panel", baseline.expected_goals, published) : [],
  );
  const start = ratesAfter(EVEN, foundation!);
  const { home, draw, away } = chancesAfter([foundation!]);
  const points = { home: 100 * home, draw: 100 * draw, away: 100 * away };
  const reasons = [{ ...foundation!, points }, ...withPoints(start, moves)].map((term) => ({
    ...term,
    cause:
      blind && term.factor === "panel"
        ? BLIND_CAUSE
        : FACTOR_WORDS[term.factor].cause(term, clubs, baseline),
  }));
  return { clubs, baseline, reasons, rates, blind: blind && published !== undefined };
}

function effect(reason: Reason, clubs: Clubs): Words | false {
  const { side, points } = helped(reason);
  const amount = Math.round(points);
  return (
    !isFoundation(reason) &&
    points >= NEGLIGIBLE_POINTS &&
    words(
      `That adds ${counted(amount, "percentage point")} to ${possessive(clubs[side])} chance.`,
      `这使${clubs[side]}的胜率增加${amount}个百分点。`,
    )
  );
}

export function explanationIn(
  language: Language,
  { reasons, clubs }: Explained,
): ExplanationTerm[] {
  return reasons.map((reason) => {
    const { factor, home_goals, away_goals, points, cause } = reason;
    return {
      factor,
      text: textIn(language, passage([cause, effect(reason, clubs)]), clubs),
      home_goals,
      away_goals,
      points,
    };
  });
}

/**
 * What a factor adds on top of those before it, as a model is told it. A change here would start
 * every panel's record afresh.
 */
export function effectOf(
  factor: Factor,
  { baseline, fixture }: MatchContext,
  naming: Naming,
): string {
  const at = baseline.terms.findIndex((term) => term.factor === factor);
  const [before, after] = [at, at + 1].map((end) => chancesAfter(baseline.terms.slice(0, end)));
  const gain = (side: Side): number => 100 * (after![side] - before![side]);
  const { side, points } = helped({ points: { home: gain("home"), draw: 0, away: gain("away") } });
  if (points < NEGLIGIBLE_POINTS) return "no effect here";
  return `${naming.club(fixture[side])} +${Math.round(points)}% to win`;
}
