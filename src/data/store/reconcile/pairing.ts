import { group, least } from "d3-array";
import type { LeagueInfo } from "../../../football/competitions/listed.js";
import { daysBetween } from "../../../platform/time/local-time.js";
import { isSameScore } from "../../normalized-match.js";
import { isEntry } from "./entries.js";
import { isByHand, type Report } from "./report.js";
import { isOff } from "../../../football/matches/called-off.js";

/** Sources date one result up to 11 days apart. */
const MAX_SLIP_DAYS = 14;
/** A fixture list names the weekend before the day is fixed. */
export const WEEKEND_DAYS = 3;
export const MAX_MOVE_DAYS = 45;

/** Two teams that meet again at one ground do so a week later at the soonest. */
const SAME_WEEK_DAYS = 6;

const firstGiven = ({ since, origin }: Report): number => since ?? origin?.id ?? 0;

/** `once` means that these clubs meet only once a season at this ground. */
function couldBeOneMatch(earlier: Report, later: Report, once: boolean): boolean {
  const [first, second] = [earlier.said, later.said];
  if (earlier.apart?.includes(second.day) || later.apart?.includes(first.day)) return false;
  const gap = daysBetween(first.day, second.day);
  const byHand = isByHand(first) && isByHand(second);
  // A person's second word on one numbered round corrects the first.
  if (
    byHand &&
    first.round === second.round &&
    /^Matchday \d+$/.test(first.round ?? "") &&
    gap <= MAX_MOVE_DAYS
  )
    return true;
  if (first.score && second.score) {
    const agree = isSameScore(first.score, second.score);
    if (agree && once) return true;
    return first.source === second.source || byHand ? agree && gap <= 1 : gap <= MAX_SLIP_DAYS;
  }
  if (once) return true;
  // A result that a person gives for a fixture which they had listed for later was played early.
  if (first.score && byHand) {
    return gap <= (firstGiven(later) < firstGiven(earlier) ? MAX_MOVE_DAYS : SAME_WEEK_DAYS);
  }
  // A fixture dated well after a result is the next meeting. One dated before it was put off.
  if (first.score) return gap <= WEEKEND_DAYS;
  return isOff(first) || second.score !== undefined || gap <= MAX_MOVE_DAYS;
}

/**
 * Divides the reports of one league, season, home club and away club into real matches: those of
 * one day belong together, and days are joined nearest first while nothing speaks against it.
 */
export function pairReports(reports: Report[], league: LeagueInfo): Report[][] {
  if (reports.every(({ said }) => said.day === reports[0]!.said.day)) return [reports];
  const once = league.roundRobin && reports.every(({ apart }) => !apart);
  const fits = (a: Report, b: Report): boolean =>
    a.said.day < b.said.day ? couldBeOneMatch(a, b, once) : couldBeOneMatch(b, a, once);
  const matchOn = group(reports, ({ said }) => said.day);
  const days = [...matchOn.keys()].sort();
  const links = days
    .flatMap((from, index) => days.slice(index + 1).map((to) => ({ from, to })))
    .sort((a, b) => daysBetween(a.from, a.to) - daysBetween(b.from, b.to));
  const join = (one: Report[], other: Report[]): void => {
    const joined = reports.filter((report) => one.includes(report) || other.includes(report));
    for (const { said } of joined) matchOn.set(said.day, joined);
  };
  for (const { said } of reports.filter(isEntry)) {
    for (const day of said.former_days ?? []) join(matchOn.get(said.day)!, matchOn.get(day) ?? []);
  }
  for (const { from, to } of links) {
    const [one, other] = [matchOn.get(from)!, matchOn.get(to)!];
    if (one !== other && one.every((a) => other.every((b) => fits(a, b)))) join(one, other);
  }
  return [...new Set(days.map((day) => matchOn.get(day)!))];
}

/**
 * Divides one pairing's reports by game. A report of a double-header's day that does not say which
 * game it is of is given, in place, the one that is nearest in time or of its round.
 */
export function byGame(reports: Report[]): Report[][] {
  if (!reports.some(({ said }) => said.game)) return [reports];
  const numbered = reports.filter(({ said }) => said.game).map(({ said }) => said);
  for (const report of reports.filter(({ said }) => !said.game)) {
    const { day, kickoff, round } = report.said;
    const games = numbered.filter((each) => each.day === day);
    // A game that was added by hand is another than the one that was there.
    if (!games.some(({ game }) => game === 1) && !games.some((each) => each.kickoff === kickoff))
      continue;
    const nearest = least(games, (each) =>
      kickoff && each.kickoff
        ? Math.abs(Date.parse(kickoff) - Date.parse(each.kickoff))
        : Number(each.round !== round),
    );
    if (nearest!.game! > 1) report.said = { ...report.said, game: nearest!.game };
  }
  return [...group(reports, ({ said }) => said.game ?? 1).values()];
}
