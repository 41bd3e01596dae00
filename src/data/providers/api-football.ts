import { group } from "d3-array";
import { startYear } from "../../football/competitions/seasons.js";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../platform/time/local-time.js";
import { SourceError, unlessAbsent, type SourceFault } from "./http/errors.js";
import { readPlayers, type MatchLineup } from "../lineups/players.js";
import { quoted } from "../problems.js";
import { fieldsIn, fieldsOf, listIn, type Fields } from "../files/reading/document.js";
import { joinReadings, readRows, RowFault, type Reading } from "../files/reading/rows.js";
import { readLabel } from "../files/reading/values.js";
import type { AbsenceRequest, Reply, Source, UpcomingMatch } from "./source.js";
import type { AbsenceList } from "../store/absences.js";
import { bareAbsence, type Absence } from "../../football/matches/absences.js";
import { SIDES } from "../../presentation/sides.js";

// prettier-ignore
const LEAGUE_IDS: Record<string, number> = {
  "en.1": 39, "es.1": 140, "de.1": 78, "it.1": 135, "fr.1": 61,
};
/** The service refreshes its lists every four hours. */
const CACHE_MS = 4 * HOUR_MS;
/** Each match day costs a request, and a free key has 100 a day. */
const MAX_DAYS = 4;

const FAULTS = new Map<string, [SourceFault, string]>([
  ["token", ["access", "check API_FOOTBALL_API_KEY"]],
  ["plan", ["access", "the key's plan does not cover this season or date"]],
  ["requests", ["quota", "the key's daily quota is spent"]],
  ["rateLimit", ["passing", "too many requests in a minute"]],
]);

/** Errors come with status 200, as an object where success has an empty array. */
function failureIn({ json }: Reply): SourceError | undefined {
  const [key, complaint] = Object.entries(fieldsOf(fieldsOf(json).errors))[0] ?? [];
  if (key === undefined) return undefined;
  const [fault, cause] = FAULTS.get(key) ?? ["unreadable", "it refused the query"];
  const wait = fault === "passing" ? MINUTE_MS : undefined;
  return new SourceError(fault, `${cause} (${readLabel(complaint) ?? quoted(key)})`, wait);
}

interface Entry {
  fixture: unknown;
  club: number | undefined;
  player: Absence;
}

function statusOf(type: unknown, reason: string): Absence["status"] {
  if (type === "Questionable") return "doubtful";
  if (/card|suspen|\bban/i.test(reason)) return "suspended";
  const isFit = /^$|coach|international|national|loan|personal|inactive|rest\b|transfer/i.test(
    reason,
  );
  return isFit ? "unavailable" : "injured";
}

function readEntries(file: string, rows: unknown[], request: AbsenceRequest): Reading<Entry> {
  return readRows({ file, rows: rows.map(fieldsOf) }, (row, warn) => {
    const player = fieldsOf(row.player);
    const name = readLabel(player.name);
    const team = readLabel(fieldsOf(row.team).name);
    if (!name || !team) throw new RowFault("it lacks the player's or the club's name");
    const club = request.clubId(team);
    if (!club) warn(`${quoted(team)} is no stored club`);
    const reason = readLabel(player.reason);
    const absent = bareAbsence({ name, status: statusOf(player.type, reason ?? ""), reason });
    return { fixture: fieldsOf(row.fixture).id, club, player: absent };
  });
}

/**
 * Only absent players are listed. A match with none on either side may simply not be covered yet,
 * so a side has "nobody out" only when its opponent has a list and every row of the match was read.
 */
function listsOf(match: UpcomingMatch, { items, problems }: Reading<Entry>): AbsenceList[] {
  const fixture = items.find(({ club }) => club === match.home_id || club === match.away_id);
  if (!fixture) return [];
  const entries = items.filter((entry) => entry.fixture === fixture.fixture);
  const isComplete =
    entries.every(({ club }) => club) && problems.every(({ severity }) => severity === "warning");
  return SIDES.flatMap((side) => {
    const own = entries.filter(({ club }) => club === match[`${side}_id`]);
    const players = [...new Map(own.map(({ player }) => [player.name, player])).values()];
    return players.length > 0 || isComplete ? [{ match_id: match.id, side, players }] : [];
  });
}

async function fetchAbsences(request: AbsenceRequest): Promise<Reading<AbsenceList>> {
  const { client, league, season, matches } = request;
  const query = `injuries?league=${LEAGUE_IDS[league.code]!}&season=${startYear(season)}`;
  const days = [...group(matches, ({ kickoff }) => kickoff.slice(0, 10))].slice(0, MAX_DAYS);
  const readings: Reading<AbsenceList>[] = [];
  for (const [day, own] of days) {
    const path = `${query}&date=${day}`;
    const rows = await client.get(path, listIn("response"), CACHE_MS);
    const entries = readEntries(path, rows, request);
    readings.push({ ...entries, items: own.flatMap((match) => listsOf(match, entries)) });
  }
  return joinReadings(readings);
}

/** Its elevens come at most 40 minutes before kick-off, so asking sooner only spends the quota. */
const ANNOUNCED_MS = 45 * MINUTE_MS;

async function fetchLineups(request: AbsenceRequest): Promise<Reading<MatchLineup>> {
  const { client, league, season, now } = request;
  const query = `fixtures?league=${LEAGUE_IDS[league.code]!}&season=${startYear(season)}`;
  const due = request.matches.filter(({ kickoff }) => Date.parse(kickoff) <= now + ANNOUNCED_MS);
  const clubOf = (team: unknown): number | undefined =>
    request.clubId(readLabel(fieldsOf(team).name) ?? "");
  const playersIn = (list: unknown): Fields[] =>
    fieldsIn(list).map(({ player }) => fieldsOf(player));
  const readings: Reading<MatchLineup>[] = [];
  for (const match of due) {
    const path = `${query}&date=${match.kickoff.slice(0, 10)}`;
    const listing = client.get(path, listIn("response"), CACHE_MS);
    const listed = fieldsIn(await unlessAbsent(listing, () => undefined)).find(({ teams }) =>
      SIDES.every((side) => clubOf(fieldsOf(teams)[side]) === match[`${side}_id`]),
    );
    if (!listed) continue;
    const file = `fixtures/lineups?fixture=${Number(fieldsOf(listed.fixture).id)}`;
    const reply = await client.get(file, listIn("response"), match.played ? DAY_MS : undefined);
    readings.push(
      readRows({ file, rows: fieldsIn(reply) }, ({ team, formation, startXI, substitutes }) => {
        const side = SIDES.find(
          (each) => fieldsOf(fieldsOf(listed.teams)[each]).id === fieldsOf(team).id,
        );
        if (!side || fieldsIn(startXI).length === 0) return undefined;
        return {
          ...{ match_id: match.id, side, formation: readLabel(formation) },
          status: "confirmed" as const,
          players: readPlayers(playersIn(startXI), playersIn(substitutes)),
        };
      }),
    );
  }
  return joinReadings(readings);
}

export const apiFootball: Source = {
  name: "api-football",
  provides: "absences and confirmed line-ups",
  terms:
    "Needs a key from api-football.com. A free one is reported not to cover the current season.",
  leagues: Object.keys(LEAGUE_IDS),
  service: {
    defaultUrl: "https://v3.football.api-sports.io",
    urlSetting: "API_FOOTBALL_BASE_URL",
    keySetting: "API_FOOTBALL_API_KEY",
    headers: (key) => ({ "x-apisports-key": key! }),
    requestsPerMinute: (config) => config.API_FOOTBALL_REQUESTS_PER_MINUTE,
    failureIn,
  },
  fetchAbsences,
  // Each earlier eleven costs a request, so they are gathered as the matches are played.
  lineups: { fetch: fetchLineups, pastDays: 8, announces: true, confirmedOnly: true },
};
