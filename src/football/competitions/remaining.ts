import { median, sort } from "d3-array";
import { isOff } from "../matches/called-off.js";
import type { Format } from "./formats.js";
import { pairOf, Tally } from "./phases.js";
import type { SeasonMatch, SeasonTable } from "./season-table.js";

export type Pairing = Pick<SeasonMatch, "home" | "away" | "neutral">;

/** What is left of the phase under way. A split that is still to come adds to it. */
export interface Remaining {
  /** In order of day, and then those that were called off and have no new one. */
  stored: SeasonMatch[];
  /** Not stored, but needed to complete the phase. */
  unlisted: Pairing[];
  /** How often clubs were taken to meet, where the format does not say. */
  guessedMeetings?: number;
  /** Neither the format nor the fixtures show all that is left. */
  mayBeMissing: boolean;
}

/** An abandoned match is still to be played, unless its replay has a row of its own. */
function stillToPlay(matches: SeasonMatch[], { stopped }: Format): SeasonMatch[] {
  const replayed = ({ home, away, day }: SeasonMatch): boolean =>
    matches.some((later) => later.home === home && later.away === away && later.day > day);
  return matches.filter(
    (match) =>
      !match.score &&
      match.status !== "cancelled" &&
      !(match.status === "abandoned" && replayed(match)) &&
      !(
        stopped &&
        match.status !== "finished" &&
        (match.day >= stopped || match.status === "postponed")
      ),
  );
}

/** The matches that bring each two clubs up to `meetings`, hosted by whichever has hosted less. */
function completing(
  clubs: number[],
  meetings: number,
  phase: SeasonMatch[],
  season: SeasonMatch[],
): Pairing[] {
  const [met, hosted] = [new Tally<number>(), new Tally<string>()];
  for (const match of phase) met.add(pairOf(match));
  const isListed = clubs.every((home, i) =>
    clubs.every((away, j) => j >= i || met.of(pairOf({ home, away })) >= meetings),
  );
  if (isListed) return [];
  for (const { home, away } of meetings % 2 ? season : phase) hosted.add(`${home} ${away}`);
  const unlisted: Pairing[] = [];
  for (const [i, a] of clubs.entries()) {
    for (const [j, b] of clubs.slice(0, i).entries()) {
      for (let count = met.of(pairOf({ home: a, away: b })); count < meetings; count++) {
        const lead = hosted.of(`${a} ${b}`) - hosted.of(`${b} ${a}`) || ((i + j) % 2) - 0.5;
        const [home, away] = lead < 0 ? [a, b] : [b, a];
        hosted.add(`${home} ${away}`);
        unlisted.push({ home, away, neutral: false });
      }
    }
  }
  return unlisted;
}

/**
 * Some sources list results alone, so the format says what else is to come. Where the format is
 * only assumed, that is done for the latest season alone.
 */
export function remainingOf(format: Format, season: SeasonTable, isLatest: boolean): Remaining {
  const { clubs, table, rules, firstPhase, secondPhase, fits } = season;
  const all = [...firstPhase, ...secondPhase];
  const stored = sort(stillToPlay(all, format), isOff);
  const only = { stored, unlisted: [], mayBeMissing: false };
  if (format.stopped || !(fits || isLatest)) return only;
  if (table.hasSplit) {
    const unlisted = rules.split.flatMap(({ meetings }, group) => {
      const members = clubs.filter((_, index) => table.groups[index] === group);
      return completing(members, meetings, secondPhase, all);
    });
    return { ...only, unlisted };
  }
  if (format.matches)
    return { ...only, mayBeMissing: 2 * all.length < format.matches * clubs.length };
  if (format.meetings) return { ...only, unlisted: completing(clubs, format.meetings, all, all) };
  if (all.some(({ status }) => status !== "finished")) return { ...only, mayBeMissing: true };
  const met = new Tally<number>();
  for (const match of all) met.add(pairOf(match));
  const guessedMeetings = Math.max(2, Math.floor(median(met.values()) ?? 0));
  const unlisted = completing(clubs, guessedMeetings, all, all);
  return { stored, unlisted, guessedMeetings, mayBeMissing: true };
}
