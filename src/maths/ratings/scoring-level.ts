import { memoised } from "../../platform/memoised.js";

/** A gamma prior on a competition's goals a match: their mean, and how many goals it is worth. */
interface Prior {
  mean: number;
  goals: number;
}

/** Professional leagues lie within about an eighth of this, and the raters are tuned for them. */
const ORDINARY: Prior = { mean: 2.7, goals: 70 };
/** Amateur, youth and small-sided football can be anywhere. */
const UNUSUAL: Prior = { mean: 4, goals: 2 };
const UNUSUAL_SHARE = 0.15;

/** The log of the gamma-Poisson likelihood, without the terms that no prior changes. */
function logEvidenceOf(prior: Prior): (goals: number, matches: number) => number {
  const worth = prior.goals / prior.mean;
  const logRising = memoised((goals: number) => {
    let sum = 0;
    for (let goal = 0; goal < goals; goal++) sum += Math.log(prior.goals + goal);
    return sum;
  });
  return (goals, matches) =>
    prior.goals * Math.log(worth) -
    (prior.goals + goals) * Math.log(worth + matches) +
    logRising(goals);
}

const [ifOrdinary, ifUnusual] = [logEvidenceOf(ORDINARY), logEvidenceOf(UNUSUAL)];

/**
 * The raters move slowly from football's usual scoring. This is the goals a match of a competition
 * that is not usual, and the weight, from 0 to 1, of the evidence that it is not.
 */
export function scoringLevel(goals: number, matches: number): { mean: number; weight: number } {
  const against = ifOrdinary(goals, matches) - ifUnusual(goals, matches);
  const chance = UNUSUAL_SHARE / (UNUSUAL_SHARE + (1 - UNUSUAL_SHARE) * Math.exp(against));
  return {
    mean: (UNUSUAL.goals + goals) / (UNUSUAL.goals / UNUSUAL.mean + matches),
    weight: Math.max(0, (chance - UNUSUAL_SHARE) / (1 - UNUSUAL_SHARE)),
  };
}
