import { group } from "d3-array";
import { Refusal } from "../../platform/errors.js";
import { daysBetween } from "../../platform/time/local-time.js";
import type { Lineup } from "../../football/matches/lineups.js";
import { Roster } from "../../football/matches/roster.js";
import {
  INPUTS,
  kindOf,
  scopeOf,
  type Inputs,
  type PlayedMatch,
} from "../../maths/ratings/history.js";
import { inPlayingOrder } from "../../maths/ratings/observation.js";
import {
  RECENT_ELEVENS,
  teamNewsOf,
  type Absentee,
  type Player,
  type Selection,
} from "../../maths/ratings/team-news.js";
import { situationsIn } from "./situations.js";
import { chanceOfMissing, type Absence } from "../../football/matches/absences.js";
import { bySide, SIDES, type Side } from "../../presentation/sides.js";

/** A backtest can also read the starting elevens, which `all` does not. */
export const BACKTEST_INPUTS = [...INPUTS, "lineups"] as const;
export type BacktestInputs = (typeof BACKTEST_INPUTS)[number];

export interface MatchWithLineups extends PlayedMatch {
  lineups?: Partial<Record<Side, Lineup>>;
}

/** What is known of one side's players before a match. */
export interface SideSheets {
  /** Of the match itself, the one to believe first. */
  lineups: Lineup[];
  /** Confirmed ones of earlier matches, newest first. */
  recent: Lineup[];
  absences?: Absence[] | null;
}

/** A list longer than any match-day squad is the whole of the club's. */
const MATCH_DAY_SQUAD = 23;

/**
 * Puts every source's players on one roster. `out` names further players to leave out, and `found`
 * is those of the names that are this side's.
 */
export function selectionOf(
  { lineups, recent, absences }: SideSheets,
  out: readonly string[] = [],
): Selection & { found: string[] } {
  const roster = new Roster();
  const [listed, earlier] = [lineups, recent].map((sheets) =>
    sheets.map((sheet) => roster.add(sheet)),
  ) as [Player[][], Player[][]];
  const starters = (players: Player[], sheet: Lineup): Player[] =>
    players.filter((_, index) => sheet.players[index]!.started);
  const squad = listed.find((players) => players.length > MATCH_DAY_SQUAD);
  if (squad) for (const player of earlier.flat()) player.left = !squad.includes(player);

  const [first] = lineups;
  const eleven =
    first && first.status !== "squad"
      ? { basis: first.status, players: starters(listed[0]!, first) }
      : undefined;
  const absentees = roster.add({
    source: "absences",
    players: (absences ?? []).map(({ name }) => ({
      ...{ id: null, name, position: null, started: false, value: null },
    })),
  });
  // A confirmed eleven settles every doubt.
  const isSettled = eleven?.basis === "confirmed" && recent.length >= RECENT_ELEVENS.fewest;
  const absent = new Map<Player, Absentee>();
  for (const [index, player] of absentees.entries()) {
    const absence = absences![index]!;
    const chance = isSettled ? 0 : chanceOfMissing(absence);
    if (chance > 0) absent.set(player, { player, chance, share: absence.minutes_share });
  }
  const found = out.filter((name) => {
    const [player, ...others] = roster.find({ name });
    if (!player) return false;
    if (others.length > 0) {
      const names = [player, ...others].map((each) => each.name).join(", ");
      throw new Refusal("invalid", `"${name}" could be any of ${names}. Give more of the name.`);
    }
    return absent.set(player, { ...absent.get(player), player, chance: 1 });
  });
  return {
    recent: earlier.map((players, index) => starters(players, recent[index]!)),
    eleven,
    absent: absences || found.length > 0 ? [...absent.values()] : undefined,
    found,
  };
}

/** Each side's selection in each match that has its eleven, from that and its earlier ones alone. */
export function selectionsIn(
  matches: readonly MatchWithLineups[],
): (match: MatchWithLineups, side: Side) => Selection | undefined {
  const clubOf = (match: PlayedMatch, side: Side): string => `${scopeOf(match)} ${match[side]}`;
  const diaries = group(
    matches
      .filter((match) => match.lineups && kindOf(match) !== "cup")
      .sort((a, b) => inPlayingOrder(b, a))
      .flatMap((match) => SIDES.map((side) => ({ match, side, lineup: match.lineups![side] })))
      .filter(({ lineup }) => lineup?.status === "confirmed"),
    ({ match, side }) => clubOf(match, side),
  );
  return (match, side) => {
    const own = match.lineups?.[side];
    if (!own) return undefined;
    const recent = (diaries.get(clubOf(match, side)) ?? [])
      .filter(({ match: { day } }) => day < match.day)
      .slice(0, RECENT_ELEVENS.most)
      .filter(({ match: { day } }) => daysBetween(day, match.day) <= RECENT_ELEVENS.days)
      .map(({ lineup }) => lineup!);
    return selectionOf({ lineups: [own], recent });
  };
}

/** The same matches, those that have an eleven now with their whole situation, team news included. */
export function withTeamNews(matches: readonly MatchWithLineups[]): PlayedMatch[] {
  const [situationOf, selected] = [situationsIn(matches), selectionsIn(matches)];
  return matches.map((match) => {
    if (!match.lineups) return match;
    const known = match.situation ?? situationOf(match);
    const situation = bySide((side) => {
      const selection = selected(match, side);
      return { ...known[side], team_news: selection ? teamNewsOf(selection) : null };
    });
    return { ...match, situation };
  });
}

/** What the ratings read in such a backtest. */
export function ratedInputs(inputs: BacktestInputs): Inputs {
  return inputs === "lineups" ? "all" : inputs;
}

/** How many of a backtest's forecasts read an eleven. With none, it was not the one asked for. */
export function countWithElevens(rows: { match: PlayedMatch }[]): number {
  const { length } = rows.filter(({ match }) =>
    SIDES.some((side) => match.situation?.[side].team_news),
  );
  if (length > 0) return length;
  throw new Refusal(
    "not_found",
    "None of these matches has a starting eleven and earlier ones to compare it with. " +
      "docs/lineups.md says how to add them.",
  );
}
