import { z } from "zod";
import { SHOWN_UNASKED } from "../competitions/leagues.js";
import { expandCodes } from "../competitions/listed.js";
import type { Sql } from "../../platform/db/database.js";
import { pageQuery, readCursor, toPage, type Page } from "../../platform/db/paging.js";
import { Refusal } from "../../platform/errors.js";
import {
  instant,
  leagueCode,
  moment,
  pair,
  rowId,
  seasonName,
  text,
} from "../../platform/fields.js";
import { findTeams } from "../teams/find.js";
import {
  fixture,
  FIXTURE_COLUMNS,
  FIXTURE_TABLES,
  matchStatus,
  noSuchMatch,
  type Fixture,
} from "./fixture.js";
import { prices, pricesColumn } from "./prices.js";
import { stageNameOf, tie, tieOf } from "./ties.js";

const STATS = [
  "ht_goals",
  "shots",
  "shots_on_target",
  "corners",
  "yellow_cards",
  "red_cards",
  "xg",
] as const;

export const storedMatch = fixture.extend({
  kickoff_known: z.boolean().describe("False when no source gives the time of day"),

  awarded: z.boolean(),
  walkover: z
    .enum(["home", "away"])
    .nullable()
    .describe("The winner, where it was awarded with no goals"),

  round: z.string().nullable().describe("As its source labels it"),
  stage: z.string().nullable().describe("In a cup: Group A, Round of 16, Final and so on"),
  leg: tie.shape.leg,
  tie: tie.nullable(),
  score: pair.nullable().describe("After 90 minutes"),
  extra_time: pair.nullable().describe("The score after 120 minutes"),
  shootout: pair.nullable(),
  stats: z.record(z.enum(STATS), pair.nullable()),
  odds: z.object({ pre_closing: prices, closing: prices }),
  sources: z.record(z.string(), z.unknown()).describe("Which source gave each group of fields"),
});
export type StoredMatch = z.output<typeof storedMatch>;

const matchFilter = z.object({
  league: leagueCode.optional(),
  season: seasonName.optional(),
  team: text(100).optional().describe("A club's id, or any known spelling of its name"),
  status: matchStatus.optional(),
  from: moment.optional().describe("A UTC day or a time"),
  to: moment.optional().describe("A UTC day, which is included, or a time"),
  order: z.enum(["asc", "desc"]).optional().describe("By kick-off; earliest first by default"),
});
export type MatchFilter = z.output<typeof matchFilter>;

export const matchQuery = pageQuery.extend(matchFilter.shape);

/** SQL for both sides' figures in the match `m`, or null unless it has both. */
export function pairColumn(stat: string, m = "m"): string {
  return `CASE WHEN ${m}.home_${stat} IS NOT NULL AND ${m}.away_${stat} IS NOT NULL
    THEN json_build_object('home', ${m}.home_${stat}, 'away', ${m}.away_${stat}) END`;
}

const SELECT = `
  SELECT ${FIXTURE_COLUMNS}, m.kickoff_known, m.awarded, m.walkover, ${pairColumn("goals")} AS score,
    ${pairColumn("extra_time_goals")} AS extra_time, ${pairColumn("shootout_goals")} AS shootout,
    json_build_object(${STATS.map((stat) => `'${stat}', ${pairColumn(stat)}`).join(", ")}) AS stats,
    json_build_object('pre_closing', ${pricesColumn("pre")}, 'closing', ${pricesColumn("close")}) AS odds,
    m.sources
  FROM ${FIXTURE_TABLES}`;

type Row = Omit<StoredMatch, "stage" | "leg" | "tie"> & Pick<Fixture, "reverse">;

function withStage(row: Row): StoredMatch {
  const { reverse: _reverse, ...shown } = row;
  const known = tieOf(row);
  return { ...shown, stage: stageNameOf(row), leg: known?.leg ?? null, tie: known };
}

async function teamIds(sql: Sql, given: string, league?: string): Promise<number[]> {
  const id = rowId.safeParse(given);
  return id.success ? [id.data] : (await findTeams(sql, given, league)).map((each) => each.id);
}

/** The first and last instants of a range whose ends are UTC days or times. */
export function timeRange({ from, to }: { from?: string; to?: string }): {
  from?: Date;
  to?: Date;
} {
  const range = {
    from: from ? new Date(from) : undefined,
    to: to ? new Date(to.includes("T") ? to : `${to}T23:59:59.999Z`) : undefined,
  };
  if (range.from && range.to && range.from > range.to)
    throw new Refusal("invalid", "from is later than to.");
  return range;
}

/** Up to `limit` matches in order of kick-off, without their forecasts. */
export async function findMatches(
  sql: Sql,
  filter: MatchFilter,
  now: Date,
  limit: number,
  after?: [kickoff: string, id: number],
): Promise<StoredMatch[]> {
  const { league, season, team, status, order = "asc" } = filter;
  const { from, to } = timeRange(filter);
  const values: unknown[] = [now];
  const bind = (value: unknown): string => `$${values.push(value)}`;
  const teams = team && bind(await teamIds(sql, team, league));
  const codes = league && expandCodes([league]);
  const stored = status === "unresolved" ? ["scheduled", "live"] : [status];
  const conditions = [
    codes ? `m.league IN (${codes.map(bind).join(", ")})` : teams ? undefined : SHOWN_UNASKED,
    season && `m.season = ${bind(season)}`,
    teams && `(m.home_id = ANY (${teams}) OR m.away_id = ANY (${teams}))`,
    // The first half lets an index find the rare statuses.
    status &&
      `m.status IN (${stored.map(bind).join(", ")}) AND match_status(m.status, m.kickoff, $1) = ${bind(status)}`,
    from && `m.kickoff >= ${bind(from)}`,
    to && `m.kickoff <= ${bind(to)}`,
    after &&
      `(m.kickoff, m.id) ${order === "asc" ? ">" : "<"} (${bind(after[0])}, ${bind(after[1])})`,
  ].filter(Boolean);
  const rows = await sql.query<Row>(
    `${SELECT} WHERE ${conditions.join(" AND ")} ORDER BY m.kickoff ${order}, m.id ${order} LIMIT ${limit}`,
    values,
  );
  return rows.map(withStage);
}

export async function pageOfMatches(
  sql: Sql,
  query: z.output<typeof matchQuery>,
  now: Date,
): Promise<Page<StoredMatch>> {
  const after = readCursor(query.cursor, z.tuple([instant.regex(/^[12]/), rowId]));
  const rows = await findMatches(sql, query, now, query.limit + 1, after);
  return toPage(rows, query.limit, ({ kickoff, id }) => [kickoff, id]);
}

export async function getStoredMatch(sql: Sql, id: number, now: Date): Promise<StoredMatch> {
  const [found] = await sql.query<Row>(`${SELECT} WHERE m.id = $2`, [now, id]);
  if (!found) throw noSuchMatch(id);
  return withStage(found);
}
