import { DAY_MS, MINUTE_MS } from "../../platform/time/local-time.js";
import { addProblems } from "./runs.js";
import { storeLineups } from "../lineups/store.js";
import type { DataProblem } from "../problems.js";
import type { AbsenceRequest, Source } from "../providers/source.js";
import { enabledSources, readSwitches, type SwitchStore } from "../providers/switches.js";
import type { IngestJob } from "./plan.js";
import { matchesFor, prepare } from "./requests.js";
import type { Install } from "../../platform/services.js";

/** Elevens are announced about an hour before kick-off. */
const ANNOUNCED_MS = 75 * MINUTE_MS;
const MATCHES_AT_ONCE = 20;
const UNCONFIRMED = `(
  SELECT count(DISTINCT side) FROM standing_lineups WHERE match_id = m.id AND status = 'confirmed'
) < 2`;

async function fetchAndStore(
  { db, clock }: Install,
  source: Source,
  request: AbsenceRequest,
): Promise<{ given: number[]; problems: DataProblem[] }> {
  const { items, problems } = await source.lineups!.fetch(request);
  await storeLineups(db, source.name, items, clock());
  return { given: items.map(({ match_id }) => match_id), problems };
}

/** The coming matches' line-ups and, to compare those with, their clubs' earlier elevens. */
export async function ingestLineups(
  services: Install,
  run: number,
  source: Source,
  request: AbsenceRequest,
): Promise<void> {
  const { db, clock } = services;
  const { given, problems } = await fetchAndStore(services, source, request);
  // A source that predicts nothing has only earlier elevens to give until the last hour.
  const clubs = request.matches
    .filter(({ id }) => given.includes(id) || source.lineups!.confirmedOnly)
    .flatMap(({ home_id, away_id }) => [home_id, away_id]);
  const earlier = await matchesFor(
    db,
    source,
    `m.league = $2 AND m.status = 'finished' AND m.kickoff > $3 AND NOT m.awarded
     AND (m.home_id = ANY ($4) OR m.away_id = ANY ($4)) AND ${UNCONFIRMED}
     AND ($5::text IS NULL OR m.season = $5)`,
    [
      request.league.code,
      new Date(clock().getTime() - source.lineups!.pastDays * DAY_MS),
      clubs,
      source.currentOnly ? request.season : null,
    ],
  );
  while (earlier.length > 0) {
    const matches = earlier.splice(-MATCHES_AT_ONCE);
    problems.push(...(await fetchAndStore(services, source, { ...request, matches })).problems);
  }
  await addProblems(db, run, "lineups", problems);
}

/** The sources that are on and announce elevens before kick-off. */
export async function announcers(store: SwitchStore): Promise<Source[]> {
  return enabledSources(await readSwitches(store)).filter(({ lineups }) => lineups?.announces);
}

const ABOUT_TO_START = `m.status = 'scheduled' AND m.kickoff_known AND m.kickoff > $3
  AND m.kickoff <= $3::timestamptz + interval '${ANNOUNCED_MS} ms' AND ${UNCONFIRMED}`;

/** A job for each source and league that has a match about to start without its elevens. */
export async function planAnnounced(services: Install): Promise<IngestJob[]> {
  const { db, config, clock } = services;
  const jobs: IngestJob[] = [];
  for (const source of await announcers(services)) {
    const leagues = source.leagues.filter((code) => config.TOUCHLINE_LEAGUES.includes(code));
    jobs.push(
      ...(await db.query<IngestJob>(
        `SELECT DISTINCT $1::text AS source, league, season FROM matches m
         WHERE m.league = ANY ($2) AND ${ABOUT_TO_START} ORDER BY league`,
        [source.name, leagues, clock()],
      )),
    );
  }
  return jobs;
}

/** Fetches the elevens of a league's matches that are about to start. */
export async function fetchAnnounced(
  services: Install,
  job: IngestJob,
  signal: AbortSignal,
): Promise<void> {
  const { db, clock } = services;
  const [source, request] = await prepare(services, job, signal);
  const where = `m.league = $2 AND ${ABOUT_TO_START}`;
  const matches = await matchesFor(db, source, where, [job.league, clock()]);
  if (matches.length > 0) await fetchAndStore(services, source, { ...request, matches });
}

/** The matches about to start that have a confirmed eleven. */
export async function confirmedMatches({ db, clock }: Install): Promise<number[]> {
  const rows = await db.query<{ id: number }>(
    `SELECT id FROM matches m
     WHERE status = 'scheduled' AND kickoff > $1 AND kickoff <= $2
       AND EXISTS (SELECT FROM standing_lineups WHERE match_id = m.id AND status = 'confirmed')
     ORDER BY kickoff, id`,
    [clock(), new Date(clock().getTime() + ANNOUNCED_MS)],
  );
  return rows.map(({ id }) => id);
}
