import { DEMO_LEAGUE } from "../../../football/competitions/listed.js";
import { DAY_MS, HOUR_MS } from "../../../platform/time/local-time.js";
import type { NormalizedMatch, Odds, Pair, Totals } from "../../normalized-match.js";
import { seasonStarting } from "../../../football/competitions/seasons.js";
import type { DemoFixture } from "./calendar.js";
import { absencesOf, CLUBS, strengthOf } from "./clubs.js";
import { randomFor, type SeededRandom } from "./seeded-random.js";
import { bySide, otherSide } from "../../../presentation/sides.js";

/** Prices and absences are known this long before kick-off. */
export const NOTICE_MS = 21 * DAY_MS;
export const MATCH_MS = 2 * HOUR_MS;
const AVERAGE_GOALS: Pair = { home: 1.48, away: 1.17 };
const MARGIN = 1.04;

const hundredths = (value: number): number => Math.round(100 * value) / 100;

/** The true goal rates. Absences count, so that the injuries specialist has something to find. */
export function goalRates(fixture: DemoFixture): Pair {
  const strength = bySide((side) => {
    const club = fixture[side];
    let { attack, defence } = strengthOf(club, fixture.year);
    for (const out of absencesOf(club, fixture.year, fixture.round)) {
      attack -= 0.5 * out.xg_share! * (1 - out.chance_of_playing!);
      defence -= 0.03 * out.minutes_share! * (1 - out.chance_of_playing!);
    }
    return { attack, defence };
  });
  return bySide(
    (side) =>
      AVERAGE_GOALS[side] * Math.exp(strength[side].attack - strength[otherSide(side)].defence),
  );
}

/** A bookmaker who knows the rates to within `error`, and takes goals to be Poisson. */
function prices(rates: Pair, error: number, random: SeededRandom): [Odds, Totals] {
  const seen = bySide((side) => rates[side] * Math.exp(random.normal(error)));
  const chance = { home: 0, draw: 0, away: 0, over: 0, under: 0 };
  for (let h = 0, pHome = Math.exp(-seen.home); h < 15; pHome *= seen.home / ++h) {
    for (let a = 0, pAway = Math.exp(-seen.away); a < 15; pAway *= seen.away / ++a) {
      chance[h > a ? "home" : h < a ? "away" : "draw"] += pHome * pAway;
      chance[h + a > 2 ? "over" : "under"] += pHome * pAway;
    }
  }
  const price = (outcome: keyof typeof chance): number =>
    Math.max(1.01, hundredths(1 / (MARGIN * chance[outcome])));
  return [
    { home: price("home"), draw: price("draw"), away: price("away") },
    { over: price("over"), under: price("under") },
  ];
}

function play(rates: Pair, random: SeededRandom): Partial<NormalizedMatch> {
  const xg = bySide((side) => hundredths(rates[side] * Math.exp(random.normal(0.35) - 0.06)));
  const score = bySide((side) => random.poisson(xg[side]));
  const onTarget = bySide((side) => score[side] + random.poisson(1 + 1.4 * xg[side]));
  return {
    status: "finished",
    score,
    xg,
    half_time: bySide((side) => random.binomial(score[side], 0.45)),
    shots_on_target: onTarget,
    shots: bySide((side) => onTarget[side] + random.poisson(4 + 2.8 * xg[side])),
    corners: bySide((side) => random.poisson(3 + 1.5 * xg[side])),
    yellow_cards: bySide(() => random.poisson(1.8)),
    red_cards: bySide(() => random.poisson(0.06)),
  };
}

/** A match as it stands at `now`. Time only reveals more of it. */
export function simulate(fixture: DemoFixture, now: Date): NormalizedMatch {
  const kickoff = fixture.kickoff.toISOString();
  const match: NormalizedMatch = {
    source: DEMO_LEAGUE.code,
    league: DEMO_LEAGUE.code,
    season: seasonStarting(DEMO_LEAGUE, fixture.year),
    day: kickoff.slice(0, 10),
    kickoff,
    status: "scheduled",
    home: CLUBS[fixture.home]!,
    away: CLUBS[fixture.away]!,
  };
  const elapsed = now.getTime() - fixture.kickoff.getTime();
  if (elapsed < -NOTICE_MS) return match;
  const random = randomFor("match", fixture.year, fixture.home, fixture.away);
  const rates = goalRates(fixture);
  [match.pre_odds, match.pre_totals] = prices(rates, 0.09, random);
  if (elapsed < MATCH_MS) return match;
  [match.close_odds, match.close_totals] = prices(rates, 0.05, random);
  return { ...match, ...play(rates, random) };
}
