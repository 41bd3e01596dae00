import { Belief } from "./belief.js";
import type { Occasion } from "./evidence.js";
import type { Club } from "./history.js";

/** How a trait of clubs moves. Spreads and steps are standard deviations, in log goals. */
export interface Dynamics {
  /** Between the clubs of a league, before any match. */
  spread: number;
  /** The random walk over 100 days. */
  drift: number;
  /** The further step between seasons, and the share of its lead that a club loses then. */
  summerStep: number;
  summerFade: number;
  /** The same for a club that changes division, and where it lands beside its new league's mean. */
  moverStep: number;
  moverFade: number;
  promotedGap: number;
  relegatedGap: number;
  /** Between one tier and the next, before any match. */
  tierGap: number;
  /** The random walk over 100 days of the league's own term. */
  leagueDrift: number;
}

interface ClubState {
  index: number;
  time: number;
  season: string;
  tier: number;
}

interface LeagueState {
  index: number;
  time: number;
  firstSeason: string;
  /** A running mean of the trait among the clubs that play in it. */
  mean: number;
  matches: number;
}

const LEAGUE_SPREAD = 0.1;
const LEAGUE_MEMORY = 60;
/** A club unseen for this many days has been in a division that the data lacks. */
const LONG_ABSENCE = 300;

/**
 * One trait of every club of a country, as a random walk. A match shows its league's term, plus
 * the home club's trait, plus `sign` times the away club's. So strength has sign -1 and home
 * advantage as the league's term; pace has sign 1 and the league's level of scoring.
 */
export class Trait {
  private readonly belief = new Belief();
  private readonly clubs = new Map<Club, ClubState>();
  private readonly leagues = new Map<string, LeagueState>();

  constructor(
    private readonly dynamics: Dynamics,
    private readonly sign: 1 | -1,
    private readonly usualTerm: number,
  ) {}

  /** Where a club stands on arriving at a match, and the variance gained since its last one. */
  private arrival(club: Club, { league, season, time, tier }: Occasion): [number, number] {
    const { dynamics } = this;
    const [state, division] = [this.clubs.get(club), this.leagues.get(league)];
    const centre = division?.mean ?? -dynamics.tierGap * (tier - 1);
    // Below the top, a club from nowhere has come up only if the tier above is in the data.
    const unseenGap = (): number =>
      tier === 1 || this.leagues.has(league.replace(/\d+$/, String(tier - 1)))
        ? dynamics.promotedGap
        : 0;
    if (!state) {
      if (!division || division.firstSeason === season) return [centre, dynamics.spread ** 2];
      return [centre - unseenGap(), dynamics.moverStep ** 2 + (dynamics.spread / 3) ** 2];
    }
    const mean = this.belief.means[state.index]!;
    const days = time - state.time;
    const drift = (dynamics.drift ** 2 * Math.min(days, LONG_ABSENCE)) / 100;
    if (state.season === season) return [mean, drift];
    const towards = (target: number, share: number): number => mean + share * (target - mean);
    const moverVariance = drift + dynamics.moverStep ** 2;
    // Its league played on without it: a gap in the whole of the data is no absence.
    if (division && division.time - state.time > LONG_ABSENCE) {
      return [towards(centre - unseenGap(), 0.8), moverVariance];
    }
    if (state.tier === tier) {
      return [towards(centre, dynamics.summerFade), drift + dynamics.summerStep ** 2];
    }
    const gap = state.tier > tier ? -dynamics.promotedGap : dynamics.relegatedGap;
    return [towards(centre + gap, dynamics.moverFade), moverVariance];
  }

  private termWeight({ neutral }: Occasion): number {
    return neutral && this.sign < 0 ? 0 : 1;
  }

  expected(occasion: Occasion): number {
    const division = this.leagues.get(occasion.league);
    const term = division ? this.belief.means[division.index]! : this.usualTerm;
    const [home] = this.arrival(occasion.home, occasion);
    const [away] = this.arrival(occasion.away, occasion);
    return this.termWeight(occasion) * term + home + this.sign * away;
  }

  /** The variance of what the two clubs add to `expected`. */
  variance(occasion: Occasion): number {
    const [home, away] = [occasion.home, occasion.away].map((club) => this.clubs.get(club)?.index);
    const shared = (i?: number, j?: number): number =>
      i === undefined || j === undefined ? 0 : this.belief.covariance(i, j);
    const gained =
      this.arrival(occasion.home, occasion)[1] + this.arrival(occasion.away, occasion)[1];
    return gained + shared(home, home) + shared(away, away) + 2 * this.sign * shared(home, away);
  }

  private arrive(club: Club, occasion: Occasion): number {
    const [mean, variance] = this.arrival(club, occasion);
    const index = this.clubs.get(club)?.index ?? this.belief.add(0, 0);
    this.belief.means[index] = mean;
    this.belief.widen(index, variance);
    this.clubs.set(club, {
      index,
      time: occasion.time,
      season: occasion.season,
      tier: occasion.tier,
    });
    return index;
  }

  private open({ league, season, time, tier }: Occasion): LeagueState {
    const index = this.belief.add(this.usualTerm, LEAGUE_SPREAD ** 2);
    const mean = -this.dynamics.tierGap * (tier - 1);
    const division = { index, time, firstSeason: season, mean, matches: 0 };
    this.leagues.set(league, division);
    return division;
  }

  /** Learns from a match, as `Belief.update` does, then moves its two clubs by `nudge`. */
  learn(occasion: Occasion, score: number, information: number, nudge = 0): void {
    const { belief, sign } = this;
    const home = this.arrive(occasion.home, occasion);
    const away = this.arrive(occasion.away, occasion);
    const division = this.leagues.get(occasion.league) ?? this.open(occasion);
    const days = occasion.time - division.time;
    belief.widen(division.index, (this.dynamics.leagueDrift ** 2 * days) / 100);
    const weights = [1, sign, this.termWeight(occasion)];
    belief.update([home, away, division.index], weights, score, information);
    belief.means[home]! += nudge;
    belief.means[away]! += sign * nudge;
    const pair = (belief.means[home]! + belief.means[away]!) / 2;
    division.mean += (pair - division.mean) / Math.min(LEAGUE_MEMORY, ++division.matches + 10);
    division.time = occasion.time;
  }
}
