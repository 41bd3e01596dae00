import { greatest, groups, max, median, min, sort } from "d3-array";
import { z } from "zod";
import { stageOf } from "../competitions/stages.js";
import type { Sql } from "../../platform/db/database.js";
import { instant } from "../../platform/fields.js";
import { fold } from "../teams/spelling.js";
import { findMatches, type StoredMatch } from "./matches.js";
import { dayAfter } from "../../maths/ratings/history.js";
import { DAY_MS, daysBetween } from "../../platform/time/local-time.js";

export const seasonRound = z
  .object({
    name: z.string().nullable().describe("The source's own label, where it gives one"),
    first_day: z.iso.date(),
    last_day: z.iso.date(),
    from: instant.describe("The first kick-off. With `to`, it selects the round's matches"),
    to: instant,
    times_known: z.boolean().describe("False if the first or the last kick-off is only a guess"),
    matches: z.int(),
    current: z.boolean().describe("It is under way or next or, in a finished season, the last"),
  })
  .meta({ id: "SeasonRound" });
export type SeasonRound = z.output<typeof seasonRound>;

type Scheduled = Pick<StoredMatch, "round" | "match_day" | "kickoff" | "status" | "home" | "away">;

const MOST_SEASON_MATCHES = 5000;
/** Where no label says otherwise, a longer pause than this ends a round. */
const LONGEST_PAUSE_DAYS = 3;
/** Competitions whose next rounds begin within this of each other are shown together. */
const TOGETHER_MS = 4 * DAY_MS;
/** A round stays current for the evening of its last match. */
const LINGER_MS = DAY_MS / 4;

/** A tournament's groups play their rounds together. */
export function labelOf(matches: Scheduled[]): string | null {
  const labelled = groups(matches, ({ round }) =>
    stageOf(round)?.group ? "Group stage" : round,
  ).filter(([label]) => label);
  return greatest(labelled, ([, those]) => those.length)?.[0] ?? null;
}

function continues(round: Scheduled[], day: Scheduled[]): boolean {
  const playing = new Set(round.flatMap(({ home, away }) => [home.id, away.id]));
  if (day.some(({ home, away }) => playing.has(home.id) || playing.has(away.id))) return false;
  const [before, now] = [labelOf(round), labelOf(day)];
  if (before && now) return before === now;
  return daysBetween(round.at(-1)!.match_day, day[0]!.match_day) <= LONGEST_PAUSE_DAYS;
}

export function isOn({ status }: Scheduled): boolean {
  return status !== "cancelled" && status !== "postponed";
}

/** A Friday's match follows a lone midweek one without a clash, yet belongs to its weekend. */
function takeOpeningDay<Match extends Scheduled>(round: Match[], next: Match[]): Match[] {
  const last = round.at(-1)!.match_day;
  const [rest, day] = [
    round.filter((each) => each.match_day < last),
    round.filter((each) => each.match_day === last),
  ];
  const isNearer =
    rest[0] && daysBetween(last, next[0]!.match_day) < daysBetween(rest.at(-1)!.match_day, last);
  return isNearer && !labelOf(day) && continues(day, next) ? round.splice(rest.length) : [];
}

/**
 * The one definition of a round: a run of whole days in which no team plays twice. Many sources name
 * no rounds, and a match that was put off is best found on the day that it is played.
 */
export function splitIntoRounds<Match extends Scheduled>(byKickoff: Match[]): Match[][] {
  const rounds: Match[][] = [];
  for (const [, day] of groups(byKickoff, ({ match_day }) => match_day)) {
    const open = rounds.at(-1);
    if (open && continues(open, day)) open.push(...day);
    else rounds.push(day);
  }
  rounds.slice(1).forEach((round, at) => round.unshift(...takeOpeningDay(rounds[at]!, round)));
  return rounds;
}

export function isAhead({ status, kickoff }: Scheduled, now: Date): boolean {
  return status === "scheduled" && Date.parse(kickoff) >= +now;
}

/** The next round: what is still to kick off of the first round that has any such match. */
export function nextOf<Match extends Scheduled>(rounds: Match[][], now: Date): Match[] {
  const ahead = rounds.map((round) => round.filter((match) => isAhead(match, now)));
  return ahead.find((round) => round.length > 0) ?? [];
}

/** The largest round that is most of its teams' nth, so that rearranged matches take no number. */
function nthRound(rounds: StoredMatch[][], n: number): StoredMatch[] | undefined {
  const played = new Map<number, number>();
  const fitting = rounds.filter((round) => {
    const teams = round.filter(isOn).flatMap(({ home, away }) => [home.id, away.id]);
    for (const id of teams) played.set(id, (played.get(id) ?? 0) + 1);
    return Math.round(median(teams, (id) => played.get(id)) ?? 0) === n;
  });
  return greatest(fitting, (round) => round.length);
}

/** The matches of a day's round, or of a source's label, number or stage or, with no labels, of the nth round. */
export function namedRound(rounds: StoredMatch[][], wanted: string): StoredMatch[] {
  const [name, matches] = [fold(wanted), rounds.flat()];
  const labels = ({ round, stage }: StoredMatch): string[] =>
    [round ?? "", stage ?? "", /(?<!of )\b\d+$/.exec(round ?? "")?.[0] ?? ""].map(fold);
  const found =
    rounds.find((round) => round.some(({ match_day }) => match_day === wanted)) ??
    (matches.some(({ round }) => round)
      ? matches.filter((each) => labels(each).includes(name))
      : nthRound(rounds, Number(name)));
  return found?.filter(isOn) ?? [];
}

export function describeRounds(
  rounds: (Scheduled & Pick<StoredMatch, "kickoff_known">)[][],
  now: Date,
): SeasonRound[] {
  const isRecent = (match: Scheduled): boolean =>
    isOn(match) && Date.parse(match.kickoff) + LINGER_MS > +now;
  const current = rounds.find((round) => round.some(isRecent)) ?? rounds.at(-1);
  return rounds.map((round) => ({
    name: labelOf(round),
    first_day: round[0]!.match_day,
    last_day: round.at(-1)!.match_day,
    from: min(round, ({ kickoff }) => kickoff)!,
    to: max(round, ({ kickoff }) => kickoff)!,
    times_known: round[0]!.kickoff_known && round.at(-1)!.kickoff_known,
    matches: round.length,
    current: round === current,
  }));
}

export async function loadRounds(
  sql: Sql,
  { league, season }: { league: string; season: string },
  now: Date,
): Promise<StoredMatch[][]> {
  return splitIntoRounds(await findMatches(sql, { league, season }, now, MOST_SEASON_MATCHES));
}

/** A competition's next round or, with none named, that of each one that plays in the same days. */
export async function nextRoundMatches(
  sql: Sql,
  league: string | undefined,
  now: Date,
): Promise<StoredMatch[]> {
  const ahead = { league, status: "scheduled", from: now.toISOString() } as const;
  const [first] = await findMatches(sql, ahead, now, 1);
  if (!first) return [];
  const to = new Date(Date.parse(first.kickoff) + TOGETHER_MS).toISOString();
  const soon = await findMatches(sql, { ...ahead, to }, now, MOST_SEASON_MATCHES);
  const rounds = await Promise.all(
    groups(soon, (match) => match.league).map(([, [opener]]) => loadRounds(sql, opener!, now)),
  );
  return sort(
    rounds.flatMap((each) => nextOf(each, now)),
    ({ kickoff }) => kickoff,
  );
}

/** The last round that has a result, and no match under way or still to come. */
export function lastFinished(rounds: StoredMatch[][]): StoredMatch[] {
  const isOpen = ({ status }: StoredMatch): boolean => status === "scheduled" || status === "live";
  return rounds.findLast((round) => round.some(({ score }) => score) && !round.some(isOpen)) ?? [];
}

/** The round in which most of these matches are played. */
export function mainRoundOf(rounds: StoredMatch[][], matches: StoredMatch[]): StoredMatch[] {
  return greatest(rounds, (round) => round.filter((match) => matches.includes(match)).length)!;
}

/** The morning after a round's last result, if it has one. */
export function morningAfter(round: StoredMatch[]): string | undefined {
  const last = round.findLast(({ score }) => score);
  return last && dayAfter(last.match_day);
}
