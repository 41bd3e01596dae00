import { groups } from "d3-array";
import type { SplitGroup } from "../../maths/simulation/rules.js";
import type { Format } from "./formats.js";
import { isOff } from "../matches/called-off.js";

/** What a match's phase is told from. Lists of these are in order of day. */
export interface Scheduled {
  day: string;
  home: number;
  away: number;
  status: string;
  /** The source's own label, such as "Apertura, Matchday 3". */
  round: string | null;
}

/** How many matches a phase holds: for each two clubs, or for each club. Neither means no limit. */
export interface Quota {
  meetings?: number;
  matches?: number;
}

const MATCHDAY = /match\s?day|spieltag|jornada|giornata|journ[ée]e|week|round\s+-\s+\d/i;
const KNOCKOUT = /final|play.?(off|out|in\b)|aufstieg|barrage|liguilla|,\s*round\b|^relegation/i;
const GROUP = /champion|relegation|play.?(off|out)|europ|conference league|phase ii/i;
/** No guest plays more than two ties of two legs. */
const MOST_GUEST_MATCHES = 4;

/** What a source's label says of a match. An ordinary round's label says nothing. */
export function phaseLabelled(round: string | null): "group" | "play_off" | undefined {
  if (!round) return undefined;
  if (MATCHDAY.test(round)) return GROUP.test(round) ? "group" : undefined;
  return KNOCKOUT.test(round) ? "play_off" : undefined;
}

/** One number for two clubs, whichever is at home. */
export function pairOf({ home, away }: Pick<Scheduled, "home" | "away">): number {
  const larger = Math.max(home, away);
  return (larger * (larger + 1)) / 2 + Math.min(home, away);
}

export class Tally<Key> extends Map<Key, number> {
  of(key: Key): number {
    return this.get(key) ?? 0;
  }

  add(key: Key, other?: Key): void {
    this.set(key, this.of(key) + 1);
    if (other !== undefined) this.set(other, this.of(other) + 1);
  }
}

/** The tournament that a match's label names, or else that of its month. Null if there are none. */
export function tournamentOf(
  { day, round }: { day: string; round?: string | null },
  { tournaments = [] }: Format,
): string | null {
  const found =
    tournaments.find(({ name }) => round?.toLowerCase().includes(name.toLowerCase())) ??
    tournaments.find(({ months }) => months.includes(Number(day.slice(5, 7)))) ??
    tournaments.at(-1);
  return found?.name ?? null;
}

/** A season's matches under the name of each of its tournaments, or else all under null. */
export function byTournament<Match extends Scheduled>(
  matches: Match[],
  format: Format,
): [name: string | null, matches: Match[]][] {
  return matches.length > 0 && format.tournaments
    ? groups(matches, (match) => tournamentOf(match, format))
    : [[null, matches]];
}

/**
 * Clubs of another division that came for a play-off. They have only labelled play-off matches, or
 * a few against clubs that had by then played their whole season.
 */
export function guestsAmong(matches: Scheduled[], { meetings = 2 }: Quota): Set<number> {
  const [inPlayOffs, inLeague] = [new Tally<number>(), new Tally<number>()];
  for (const { home, away, round } of matches)
    (phaseLabelled(round) === "play_off" ? inPlayOffs : inLeague).add(home, away);
  const all = new Set([...inLeague.keys(), ...inPlayOffs.keys()]);
  const few = new Set([...all].filter((club) => inLeague.of(club) <= MOST_GUEST_MATCHES));
  if (few.size === 0) return few;
  const season = meetings * (all.size - few.size - 1);
  const guests = new Set(season > 2 * MOST_GUEST_MATCHES ? few : []);
  const soFar = new Tally<number>();
  for (const { home, away } of matches) {
    if (!few.has(away) && soFar.of(away) < season) guests.delete(home);
    if (!few.has(home) && soFar.of(home) < season) guests.delete(away);
    soFar.add(home, away);
  }
  for (const club of all) if (inLeague.size > 0 && !inLeague.has(club)) guests.add(club);
  return guests;
}

/**
 * Fills a phase with the earliest matches that its quota has room for. A match that was called off
 * comes last, so that its replay, where that has a row of its own, takes its place.
 */
export function fillPhase<Match extends Scheduled>(
  matches: Match[],
  quotaOf: (match: Match) => Quota,
): { inside: Match[]; beyond: Match[] } {
  const [pairs, clubs] = [new Tally<number>(), new Tally<number>()];
  const over = new Set<Match>();
  for (const match of matches.filter((each) => !isOff(each)).concat(matches.filter(isOff))) {
    const { meetings = Infinity, matches: most } = quotaOf(match);
    const isFull =
      most !== undefined && Math.max(clubs.of(match.home), clubs.of(match.away)) >= most;
    const pair = pairOf(match);
    const met = pairs.of(pair);
    if (isFull || met >= meetings) over.add(match);
    else {
      pairs.set(pair, met + 1);
      if (most !== undefined) clubs.add(match.home, match.away);
    }
  }
  if (over.size === 0) return { inside: matches, beyond: [] };
  return {
    inside: matches.filter((match) => !over.has(match)),
    beyond: matches.filter((match) => over.has(match)),
  };
}

/** The sets of clubs that play each other after a split, before any play-off can join two sets. */
function circlesOf(later: Scheduled[], split: readonly SplitGroup[]): Set<number[]> {
  const lengths = split.map(({ places, meetings }) => meetings * (places.length - 1) || Infinity);
  const circles = new Map<number, number[]>();
  const played = new Tally<number>();
  for (const { home, away } of later) {
    if (Math.max(played.of(home), played.of(away)) < Math.min(...lengths)) {
      const joined = [...new Set([home, away].flatMap((club) => circles.get(club) ?? club))];
      for (const club of joined) circles.set(club, joined);
    }
    played.add(home, away);
  }
  return new Set(circles.values());
}

/**
 * The order in which clubs enter the groups. It is the first phase's, unless the later fixtures
 * show a club in another group, as a deduction that nobody has recorded would make them.
 */
export function orderAtSplit(
  ranked: number[],
  later: Scheduled[],
  split: readonly SplitGroup[],
): number[] {
  const byRank = (club: number): SplitGroup =>
    split.find(({ places }) => places.includes(ranked.indexOf(club) + 1))!;
  const shown = new Map<number, SplitGroup>();
  for (const circle of circlesOf(later, split)) {
    const members = (group: SplitGroup): number =>
      circle.filter((club) => byRank(club) === group).length;
    const group = split.reduce((a, b) => (members(b) > members(a) ? b : a));
    if (circle.length === group.places.length) for (const club of circle) shown.set(club, group);
  }
  const free = ranked.filter((club) => !shown.has(club));
  const order: number[] = [];
  for (const group of split) {
    const own = ranked.filter((club) => shown.get(club) === group);
    if (own.length > group.places.length) return ranked;
    own.forEach((club, index) => (order[group.places[index]! - 1] = club));
  }
  return ranked.map((_, place) => order[place] ?? free.shift()!);
}
