import { sum } from "d3-array";
import { z } from "zod";
import { leadOf } from "../competitions/season-table.js";
import { zoneAt } from "../competitions/zones.js";
import type { Sql } from "../../platform/db/database.js";
import { pointsFor, RANKINGS } from "../../maths/simulation/rules.js";
import { team } from "../teams/team.js";
import { dataNotices } from "../matches/missing-results.js";
import { chooseTable, loadOfficialSeason } from "./official-season.js";
import type { OfficialSeason, PhaseTable, SeasonAsOf } from "./official-season.js";
import { rulesKnown, tableNotes, viewNotes, type Noted } from "./table-notes.js";
import { underlyingOf } from "./expected-points.js";

const record = z.object({
  played: z.int(),
  won: z.int(),
  drawn: z.int(),
  lost: z.int(),
  goals_for: z.int(),
  goals_against: z.int(),
  points: z.int(),
});
const split = record.meta({ id: "VenueRecord" });

const standing = z
  .object({
    position: z.int(),
    team,
    ...record.shape,
    goal_difference: z.int(),
    deduction: z.int().describe("Points already taken off `points`"),
    expected_points: z
      .number()
      .nullable()
      .optional()
      .describe("What the xG of its matches was worth. Null where under half of them have any"),
    home: split,
    away: split,
    form: z.array(z.enum(["W", "D", "L"])).describe("The last five results, oldest first"),
    zone: z.string().nullable().describe("What the place leads to, such as title or relegation"),
    group: z.string().nullable().describe("Its group in a cup or after a split, or its conference"),
    group_position: z.int().nullable(),
  })
  .meta({ id: "Standing" });
export type Standing = z.output<typeof standing>;

/** What a table and a projection both say of their format. */
export const formatView = {
  phase: z.string().nullable().describe("The tournament shown, where a season has several"),
  rules: z.enum(["known", "assumed"]),
  zones: z
    .array(z.object({ zone: z.string(), places: z.array(z.int()) }).meta({ id: "Zone" }))
    .describe("They may overlap. Where there are conferences, places count within each"),
  ...viewNotes.shape,
};

export const standings = z
  .object({
    league: z.string(),
    season: z.string(),
    items: z.array(standing).describe("In the official order; in a cup, group by group"),
    next_cursor: z.null(),
    ranking: z.enum(RANKINGS),
    tie_breaks: z.array(z.string()).describe("What separates clubs level on points, in order"),
    missing_results: z.int().describe("Matches still without a result a day after kick-off"),
    ...dataNotices.partial().shape,
    ...formatView,
    phases: z
      .array(
        z.object({ name: z.string(), items: z.array(standing) }).meta({ id: "PhaseStandings" }),
      )
      .describe("Each tournament's table, where a season has several"),
  })
  .meta({ id: "Standings" });
export type StandingsReply = z.output<typeof standings>;
export type Standings = Noted<StandingsReply>;

export interface StandingsRequest extends SeasonAsOf {
  phase?: string;
}

interface Result {
  atHome: boolean;
  scored: number;
  conceded: number;
  lead: number;
}

export function standingsOf({ names }: OfficialSeason, table: PhaseTable): Standing[] {
  const results = new Map(table.clubs.map((club): [number, Result[]] => [club, []]));
  for (const match of [...table.firstPhase, ...table.secondPhase]) {
    const { home, away, score } = match;
    if (!score) continue;
    const lead = leadOf(match);
    results.get(home)!.push({ atHome: true, scored: score.home, conceded: score.away, lead });
    results
      .get(away)!
      .push({ atHome: false, scored: score.away, conceded: score.home, lead: -lead });
  }
  const recordOf = (own: Result[]): z.output<typeof record> => ({
    played: own.length,
    won: own.filter(({ lead }) => lead > 0).length,
    drawn: own.filter(({ lead }) => lead === 0).length,
    lost: own.filter(({ lead }) => lead < 0).length,
    goals_for: sum(own, ({ scored }) => scored),
    goals_against: sum(own, ({ conceded }) => conceded),
    points: sum(own, ({ lead }) => pointsFor(table.rules.points, lead, 0)),
  });
  const begun = table.firstPhase.some(({ score }) => score);
  return table.rows.map(({ club, position, points, deduction, group, groupPosition, place }) => {
    const own = results.get(club)!;
    const total = recordOf(own);
    return {
      position,
      team: { id: club, name: names.get(club)! },
      ...total,
      points,
      goal_difference: total.goals_for - total.goals_against,
      deduction,
      home: recordOf(own.filter(({ atHome }) => atHome)),
      away: recordOf(own.filter(({ atHome }) => !atHome)),
      form: own.slice(-5).map(({ lead }) => (lead > 0 ? "W" : lead === 0 ? "D" : "L")),
      zone: begun ? zoneAt(table.zones, place) : null,
      group,
      group_position: groupPosition,
    };
  });
}

/** A season's table as it is shown. A missing result is one of `counted`, by default those in it. */
export async function showTable(
  sql: Sql,
  official: OfficialSeason,
  table: PhaseTable,
  now: Date,
  counted = [...table.firstPhase, ...table.secondPhase],
): Promise<Standings> {
  const { league, season, before = "infinity" } = official;
  const open = counted.filter(({ status }) => status !== "finished");
  const [overdue] = await sql.query<{ count: number }>(
    `SELECT count(*) FROM matches
     WHERE id = ANY ($1) AND match_day < $2 AND match_status(status, kickoff, $3) = 'unresolved'`,
    [open.map(({ id }) => id), before, now],
  );
  return {
    league,
    season,
    items: standingsOf(official, table),
    next_cursor: null,
    ranking: table.rules.ranking,
    tie_breaks: [...(table.table.hasSplit ? table.rules.splitTieBreaks : table.rules.tieBreaks)],
    missing_results: overdue!.count,
    phase: table.phase,
    rules: rulesKnown(official, table) ? "known" : "assumed",
    zones: Object.entries(table.zones).map(([zone, places]) => ({ zone, places })),
    notes: tableNotes(official, table),
    phases: official.tables.flatMap((each) =>
      each.phase ? { name: each.phase, items: standingsOf(official, each) } : [],
    ),
  };
}

/** A season's table with its expected points, which only `xgSources` may give if any are named. */
export async function getFullStandings(
  sql: Sql,
  { phase, ...request }: StandingsRequest,
  now: Date,
  xgSources?: readonly string[],
): Promise<Standings> {
  const official = await loadOfficialSeason(sql, request);
  const table = chooseTable(official, now, phase);
  const [shown, underlying] = await Promise.all([
    showTable(sql, official, table, now),
    underlyingOf(sql, table, xgSources),
  ]);
  const items = shown.items.map((row) => ({
    ...row,
    expected_points: underlying.get(row.team.id)?.expected_points ?? null,
  }));
  return { ...shown, items };
}

/** A season's table, in its official order. */
export async function getStandings(
  sql: Sql,
  { phase, ...request }: StandingsRequest,
  now: Date,
): Promise<Standings> {
  const official = await loadOfficialSeason(sql, request);
  return showTable(sql, official, chooseTable(official, now, phase), now);
}
