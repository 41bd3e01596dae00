import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { RHO, type Rates, type Score } from "./grid.js";
import type { TieBreak } from "./league-rules.js";
import { SeasonTable } from "./season-table.js";

/** A season part played. Matches name their clubs by index in `clubs`. */
export interface SeasonSoFar {
  /** `uncertainty` is the standard deviation of a club's strength, in log goals. */
  clubs: { uncertainty: number; deduction: number }[];
  played: { home: number; away: number; score: Score }[];
  remaining: { home: number; away: number; rates: Rates }[];
  tieBreaks: readonly TieBreak[];
}

export interface ClubProspects {
  expectedPoints: number;
  /** Nine seasons in ten end within these. */
  pointsRange: { low: number; high: number };
  /** The chance of each final position, from first to last. */
  positions: number[];
}

/** Draws from one seeded stream. */
class Dice {
  private readonly generator: { next(): number };

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // Small seeds start in a corner of the generator's state.
    for (let draw = 0; draw < 32; draw++) this.generator.next();
  }

  uniform(): number {
    return (this.generator.next() + 2 ** 31 + 0.5) / 2 ** 32;
  }

  /** Box and Muller's transform. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** By inversion. The first four goals are counted without a branch to mispredict. */
  poisson(rate: number): number {
    const target = this.uniform() * Math.exp(rate);
    const two = (rate * rate) / 2;
    let term = two * rate * (1 / 3);
    let sum = 1 + rate + two + term;
    if (target <= sum) return +(target > 1) + +(target > 1 + rate) + +(target > 1 + rate + two);
    let goals = 3;
    while (target > sum) sum += term *= rate / ++goals;
    return goals;
  }

  shuffle(items: number[]): void {
    for (let i = items.length - 1; i > 0; i--) {
      const j = Math.floor(this.uniform() * (i + 1));
      const item = items[i]!;
      items[i] = items[j]!;
      items[j] = item;
    }
  }
}

/** Home club, away club, home rate and away rate, four numbers a match. */
function playOut(fixtures: Float64Array, luck: Float64Array, table: SeasonTable, dice: Dice): void {
  for (let at = 0; at < fixtures.length; at += 4) {
    const home = fixtures[at]! | 0;
    const away = fixtures[at + 1]! | 0;
    const tilt = luck[home]! / luck[away]!;
    const homeRate = fixtures[at + 2]! * tilt;
    const awayRate = fixtures[at + 3]! / tilt;
    const homeGoals = dice.poisson(homeRate);
    let awayGoals = dice.poisson(awayRate);
    // Dixon and Coles's correction turns this share of 1-0 into 1-1, and of 0-1 into 0-0.
    if (homeGoals + awayGoals === 1 && dice.uniform() < -RHO * (homeGoals ? awayRate : homeRate)) {
      awayGoals = homeGoals;
    }
    table.record(home, away, homeGoals, awayGoals);
  }
}

/**
 * Plays the rest of a season many times. Each time every club's true strength is drawn afresh, so
 * that a rating's error runs through all of its matches. One seed always gives the same answer.
 */
export function simulateSeason(
  { clubs, played, remaining, tieBreaks }: SeasonSoFar,
  { simulations = 10_000, seed = 1 } = {},
): ClubProspects[] {
  const dice = new Dice(seed);
  const start = new SeasonTable(clubs.length, tieBreaks);
  clubs.forEach(({ deduction }, club) => (start.points[club] = -deduction));
  for (const { home, away, score } of played) start.record(home, away, score.home, score.away);
  const fixtures = Float64Array.from(
    remaining.flatMap(({ home, away, rates }) => [home, away, rates.home, rates.away]),
  );
  const table = new SeasonTable(clubs.length, tieBreaks);
  const luck = new Float64Array(clubs.length);
  const order = clubs.map((_, club) => club);
  const finishes = clubs.map(() => new Int32Array(clubs.length));
  const points = clubs.map(() => new Int32Array(simulations));
  for (let season = 0; season < simulations; season++) {
    clubs.forEach(({ uncertainty }, club) => {
      luck[club] = Math.exp((uncertainty * dice.normal()) / 2);
    });
    table.copy(start);
    playOut(fixtures, luck, table, dice);
    dice.shuffle(order);
    table.rank(order);
    order.forEach((club, position) => {
      finishes[club]![position]!++;
      points[club]![season] = table.points[club]!;
    });
  }
  return points.map((totals, club) => {
    totals.sort();
    const quantile = (share: number): number => totals[Math.floor(share * simulations)]!;
    return {
      expectedPoints: totals.reduce((sum, total) => sum + total) / simulations,
      pointsRange: { low: quantile(0.05), high: quantile(0.95) },
      positions: Array.from(finishes[club]!, (count) => count / simulations),
    };
  });
}
