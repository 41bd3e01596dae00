// Checks of a file's matches as a whole, before any is stored.
import { group } from "d3-array";
import { fold } from "../../../football/teams/spelling.js";
import type { NormalizedMatch } from "../../normalized-match.js";
import { quoted, type DataProblem } from "../../problems.js";
import type { Reading } from "../reading/rows.js";
import { isOff } from "../../../football/matches/called-off.js";

/** "Ashby/Birchall" stands for whichever of two of the file's teams goes through. */
function withoutEitherOr(matches: NormalizedMatch[]): NormalizedMatch[] {
  const teams = new Set(matches.flatMap(({ home, away }) => [home, away]));
  const isEitherOr = (name: string): boolean => {
    const parts = name.split(/\s*\/\s*| or /);
    return parts.length > 1 && parts.every((part) => teams.has(part));
  };
  return matches.filter(({ score, home, away }) => score ?? ![home, away].some(isEitherOr));
}

/**
 * A team cannot play two others at once, so the later row is rejected. Without times it may have
 * played both, as at a tournament, and that is pointed out. `lines` has the matches to check.
 */
export function checkClashes(
  file: string,
  items: NormalizedMatch[],
  lines: Map<NormalizedMatch, number>,
): Reading {
  if (lines.size === 0) return { items, problems: [] };
  const matches = withoutEitherOr(items);
  const problems: DataProblem[] = [];
  const rejected = new Set<NormalizedMatch>();
  for (const own of group(
    matches.filter((match) => lines.has(match) && !isOff(match)),
    ({ league, day, kickoff }) => `${league} ${kickoff ?? day}`,
  ).values()) {
    const busy = new Map<string, NormalizedMatch>();
    for (const match of own) {
      const sides = [match.home, match.away].map(fold);
      const [first, second] = sides.map((side) => busy.get(side));
      const other = first ?? second;
      if (other && first !== second) {
        const when = match.kickoff ? "at that time" : "that day";
        const message = `${quoted(first ? match.home : match.away)} also plays ${when}, in line ${lines.get(other)}: check the date and the teams`;
        const severity = match.kickoff ? "error" : "warning";
        problems.push({ severity, file, line: lines.get(match) ?? null, message });
        if (match.kickoff) rejected.add(match);
      }
      if (!rejected.has(match)) for (const side of sides) busy.set(side, match);
    }
  }
  return { items: matches.filter((match) => !rejected.has(match)), problems };
}
