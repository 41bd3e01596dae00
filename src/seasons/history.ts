import { z } from "zod";
import { getLeagueSeason } from "../football/competitions/leagues.js";
import type { StoredMatch } from "../football/matches/matches.js";
import { isOff } from "../football/matches/called-off.js";
import { loadRounds, morningAfter } from "../football/matches/rounds.js";
import {
  chooseTable,
  loadOfficialSeason,
  type SeasonAsOf,
} from "../football/tables/official-season.js";
import { team } from "../football/teams/team.js";
import type { AnyProjection } from "../forecasts/schemas.js";
import type { Forecaster } from "../maths/ratings/forecaster.js";
import { dayAfter } from "../maths/ratings/history.js";
import { BASELINE_VERSION } from "../maths/ratings/version.js";
import type { Sql } from "../platform/db/database.js";
import { day } from "../platform/fields.js";
import { mainZones } from "../presentation/races.js";
import { projectCup } from "./cup-projection.js";
import { projectSeason } from "./projection.js";
import {
  afterDeductions,
  digest,
  forecasterFor,
  loadSeason,
  USUAL_SIMULATION,
  type StoredSeason,
} from "./stored-season.js";

const point = z
  .object({
    day: day.describe(
      "The season's first morning, or the morning after a round or a later deduction",
    ),
    team,
    phase: z.string().nullable(),
    title: z.number(),
    top_four: z.number().nullable().describe("Null in a cup, as are the next four"),
    relegation: z.number().nullable(),
    expected_points: z.number().nullable().describe("At the season's end"),
    position: z.int().nullable(),
    points: z.int().nullable(),
    zones: z
      .record(z.string(), z.number())
      .describe("The chance of each zone, or of a cup's rounds"),
  })
  .meta({ id: "ProjectionPoint" });
type Point = z.output<typeof point>;

export const projectionHistory = z
  .object({
    league: z.string(),
    season: z.string(),
    races: z.array(z.string()).describe("The zones that matter most"),
    items: z.array(point).describe("One for each team and round, oldest first"),
    next_cursor: z.null(),
  })
  .meta({ id: "ProjectionHistory" });
export type ProjectionHistory = z.output<typeof projectionHistory>;

export interface HistoryRequest {
  league: string;
  season?: string;
  /** By default, every round's. */
  days?: string[];
}

interface Kept {
  day: string;
  version: string;
  races: string[];
  items: Omit<Point, "day">[];
}

/** Raise this when seasons are simulated in another way. */
const METHOD = 2;

/** All that a morning's projection reads. Later results, and later fixtures' dates, are not in it. */
function versionOf({ league, moment, official, table, historyVersion }: StoredSeason): string {
  const matches = official.matches.map(({ home, away, neutral, score, status, round }) =>
    JSON.stringify([
      home,
      away,
      neutral,
      score,
      status === "cancelled" || (isOff({ status }) && "off"),
      league.kind !== "league" && round,
    ]),
  );
  const isLatest = official.format.assumed && moment.season === league.seasons[0];
  const season = [moment, official.format, isLatest, table.rows, matches.sort()];
  return digest([METHOD, BASELINE_VERSION, USUAL_SIMULATION, historyVersion, season]);
}

function pointsOf(projection: AnyProjection): Pick<Kept, "races" | "items"> {
  if (projection.kind === "cup") {
    const none = {
      phase: null,
      top_four: null,
      relegation: null,
      expected_points: null,
      position: null,
      points: null,
    };
    const items = projection.items.map(({ team, title, rounds }) => ({
      team,
      title,
      ...none,
      zones: rounds,
    }));
    return { races: ["title"], items };
  }
  const { phase, zones: all } = projection;
  const items = projection.items.map(
    ({ team, title, top_four, relegation, expected_points, position, points, zones }) => ({
      ...{ team, phase, title, top_four, relegation, expected_points, position, points, zones },
    }),
  );
  return { races: mainZones(all), items };
}

/** The morning after each round that has a result. The latest takes in the deductions made since. */
export async function morningsOf(
  sql: Sql,
  now: Date,
  which: SeasonAsOf,
  rounds: StoredMatch[][],
): Promise<(string | undefined)[]> {
  const table = chooseTable(await loadOfficialSeason(sql, which), now);
  const mornings = rounds.map(morningAfter);
  const latest = mornings.findLast(Boolean);
  return mornings.map((each) => (each && each === latest ? afterDeductions(each, table) : each));
}

/** A season's projection after each round. A round is worked out again only if its data has changed. */
export async function historyOf(
  sql: Sql,
  now: Date,
  request: HistoryRequest,
): Promise<ProjectionHistory> {
  const { league, season } = await getLeagueSeason(sql, now, request.league, request.season);
  const which = { league: league.code, season };
  const rounds = request.days ? [] : await loadRounds(sql, which, now);
  const days = request.days ?? [
    rounds[0]![0]!.match_day,
    ...(await morningsOf(sql, now, which, rounds)).flatMap((morning) => morning ?? []),
  ];
  const kept = await sql.query<Kept>(
    "SELECT day, version, races, items FROM projection_history WHERE (league, season) = ($1, $2) AND day = ANY ($3)",
    [league.code, season, days],
  );
  const history: ProjectionHistory = { ...which, races: [], items: [], next_cursor: null };
  const options = { ...USUAL_SIMULATION, fixtures: 0 };
  let forecaster: Forecaster | undefined;
  for (const as_of of days) {
    const stored = await loadSeason(sql, now, { ...which, as_of });
    const version = versionOf(stored);
    let found: Pick<Kept, "races" | "items"> | undefined = kept.find(
      (each) => each.day === as_of && each.version === version,
    );
    if (!found) {
      const last = { league, moment: { ...stored.moment, day: dayAfter(days.at(-1)!) } };
      forecaster ??= await forecasterFor(sql, last, stored.moment.day);
      const project = league.kind === "league" ? projectSeason : projectCup;
      found = pointsOf(await project(sql, stored, options, forecaster));
      await sql.query(
        `INSERT INTO projection_history VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (league, season, day) DO UPDATE SET version = $4, races = $5, items = $6`,
        [league.code, season, as_of, version, found.races, JSON.stringify(found.items)],
      );
    }
    history.races = found.races;
    for (const { team, ...chances } of found.items)
      history.items.push({ day: as_of, team: stored.teamOf(team.id), ...chances });
  }
  return history;
}
