import { group, least } from "d3-array";
import { daysBetween } from "../../platform/time/local-time.js";
import { INTERNATIONALS_CODE, LEAGUES } from "../../football/competitions/listed.js";
import { dayAfter } from "../../maths/ratings/history.js";
import type { DataProblem } from "../problems.js";
import type { FileLineup } from "./file.js";
import type { Side } from "../../presentation/sides.js";

/** A file's line-ups. */
export interface LineupFile {
  name: string;
  lineups?: FileLineup[];
}

export interface Placed<Match> {
  /** The place of its file among those given. */
  file: number;
  match: Match;
  sheet: FileLineup;
}

/** Sources that write the day in different time zones are a day apart. */
export function daysNear({ days }: Pick<FileLineup, "days">): string[] {
  return days.flatMap((day) => [day, dayAfter(day, -1), dayAfter(day, 1)]);
}

const isListed = (code: string): boolean => LEAGUES.has(code) || code === INTERNATIONALS_CODE;

/** Finds each line-up's match by its day and its two clubs. That also gives its competition. */
export function placeLineups<Match extends { day: string; league: string }>(
  files: LineupFile[],
  matches: readonly Match[],
  isClub: (spelling: string, match: Match, side: Side) => boolean,
): { placed: Placed<Match>[]; problems: DataProblem[] } {
  const byDay = group(matches, ({ day }) => day);
  const placed: Placed<Match>[] = [];
  const problems: DataProblem[] = [];
  files.forEach(({ name, lineups = [] }, file) => {
    const warn = (sheets: FileLineup[], cause: string): void => {
      const [first] = sheets;
      if (!first) return;
      const example = `${first.home} v ${first.away} on ${first.days[0]!}`;
      const message = `${sheets.length} of its ${lineups.length} line-ups were left out, such as ${example}: ${cause}`;
      problems.push({ severity: "warning", file: name, line: first.line, message });
    };
    const [lost, ambiguous]: [FileLineup[], FileLineup[]] = [[], []];
    for (const sheet of lineups) {
      const meetings = daysNear(sheet)
        .flatMap((day) => byDay.get(day) ?? [])
        .filter((each) => isClub(sheet.home, each, "home") && isClub(sheet.away, each, "away"));
      const asked = meetings.filter(({ league }) => league === sheet.league);
      // A listed league's file may have its clubs' cup ties too. A user's own competition has only its own.
      const isOpen = ({ league }: Match): boolean =>
        !sheet.league || [sheet.league, league].every(isListed);
      const fitting = asked.length > 0 ? asked : meetings.filter(isOpen);
      const match = least(fitting, ({ day }) => Math.abs(daysBetween(day, sheet.days[0]!)));
      if (!match) lost.push(sheet);
      else if (fitting.some(({ league }) => league !== match.league)) ambiguous.push(sheet);
      else placed.push({ file, match, sheet });
    }
    warn(lost, "no such match is known. Check the clubs and the date, or give its results too");
    warn(ambiguous, "they met in two competitions. Name one with --league");
  });
  return { placed, problems };
}
