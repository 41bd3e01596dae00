import { DEMO_CUP } from "../../../football/competitions/listed.js";
import { seasonStarting } from "../../../football/competitions/seasons.js";
import { roundOf, tieRulesOf } from "../../../football/competitions/stages.js";
import { DAY_MS, HOUR_MS } from "../../../platform/time/local-time.js";
import { EXTRA_TIME_SHARE, tieLead } from "../../../maths/markets/tie.js";
import type { NormalizedMatch, Pair } from "../../normalized-match.js";
import { CLUBS } from "./clubs.js";
import { drawLots, randomFor } from "./seeded-random.js";
import { goalRates, MATCH_MS } from "./simulate.js";
import { bySide } from "../../../presentation/sides.js";

/** The week of the season in which each round begins. The league leaves Wednesdays free. */
const WEEKS = [14, 30, 42, 50];
const ENTRANTS = 2 ** WEEKS.length;

function kickoffIn(year: number, week: number): Date {
  const opening = new Date(Date.UTC(year, 6, 2));
  return new Date(opening.getTime() + (7 * week + 3 - opening.getUTCDay()) * DAY_MS + 19 * HOUR_MS);
}

/** One tie's matches as they stand at `now`, and its winner once it has one. */
function playTie(
  year: number,
  round: number,
  sides: number[],
  now: Date,
): [NormalizedMatch[], number?] {
  const [season, name] = [seasonStarting(DEMO_CUP, year), roundOf(ENTRANTS / 2 ** round)];
  const rules = tieRulesOf(DEMO_CUP.code, season, name);
  const legs: NormalizedMatch[] = [];
  for (let leg = 0; leg < rules.legs; leg++) {
    const [home, away] = (leg === 0 ? sides : sides.toReversed()) as [number, number];
    const kickoff = kickoffIn(year, WEEKS[round]! + leg);
    const match: NormalizedMatch = {
      ...{ source: "demo", league: DEMO_CUP.code, season, round: name, status: "scheduled" },
      ...{ day: kickoff.toISOString().slice(0, 10), kickoff: kickoff.toISOString() },
      ...{ home: CLUBS[home]!, away: CLUBS[away]!, neutral: rules.neutral },
    };
    legs.push(match);
    if (now.getTime() < kickoff.getTime() + MATCH_MS) continue;
    const random = randomFor("cup", year, home, away);
    const rates = goalRates({ year, round, home, away, kickoff });
    const goals = (share: number, before?: Pair): Pair =>
      bySide((side) => (before?.[side] ?? 0) + random.poisson(share * rates[side]));
    Object.assign(match, { status: "finished", score: goals(1) });
    if (leg < rules.legs - 1) continue;
    const lead = (): number =>
      tieLead(match.extra_time ?? match.score!, legs[leg - 1]?.score, false);
    if (lead() === 0) match.extra_time = goals(EXTRA_TIME_SHARE, match.score);
    const homeWins = lead() === 0 ? random.uniform() < 0.5 : lead() > 0;
    if (lead() === 0) match.shootout = homeWins ? { home: 5, away: 4 } : { home: 4, away: 5 };
    return [legs, homeWins ? home : away];
  }
  return [legs];
}

/** The simulated cup of a season, as far as it has been drawn by `now`. */
export function cupMatches(year: number, now: Date): NormalizedMatch[] {
  const matches: NormalizedMatch[] = [];
  let left = CLUBS.map((_, club) => club);
  for (const round of WEEKS.keys()) {
    const drawn = drawLots(left, "cup draw", year, round);
    const ties = Array.from({ length: ENTRANTS / 2 ** (round + 1) }, (_, tie) =>
      playTie(year, round, drawn.slice(2 * tie, 2 * tie + 2), now),
    );
    matches.push(...ties.flatMap(([legs]) => legs));
    left = ties.flatMap(([, winner]) => winner ?? []);
    if (left.length < ties.length) break;
  }
  return matches;
}
