import type { Match, Team } from "../../src/schemas";
import { currentLanguage, locale } from "./language";
import * as figures from "../../src/presentation/figures";
import {
  leagueWords,
  stageWords,
  teamWords,
  withChineseNames,
  zoneWords,
} from "../../src/presentation/names";

export { chance, shortOfSure, signed } from "../../src/presentation/figures";

export function percent(share: number | null, digits = 0): string {
  return share === null ? "–" : `${(100 * share).toFixed(digits)}%`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString()} ${count === 1 ? one : many}`;
}

export function teamName({ name }: Pick<Team, "name">): string {
  return teamWords(name)[currentLanguage()];
}

/** Chinese text from the server, with these teams called what the page calls them. */
export function withTeamNames(text: string, teams: Team[] | Pick<Match, "home" | "away">): string {
  if (!/\p{Script=Han}/u.test(text)) return text;
  const named = Array.isArray(teams) ? teams : [teams.home, teams.away];
  return withChineseNames(
    text,
    named.map(({ name }) => name),
  );
}

export function leagueName(name: string): string {
  return leagueWords(name)[currentLanguage()];
}

export function zoneName(zone: string): string {
  return zoneWords(zone)[currentLanguage()];
}

export function stageName(stage: string): string {
  return stageWords(stage)[currentLanguage()];
}

export function scoreline({ home, away }: { home: number; away: number }): string {
  return `${home}–${away}`;
}

export function clockTime(instant: string): string {
  return new Date(instant).toLocaleTimeString(locale(), { hour: "numeric", minute: "2-digit" });
}

export function timeZoneName(): string {
  const parts = new Intl.DateTimeFormat(locale(), { timeZoneName: "longGeneric" }).formatToParts();
  return parts.find(({ type }) => type === "timeZoneName")!.value;
}

export function dateTime(instant: string): string {
  return new Date(instant).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
}

/** A calendar day is the same day in every time zone. */
export function shortDay(day: string): string {
  return new Date(day).toLocaleDateString(locale(), { dateStyle: "medium", timeZone: "UTC" });
}

export function month(match: Dated): string {
  return whenOf(match).toLocaleDateString(locale(), { year: "numeric", month: "long" });
}

type Dated = Pick<Match, "kickoff" | "kickoff_known" | "match_day">;

/** When a match is for the viewer. If the time is not known, it is noon on the league's own day. */
export function whenOf({ kickoff, kickoff_known, match_day }: Dated): Date {
  return new Date(kickoff_known ? kickoff : `${match_day}T12:00`);
}

export function matchDay(match: Dated, dateStyle: "full" | "medium" = "full"): string {
  return whenOf(match).toLocaleDateString(locale(), { dateStyle });
}

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

export function fromNow(instant: string): string {
  const seconds = (Date.parse(instant) - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, each]) => Math.abs(seconds) >= each) ?? UNITS[3];
  return new Intl.RelativeTimeFormat(locale(), { numeric: "auto" }).format(
    Math.round(seconds / size),
    unit,
  );
}

export function money(amount: number, currency: string): string {
  return figures.money(amount, currency, locale());
}

export const viewerTimeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;
