/** Recent form is what the matches of this many days have done to a rating. */
export const FORM_DAYS = 45;

/** How far each of a team's matches moved its rating. */
export class Moves {
  /** The day of each match, then its move. */
  private readonly entries: number[] = [];

  add(time: number, by: number): void {
    this.entries.push(time, by);
  }

  /** The part of the rating that recent matches have added. */
  recent(time: number): number {
    const { entries } = this;
    let sum = 0;
    for (let at = entries.length - 2; at >= 0 && time - entries[at]! <= FORM_DAYS; at -= 2)
      sum += entries[at + 1]!;
    return sum;
  }
}
