import { KalmanState } from "./kalman-state.js";
import { Moves } from "./moves.js";
import type { DatedFixture } from "./observation.js";
import type { Club } from "./history.js";

/** How a rating of clubs moves. Spreads and steps are standard deviations, in log goals. */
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
  moves: Moves;
}

interface Arrival {
  mean: number;
  variance: number;
}

interface LeagueState {
  index: number;
  time: number;
  firstSeason: string;
  /** A running mean of the rating among the clubs that play in it. */
  mean: number;
  matches: number;
}

const LEAGUE_SPREAD = 0.1;
const LEAGUE_MEMORY = 60;
/** A club unseen for this many days has been in a division that the data lacks. */
const LONG_ABSENCE = 300;
const ABSENCE_FADE = 0.8;

/**
 * One rating of every club of a scope, as a random walk. A match shows its league's term, plus
 * the home club's rating, plus `sign` times the away club's. So strength has sign -1 and home
 * advantage as the league's term; pace has sign 1 and the league's level of scoring.
 */
export class RatingFilter {
  private readonly kalman = new KalmanState();
  private readonly clubs = new Map<Club, ClubState>();
  private readonly leagues = new Map<string, LeagueState>();
  private readonly tiers = new Set<number>();
  private top: LeagueState | undefined;

  constructor(
    private readonly dynamics: Dynamics,
    private readonly sign: 1 | -1,
    private readonly usualTerm: number,
  ) {}

  /** Where a club stands on arriving at a match, and the variance gained since its last one. */
  private arrival(club: Club, fixture: DatedFixture): Arrival {
    const state = this.clubs.get(club);
    if (!state) return this.firstArrival(fixture);
    const days = Math.min(fixture.time - state.time, LONG_ABSENCE);
    const mean = this.kalman.means[state.index]!;
    const variance = (this.dynamics.drift ** 2 * days) / 100;
    if (state.season === fixture.season) return { mean, variance };
    const { target, fade, step } = this.summer(state, fixture);
    return { mean: mean + fade * (target - mean), variance: variance + step ** 2 };
  }

  private firstArrival(fixture: DatedFixture): Arrival {
    const { spread, moverStep } = this.dynamics;
    const { firstSeason = fixture.season } = this.leagues.get(fixture.league) ?? {};
    return firstSeason === fixture.season
      ? { mean: this.centre(fixture), variance: spread ** 2 }
      : { mean: this.newcomer(fixture), variance: moverStep ** 2 + (spread / 3) ** 2 };
  }

  /** What the break between seasons does: it moves a club some way towards a target, and blurs it. */
  private summer(
    state: ClubState,
    fixture: DatedFixture,
  ): { target: number; fade: number; step: number } {
    const { summerFade, summerStep, moverFade, moverStep, promotedGap, relegatedGap } =
      this.dynamics;
    // Its league played on without it: a gap in the whole of the data is no absence.
    if ((this.leagues.get(fixture.league)?.time ?? 0) - state.time > LONG_ABSENCE) {
      return { target: this.newcomer(fixture), fade: ABSENCE_FADE, step: moverStep };
    }
    const centre = this.centre(fixture);
    if (state.tier === fixture.tier) return { target: centre, fade: summerFade, step: summerStep };
    const gap = state.tier > fixture.tier ? -promotedGap : relegatedGap;
    return { target: centre + gap, fade: moverFade, step: moverStep };
  }

  private centre({ league, tier }: DatedFixture): number {
    return this.leagues.get(league)?.mean ?? -this.dynamics.tierGap * (tier - 1);
  }

  /** Below the top, a club from nowhere is known to have come up only if the tier above is seen. */
  private newcomer(fixture: DatedFixture): number {
    const promoted = fixture.tier === 1 || this.tiers.has(fixture.tier - 1);
    return this.centre(fixture) - (promoted ? this.dynamics.promotedGap : 0);
  }

  private termWeight({ neutral }: DatedFixture): number {
    return neutral && this.sign < 0 ? 0 : 1;
  }

  expected(fixture: DatedFixture): number {
    const division = this.leagues.get(fixture.league);
    const term = division ? this.kalman.means[division.index]! : this.usualTerm;
    const home = this.arrival(fixture.home, fixture).mean;
    const away = this.arrival(fixture.away, fixture).mean;
    return this.termWeight(fixture) * term + home + this.sign * away;
  }

  /** A club's latest rating, against the average of the top division. */
  standing(club: Club): number {
    const state = this.clubs.get(club);
    return state ? this.kalman.means[state.index]! - (this.top?.mean ?? 0) : 0;
  }

  /** The part of a club's rating that its recent matches have added. */
  recentMove(club: Club, time: number): number {
    return this.clubs.get(club)?.moves.recent(time) ?? 0;
  }

  /** The variance of what the two clubs add to `expected`. */
  variance(fixture: DatedFixture): number {
    const [home, away] = [fixture.home, fixture.away].map((club) => this.clubs.get(club)?.index);
    const shared = (i?: number, j?: number): number =>
      i === undefined || j === undefined ? 0 : this.kalman.covariance(i, j);
    const gained =
      this.arrival(fixture.home, fixture).variance + this.arrival(fixture.away, fixture).variance;
    return gained + shared(home, home) + shared(away, away) + 2 * this.sign * shared(home, away);
  }

  private arrive(club: Club, fixture: DatedFixture): ClubState {
    const { mean, variance } = this.arrival(club, fixture);
    let state = this.clubs.get(club);
    if (!state) {
      state = { index: this.kalman.add(0, 0), time: 0, season: "", tier: 0, moves: new Moves() };
      this.clubs.set(club, state);
    }
    this.kalman.means[state.index] = mean;
    this.kalman.widen(state.index, variance);
    state.time = fixture.time;
    state.season = fixture.season;
    state.tier = fixture.tier;
    return state;
  }

  private open(fixture: DatedFixture): LeagueState {
    const { league, season, time } = fixture;
    const index = this.kalman.add(this.usualTerm, LEAGUE_SPREAD ** 2);
    const mean = this.centre(fixture);
    const division = { index, time, firstSeason: season, mean, matches: 0 };
    this.leagues.set(league, division);
    this.tiers.add(fixture.tier);
    if (fixture.tier === 1) this.top ??= division;
    return division;
  }

  /** Learns from a match, as `KalmanState.update` does, then moves its two clubs by `nudge`. */
  learn(fixture: DatedFixture, score: number, information: number, nudge = 0): void {
    const { kalman, sign } = this;
    const host = this.arrive(fixture.home, fixture);
    const visitor = this.arrive(fixture.away, fixture);
    const home = host.index;
    const away = visitor.index;
    const division = this.leagues.get(fixture.league) ?? this.open(fixture);
    const days = fixture.time - division.time;
    kalman.widen(division.index, (this.dynamics.leagueDrift ** 2 * days) / 100);
    const weights = [1, sign, this.termWeight(fixture)];
    const homeBefore = kalman.means[home]!;
    const awayBefore = kalman.means[away]!;
    kalman.update([home, away, division.index], weights, score, information);
    kalman.means[home]! += nudge;
    kalman.means[away]! += sign * nudge;
    host.moves.add(fixture.time, kalman.means[home]! - homeBefore);
    visitor.moves.add(fixture.time, kalman.means[away]! - awayBefore);
    const pair = (kalman.means[home]! + kalman.means[away]!) / 2;
    division.mean += (pair - division.mean) / Math.min(LEAGUE_MEMORY, ++division.matches + 10);
    division.time = fixture.time;
  }
}
