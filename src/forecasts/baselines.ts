import { LRUCache } from "lru-cache";
import { LEAGUES } from "../football/competitions/listed.js";
import type { Database } from "../platform/db/database.js";
import type { Fixture } from "../football/matches/fixture.js";
import { tieOf } from "../football/matches/ties.js";
import { EUROPE, scopesBehind } from "../maths/ratings/associations.js";
import { Forecaster } from "../maths/ratings/forecaster.js";
import { windowEnd, windowStart, type Meeting } from "../maths/ratings/history.js";
import { NO_SITUATION, type Situation } from "../maths/ratings/situation.js";
import { BASELINE_VERSION } from "../maths/ratings/version.js";
import { asyncCache } from "../platform/memoised.js";
import type { Baseline } from "./schemas.js";
import { loadHistory } from "./stored-history.js";
import { storedSituations } from "./situation/stored-situations.js";
import { storedTeamNews } from "./situation/stored-team-news.js";
import { bySide } from "../presentation/sides.js";

export interface Baselines {
  /** Each fixture's baseline as of its own match day, in the order given. */
  forecast(fixtures: (Fixture & Pick<Baseline, "tie">)[]): Promise<Baseline[]>;
}

/** A fixture, with the versions of the history before its day and of its whole window. */
interface Wanted {
  fixture: Fixture;
  scope: string;
  tier: number;
  version: number;
  windowEnd: string;
  windowVersion: number;
}

function meetingOf({ league, kind, season, match_day, home, away, neutral }: Fixture): Meeting {
  return { league, kind, season, day: match_day, home: home.id, away: away.id, neutral };
}

function baselineOf(forecaster: Forecaster, meeting: Meeting): Baseline {
  const forecast = forecaster.forecast(meeting);
  const ratings = bySide((side) => {
    const { attack, defence } = forecaster.rate(meeting[side], meeting);
    return { attack, defence };
  });
  return {
    expected_goals: forecast.expectedGoals,
    inputs: forecast.inputs,
    data_through: forecast.dataThrough,
    thin_history: forecast.thinHistory,
    history: forecast.history,
    ratings,
    recent_history: forecast.recentHistory,
    ...forecaster.explain(meeting),
    situation: meeting.situation ?? NO_SITUATION,
    version: BASELINE_VERSION,
  };
}

async function countriesOf(db: Database, { home, away }: Fixture): Promise<Meeting["countries"]> {
  const [countries] = await db.query<{ home: string; away: string }>(
    "SELECT h.country AS home, a.country AS away FROM teams h, teams a WHERE h.id = $1 AND a.id = $2",
    [home.id, away.id],
  );
  return countries;
}

export function createBaselines(db: Database): Baselines {
  const forecasters = asyncCache<Forecaster>(16);
  const situationsOf = storedSituations(db);
  const known = new LRUCache<string, Baseline>({ max: 5000 });

  async function withVersions(fixtures: Fixture[]): Promise<Wanted[]> {
    const days = [
      ...new Map(fixtures.map((each) => [`${each.league} ${each.match_day}`, each])).values(),
    ];
    // Only changes within a fixture's window count, so older history costs nothing.
    const rows = await db.query<Omit<Wanted, "fixture"> & { league: string; day: string }>(
      `SELECT asked.league, coalesce(l.scope, asked.listed) AS scope, coalesce(l.tier, 1) AS tier,
         asked.day, ending AS "windowEnd",
         coalesce(sum(changes) FILTER (WHERE c.day < asked.day), 0) AS version,
         coalesce(sum(changes), 0) AS "windowVersion"
       FROM unnest($1::text[], $2::date[], $3::date[], $4::date[], $7::text[])
         AS asked (league, day, start, ending, listed)
       -- Two teams can be compared in a listed competition of which no match is stored.
       LEFT JOIN leagues l ON l.code = asked.league
       LEFT JOIN LATERAL (
         SELECT day, changes FROM history_changes
         WHERE scope = ANY (CASE coalesce(l.scope, listed) WHEN $5 THEN $6 ELSE ARRAY[coalesce(l.scope, listed)] END)
           AND day >= start AND day < ending
         OFFSET 0 -- which keeps the planner on the index
       ) c ON true
       GROUP BY 1, 2, 3, 4, 5`,
      [
        days.map(({ league }) => league),
        days.map(({ match_day }) => match_day),
        days.map(({ match_day, kind }) => windowStart(match_day, kind)),
        days.map(({ match_day, kind }) => windowEnd(match_day, kind)),
        EUROPE,
        scopesBehind(EUROPE),
        days.map(({ league }) => LEAGUES.get(league)?.scope),
      ],
    );
    const versions = new Map(rows.map((row) => [`${row.league} ${row.day}`, row]));
    return fixtures.map((fixture) => ({
      ...versions.get(`${fixture.league} ${fixture.match_day}`)!,
      fixture,
    }));
  }

  async function forecastOne(
    { fixture, scope, tier, version, ...window }: Wanted,
    situation: Situation,
  ): Promise<Baseline> {
    const { match_day, kind } = fixture;
    const countries = scope === EUROPE ? await countriesOf(db, fixture) : undefined;
    const meeting = { ...meetingOf(fixture), scope, tier, countries, situation };
    const key = JSON.stringify([meeting, version]);
    const cached = known.get(key);
    if (cached) return cached;
    const forecaster = await forecasters(
      [scope, kind === "international", window.windowEnd, window.windowVersion],
      async () =>
        new Forecaster(await loadHistory(db, { scope, kind }, match_day, window.windowEnd)),
    );
    const baseline = baselineOf(forecaster, meeting);
    known.set(key, baseline);
    return baseline;
  }

  return {
    async forecast(fixtures) {
      const [wanted, known, news] = await Promise.all([
        withVersions(fixtures),
        situationsOf(fixtures),
        storedTeamNews(db, fixtures),
      ]);
      const situations = known.map((situation, at) =>
        bySide((side) => ({ ...situation[side], team_news: news[at]![side] })),
      );
      const found = new Map<Wanted, Baseline>();
      // In order of day, each fixture only adds to the ratings of the one before.
      const place = ({ fixture, scope }: Wanted): string => `${scope} ${fixture.match_day}`;
      for (const each of wanted.toSorted((a, b) => place(a).localeCompare(place(b)))) {
        found.set(each, await forecastOne(each, situations[wanted.indexOf(each)]!));
      }
      return wanted.map((each, at) => ({
        ...found.get(each)!,
        tie: fixtures[at]!.tie ?? tieOf(each.fixture),
      }));
    },
  };
}
