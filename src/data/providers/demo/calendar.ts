import { DAY_MS, HOUR_MS } from "../../../platform/time/local-time.js";
import { CLUBS } from "./clubs.js";
import { drawLots } from "./seeded-random.js";

export interface DemoFixture {
  year: number;
  round: number;
  /** Places in CLUBS. */
  home: number;
  away: number;
  kickoff: Date;
}

/** The rounds are spread over the whole year, so the next one is never more than two weeks away. */
const WEEKENDS = 51;
/** Each match of a round, in hours from the start of its Saturday. */
const KICKOFF_HOURS = [-4, 12.5, 15, 15, 15, 17.5, 38, 38, 40.5, 68];

/** A double round robin by the circle method, for the season that starts in July of `year`. */
export function fixturesOf(year: number): DemoFixture[] {
  const drawn = drawLots([...CLUBS.keys()], "draw", year);
  const turns = drawn.length - 1;
  const opening = new Date(Date.UTC(year, 6, 2));
  const firstSaturday = opening.getTime() + (6 - opening.getUTCDay()) * DAY_MS;

  return Array.from({ length: 2 * turns }).flatMap((_, round) => {
    const saturday =
      firstSaturday + Math.round((round * (WEEKENDS - 1)) / (2 * turns - 1)) * 7 * DAY_MS;
    const turn = round % turns;
    return KICKOFF_HOURS.map((_hours, seat) => {
      const one = drawn[(turn + seat) % turns]!;
      const other = drawn[seat === 0 ? turns : (turn + turns - seat) % turns]!;
      const oneAtHome = ((seat === 0 ? turn : seat) % 2 === 0) === round < turns;
      const [home, away] = oneAtHome ? [one, other] : [other, one];
      const hours = KICKOFF_HOURS[(seat + round) % KICKOFF_HOURS.length]!;
      return { year, round, home, away, kickoff: new Date(saturday + hours * HOUR_MS) };
    });
  });
}
