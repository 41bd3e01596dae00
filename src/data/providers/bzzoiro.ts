import { startYear } from "../../football/competitions/seasons.js";
import { DAY_MS } from "../../platform/time/local-time.js";
import { retryAfterMs, SourceError, unlessAbsent } from "./http/errors.js";
import { readPlayers, type MatchLineup } from "../lineups/players.js";
import type { NormalizedMatch } from "../normalized-match.js";
import { quoted } from "../problems.js";
import { readKickoff } from "../files/reading/dates.js";
import { fieldsIn, fieldsOf, listIn, objectIn, type Fields } from "../files/reading/document.js";
import {
  joinReadings,
  readRows,
  RowFault,
  warnInto,
  type Reading,
  type Warn,
} from "../files/reading/rows.js";
import { isPlayOff, unplayedStatus } from "../files/reading/status.js";
import {
  oddsOf,
  readClubs,
  readLabel,
  readPrices,
  readScore,
  setStatistic,
  totalsOf,
} from "../files/reading/values.js";
import type { AbsenceRequest, Client, Reply, SeasonRequest, Source } from "./source.js";
import type { AbsenceList } from "../store/absences.js";
import { bareAbsence, type Absence } from "../../football/matches/absences.js";
import { SIDES } from "../../presentation/sides.js";

const NAME = "bzzoiro";
// prettier-ignore
const LEAGUE_IDS: Record<string, number> = {
  "en.1": 1, "es.1": 3, "it.1": 4, "de.1": 5, "fr.1": 6, "en.2": 12, "es.2": 38, "fr.2": 89,
};
const PAGE_SIZE = 200;
/** A season has far fewer matches than this many pages hold. */
const MAX_PAGES = 50;
const OVER = ["finished", "aet", "awarded"];

const STATISTICS = [
  ["shots", "total_shots"],
  ["shots_on_target", "shots_on_target"],
  ["corners", "corner_kicks"],
  ["yellow_cards", "yellow_cards"],
  ["red_cards", "red_cards"],
] as const;

function failureIn({ status, headers, json }: Reply): SourceError | undefined {
  const { code, detail } = fieldsOf(json);
  if (status === 429 && code === "taster_exhausted") {
    return new SourceError("quota", "the key's daily quota is spent", retryAfterMs(headers));
  }
  if (status === 403 && code === "bookmakers_not_entitled") {
    return new SourceError("absent", "the key's plan does not include this");
  }
  if (status === 400) return new SourceError("unreadable", `it answered 400: ${quoted(detail)}`);
  return undefined;
}

/** A score proves nothing here: matches not begun and cancelled ones come with 0-0. */
function statusOf(row: Fields): NormalizedMatch["status"] {
  if (row.replaced_by) return "postponed";
  const status = OVER.includes(row.status as string) ? "finished" : unplayedStatus(row.status);
  if (!status) throw new RowFault(`${quoted(row.status)} is no known status`);
  return status;
}

function readEvent(row: Fields, { league, season }: SeasonRequest, warn: Warn): NormalizedMatch {
  const zones = { written: "UTC", league: league.time_zone };
  if (!Number.isSafeInteger(row.id)) throw new RowFault("it has no id");
  const status = statusOf(row);
  const score = status === "finished" ? readScore(row.home_score, row.away_score) : undefined;
  if (status === "finished" && !score) throw new RowFault("it is finished but has no score");
  const match: NormalizedMatch = {
    source: NAME,
    external_id: String(row.id),
    league: league.code,
    season,
    ...readKickoff(row.event_date, undefined, zones, warn),
    status,
    ...readClubs(row.home_team, row.away_team),
    neutral: row.is_neutral_ground === true,
    awarded: row.status === "awarded",
    score,
  };
  setStatistic(match, "half_time", row.home_score_ht, row.away_score_ht, warn);
  return match;
}

/** Season ids follow no pattern, so they are looked up by start year. */
async function seasonId({ client, league, season }: SeasonRequest): Promise<number> {
  const path = `leagues/${LEAGUE_IDS[league.code]!}/seasons/`;
  const seasons = await client.get(path, listIn("seasons"));
  const id = seasons.map(fieldsOf).find(({ year }) => year === startYear(season))?.id;
  if (typeof id === "number") return id;
  throw new SourceError("absent", `${NAME} has no season ${season} of ${league.code}`);
}

/** Pages by offset: the reply's `next` address could lead the key to another host. */
async function fetchSeason(request: SeasonRequest): Promise<Reading> {
  const { client, league } = request;
  const ids = { league_id: LEAGUE_IDS[league.code]!, season_id: await seasonId(request) };
  const query = `events/?league_id=${ids.league_id}&season_id=${ids.season_id}&limit=${PAGE_SIZE}`;
  const pages: Reading[] = [];
  for (let offset = 0; pages.length < MAX_PAGES;) {
    const file = `${query}&offset=${offset}`;
    const { rows, next } = await client.get(file, (document) => {
      const results = listIn("results")(document);
      return results && { rows: results, next: fieldsOf(document.json).next };
    });
    pages.push(
      readRows({ file, rows: rows.map(fieldsOf) }, (row, warn) => {
        // The service has been seen to ignore a filter and answer with everything.
        const isOther = Object.entries(ids).some(([field, id]) => (row[field] ?? id) !== id);
        if (isOther || isPlayOff(league, row.round_name, warn)) return undefined;
        return readEvent(row, request, warn);
      }),
    );
    if (!next || rows.length === 0) return joinReadings(pages);
    offset += rows.length;
  }
  throw new SourceError("unreadable", `${NAME} ${query}: the list runs past ${MAX_PAGES} pages`);
}

async function fetchDetails(
  client: Client,
  known: NormalizedMatch,
  warn: Warn,
): Promise<NormalizedMatch> {
  const match = { ...known };
  const event = `events/${match.external_id!}`;
  if (match.score) {
    const stats = await client.get(`${event}/stats/`, objectIn("stats"));
    const [home, away] = [fieldsOf(stats.home), fieldsOf(stats.away)];
    for (const [name, key] of STATISTICS) setStatistic(match, name, home[key], away[key], warn);
    // `expected_goals` is a second figure that can disagree, and `xg.estimated` only a flag.
    setStatistic(match, "xg", fieldsOf(home.xg).actual, fieldsOf(away.xg).actual, warn);
    return match;
  }
  const odds = await client.get(`${event}/odds/`, objectIn("odds"));
  const result = readPrices([odds.home_win, odds.draw, odds.away_win], "the result", warn);
  const goals = readPrices([odds.over_25_goals, odds.under_25_goals], "2.5 goals", warn);
  match.pre_odds = oddsOf(result);
  match.pre_totals = totalsOf(goals);
  return match;
}

function readAbsence(value: unknown): Absence {
  const row = fieldsOf(value);
  const name = readLabel(row.name) ?? readLabel(row.short_name);
  if (!name) throw new RowFault("an unavailable player has no name");
  const reason = readLabel(row.reason)?.replaceAll("_", " ");
  const statuses = ["injured", "suspended", "doubtful"] as const;
  const status = statuses.find((each) => each === row.status) ?? "unavailable";
  return bareAbsence({ name, status, reason: reason && reason !== "Unknown" ? reason : null });
}

async function fetchAbsences({ client, matches }: AbsenceRequest): Promise<Reading<AbsenceList>> {
  const reading: Reading<AbsenceList> = { items: [], problems: [] };
  for (const { id, external_id } of matches.filter((match) => match.external_id)) {
    const file = `events/${external_id!}/lineups/`;
    const lineups = client.get(file, ({ json }) =>
      "unavailable_players" in fieldsOf(json) ? fieldsOf(json) : undefined,
    );
    const reply = await unlessAbsent(lineups, warnInto(reading.problems, file));
    for (const side of SIDES) {
      // Null until the service knows, which is not the same as an empty list.
      const rows = fieldsOf(reply?.unavailable_players)[side];
      if (!Array.isArray(rows)) continue;
      const { items: players, problems } = readRows({ file, rows }, readAbsence);
      reading.problems.push(...problems);
      const isKnown = players.length > 0 || rows.length === 0;
      if (isKnown) reading.items.push({ match_id: id, side, players });
    }
  }
  return reading;
}

async function fetchLineups({ client, matches }: AbsenceRequest): Promise<Reading<MatchLineup>> {
  const readings: Reading<MatchLineup>[] = [];
  for (const { id, external_id, played } of matches.filter((match) => match.external_id)) {
    const file = `events/${external_id!}/lineups/`;
    // Some played matches never get theirs, and should not cost a request at every run.
    const asked = client.get(file, ({ json }) => fieldsOf(json), played ? 2 * DAY_MS : undefined);
    const reply = (await unlessAbsent(asked, () => undefined)) ?? {};
    // A predicted eleven looks like a confirmed one in every other field.
    const status = (["confirmed", "predicted"] as const).find((is) => is === reply.lineup_status);
    readings.push(
      readRows({ file, rows: SIDES }, (side) => {
        const { players, substitutes, formation } = fieldsOf(fieldsOf(reply.lineups)[side]);
        if (!status || !players) return undefined;
        return {
          ...{ match_id: id, side, status, formation: readLabel(formation) },
          players: readPlayers(fieldsIn(players), fieldsIn(substitutes)),
        };
      }),
    );
  }
  return joinReadings(readings);
}

export const bzzoiro: Source = {
  name: NAME,
  provides: "fixtures, results, shots, xG, odds, absences and line-ups",
  terms: "Needs a key from sports.bzzoiro.com. A free one allows 7,500 requests a day.",
  leagues: Object.keys(LEAGUE_IDS),
  // Statistics cost a request a match, and three seasons of five leagues fit in a day's quota.
  maxSeasons: 3,
  fresh: true,
  service: {
    defaultUrl: "https://sports.bzzoiro.com/api/v2",
    urlSetting: "BZZOIRO_BASE_URL",
    keySetting: "BZZOIRO_API_KEY",
    keyFrom: "sports.bzzoiro.com",
    headers: (key) => ({ Authorization: `Token ${key!}` }),
    requestsPerMinute: () => 1200,
    failureIn,
  },
  fetchSeason,
  fetchDetails,
  fetchAbsences,
  lineups: { fetch: fetchLineups, pastDays: 150, announces: true },
};
