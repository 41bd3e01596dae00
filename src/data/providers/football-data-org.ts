import { startYear } from "../../football/competitions/seasons.js";
import { SourceError } from "./http/errors.js";
import { newMatch, type NormalizedMatch, type Pair } from "../normalized-match.js";
import { quoted } from "../problems.js";
import { readKickoff } from "../files/reading/dates.js";
import { fieldsOf, listIn, type Fields } from "../files/reading/document.js";
import { readRows, RowFault, type Reading, type Warn } from "../files/reading/rows.js";
import { onItsGround } from "../files/reading/ground.js";
import { levelAtFullTime } from "../files/reading/scores.js";
import { isPlayOff, unplayedStatus } from "../files/reading/status.js";
import { readClubs, readRound, readScore, setStatistic } from "../files/reading/values.js";
import type { Reply, SeasonRequest, Source } from "./source.js";
import { bySide } from "../../presentation/sides.js";

const NAME = "football-data-org";
/** The competitions of a free key. */
// prettier-ignore
const CODES: Record<string, string> = {
  "en.1": "PL", "en.2": "ELC", "es.1": "PD", "de.1": "BL1", "it.1": "SA", "fr.1": "FL1",
  "nl.1": "DED", "pt.1": "PPL", "br.1": "BSA", "uefa.cl": "CL", "intl.wc": "WC", "intl.euro": "EC",
};
const OWN_STATUSES = new Map<unknown, NormalizedMatch["status"]>([
  ["TIMED", "scheduled"],
  ["IN_PLAY", "live"],
  ["PAUSED", "live"],
  ["PENALTY_SHOOTOUT", "live"],
  ["FINISHED", "finished"],
  ["AWARDED", "finished"],
]);
const KNOCKOUT_ROUNDS = new Map<unknown, string>([
  ["PLAYOFFS", "Playoffs"],
  ["LAST_32", "Round of 32"],
  ["LAST_16", "Round of 16"],
  ["QUARTER_FINALS", "Quarterfinals"],
  ["SEMI_FINALS", "Semifinals"],
  ["THIRD_PLACE", "Match for third place"],
  ["FINAL", "Final"],
]);

function failureIn({ status, headers, json }: Reply): SourceError | undefined {
  const message = String(fieldsOf(json).message);
  if (status === 400 && /token/i.test(message)) {
    return new SourceError("access", "the key is invalid: check FOOTBALL_DATA_ORG_API_KEY");
  }
  // A key is always sent, so this is about what was asked for.
  if (status === 403) return new SourceError("absent", "the key's plan does not include this");
  if (status !== 429) return undefined;
  const wait = headers.get("x-requestcounter-reset") ?? /(\d+) seconds/.exec(message)?.[1];
  const seconds = Math.min(Number(wait) || 60, 60);
  return new SourceError("passing", "too many requests in a minute", 1000 * seconds);
}

/** In a tie of two matches, `matchday` is the leg. */
function roundOf({ stage, group, matchday }: Fields, { league }: SeasonRequest): string {
  const number = Number.isInteger(matchday) && (matchday as number);
  const labelled = (name: string, part: string): string =>
    [name, number && `${part} ${number}`].filter(Boolean).join(", ");
  if (typeof group === "string") return labelled(group.replace("GROUP_", "Group "), "Matchday");
  if (stage === "LEAGUE_STAGE") return labelled("League", "Matchday");
  if (typeof stage !== "string" || stage === "REGULAR_SEASON") return labelled("", "Matchday");
  const name = KNOCKOUT_ROUNDS.get(stage) ?? stage.toLowerCase().replaceAll("_", " ");
  const hasLegs = league.kind !== "international" && stage !== "FINAL" && (number || 3) <= 2;
  return hasLegs ? labelled(name, "Leg") : name;
}

/** `fullTime` counts extra time and even a shoot-out's kicks, so it is taken apart. */
function phasesOf(
  given: Fields,
  warn: Warn,
): Pick<NormalizedMatch, "score" | "extra_time" | "shootout"> {
  const phases = ["fullTime", "regularTime", "extraTime", "penalties"];
  const [whole, regular, extra, shootout] = phases.map((phase) =>
    readScore(fieldsOf(given[phase]).home, fieldsOf(given[phase]).away),
  );
  if (!whole || (given.duration ?? "REGULAR") === "REGULAR") return { score: whole };
  const less = (goals: Pair, part?: Pair): Pair =>
    bySide((side) => goals[side] - (part?.[side] ?? 0));
  const played =
    regular && (extra ?? shootout)
      ? bySide((side) => regular[side] + (extra?.[side] ?? 0))
      : less(whole, shootout);
  const score = regular ?? (extra ? less(played, extra) : levelAtFullTime(played, warn));
  if (Math.min(score.home, score.away) < 0) throw new RowFault("its scores do not add up");
  const wentOn = extra !== undefined || given.duration === "EXTRA_TIME";
  // `penalties` can be level, from before the deciding kicks. `fullTime` has them all.
  const kicks = shootout && [shootout, less(whole, played)].find((pair) => pair.home !== pair.away);
  if (shootout && !kicks) warn("its shoot-out is level, so it has no winner yet");
  return { score, extra_time: wentOn ? played : undefined, shootout: kicks };
}

/** `status` is sometimes a timestamp. Then only a declared winner or draw shows that it is over. */
function statusOf({ status, score }: Fields): NormalizedMatch["status"] | undefined {
  if (!/^\d{4}-\d\d-\d\d[ T]\d/.test(String(status)))
    return OWN_STATUSES.get(status) ?? unplayedStatus(status);
  const { winner, fullTime, duration } = fieldsOf(score);
  if (typeof fieldsOf(fullTime).home !== "number") return "scheduled";
  return winner === null && duration !== "PENALTY_SHOOTOUT" ? "live" : "finished";
}

function readMatch(row: Fields, request: SeasonRequest, warn: Warn): NormalizedMatch | undefined {
  const { league, season } = request;
  const [home, away] = [row.homeTeam, row.awayTeam].map((team) => fieldsOf(team).name);
  const round = roundOf(row, request);
  // A tie is listed before its teams are known.
  if (home === null || away === null || isPlayOff(league, round, warn)) return undefined;
  const status = statusOf(row);
  if (!status) throw new RowFault(`${quoted(row.status)} is no known status`);
  const phases = status === "finished" ? phasesOf(fieldsOf(row.score), warn) : {};
  if (status === "finished" && !phases.score) throw new RowFault("it is finished but has no score");
  // Until a match is timed, it is listed at midnight.
  const date = row.status === "SCHEDULED" ? String(row.utcDate).split("T00:00")[0] : row.utcDate;
  const zones = { written: "UTC", league: league.time_zone };
  const match = newMatch({
    source: NAME,
    league: league.code,
    season,
    ...readKickoff(date, undefined, zones, warn),
    status,
    ...readClubs(home, away),
  });
  Object.assign(match, phases, { round: readRound(round) });
  if (row.status === "AWARDED") match.awarded = true;
  const halfTime = fieldsOf(fieldsOf(row.score).halfTime);
  setStatistic(match, "half_time", halfTime.home, halfTime.away, warn);
  return onItsGround(match);
}

/** With no filter on status, which would leave out awarded matches. */
async function fetchSeason(request: SeasonRequest): Promise<Reading> {
  const year = startYear(request.season);
  const file = `competitions/${CODES[request.league.code]!}/matches?season=${year}`;
  const rows = (await request.client.get(file, listIn("matches"))).map(fieldsOf);
  const own = rows.filter(
    ({ season }) => startYear(String(fieldsOf(season).startDate ?? year)) === year,
  );
  if (own.length === 0) throw new SourceError("absent", `${NAME} ${file}: it lists no match`);
  return readRows({ file, rows: own }, (row, warn) => readMatch(row, request, warn));
}

export const footballDataOrg: Source = {
  name: NAME,
  provides: "fixtures, and results within a day",
  terms: "Needs a free key from football-data.org, for one application, and its credit shown.",
  credit: "Football data provided by the Football-Data.org API",
  leagues: Object.keys(CODES),
  // A free key has only recent seasons, and ten requests a minute.
  maxSeasons: 2,
  fresh: true,
  service: {
    defaultUrl: "https://api.football-data.org/v4",
    urlSetting: "FOOTBALL_DATA_ORG_BASE_URL",
    keySetting: "FOOTBALL_DATA_ORG_API_KEY",
    keyFrom: "football-data.org",
    headers: (key) => ({ "X-Auth-Token": key! }),
    requestsPerMinute: (config) => config.FOOTBALL_DATA_ORG_REQUESTS_PER_MINUTE,
    failureIn,
  },
  fetchSeason,
};
