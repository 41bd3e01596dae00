import { range } from "d3-array";
import type { Sql } from "../../platform/db/database.js";
import { Refusal } from "../../platform/errors.js";
import type { Services } from "../../platform/services.js";
import {
  BIG_FIVE,
  DEMO_LEAGUE,
  INTERNATIONALS_CODE,
  leagueOrGroup,
  type LeagueInfo,
} from "../../football/competitions/listed.js";
import { DAY_MS, localDay } from "../../platform/time/local-time.js";
import { seasonOf, seasonStarting, startYear } from "../../football/competitions/seasons.js";
import { hostsOf } from "../../football/competitions/hosts.js";
import type { Config } from "../../platform/settings/config.js";
import { windowStart } from "../../maths/ratings/history.js";
import type { Source } from "../providers/source.js";
import { enabledSource, enabledSources, readSwitches } from "../providers/switches.js";

/** One source's data for one league and season: the work of one `ingest` workflow. */
export interface IngestJob {
  source: string;
  league: string;
  season: string;
}

/** Which jobs are wanted. What is left out means whatever is due. */
export interface IngestRequest {
  source?: string;
  leagues?: string[];
  season?: string;
}

type Context = Omit<Services, "log">;

/** How long a past season waits for another try after a failure, or while results are missing. */
const RETRY_FAILED_MS = DAY_MS;
const RETRY_INCOMPLETE_MS = 7 * DAY_MS;
/** The same for a season that its source does not have. The current one is the likelier to come. */
const RETRY_ABSENT_MS = { current: 7 * DAY_MS, past: 90 * DAY_MS };

interface LastRun {
  status: string;
  started_at: string;
  absent: boolean;
  incomplete: boolean;
}

function hasHistory(source: Source): boolean {
  return source.fetchSeason !== undefined && !source.currentOnly;
}

/** How many seasons a source is asked for at most, the current one included. */
export function seasonsOffered(source: Source): number {
  return hasHistory(source) ? (source.maxSeasons ?? Infinity) : 1;
}

export function currentSeason(league: LeagueInfo, now: Date): string {
  return seasonOf(league, localDay(league.time_zone, now));
}

/** Whether any match of the simulated league, or of real ones, is stored. */
export async function hasMatches(
  sql: Sql,
  { simulated }: { simulated: boolean },
): Promise<boolean> {
  const found = await sql.query(
    `SELECT FROM leagues l
     WHERE simulated = $1 AND (SELECT true FROM matches WHERE league = l.code LIMIT 1) LIMIT 1`,
    [simulated],
  );
  return found.length > 0;
}

/** The current season is always fetched, and a past one until one run has read it after its end. */
async function isDue(sql: Sql, job: IngestJob, now: Date, patient: boolean): Promise<boolean> {
  const [last] = await sql.query<LastRun>(
    `SELECT status, started_at, absent, EXISTS (
       SELECT FROM matches WHERE league = $2 AND season = $3 AND status IN ('scheduled', 'live')
     ) AS incomplete
     FROM ingest_runs WHERE source = $1 AND league = $2 AND season = $3 ORDER BY id DESC LIMIT 1`,
    [job.source, job.league, job.season],
  );
  if (!last) return true;
  const age = now.getTime() - Date.parse(last.started_at);
  const isCurrentAt = (time: Date): boolean =>
    currentSeason(leagueOrGroup(job.league), time) <= job.season;
  const isCurrent = isCurrentAt(now);
  if (last.absent && patient) return age >= RETRY_ABSENT_MS[isCurrent ? "current" : "past"];
  if (isCurrent) return true;
  if (last.status !== "completed") return !patient || age >= RETRY_FAILED_MS;
  if (isCurrentAt(new Date(last.started_at))) return true;
  return last.incomplete && (!patient || age >= RETRY_INCOMPLETE_MS);
}

function jobOf(source: Source, league: LeagueInfo, year: number): IngestJob {
  return { source: source.name, league: league.code, season: seasonStarting(league, year) };
}

function jobsOf(source: Source, league: LeagueInfo, { config, clock }: Context): IngestJob[] {
  const thisYear = startYear(currentSeason(league, clock()));
  const isWhole = league.code === INTERNATIONALS_CODE;
  // National teams are rated from many more years than clubs are.
  const wanted = isWhole
    ? thisYear + 1 - startYear(windowStart(`${thisYear}-01-01`, league.kind))
    : config.TOUCHLINE_SEASONS;
  const isHeld = (year: number): boolean =>
    isWhole || league.kind !== "international" || hostsOf(league.code, String(year)).length > 0;
  return range(thisYear, thisYear - Math.min(wanted, seasonsOffered(source)), -1)
    .filter((year) => year >= (source.firstYear ?? 0) && isHeld(year))
    .map((year) => jobOf(source, league, year));
}

function namedJob(source: Source, league: LeagueInfo, season: string, now: Date): IngestJob {
  const job = jobOf(source, league, startYear(season));
  if (job.season !== season) {
    throw new Refusal("invalid", `${league.code} has no season ${season}. Try ${job.season}.`);
  }
  if (!hasHistory(source) && season !== currentSeason(league, now)) {
    throw new Refusal("invalid", `${source.name} has only the current season.`);
  }
  return job;
}

async function planSource(
  context: Context,
  source: Source,
  request: IngestRequest,
  patient: boolean,
): Promise<IngestJob[]> {
  const usual = source.leagues.includes(INTERNATIONALS_CODE)
    ? source.leagues
    : context.config.TOUCHLINE_LEAGUES;
  const wanted = (request.leagues ?? usual).map(leagueOrGroup);
  const leagues = wanted.filter(({ code }) => source.leagues.includes(code));
  if (request.source && leagues.length === 0) {
    throw new Refusal("invalid", `${source.name} covers only ${source.leagues.join(", ")}.`);
  }
  const now = context.clock();
  const { season } = request;
  if (season) {
    const able = hasHistory(source) || request.source;
    // A season like 2024-25, asked of every source, is not about national teams.
    if (usual === source.leagues && !request.source && !request.leagues) return [];
    return able ? leagues.map((league) => namedJob(source, league, season, now)) : [];
  }
  const current: IngestJob[] = [];
  const past: IngestJob[] = [];
  for (const league of leagues) {
    for (const job of jobsOf(source, league, context)) {
      const list = job.season === currentSeason(league, now) ? current : past;
      if (await isDue(context.db, job, now, patient)) list.push(job);
    }
  }
  // The newest seasons go first, in case a quota runs out.
  return [...current, ...past.sort((a, b) => b.season.localeCompare(a.season))];
}

/** A source's cups, and the leagues of their clubs, unless someone has chosen leagues of their own. */
export function cupsOf(source: Source, { TOUCHLINE_CUPS, TOUCHLINE_LEAGUES }: Config): string[] {
  const isWanted = TOUCHLINE_CUPS ?? TOUCHLINE_LEAGUES.join() === BIG_FIVE.join();
  const cups = source.leagues.filter(
    (code) => code !== INTERNATIONALS_CODE && leagueOrGroup(code).kind !== "league",
  );
  const all = isWanted ? [...cups, ...(source.behindCups ?? [])] : [];
  return all.filter((code) => !TOUCHLINE_LEAGUES.includes(code));
}

/**
 * The jobs for a request, in stages: absences are matched to fixtures, so sources with no past
 * seasons come second. The schedule fetches the cups last. With `patient`, a season that failed lately is left for another day.
 */
async function plan(
  context: Context,
  request: IngestRequest,
  patient: boolean,
): Promise<IngestJob[][]> {
  const { code } = DEMO_LEAGUE;
  const demo = { source: code, league: code, season: currentSeason(DEMO_LEAGUE, context.clock()) };
  if (request.source === code) return [[demo]];
  const { config, db } = context;
  const switches = await readSwitches(context);
  const sources = request.source
    ? [enabledSource(request.source, switches)]
    : enabledSources(switches);
  const keepsDemo = !request.source && (await hasMatches(db, { simulated: true }));
  const stages: [IngestJob[], IngestJob[], IngestJob[]] = [keepsDemo ? [demo] : [], [], []];
  for (const source of sources) {
    stages[hasHistory(source) ? 0 : 1].push(
      ...(await planSource(context, source, request, patient)),
    );
    const leagues = patient ? cupsOf(source, config) : [];
    stages[2].push(...(await planSource(context, source, { leagues }, patient)));
  }
  return stages.filter((jobs) => jobs.length > 0);
}

/** For the schedule. The plan can be empty. */
export function planDueIngest(context: Context): Promise<IngestJob[][]> {
  return plan(context, {}, true);
}

/** For someone who asked. Refuses what no source that is on can do. */
export async function planIngest(context: Context, request: IngestRequest): Promise<IngestJob[][]> {
  const stages = await plan(context, request, false);
  if (stages.length > 0) return stages;
  const fix = 'To see why, and what turns each on, run "touchline sources".';
  throw new Refusal("conflict", `No source that is on covers these leagues. ${fix}`);
}
