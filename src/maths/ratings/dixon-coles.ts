import { factorise, solve } from "./cholesky.js";
import type { Rates } from "../markets/grid.js";
import { NIL_NIL, NIL_ONE, ONE_NIL, ROW, WEIGHT, type Pairings } from "./pairings.js";

/** A Gaussian prior on each club's strength (attack - defence) and pace (attack + defence). */
interface Ridge {
  strength: number;
  pace: number;
  /** The strength that each club is drawn towards. */
  priors: Float64Array;
}

export interface FitOptions {
  /** Without one, the fit is by plain maximum likelihood. */
  ridge?: Ridge;
  /** Held at this value, or fitted if absent. */
  rho?: number;
  /** The weight of a result that counts in full, if it is not 1. */
  unit?: number;
}

/** log rate = level + own attack + opposing defence, + advantage for the home side. */
export interface DixonColes {
  attack: Float64Array;
  defence: Float64Array;
  level: number;
  advantage: number;
  rho: number;
}

/** What football is like before any result is known, and how many goals that prior is worth. */
export const USUAL = { level: Math.log(1.2), advantage: 0.25, weight: 20 };

const MAX_STEPS = 60;
const TOLERANCE = 1e-4;
/** The curvature is worked out again only after a step this long. */
const STALE_AFTER = 0.15;
/** Keeps the directions that no result can tell apart, such as all attacks up, solvable. */
const DAMPING = 1e-6;
const LOWEST_TAU = 0.05;

/** The parameters lie in one vector: attacks, defences, then level, advantage and rho. */
class Likelihood {
  readonly size: number;
  readonly values: Float64Array;
  readonly gradient: Float64Array;
  readonly curvature: Float64Array;
  private readonly factors: Float64Array;
  private rhoCurvature = 0;
  private readonly unit: number;

  constructor(
    private readonly pairings: Pairings,
    private readonly options: FitOptions,
  ) {
    const size = (this.size = 2 * pairings.clubs + 3);
    this.unit = options.unit ?? 1;
    this.values = new Float64Array(size);
    this.gradient = new Float64Array(size);
    this.factors = new Float64Array(size);
    this.curvature = pairings.workspace ??= new Float64Array(size * size);
    this.guess();
  }

  /** Starts from each club's goals a match, which is most of the answer in a round robin. */
  private guess(): void {
    const { clubs, count, sides, sums, scored, conceded } = this.pairings;
    const { values, factors: played } = this;
    for (let pairing = 0; pairing < count; pairing++) {
      played[sides[3 * pairing]!]! += sums[ROW * pairing + WEIGHT]!;
      played[sides[3 * pairing + 1]!]! += sums[ROW * pairing + WEIGHT]!;
    }
    const usual = Math.exp(USUAL.level + USUAL.advantage / 2);
    const pull = this.unit * (1 + 2 * (this.options.ridge?.strength ?? 0));
    for (let club = 0; club < clubs; club++) {
      const expected = played[club]! * usual + pull;
      const prior = (this.options.ridge?.priors[club] ?? 0) / 2;
      values[club] = Math.log((scored[club]! + pull) / expected) + prior;
      values[clubs + club] = Math.log((conceded[club]! + pull) / expected) - prior;
    }
    values.set([USUAL.level, USUAL.advantage, this.options.rho ?? 0], 2 * clubs);
  }

  /** The exact gradient of the log likelihood (Dixon and Coles, 1997, equation 4.5). */
  differentiate(): void {
    const { clubs, count, sides, sums, scored, conceded, advantaged, oneAll } = this.pairings;
    const { values, gradient, factors } = this;
    const [level, advantage, rho] = [2 * clubs, 2 * clubs + 1, values[2 * clubs + 2]!];
    for (let i = 0; i < clubs; i++) {
      factors[i] = Math.exp(values[i]! + values[level]!);
      factors[clubs + i] = Math.exp(values[clubs + i]!);
    }
    const full = Math.exp(values[advantage]!);
    const half = Math.sqrt(full);
    gradient.set(scored);
    gradient.set(conceded, clubs);
    const oneAllTau = Math.max(LOWEST_TAU, 1 - rho);
    let byAdvantage = advantaged;
    let byRho = -oneAll / oneAllTau;
    let rhoCurvature = oneAll / oneAllTau ** 2;
    for (let pairing = 0; pairing < count; pairing++) {
      const home = sides[3 * pairing]!;
      const away = sides[3 * pairing + 1]!;
      const neutral = sides[3 * pairing + 2] === 1;
      const lambda = factors[home]! * factors[clubs + away]! * (neutral ? half : full);
      const mu = factors[away]! * factors[clubs + home]! * (neutral ? half : 1);
      const row = ROW * pairing;
      // Each is the derivative of log tau by rho, for 0-0, 0-1 and 1-0.
      const nilNil = (-lambda * mu) / atLeast(1 - lambda * mu * rho);
      const nilOne = lambda / atLeast(1 + lambda * rho);
      const oneNil = mu / atLeast(1 + mu * rho);
      const both = sums[row + NIL_NIL]! * nilNil;
      const homeOnly = sums[row + NIL_ONE]! * nilOne;
      const awayOnly = sums[row + ONE_NIL]! * oneNil;
      const byHome = rho * (both + homeOnly) - sums[row + WEIGHT]! * lambda;
      const byAway = rho * (both + awayOnly) - sums[row + WEIGHT]! * mu;
      gradient[home]! += byHome;
      gradient[clubs + away]! += byHome;
      gradient[away]! += byAway;
      gradient[clubs + home]! += byAway;
      byAdvantage += neutral ? (byHome + byAway) / 2 : byHome;
      byRho += both + homeOnly + awayOnly;
      rhoCurvature += both * nilNil + homeOnly * nilOne + awayOnly * oneNil;
    }
    gradient[level] = 0;
    for (let club = 0; club < clubs; club++) gradient[level]! += gradient[club]!;
    gradient[advantage] = byAdvantage;
    gradient[advantage + 1] = this.options.rho === undefined ? byRho : 0;
    this.rhoCurvature = rhoCurvature;
    if (this.options.ridge) this.pullTowards(this.options.ridge);
  }

  private pullTowards({ strength, pace, priors }: Ridge): void {
    const { values, gradient, unit } = this;
    const { clubs } = this.pairings;
    for (let club = 0; club < clubs; club++) {
      const stronger = strength * (values[club]! - values[clubs + club]! - priors[club]!);
      const faster = pace * (values[club]! + values[clubs + club]!);
      gradient[club]! -= unit * (faster + stronger);
      gradient[clubs + club]! -= unit * (faster - stronger);
    }
    gradient[2 * clubs]! -= unit * USUAL.weight * (values[2 * clubs]! - USUAL.level);
    gradient[2 * clubs + 1]! -= unit * USUAL.weight * (values[2 * clubs + 1]! - USUAL.advantage);
  }

  /**
   * Factorises the negative Hessian at the last gradient. It leaves out tau's small effect on the
   * ratings: that keeps it positive definite, and changes the path but not the optimum.
   */
  measureCurvature(): void {
    const { clubs, count, sides, sums } = this.pairings;
    const { size, curvature, factors, values, unit } = this;
    const [level, advantage] = [2 * clubs * size, (2 * clubs + 1) * size];
    const full = Math.exp(values[2 * clubs + 1]!);
    const half = Math.sqrt(full);
    curvature.fill(0);
    for (let side = 0; side < 2 * count; side++) {
      const pairing = side >> 1;
      const visiting = side & 1;
      const attack = sides[3 * pairing + visiting]!;
      const defence = clubs + sides[3 * pairing + 1 - visiting]!;
      const neutral = sides[3 * pairing + 2] === 1;
      const share = neutral ? 0.5 : 1 - visiting;
      const rate = factors[attack]! * factors[defence]! * (neutral ? half : visiting ? 1 : full);
      const goals = sums[ROW * pairing + WEIGHT]! * rate;
      curvature[defence * size + attack]! += goals;
      curvature[level + attack]! += goals;
      curvature[level + defence]! += goals;
      curvature[advantage + attack]! += share * goals;
      curvature[advantage + defence]! += share * goals;
      curvature[advantage + 2 * clubs + 1]! += share * share * goals;
    }
    const { strength = 0, pace = 0 } = this.options.ridge ?? {};
    const held = unit * (strength + pace + DAMPING);
    for (let club = 0; club < clubs; club++) {
      const defence = clubs + club;
      curvature[club * size + club] = curvature[level + club]! + held;
      curvature[defence * size + defence] = curvature[level + defence]! + held;
      curvature[defence * size + club] = unit * (pace - strength);
      curvature[level + 2 * clubs]! += curvature[level + club]!;
      curvature[advantage + 2 * clubs]! += curvature[advantage + club]!;
    }
    const priorWeight = unit * (this.options.ridge ? USUAL.weight : DAMPING);
    curvature[level + 2 * clubs]! += priorWeight;
    curvature[advantage + 2 * clubs + 1]! += priorWeight;
    curvature[size * size - 1] = this.rhoCurvature + unit * DAMPING;
    factorise(curvature, size, clubs);
  }

  /** Takes one Newton step, shortened where it would overshoot, and returns its full length. */
  step(): number {
    const { size, values, gradient } = this;
    solve(this.curvature, size, gradient, this.pairings.clubs);
    let longest = 0;
    for (let i = 0; i < size; i++) longest = Math.max(longest, Math.abs(gradient[i]!));
    const scale = 1 / Math.max(1, longest);
    for (let i = 0; i < size; i++) values[i]! += scale * gradient[i]!;
    return longest;
  }
}

function atLeast(tau: number): number {
  return tau > LOWEST_TAU ? tau : LOWEST_TAU;
}

/** Maximises the weighted Dixon-Coles likelihood by Newton steps, from a cold start. */
export function fitDixonColes(pairings: Pairings, options: FitOptions = {}): DixonColes {
  const likelihood = new Likelihood(pairings, options);
  let length = Infinity;
  for (let step = 0; step < MAX_STEPS && length > TOLERANCE; step++) {
    likelihood.differentiate();
    if (length > STALE_AFTER) likelihood.measureCurvature();
    length = likelihood.step();
  }
  const { clubs } = pairings;
  const { values } = likelihood;
  return {
    attack: values.subarray(0, clubs),
    defence: values.subarray(clubs, 2 * clubs),
    level: values[2 * clubs]!,
    advantage: values[2 * clubs + 1]!,
    rho: values[2 * clubs + 2]!,
  };
}

export function fittedRates(fit: DixonColes, home: number, away: number): Rates {
  return {
    home: Math.exp(fit.level + fit.advantage + fit.attack[home]! + fit.defence[away]!),
    away: Math.exp(fit.level + fit.attack[away]! + fit.defence[home]!),
  };
}
