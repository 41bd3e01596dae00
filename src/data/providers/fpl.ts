import { group } from "d3-array";
import { seasonOf } from "../../football/competitions/seasons.js";
import { MINUTE_MS } from "../../platform/time/local-time.js";
import { ELEVEN } from "../../maths/ratings/team-news.js";
import { SourceError, unlessAbsent } from "./http/errors.js";
import { fplElevens, fplPlayer } from "../lineups/fpl-squads.js";
import type { MatchLineup } from "../lineups/players.js";
import { newMatch, type NormalizedMatch } from "../normalized-match.js";
import { quoted } from "../problems.js";
import { readKickoff } from "../files/reading/dates.js";
import {
  bareList,
  fieldsIn,
  fieldsOf,
  listIn,
  type Document,
  type Fields,
} from "../files/reading/document.js";
import { readRows, RowFault, warnInto, type Reading, type Warn } from "../files/reading/rows.js";
import { readClubs, readLabel, readScore } from "../files/reading/values.js";
import type { AbsenceRequest, Reply, SeasonRequest, Source } from "./source.js";
import type { AbsenceList } from "../store/absences.js";
import type { Absence } from "../../football/matches/absences.js";
import { SIDES } from "../../presentation/sides.js";

const PATH = "bootstrap-static/";
const FIXTURES = "fixtures/";
const CACHE_MS = 15 * MINUTE_MS;
const POSITIONS = ["GK", "DEF", "MID", "FWD"];
/** Until a club has played about five matches, a share says more of luck than of the player. */
const MINUTES_FOR_SHARES = 4.5 * 90 * ELEVEN;

/** Null for a player who is fit (a), or who has left the club (u). */
const STATUSES = new Map<unknown, Absence["status"] | null>([
  ["a", null],
  ["u", null],
  ["d", "doubtful"],
  ["i", "injured"],
  ["s", "suspended"],
  ["n", "unavailable"],
]);

function failureIn({ json }: Reply): SourceError | undefined {
  const isUpdating = typeof json === "string" && json.includes("being updated");
  return isUpdating ? new SourceError("passing", "the game is being updated") : undefined;
}

interface Feed {
  teams: Fields[];
  players: Fields[];
  gameweeks: Fields[];
}

function readFeed(document: Document): Feed | undefined {
  const teams = listIn("teams")(document)?.map(fieldsOf);
  const players = listIn("elements")(document)?.map(fieldsOf);
  const gameweeks = listIn("events")(document)?.map(fieldsOf) ?? [];
  return teams && players && { teams, players, gameweeks };
}

function amount(value: unknown): number {
  const number = typeof value === "object" ? NaN : Number(value);
  return Number.isFinite(number) && number > 0 ? number : 0;
}

/** Two decimals, so that a list changes only when it matters. */
function share(part: number, whole: number): number | null {
  return whole > 0 ? Math.min(1, Math.round((100 * part) / whole) / 100) : null;
}

function readSquad(squad: Fields[]): Reading<Absence> {
  const total = (field: string): number => squad.reduce((sum, row) => sum + amount(row[field]), 0);
  const isEarly = total("minutes") < MINUTES_FOR_SHARES;
  return readRows({ file: PATH, rows: squad }, (row) => {
    const status = STATUSES.get(row.status);
    if (status === null) return undefined;
    const name = readLabel(row.web_name) ?? readLabel(row.second_name);
    if (!name) throw new RowFault("a player has no name");
    if (!status) throw new RowFault(`${name}'s status, ${quoted(row.status)}, is no known one`);
    const chance = row.chance_of_playing_next_round;
    return {
      name,
      status,
      reason: readLabel(row.news),
      position: POSITIONS[amount(row.element_type) - 1] ?? null,
      chance_of_playing: typeof chance === "number" ? share(amount(chance), 100) : null,
      minutes_share: isEarly ? null : share(amount(row.minutes), total("minutes") / ELEVEN),
      xg_share: isEarly ? null : share(amount(row.expected_goals), total("expected_goals")),
    };
  });
}

/** The feed says who is out now, so it speaks only for each club's next match. */
async function fetchAbsences(request: AbsenceRequest): Promise<Reading<AbsenceList>> {
  const { teams, players } = await request.client.get(PATH, readFeed, CACHE_MS);
  const squads = group(players, ({ team }) => team);
  const reading: Reading<AbsenceList> = { items: [], problems: [] };
  for (const team of teams) {
    const club = request.clubId(readLabel(team.name) ?? "");
    if (!club) warnInto(reading.problems, PATH)(`${quoted(team.name)} is no stored club`);
    const next = request.matches.find(({ home_id, away_id }) => [home_id, away_id].includes(club!));
    const squad = squads.get(team.id);
    if (!next || !squad) continue;
    const { items, problems } = readSquad(squad);
    reading.problems.push(...problems);
    if (items.length === 0 && problems.length > 0) continue;
    const side = next.home_id === club ? "home" : "away";
    reading.items.push({ match_id: next.id, side, players: items });
  }
  return reading;
}

/** No reply names its season, and in July the game still has the last one. */
function isAskedSeason(
  { gameweeks }: Feed,
  fixtures: Fields[],
  { league, season }: SeasonRequest,
): boolean {
  const times = [gameweeks[0]?.deadline_time, ...fixtures.map((row) => row.kickoff_time)];
  const [first] = times.filter((time) => typeof time === "string").sort();
  return first === undefined || seasonOf(league, first.slice(0, 10)) === season;
}

async function fetchSeason(request: SeasonRequest): Promise<Reading> {
  const { client, league, season } = request;
  const feed = await client.get(PATH, readFeed, CACHE_MS);
  const nothing: Reading = { items: [], problems: [] };
  const note = warnInto(nothing.problems, FIXTURES);
  const rows = (await unlessAbsent(client.get(FIXTURES, bareList), note))?.map(fieldsOf);
  if (!rows) return nothing;
  if (!isAskedSeason(feed, rows, request)) {
    note(`the game does not have ${season} now`);
    return nothing;
  }
  const names = new Map(feed.teams.map(({ id, name }) => [id, name]));
  // A postponed match loses its date, so it is called off on the day that is stored for it.
  const calledOff = new Map<Fields, string | undefined>();
  for (const row of rows.filter(({ kickoff_time }) => kickoff_time === null)) {
    const [home, away] = [row.team_h, row.team_a].map((id) => String(names.get(id)));
    calledOff.set(row, await request.storedDay(home!, away!));
  }

  function readFixture(row: Fields, warn: Warn): NormalizedMatch | undefined {
    const date = row.kickoff_time === null ? calledOff.get(row) : row.kickoff_time;
    if (row.kickoff_time === null && !date) return undefined;
    // `finished` waits for the game's bonus points, which can take a day.
    const isOver = row.finished === true || row.finished_provisional === true;
    const score = isOver ? readScore(row.team_h_score, row.team_a_score) : undefined;
    const unplayed = calledOff.has(row) ? "postponed" : row.started === true ? "live" : "scheduled";
    return newMatch({
      source: fpl.name,
      league: league.code,
      season,
      ...readKickoff(date, undefined, { written: "UTC", league: league.time_zone }, warn),
      status: score ? "finished" : unplayed,
      ...readClubs(names.get(row.team_h), names.get(row.team_a)),
      score,
    });
  }
  return readRows({ file: FIXTURES, rows }, readFixture);
}

/** For a coming match each club's squad with its prices, and for a played one who started. */
async function fetchLineups(request: AbsenceRequest): Promise<Reading<MatchLineup>> {
  const { client, matches } = request;
  const { teams, players } = await client.get(PATH, readFeed, CACHE_MS);
  const clubs = new Map(teams.map(({ id, name }) => [id, request.clubId(readLabel(name) ?? "")]));
  const ask = async (path: string, read: typeof bareList): Promise<Fields[]> =>
    fieldsIn(await unlessAbsent(client.get(path, read), () => undefined));
  const items: MatchLineup[] = [];
  for (const match of matches.filter(({ played }) => !played)) {
    for (const side of SIDES) {
      const squad = players
        .filter(({ team, status }) => clubs.get(team) === match[`${side}_id`] && status !== "u")
        .flatMap((row) => fplPlayer(row, false, false));
      if (squad.length === 0) continue;
      items.push({ match_id: match.id, side, status: "squad", formation: null, players: squad });
    }
  }
  const played = matches.filter((match) => match.played);
  const fixtures = played.length > 0 ? await ask(FIXTURES, bareList) : [];
  for (const [gameweek, own] of group(fixtures, ({ event }) => Number(event))) {
    let live: Fields[] | undefined;
    for (const fixture of own) {
      const [home, away] = [clubs.get(fixture.team_h), clubs.get(fixture.team_a)];
      const match = played.find(({ home_id, away_id }) => home_id === home && away_id === away);
      if (!match || !gameweek) continue;
      live ??= await ask(`event/${gameweek}/live/`, listIn("elements"));
      for (const eleven of fplElevens(fixture, live, players)) {
        items.push({ match_id: match.id, status: "confirmed", formation: null, ...eleven });
      }
    }
  }
  return { items, problems: [] };
}

export const fpl: Source = {
  name: "fpl",
  provides: "Premier League results, absences, prices and starts",
  terms: "Fantasy Premier League's own feed. It needs no key, and is not offered as a public API.",
  credit: "Premier League data from Fantasy Premier League",
  leagues: ["en.1"],
  currentOnly: true,
  fresh: true,
  service: {
    defaultUrl: "https://fantasy.premierleague.com/api",
    urlSetting: "FPL_BASE_URL",
    requestsPerMinute: () => 60,
    failureIn,
  },
  weighsPlayers: true,
  fetchSeason,
  fetchAbsences,
  lineups: { fetch: fetchLineups, pastDays: 150 },
};
