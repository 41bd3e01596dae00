/** Expected goals of each side. */
export type Rates = { home: number; away: number };
export type Score = { home: number; away: number };
export type Probabilities = { home: number; draw: number; away: number };
export type Outcome = keyof Probabilities;
export type LikelyScore = Score & { probability: number };

/** `grid[h][a]` is the probability of the score h-a. The cells sum to one. */
export type ScoreGrid = number[][];

export const OUTCOMES = ["home", "draw", "away"] as const;

/** Dixon and Coles's dependence between low scores. Below zero, 0-0 and 1-1 gain. */
export const RHO = -0.08;

const LOWEST_RATE = 0.0001;
const HIGHEST_RATE = 15;

function bounded(rate: number): number {
  if (Number.isNaN(rate)) throw new RangeError("A goal rate must be a number.");
  return Math.min(HIGHEST_RATE, Math.max(LOWEST_RATE, rate));
}

/** Poisson probabilities from 0 goals to at least 10, and on until the tail is negligible. */
export function goalProbabilities(rate: number): number[] {
  const terms = [Math.exp(-rate)];
  for (let goals = 1; goals <= 10 || terms[goals - 1]! > 1e-9; goals++) {
    terms.push((terms[goals - 1]! * rate) / goals);
  }
  return terms;
}

/**
 * The probability that Dixon and Coles (1997) add to each of 0-0 and 1-1, and take from each of
 * 1-0 and 0-1. Rho is held where all four stay positive, which high rates would otherwise break.
 */
export function lowScoreShift({ home, away }: Rates, rho: number): number {
  const lowest = -0.9 / Math.max(home, away);
  const highest = 0.9 * Math.min(1, 1 / (home * away));
  return -Math.min(highest, Math.max(lowest, rho)) * home * away * Math.exp(-home - away);
}

/** The probability of every score. It is a valid distribution for any rates and any rho. */
export function scoreGrid(rates: Rates, rho = RHO): ScoreGrid {
  const held = { home: bounded(rates.home), away: bounded(rates.away) };
  const [home, away] = [goalProbabilities(held.home), goalProbabilities(held.away)];
  const mass = home.reduce((sum, p) => sum + p) * away.reduce((sum, p) => sum + p);
  const grid: ScoreGrid = [];
  for (const p of home) {
    const row = away.slice();
    for (let goals = 0; goals < row.length; goals++) row[goals] = (p * row[goals]!) / mass;
    grid.push(row);
  }
  const shift = lowScoreShift(held, rho);
  grid[0]![0]! += shift;
  grid[1]![1]! += shift;
  grid[0]![1]! -= shift;
  grid[1]![0]! -= shift;
  return grid;
}

/** The probability of the scores for which `holds` is true. */
export function chanceOf(grid: ScoreGrid, holds: (home: number, away: number) => boolean): number {
  let sum = 0;
  for (let home = 0; home < grid.length; home++) {
    const row = grid[home]!;
    for (let away = 0; away < row.length; away++) if (holds(home, away)) sum += row[away]!;
  }
  return Math.min(1, sum);
}

export function outcomeOf({ home, away }: Score): Outcome {
  if (home === away) return "draw";
  return home > away ? "home" : "away";
}

export function outcomeProbabilities(grid: ScoreGrid): Probabilities {
  let [home, draw, away] = [0, 0, 0];
  for (let scored = 0; scored < grid.length; scored++) {
    const row = grid[scored]!;
    for (let conceded = 0; conceded < row.length; conceded++) {
      if (scored > conceded) home += row[conceded]!;
      else if (scored < conceded) away += row[conceded]!;
      else draw += row[conceded]!;
    }
  }
  return { home: Math.min(1, home), draw: Math.min(1, draw), away: Math.min(1, away) };
}

export function favouredOutcome(probabilities: Probabilities): Outcome {
  return OUTCOMES.reduce((best, next) => (probabilities[next] > probabilities[best] ? next : best));
}

/** The `count` likeliest scores, likeliest first. */
export function likelyScores(grid: ScoreGrid, count: number): LikelyScore[] {
  return grid
    .flatMap((row, home) => row.map((probability, away) => ({ home, away, probability })))
    .sort((a, b) => b.probability - a.probability)
    .slice(0, count);
}

/** The likeliest score that gives `outcome`, or the likeliest of all. */
export function likeliestScoreOf(grid: ScoreGrid, outcome?: Outcome): LikelyScore {
  let best = { home: 0, away: 0, probability: -1 };
  for (let home = 0; home < grid.length; home++) {
    for (let away = 0; away < grid[home]!.length; away++) {
      const probability = grid[home]![away]!;
      if (probability <= best.probability) continue;
      if (!outcome || outcomeOf({ home, away }) === outcome) best = { home, away, probability };
    }
  }
  return best;
}
