import { Refusal } from "../../../platform/errors.js";
import { flatGroup, group } from "d3-array";
import { DAY_MS } from "../../../platform/time/local-time.js";
import { LEAGUES } from "../../../football/competitions/listed.js";
import { ENTERED, RESULTS_FILE } from "../../constants.js";
import { isSameScore, type NormalizedMatch } from "../../normalized-match.js";
import { isOff } from "../../../football/matches/called-off.js";

/** An import, and one of its files by its place among them. */
export interface Origin {
  id: number;
  file: number;
}

/** What a source said of a match on one day, with what is needed to weigh it against the rest. */
export interface Report {
  said: NormalizedMatch;
  /** How recent the file or reply was, in milliseconds since 1970. */
  as_of: number;
  /** The days of the same pairing's other matches in that file: these are not this match. */
  apart?: string[];
  /** A fetched report has none, nor has one that release 0.1 imported. */
  origin?: Origin;
  /** Of copies that were combined: the import that gave the first. */
  since?: number;
}

/** A person keeps it, where other files and replies are copies of a site's. */
export function isByHand({ source, league }: NormalizedMatch): boolean {
  return source === RESULTS_FILE || source === ENTERED || !LEAGUES.has(league);
}

/** Oldest first. What people give goes by when they gave it, and a site's copies by what they hold. */
export function byRecency(a: Report, b: Report): number {
  if (!a.origin || !b.origin || !(isByHand(a.said) || isByHand(b.said))) return a.as_of - b.as_of;
  // Of files that are imported together, the one that holds more is the later.
  return a.origin.id - b.origin.id || a.as_of - b.as_of;
}

/** The match as a fixture. */
export function withoutResult(match: NormalizedMatch): NormalizedMatch {
  const {
    score,
    half_time: _1,
    extra_time: _2,
    shootout: _3,
    awarded: _4,
    walkover: _5,
    ...rest
  } = match;
  return score ? { ...rest, status: "scheduled" } : rest;
}

export function spellingsIn(reports: Report[]): string[] {
  const spellings = new Set<string>();
  for (const { said } of reports) spellings.add(said.home).add(said.away);
  return [...spellings];
}

const MAX_MEETINGS = 60;

function tooManyMeetings({ home, away, season }: NormalizedMatch): Refusal {
  const cause = `it has ${home} at home to ${away} more than ${MAX_MEETINGS} times in ${season}`;
  return new Refusal("too_large", cause);
}

/**
 * A file has no date of its own, and its modification time changes with every copy. It is as recent
 * as its latest result or, with none, as the eve of its first fixture.
 */
function recency(matches: NormalizedMatch[]): number {
  let latestResult = "";
  let firstDay = "9";
  for (const { day, score } of matches) {
    if (score && day > latestResult) latestResult = day;
    if (day < firstDay) firstDay = day;
  }
  return latestResult ? Date.parse(latestResult) : Date.parse(firstDay) - DAY_MS;
}

/** Rows of one pairing and day are a double-header if their times differ or, without times, their rounds. */
function numberGames(pairing: NormalizedMatch[]): void {
  if (LEAGUES.get(pairing[0]?.league ?? "")?.roundRobin) return;
  for (const rows of group(pairing, ({ day }) => day).values()) {
    const isTimed = rows.every(({ kickoff }) => kickoff);
    const marks = rows.map(({ kickoff, round }) => (isTimed ? kickoff : round));
    const games = [...new Set(marks)].sort();
    if (games.length < 2 || games.includes(undefined)) continue;
    if (games.length > MAX_MEETINGS) throw tooManyMeetings(rows[0]!);
    rows.forEach((row, at) => (row.game = games.indexOf(marks[at]) + 1));
  }
}

/** The rows of one file or reply as reports. `fetchedAt` is given for a reply. */
export function reportsOf(matches: NormalizedMatch[], fetchedAt?: Date): Report[] {
  const reports: Report[] = [];
  const seasons = group(matches, ({ source, league, season }) => `${source} ${league} ${season}`);
  for (const season of seasons.values()) {
    const as_of = fetchedAt?.getTime() ?? recency(season);
    for (const [, , pairing] of flatGroup(
      season,
      (m) => m.home,
      (m) => m.away,
    )) {
      if (pairing.length === 1) {
        reports.push({ said: pairing[0]!, as_of });
        continue;
      }
      if (new Set(pairing.map(({ day }) => day)).size > MAX_MEETINGS) {
        throw tooManyMeetings(pairing[0]!);
      }
      // A row that was called off is the same match as its replay, which overrides it.
      for (const said of pairing.filter(isOff)) reports.push({ said, as_of });
      const standing = pairing.filter((said) => !isOff(said));
      if (isByHand(pairing[0]!)) numberGames(standing);
      const days = [...new Set(standing.map(({ day }) => day))].sort();
      for (const said of standing) {
        const apart = days.filter((day) => day !== said.day);
        reports.push(apart.length > 0 ? { said, as_of, apart } : { said, as_of });
      }
    }
  }
  return reports;
}

/** The newer copy's values win. Only a later decision to void a match takes its result away. */
function combine(older: Report, newer: Report): Report {
  const given = Object.entries(newer.said).filter(([, value]) => value !== undefined);
  const [was, now] = [older.said, newer.said];
  const isCorrected = now.score ? !isSameScore(now.score, was.score) || was.walkover : false;
  const voids = isByHand(now) ? isOff(now) : ["cancelled", "abandoned"].includes(now.status);
  const isVoided = voids && byRecency(newer, older) > 0;
  const kept = isVoided || (isCorrected && isByHand(now)) ? withoutResult(was) : was;
  const said: NormalizedMatch = { ...kept, ...Object.fromEntries(given) };
  if (said.score) said.status = "finished";
  const apart = [...new Set([...(older.apart ?? []), ...(newer.apart ?? [])])].sort();
  const { as_of, origin } = newer;
  const since = older.since ?? older.origin?.id;
  return { said, as_of, ...(apart.length > 0 && { apart }), ...(origin && { origin, since }) };
}

/** One report for each source and day, a source's oldest first. Of equally recent copies the last given wins. */
export function latestCopies(reports: Report[]): Report[] {
  const isOnlyCopy = ({ said }: Report, index: number): boolean =>
    reports.findIndex((other) => other.said.source === said.source) === index;
  if (reports.every(isOnlyCopy)) return reports;
  const latest = new Map<string, Report>();
  for (const report of reports.toSorted(byRecency)) {
    const { source, day } = report.said;
    // Each entry is whole, so it is combined with no other.
    const key = source === ENTERED ? `${latest.size}` : source + day;
    const older = latest.get(key);
    latest.delete(key);
    latest.set(key, older ? combine(older, report) : report);
  }
  return [...latest.values()];
}
