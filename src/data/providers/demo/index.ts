import type { Database, Sql } from "../../../platform/db/database.js";
import { DEMO_LEAGUE } from "../../../football/competitions/listed.js";
import { DAY_MS } from "../../../platform/time/local-time.js";
import { seasonOf, startYear } from "../../../football/competitions/seasons.js";
import { storeAbsences } from "../../store/absences.js";
import type { Changes } from "../../store/rewrite.js";
import { storeMatches } from "../../store/store.js";
import { fixturesOf, type DemoFixture } from "./calendar.js";
import { absencesOf, CLUBS } from "./clubs.js";
import { cupMatches } from "./cup.js";
import { addDemoMembers } from "./members.js";
import { NOTICE_MS, simulate } from "./simulate.js";
import { SIDES } from "../../../presentation/sides.js";

const PAST_SEASONS = 3;
/** The next season is published when this little of the current one is left. */
const LOOK_AHEAD_MS = 25 * DAY_MS;

const yearAt = (time: number): number =>
  startYear(seasonOf(DEMO_LEAGUE, new Date(time).toISOString().slice(0, 10)));

/** The seasons up to now that are missing or still have matches to play. */
async function openYears(sql: Sql, now: Date): Promise<number[]> {
  const stored = await sql.query<{ season: string; complete: boolean }>(
    `SELECT season, bool_and(status = 'finished') AS complete
     FROM matches WHERE league = $1 GROUP BY season`,
    [DEMO_LEAGUE.code],
  );
  const complete = new Map(stored.map((row) => [startYear(row.season), row.complete]));
  const first = Math.min(yearAt(now.getTime()) - PAST_SEASONS, ...complete.keys());
  const last = yearAt(now.getTime() + LOOK_AHEAD_MS);
  const years = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  return years.filter((year) => !complete.get(year));
}

async function listAbsences(sql: Sql, fixtures: DemoFixture[], now: Date): Promise<void> {
  const unlisted = await sql.query<{ id: number; key: string }>(
    `SELECT m.id, h.name || to_char(m.match_day, 'YYYY-MM-DD') AS key
     FROM matches m JOIN teams h ON h.id = m.home_id
     WHERE m.league = $1 AND m.kickoff <= $2 AND m.kickoff > $2::timestamptz - interval '1 year'
       AND NOT EXISTS (SELECT FROM absence_snapshots WHERE match_id = m.id)`,
    [DEMO_LEAGUE.code, new Date(now.getTime() + NOTICE_MS)],
  );
  const ids = new Map(unlisted.map(({ id, key }) => [key, id]));
  const lists = fixtures.flatMap((fixture) => {
    const match_id = ids.get(CLUBS[fixture.home]! + fixture.kickoff.toISOString().slice(0, 10));
    const taken_at = new Date(Math.min(now.getTime(), fixture.kickoff.getTime() - DAY_MS));
    if (!match_id) return [];
    return SIDES.map((side) => {
      const players = absencesOf(fixture[side], fixture.year, fixture.round);
      return { match_id, side, taken_at, players };
    });
  });
  await storeAbsences(sql, DEMO_LEAGUE.code, lists);
}

/** Stores the simulated league and cup as they stand at `now`, or brings them up to date. */
export async function refreshDemo(db: Database, now: Date): Promise<Changes> {
  const years = await openYears(db, now);
  const fixtures = years.flatMap(fixturesOf);
  const matches = fixtures.map((fixture) => simulate(fixture, now));
  const cups = years.slice(-2).flatMap((year) => cupMatches(year, now));
  const changes = await storeMatches(db, [...matches, ...cups], now);
  await listAbsences(db, fixtures, now);
  await addDemoMembers(db);
  return changes;
}
