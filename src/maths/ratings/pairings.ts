/** The numbers kept for each pairing, at these offsets of its row in `sums`. */
export const WEIGHT = 0;
export const NIL_NIL = 1;
export const NIL_ONE = 2;
export const ONE_NIL = 3;
export const ROW = 4;

/**
 * Weighted results, reduced to what the Dixon-Coles likelihood depends on: each club's goals, and
 * one row for each pairing and venue. A fit then costs the same however often two clubs have met.
 */
export class Pairings {
  count = 0;
  /** How many results have been added. */
  results = 0;
  /** Home club, away club and 1 for a neutral venue, three numbers a pairing. */
  readonly sides: Int32Array;
  readonly sums: Float64Array;
  readonly scored: Float64Array;
  readonly conceded: Float64Array;
  /** Goals scored with home advantage. At a neutral venue, each side has half of it. */
  advantaged = 0;
  oneAll = 0;
  /** The last fit's matrix, for the next to write over. A new one would be a fifth of its cost. */
  workspace: Float64Array | undefined;
  private readonly rows: Int32Array;

  constructor(
    readonly clubs: number,
    readonly room: number,
  ) {
    const capacity = Math.min(room, 2 * clubs * clubs);
    this.sides = new Int32Array(3 * capacity);
    this.sums = new Float64Array(ROW * capacity);
    this.scored = new Float64Array(clubs);
    this.conceded = new Float64Array(clubs);
    this.rows = new Int32Array(2 * clubs * clubs);
  }

  add(result: Result, weight: number): void {
    const { home, away, homeGoals, awayGoals } = result;
    const neutral = result.neutral ? 1 : 0;
    this.results++;
    const key = (neutral * this.clubs + home) * this.clubs + away;
    if (this.rows[key] === 0) {
      const at = 3 * this.count;
      this.sides[at] = home;
      this.sides[at + 1] = away;
      this.sides[at + 2] = neutral;
      this.rows[key] = ++this.count;
    }
    const row = ROW * (this.rows[key]! - 1);
    this.sums[row + WEIGHT]! += weight;
    this.scored[home]! += weight * homeGoals;
    this.scored[away]! += weight * awayGoals;
    this.conceded[home]! += weight * awayGoals;
    this.conceded[away]! += weight * homeGoals;
    this.advantaged += weight * (neutral ? (homeGoals + awayGoals) / 2 : homeGoals);
    if (homeGoals > 1 || awayGoals > 1) return;
    if (homeGoals + awayGoals === 2) this.oneAll += weight;
    else this.sums[row + (homeGoals ? ONE_NIL : awayGoals ? NIL_ONE : NIL_NIL)]! += weight;
  }
}

/** A result between two clubs, numbered from zero. */
export interface Result {
  home: number;
  away: number;
  homeGoals: number;
  awayGoals: number;
  neutral?: boolean;
}
