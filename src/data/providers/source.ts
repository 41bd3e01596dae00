import type { Config } from "../../platform/settings/config.js";
import type { SourceError } from "./http/errors.js";
import type { LeagueInfo } from "../../football/competitions/listed.js";
import type { MatchLineup } from "../lineups/players.js";
import type { NormalizedMatch } from "../normalized-match.js";
import type { Document } from "../files/reading/document.js";
import type { Reading, Warn } from "../files/reading/rows.js";
import type { AbsenceList } from "../store/absences.js";

type SettingNamed<Suffix extends string> = Extract<keyof Config, `${string}${Suffix}`>;

export interface Reply {
  status: number;
  headers: Headers;
  /** The parsed body, if it is JSON. */
  json: unknown;
}

/** How to reach a source over HTTP. */
export interface Service {
  defaultUrl: string;
  urlSetting: SettingNamed<"_BASE_URL">;
  keySetting?: SettingNamed<"_API_KEY">;
  /** The site that gives a free key. */
  keyFrom?: string;
  /** Its terms allow automated use without a key, so it is on unless turned off. */
  open?: boolean;
  headers?(key: string | undefined): Record<string, string>;
  requestsPerMinute(config: Config): number;
  /** The failure that a reply reports in the service's own way, whatever its status. */
  failureIn?(reply: Reply): SourceError | undefined;
}

/** Makes paced, capped and checked requests to one source. */
export interface Client {
  /** `read` returns nothing for a reply of the wrong shape. Only a reply that it read is cached. */
  get<Value>(
    path: string,
    read: (document: Document) => Value | undefined,
    cacheMs?: number,
  ): Promise<Value>;
}

export interface SeasonRequest {
  client: Client;
  league: LeagueInfo;
  season: string;
  isCurrent: boolean;
  /** In milliseconds since 1970. */
  now: number;
  clubId(spelling: string): number | undefined;
  /** The day of the stored, unplayed match of two clubs, for a row that has lost its date. */
  storedDay(home: string, away: string): Promise<string | undefined>;
}

export interface UpcomingMatch {
  id: number;
  kickoff: string;
  home_id: number;
  away_id: number;
  played: boolean;
  /** The asked source's own id for it, if that source has reported it. */
  external_id: string | null;
}

export interface AbsenceRequest extends SeasonRequest {
  /** The coming days' matches or, for their elevens, earlier ones. By kick-off. */
  matches: UpcomingMatch[];
}

/** A provider of data. It implements the parts that it has. */
export interface Source {
  name: string;
  provides: string;
  terms: string;
  /** The line that its terms ask to have shown beside its data. */
  credit?: string;
  /** The leagues that it can be asked for. */
  leagues: readonly string[];
  /** Leagues that are fetched with its cups, because their clubs play in them. */
  behindCups?: readonly string[];
  /** The start year of the first season that it has. */
  firstYear?: number;
  /** How many seasons to fetch unasked, where its quota would not cover TOUCHLINE_SEASONS. */
  maxSeasons?: number;
  /** It knows only the current season. */
  currentOnly?: boolean;
  /** Its results come within days. */
  fresh?: boolean;
  service: Service;
  /** It calls an abandoned match a result, so a source that knows statuses can overrule it. */
  lacksStatus?: boolean;
  /** Its xG is preferred to that of sources which otherwise take precedence. */
  bestXg?: boolean;
  /** Its absences come with minutes and xG, and are preferred to other sources'. */
  weighsPlayers?: boolean;

  /** The league that a file's path names in this source's terms. */
  leagueInPath?(path: string): string | undefined;
  /** Reads a file, or returns nothing if it is not in this source's format. */
  read?(document: Document): Reading | undefined;
  fetchSeason?(request: SeasonRequest): Promise<Reading>;
  /** For sources that take a request a match: the match with its statistics, or its prices. */
  fetchDetails?(client: Client, match: NormalizedMatch, warn: Warn): Promise<NormalizedMatch>;
  fetchAbsences?(request: AbsenceRequest): Promise<Reading<AbsenceList>>;
  lineups?: {
    fetch(request: AbsenceRequest): Promise<Reading<MatchLineup>>;
    /** How far back it is asked for elevens that are not stored. */
    pastDays: number;
    /** It has confirmed elevens before kick-off. */
    announces?: boolean;
    confirmedOnly?: boolean;
  };
}
