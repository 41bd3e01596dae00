import type { Probabilities, Rates } from "../markets/grid.js";
import { mean } from "../scoring/scores.js";
import { EUROPE } from "./associations.js";
import {
  clubKey,
  kindOf,
  scopeOf,
  tierOf,
  type Club,
  type Inputs,
  type Kind,
  type Meeting,
  type PlayedMatch,
} from "./history.js";
import type { Coverage } from "./history-stats.js";
import { ratesOf } from "./log-rates.js";
import { FORM_DAYS } from "./moves.js";
import { datedFixture, observationsOf, type DatedFixture } from "./observation.js";
import { countriesOf, historyBehind } from "./scale-history.js";
import { scaleOf, type Scale } from "./scales.js";
import { situationTerms, logRatio, ratesAfter, strengthTerms, type Term } from "./terms.js";

export interface Forecast {
  expectedGoals: Rates;
  /** The richest kind of data that most of the league's recent matches had. */
  inputs: Inputs;
  /** The day of the competition's last result that was used. */
  dataThrough: string | null;
  /** The number of matches behind each club's rating. */
  history: { home: number; away: number };
  /** Those of the last 15 months. With few for either club, the history is thin. */
  recentHistory: { home: number; away: number };
  thinHistory: boolean;
}

export interface Rating {
  /** Goals scored and conceded against the league's average club, on neutral ground. */
  attack: number;
  defence: number;
  /** The standard deviation of log(attack / defence). */
  uncertainty: number;
}

/** A league as of the morning of a day. */
export type Moment = Pick<Meeting, "league" | "kind" | "scope" | "tier" | "season" | "day">;

/** Why a forecast is what it is. */
export interface Explanation {
  /** They add up to the logarithms of the expected goals. */
  terms: Term[];
  /** The results behind the term for form. */
  form: Record<"home" | "away", { won: number; drawn: number; lost: number }>;
}

type Placed<Given> = Given & { kind: Kind; scope: string; tier: number };

export const THIN = { matches: 8, days: 450 };
/** Stands in for the opponents of a league that has no history. */
const UNKNOWN_CLUB: Club = -1;

function inputsOf({ stats, prices }: Coverage): Inputs {
  if (prices > 0.5) return "all";
  return stats > 0.5 ? "stats" : "goals";
}

/**
 * The baseline, for live predictions and backtests alike. Give it any played matches: a forecast
 * reads only those from before its own day. It is quickest in order of day.
 */
export class Forecaster {
  private readonly scales = new Map<string, Scale>();
  private countries: Map<Club, string> | undefined;
  /** A match of each league, which tells its scope and tier to a caller that gives only its code. */
  private readonly leagues: Map<string, Meeting>;

  constructor(
    private readonly matches: readonly PlayedMatch[],
    private readonly inputs: Inputs = "all",
  ) {
    this.leagues = new Map(matches.map((match) => [match.league, match]));
  }

  protected placed<Given extends Moment>(given: Given): Placed<Given> {
    if (given.kind && given.scope && given.tier) return given as Placed<Given>;
    const known = this.leagues.get(given.league) ?? given;
    const tier = given.tier ?? known.tier ?? tierOf(given.league);
    const kind = given.kind ?? kindOf(known);
    return { ...given, kind, scope: given.scope ?? scopeOf(known), tier };
  }

  private scale({ scope, kind }: Placed<Moment>): Scale {
    const key = `${kind} ${scope}`;
    if (!this.scales.has(key)) {
      const history = observationsOf(historyBehind(this.matches, scope, kind), this.inputs);
      this.scales.set(key, scaleOf(kind, history));
    }
    return this.scales.get(key)!;
  }

  /** A name that two countries have means the club that has played in Europe. */
  protected countryOf(club: Club): string | undefined {
    this.countries ??= new Map(
      [...this.matches, ...this.matches.filter(({ countries }) => countries)].flatMap((match) => {
        const { home, away } = countriesOf(match);
        return [[match.home, home] as const, [match.away, away] as const];
      }),
    );
    return this.countries.get(club);
  }

  /** A club as its scale knows it. */
  private keyed(club: Club, { scope }: Placed<Moment>, country?: string): Club {
    return scope === EUROPE ? clubKey(country ?? this.countryOf(club) ?? EUROPE, club) : club;
  }

  private fixture(meeting: Placed<Meeting>): DatedFixture {
    const fixture = datedFixture(meeting);
    fixture.home = this.keyed(meeting.home, meeting, meeting.countries?.home);
    fixture.away = this.keyed(meeting.away, meeting, meeting.countries?.away);
    return fixture;
  }

  forecast(given: Meeting): Forecast {
    const meeting = this.placed(given);
    const scale = this.scale(meeting);
    const fixture = this.fixture(meeting);
    if (fixture.home === fixture.away) throw new RangeError(`${given.home} cannot play itself.`);
    const { league, day, home, away, time } = fixture;
    const stats = scale.stats.before(day);
    const since = time - THIN.days;
    const history = { home: stats.countOf(home), away: stats.countOf(away) };
    const recentHistory = { home: stats.countOf(home, since), away: stats.countOf(away, since) };
    // A national team can play six matches in a year and be well known.
    const counted = meeting.kind === "international" ? history : recentHistory;
    return {
      expectedGoals: ratesAfter(
        ratesOf(scale.logRates(fixture)),
        ...situationTerms(meeting.situation),
      ),
      inputs: inputsOf(stats.coverage(league)),
      dataThrough: stats.latest(league, 1)[0]?.day ?? stats.lastDay,
      history,
      recentHistory,
      thinHistory: Math.min(counted.home, counted.away) < THIN.matches,
    };
  }

  explain(given: Meeting): Explanation {
    const meeting = this.placed(given);
    const scale = this.scale(meeting);
    const fixture = this.fixture(meeting);
    const stats = scale.stats.before(fixture.day);
    const lasting = (home: Club, away: Club, neutral = true): Rates =>
      ratesOf(scale.logRates({ ...fixture, home, away, neutral }, "withoutForm"));
    const { home, away, neutral = false, time } = fixture;
    const field = [...new Set([...stats.membersOf(fixture.league), home, away])];
    const atVenue = lasting(home, away, neutral);
    const inForm = ratesOf(scale.logRates(fixture));
    return {
      terms: [
        ...strengthTerms(fixture, field, lasting),
        logRatio("home_advantage", lasting(home, away), atVenue),
        logRatio("form", atVenue, inForm),
        ...situationTerms(meeting.situation),
      ],
      form: {
        home: stats.recordOf(home, time - FORM_DAYS),
        away: stats.recordOf(away, time - FORM_DAYS),
      },
    };
  }

  /** How the league's earlier matches ended: the forecast of someone who knows no club. */
  frequencies(moment: Moment): Probabilities {
    return this.scale(this.placed(moment)).stats.before(moment.day).frequencies(moment.league);
  }

  /** A club against the average of `field`, which is by default the league's recent clubs. */
  rate(club: Club, given: Moment, field?: readonly Club[]): Rating {
    const moment = this.placed(given);
    const scale = this.scale(moment);
    const members =
      field?.map((each) => this.keyed(each, moment)) ??
      scale.stats.before(moment.day).membersOf(moment.league);
    const own = this.fixture({ ...moment, home: club, away: club, neutral: true });
    const meetings = (members.length > 0 ? members : [UNKNOWN_CLUB]).map((away) => ({
      ...own,
      away,
    }));
    const forecasts = meetings.map((meeting) => scale.logRates(meeting));
    const { home: attack, away: defence } = ratesOf({
      supremacy: mean(forecasts.map((each) => each.supremacy)),
      openness: mean(forecasts.map((each) => each.openness)),
    });
    const uncertainty = Math.sqrt(mean(meetings.map((each) => scale.variance(each))) / 2);
    return { attack, defence, uncertainty };
  }
}
