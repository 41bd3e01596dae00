import type { LeagueInfo } from "../../../football/competitions/listed.js";
import { CALLED_OFF } from "../../../football/matches/called-off.js";
import type { NormalizedMatch } from "../../normalized-match.js";
import { quoted } from "../../problems.js";
import type { Warn } from "./rows.js";
import { meaningBy } from "./words.js";

type Status = NormalizedMatch["status"];

const statusIn = meaningBy<Status>("statuses");

/** "STATUS_POSTPONED" and "Match Postponed" are "postponed". */
export function bareStatus(cell: string): string {
  return cell.replace(/^\W*((status|match|game)[\s_:-]+)+/i, "");
}

export function statusNamed(cell: string): Status | undefined {
  const bare = bareStatus(cell);
  // A reason may follow a call-off, as in "Postponed - waterlogged".
  const first = statusIn(bare.split(/ \p{Pd} |[(:,]/u)[0]!);
  return statusIn(bare) ?? (first && CALLED_OFF.includes(first) ? first : undefined);
}

/** The status that a source's word stands for, if it is that of a match without a result. */
export function unplayedStatus(word: unknown): Exclude<Status, "finished"> | undefined {
  const status = typeof word === "string" && word ? statusNamed(word) : undefined;
  return status === "finished" ? undefined : status;
}

/** Play-offs would put wrong points, and clubs of other divisions, in a round robin's table. */
export function isPlayOff(league: LeagueInfo, round: unknown, warn: Warn): boolean {
  if (!league.roundRobin || typeof round !== "string") return false;
  if (!/finals?\b|play-?[ ]?(off|out)|relegation|promotion/i.test(round)) return false;
  warn(`left out a play-off match (${quoted(round)}), which is no part of the league's table`);
  return true;
}
