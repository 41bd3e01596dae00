import { LRUCache } from "lru-cache";
import type { Database } from "../db/database.js";
import { Forecaster } from "../forecast/forecaster.js";
import { windowEnd, type Meeting } from "../forecast/history.js";
import { BASELINE_VERSION } from "../forecast/version.js";
import type { Fixture } from "../matches/fixture.js";
import { memoised } from "./memoised.js";
import type { Baseline } from "./schemas.js";
import { loadHistory } from "./stored-history.js";

export { baseline, type Baseline } from "./schemas.js";

export interface Baselines {
  /** Each fixture's baseline as of its own match day, in the order given. */
  forecast(fixtures: Fixture[]): Promise<Baseline[]>;
}

/** A fixture, with the versions of the history before its day and of its whole window. */
interface Wanted {
  fixture: Fixture;
  version: number;
  windowEnd: string;
  windowVersion: number;
}

function meetingOf({ league, season, match_day, home, away, neutral }: Fixture): Meeting {
  return { league, season, day: match_day, home: home.id, away: away.id, neutral };
}

function baselineOf(forecaster: Forecaster, meeting: Meeting): Baseline {
  const forecast = forecaster.forecast(meeting);
  const rating = (side: "home" | "away"): Baseline["ratings"]["home"] => {
    const { attack, defence } = forecaster.rate(meeting[side], meeting);
    return { attack, defence };
  };
  return {
    expected_goals: forecast.expectedGoals,
    inputs: forecast.inputs,
    data_through: forecast.dataThrough,
    thin_history: forecast.thinHistory,
    history: forecast.history,
    ratings: { home: rating("home"), away: rating("away") },
    version: BASELINE_VERSION,
  };
}

export function createBaselines(db: Database): Baselines {
  const forecasters = memoised<Forecaster>(16);
  const known = new LRUCache<string, Baseline>({ max: 20_000 });

  async function withVersions(fixtures: Fixture[]): Promise<Wanted[]> {
    const ends = fixtures.map((fixture) => windowEnd(fixture.match_day));
    const rows = await db.query<{ country: string; day: string; version: number }>(
      `SELECT country, day, history_version(country, day) AS version
       FROM (SELECT DISTINCT * FROM unnest($1::text[], $2::date[]) AS asked (country, day)) once`,
      [
        [...fixtures, ...fixtures].map((fixture) => fixture.country),
        [...fixtures.map((fixture) => fixture.match_day), ...ends],
      ],
    );
    const versions = new Map(rows.map((row) => [`${row.country} ${row.day}`, row.version]));
    return fixtures.map((fixture, index) => ({
      fixture,
      version: versions.get(`${fixture.country} ${fixture.match_day}`)!,
      windowEnd: ends[index]!,
      windowVersion: versions.get(`${fixture.country} ${ends[index]}`)!,
    }));
  }

  async function forecastOne({ fixture, version, ...window }: Wanted): Promise<Baseline> {
    const { country, match_day } = fixture;
    const meeting = meetingOf(fixture);
    const key = JSON.stringify([meeting, version]);
    const cached = known.get(key);
    if (cached) return cached;
    const forecaster = await forecasters(
      [country, window.windowEnd, window.windowVersion],
      async () => new Forecaster(await loadHistory(db, country, match_day, window.windowEnd)),
    );
    const baseline = baselineOf(forecaster, meeting);
    known.set(key, baseline);
    return baseline;
  }

  return {
    async forecast(fixtures) {
      const wanted = await withVersions(fixtures);
      const found = new Map<Wanted, Baseline>();
      // In order of day, each fixture only adds to the ratings of the one before.
      const place = ({ fixture }: Wanted): string => `${fixture.country} ${fixture.match_day}`;
      for (const each of wanted.toSorted((a, b) => place(a).localeCompare(place(b)))) {
        found.set(each, await forecastOne(each));
      }
      return wanted.map((each) => found.get(each)!);
    },
  };
}
