// Results that a person types in. Each call is listed and undone as an import is.
import { z } from "zod";
import { LEAGUES, type LeagueInfo } from "../../football/competitions/listed.js";
import { findLeague } from "../../football/competitions/own.js";
import { seasonOf } from "../../football/competitions/seasons.js";
import { getStoredMatch, storedMatch, type StoredMatch } from "../../football/matches/matches.js";
import { findTeams, suggestTeams } from "../../football/teams/find.js";
import { zoneOfGround } from "../../football/teams/time-zones.js";
import type { Database, Sql } from "../../platform/db/database.js";
import { Refusal } from "../../platform/errors.js";
import { day, leagueCode, seasonName, text } from "../../platform/fields.js";
import { instantAt, localDay, MINUTE_MS } from "../../platform/time/local-time.js";
import { ENTERED } from "../constants.js";
import { checkDay, readKickoff } from "../files/reading/dates.js";
import { onItsGround } from "../files/reading/ground.js";
import { refusing, RowFault } from "../files/reading/rows.js";
import { walkover } from "../files/reading/scores.js";
import { readStage } from "../files/reading/stage.js";
import { isNoMatch } from "../files/reading/team-names.js";
import { readClubs } from "../files/reading/values.js";
import { MAX_GOALS, MAX_NAME_LENGTH, type NormalizedMatch } from "../normalized-match.js";
import { dataProblem } from "../problems.js";
import { withoutResult, type Report } from "../store/reconcile/report.js";
import { reportedMatches } from "../store/rewrite.js";
import { seasonColumns, seasonsAmong } from "../store/seasons.js";
import { reviseMatches } from "../store/store.js";
import type { ReportedMatch } from "../store/stored-reports.js";
import { countStep, lockImports, openImport, running } from "./progress.js";
import { inTheirSeasons } from "./settle-dates.js";
import { SIDES } from "../../presentation/sides.js";

const NOON = 12 * 60;

const goals = z.int().min(0).max(MAX_GOALS);
const score = z.object({ home: goals, away: goals });
const teamName = text(MAX_NAME_LENGTH).trim().min(1);

export const entry = z.object({
  score: score.optional().describe("After 90 minutes"),
  extra_time: score.optional().describe("The score after 120 minutes"),
  shootout: score.optional(),
  awarded: z.boolean().optional().describe("The score is a ruling, and was not played"),
  walkover: z.enum(SIDES).optional().describe("The winner, where there are no goals"),
  status: z
    .enum(["scheduled", "finished", "postponed", "cancelled", "abandoned"])
    .optional()
    .describe("Any but `finished` takes the result away"),
  day: day.optional().describe("Moves the match"),
  time: text(20).optional().describe("The kick-off, at the ground").meta({ example: "10:30" }),
  round: text(MAX_NAME_LENGTH).optional().meta({ example: "Semi-final" }),
});
export type Entry = z.output<typeof entry>;

export const newMatchEntry = entry.extend({
  league: leagueCode,
  home: teamName.describe("Any known spelling"),
  away: teamName,
  day,
  season: seasonName.optional().describe("By default, that of the matches around it"),
  neutral: z.boolean().optional(),
  new_teams: z.boolean().optional().describe("A name that is like a known team's is another team"),
});
export type NewMatchEntry = z.output<typeof newMatchEntry>;

export const entered = z
  .object({
    import_id: z.int().describe("For undoing it"),
    added: z.int(),
    changed: z.int(),
    matches: z.array(storedMatch).describe("As they now are"),
    problems: z.array(dataProblem),
  })
  .meta({ id: "Entered" });
export type Entered = z.output<typeof entered>;

function resultIn(given: Entry): Partial<NormalizedMatch> | undefined {
  const { score, extra_time, shootout, awarded, status } = given;
  const hasResult = Boolean(score ?? given.walkover);
  if (score && given.walkover) throw new RowFault("give a score or a walkover, not both");
  if (hasResult && (status ?? "finished") !== "finished") {
    throw new RowFault(`a match that is ${status} has no score`);
  }
  if (!score && (extra_time ?? shootout ?? awarded)) throw new RowFault("give the score too");
  if (score && extra_time && (extra_time.home < score.home || extra_time.away < score.away)) {
    throw new RowFault("the score after extra time includes the goals of the 90 minutes");
  }
  if (shootout && shootout.home === shootout.away) throw new RowFault("a shoot-out has a winner");
  if (given.walkover) return { ...walkover(given.walkover), status: "finished" };
  if (score) return { score, extra_time, shootout, awarded, status: "finished" };
  return status && status !== "finished" ? { status } : undefined;
}

/** A match as it is after an entry. */
function amended(
  was: NormalizedMatch,
  given: Entry,
  league: LeagueInfo,
  now: Date,
): NormalizedMatch {
  const result = resultIn(given);
  const match = result ? { ...withoutResult(was), ...result } : { ...was };
  if (given.status === "finished" && !match.score) throw new RowFault("give the score too");
  const zone = zoneOfGround(league, was.home);
  match.day = given.day ?? was.day;
  if (given.time) {
    match.kickoff = readKickoff(match.day, given.time, { written: zone, league: zone }, (fault) => {
      throw new RowFault(fault.replace(/, and was dropped$/, ""));
    }).kickoff;
  } else if (was.kickoff && match.day !== was.day) {
    const minutes =
      (Date.parse(was.kickoff) - Date.parse(instantAt(zone, was.day, NOON))) / MINUTE_MS;
    match.kickoff = instantAt(zone, match.day, NOON + minutes);
  }
  if (!result && match.day !== was.day && !match.score) match.status = "scheduled";
  if (given.round) match.round = readStage(given.round, league);
  // A walkover can be given ahead of its day.
  const today = localDay("UTC", now);
  checkDay(match.awarded ? withoutResult(match) : match, { today });
  return match;
}

/** The clubs' matches at one ground. An entry must not be taken for another of them. */
function meetingsOf(
  sql: Sql,
  league: string,
  home: number[],
  away: number[],
): Promise<ReportedMatch[]> {
  const where = "m.league = $1 AND m.home_id = ANY ($2) AND m.away_id = ANY ($3)";
  return reportedMatches(sql, where, [league, home, away]);
}

const daysOf = ({ reports }: ReportedMatch): string[] => reports.map(({ said }) => said.day);

function reportOf(said: NormalizedMatch, others: ReportedMatch[], now: Date): Report {
  const taken = new Set(others.flatMap(daysOf));
  const apart = [...taken].filter((each) => each !== said.day && !said.former_days?.includes(each));
  return { said, as_of: now.getTime(), ...(apart.length > 0 && { apart: apart.sort() }) };
}

function alreadyStored({ id, match_day }: ReportedMatch, { home, away }: NormalizedMatch): Refusal {
  const fix = "Change that match instead.";
  return new Refusal("conflict", `${home} v ${away} is match ${id}, on ${match_day}. ${fix}`);
}

async function changeOf(sql: Sql, id: number, given: Entry, now: Date): Promise<Report> {
  const stored = await getStoredMatch(sql, id, now);
  const meetings = await meetingsOf(sql, stored.league, [stored.home.id], [stored.away.id]);
  const own = meetings.find((each) => each.id === id);
  const others = meetings.filter((each) => each !== own);
  const spelt = own?.reports[0]!.said;
  const was: NormalizedMatch = {
    source: ENTERED,
    league: stored.league,
    season: stored.season,
    day: stored.match_day,
    former_days: [...new Set([stored.match_day, ...(own ? daysOf(own) : [])])].sort(),
    game: own?.reports.find(({ said }) => said.game)?.said.game,
    kickoff: stored.kickoff_known ? stored.kickoff : undefined,
    status: stored.status === "unresolved" ? "scheduled" : stored.status,
    home: spelt?.home ?? stored.home.name,
    away: spelt?.away ?? stored.away.name,
    round: stored.round ?? undefined,
    score: stored.score ?? undefined,
    extra_time: stored.extra_time ?? undefined,
    shootout: stored.shootout ?? undefined,
    awarded: stored.awarded || undefined,
    walkover: stored.walkover ?? undefined,
  };
  const league = await findLeague(sql, stored.league);
  const said = refusing(`${stored.home.name} v ${stored.away.name}`, () =>
    amended(was, given, league, now),
  );
  const inTheWay = said.day !== was.day && others.find((each) => daysOf(each).includes(said.day));
  if (inTheWay) throw alreadyStored(inTheWay, said);
  return reportOf(said, others, now);
}

async function store(
  db: Database,
  reports: Report[],
  now: Date,
  name = nameOf(reports),
): Promise<Entered> {
  const seasons = seasonsAmong(reports.map(({ said }) => said));
  const id = await db.transaction(async (sql) => {
    await lockImports(sql);
    return openImport(sql, [{ name, rows: reports.length, sources: [ENTERED], seasons }], now);
  });
  const incoming = reports.map((report) => ({ ...report, origin: { id, file: 0 } }));
  const { added, changed, problems } = await running(db, id, "import", () =>
    reviseMatches(db, { incoming, alongside: (sql, ...step) => countStep(sql, id, ...step) }, now),
  );
  const stored = await db.query<{ id: number }>(
    `SELECT m.id FROM matches m JOIN match_reports r ON r.match_id = m.id
     WHERE (m.league, m.season) IN (SELECT * FROM unnest($1::text[], $2::text[]))
       AND jsonb_path_exists(r.reports, 'strict $[*] ? (exists (@.imports[*] ? (@[0] == $id)))', $3)
     ORDER BY kickoff, m.id`,
    [...seasonColumns(seasons), JSON.stringify({ id })],
  );
  const matches: StoredMatch[] = [];
  for (const each of stored) matches.push(await getStoredMatch(db, each.id, now));
  return { import_id: id, added, changed, matches, problems };
}

function nameOf([first, ...more]: Report[]): string {
  const { said } = first!;
  const { home, away, score, walkover: winner, status } = said;
  const unplayed = status === "scheduled" ? said.day : status;
  const state = winner ? `walkover for ${said[winner]}` : unplayed;
  const result = score && !winner && `${home} ${score.home}-${score.away} ${away}`;
  const line = result || `${home} v ${away}: ${state}`;
  return more.length > 0 ? `${line} (+${more.length})` : line;
}

/** Enters results, or other changes, of stored matches. If one is refused, none is stored. */
export async function enterResults(
  db: Database,
  entries: (Entry & { id: number })[],
  now: Date,
): Promise<Entered> {
  const reports: Report[] = [];
  for (const { id, ...given } of new Map(entries.map((each) => [each.id, each])).values()) {
    if (Object.values(given).every((value) => value === undefined)) {
      throw new Refusal("invalid", "Give a score, a walkover, a status or a day.");
    }
    reports.push(await changeOf(db, id, given, now));
  }
  return store(db, reports, now);
}

/** A name typed in a hurry must not found a club. */
async function teamsCalled(
  sql: Sql,
  name: string,
  league: LeagueInfo,
  isNew?: boolean,
): Promise<number[]> {
  const inPool = ({ pool }: { pool: string }): boolean => pool === league.pool;
  const found = (await findTeams(sql, name, league.code)).filter(inPool);
  const [like] = found.length > 0 || isNew ? [] : (await suggestTeams(sql, name)).filter(inPool);
  if (!like) return found.map(({ id }) => id);
  const fix = "If it is a new team, pass --new-teams.";
  throw new Refusal(
    "not_found",
    `No team is known as "${name}". Did you mean ${like.name}? ${fix}`,
  );
}

export async function addMatch(db: Database, given: NewMatchEntry, now: Date): Promise<Entered> {
  const league = await findLeague(db, given.league);
  const match = refusing(`${given.home} v ${given.away}`, () => {
    const teams = readClubs(given.home, given.away);
    if (isNoMatch([teams.home, teams.away], false, false)) throw new RowFault("name two teams");
    const blank: NormalizedMatch = {
      ...{ source: ENTERED, league: league.code, day: given.day, status: "scheduled", ...teams },
      season: given.season ?? seasonOf(league, given.day),
      season_by_day: (!given.season && (league.calendar || !LEAGUES.has(league.code))) || undefined,
      neutral: given.neutral,
    };
    const said = amended(blank, given, league, now);
    return given.neutral === undefined ? onItsGround(said) : said;
  });
  const home = await teamsCalled(db, match.home, league, given.new_teams);
  const away = await teamsCalled(db, match.away, league, given.new_teams);
  if (home.some((id) => away.includes(id)))
    throw new Refusal("invalid", "Both names mean one team.");
  const others = await meetingsOf(db, league.code, home, away);
  const sameDay = others.filter((each) => daysOf(each).includes(match.day));
  const times = sameDay.map(
    ({ reports }) => reports.findLast(({ said }) => said.kickoff)?.said.kickoff,
  );
  const isSecondGame = match.kickoff && times.every((time) => time && time !== match.kickoff);
  const once = league.roundRobin ? others.find(({ season }) => season === match.season) : undefined;
  const inTheWay = once ?? (isSecondGame ? undefined : sameDay[0]);
  if (inTheWay) throw alreadyStored(inTheWay, match);
  if (sameDay.length > 0) match.game = sameDay.length + 1;
  const reports = await inTheirSeasons(db, [reportOf(match, others, now)]);
  return store(db, reports, now);
}

/** Strikes out all of a team's matches in a season, played or not. */
export async function withdrawTeam(
  db: Database,
  { league, season, team }: { league: string; season: string; team: { id: number; name: string } },
  now: Date,
): Promise<Entered> {
  const reports: Report[] = [];
  for (const { id } of await db.query<{ id: number }>(
    "SELECT id FROM matches WHERE league = $1 AND season = $2 AND $3 IN (home_id, away_id)",
    [league, season, team.id],
  )) {
    const report = await changeOf(db, id, { status: "cancelled" }, now);
    reports.push({ ...report, said: { ...report.said, struck_out: true } });
  }
  return store(db, reports, now, `${team.name}: withdrawn`);
}
