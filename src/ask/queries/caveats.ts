import type { A_Const, RangeVar, ResTarget, SortBy } from "libpg-query";
import pg from "pg";
import { OWN_SCHEMA } from "../../platform/access/policy.js";
import { counted, words } from "../../platform/language.js";
import { languageOf } from "../agent/wording.js";
import { ALL_ROWS, type ViewRows } from "../backends/pglite/copies.js";
import { isSensitive } from "../governance/exposure.js";
import { columnsIn, nodesOf, partsOf } from "../guard/tree.js";
import { rowsWithin } from "./conditions.js";
import type { Guarded, GuardedTable } from "../guard/guard.js";
import type { Rows, Warning } from "../schemas.js";
import type { Session } from "../backends/session.js";

const MAX_SEASONS_NAMED = 6;
const MAX_SEASONS_COUNTED = 500;

const SEASON = ["league", "league_name", "season", "seasons_ago"];
const MATCH = [...SEASON, "match_id", "match_day", "neutral"];

/** For each view that is built on results, the columns that a missing result would have had there. */
const KNOWN_COLUMNS: Record<string, string[]> = {
  matches: [...MATCH, "kickoff", "round", "status", "home_team", "away_team"],
  team_matches: [...MATCH, "team", "opponent", "venue"],
  standings: SEASON,
  ratings: ["league", "league_name", "season"],
  projections: ["league", "league_name", "season"],
};

const onResults = ({ tables }: Guarded): GuardedTable[] =>
  tables.filter(({ grant }) => Object.hasOwn(KNOWN_COLUMNS, grant.table.name));

const OVERDUE = "status = 'unresolved'";

/** Each missing result from both sides, as if it had come. */
const MISSING = `
  SELECT ${MATCH.join(", ")}, kickoff, round, 'finished' AS status, home_team, away_team, side.*
  FROM football.matches, LATERAL (
    VALUES ('home', home_team, away_team), ('away', away_team, home_team)
  ) AS side (venue, team, opponent)
  WHERE ${OVERDUE}`;

async function simulated(session: Session, tables: string[], question: string): Promise<Warning[]> {
  const members = tables.includes("members");
  const demo = "SELECT count(*) FROM football.leagues WHERE simulated";
  if (!members && !(await session.probe(demo))?.[0]) return [];
  const message = members
    ? words("The members are simulated, not real.", "会员数据是模拟的，并非真实数据。")
    : words("This league is simulated, not real.", "该联赛是模拟的，并非真实数据。");
  return [{ kind: "simulated", message: message[languageOf(question)] }];
}

/** A club's totals lack only its own results, but its place depends on everyone's. */
function readsPlaces({ tree }: Guarded): boolean {
  const names = columnsIn(tree).map((parts) => parts.at(-1));
  return names.some(
    (name) => name === null || /^(position|zone|group_name|standings)$/.test(name!),
  );
}

function missingFrom(mention: GuardedTable, query: Guarded): string {
  const { name } = mention.grant.table;
  const ownTotals = name === "standings" && !readsPlaces(query);
  const rows = rowsWithin(mention, "SELECT * FROM missing", [
    ...KNOWN_COLUMNS[name]!,
    ...(ownTotals ? ["team"] : []),
  ]);
  const current = /^(ratings|projections)$/.test(name)
    ? ` WHERE (league, season) IN (SELECT league, season FROM football.${name})`
    : "";
  return `SELECT league, season, match_id FROM (${rows}) AS within${current}`;
}

/** The last day of a full list of the latest matches. Nothing older could have been in it. */
function oldestListed({ tree, tables }: Guarded, { columns, rows }: Rows): string | undefined {
  const [order] = nodesOf<SortBy>(tree.sortClause, "SortBy");
  const key =
    order?.node && "ColumnRef" in order.node && partsOf(order.node.ColumnRef.fields).join();
  const [limit] = nodesOf<A_Const>(tree.limitCount, "A_Const");
  const plain = tables.length === 1 && tables[0]!.scope.select === tree && !tree.groupClause;
  const computed =
    nodesOf(tree.targetList, "FuncCall").length > 0 ||
    nodesOf<ResTarget>(tree.targetList, "ResTarget").some(({ name }) => name === "match_day");
  const latest = order?.sortby_dir === "SORTBY_DESC" && (key === "match_day" || key === "kickoff");
  if (!plain || computed || !latest || limit?.ival?.ival !== rows.length) return undefined;
  return rows.at(-1)?.[columns.findIndex(({ name }) => name === "match_day")]?.toString();
}

interface Gap {
  league: string;
  season: string;
  missing: number;
}

/** The overdue results that the query would have read. If that cannot be told, all of them. */
async function gapsOf(session: Session, query: Guarded, read: Rows): Promise<Gap[]> {
  const mentions = onResults(query);
  if (mentions.length === 0) return [];
  const gaps = await session.trusted
    .query<Gap>(
      `SELECT league, season, missing_results::integer AS missing FROM football.seasons
       WHERE missing_results > 0 ORDER BY season DESC, league`,
    )
    // A result that was cut at the byte cap has cost the session its connection.
    .catch(() => []);
  if (gaps.length === 0 || gaps.length > MAX_SEASONS_COUNTED) return gaps;
  const counts = gaps.map(
    ({ league, season }) =>
      `count(DISTINCT match_id) FILTER (WHERE league = ${pg.escapeLiteral(league)} AND season = ${pg.escapeLiteral(season)})`,
  );
  const oldest = oldestListed(query, read);
  const since = oldest ? ` AND match_day >= ${pg.escapeLiteral(oldest)}` : "";
  const touching = await session.probe(
    `WITH missing AS (${MISSING}${since}) SELECT ${counts.join(", ")}
     FROM (${mentions.map((mention) => missingFrom(mention, query)).join(" UNION ALL ")}) AS touched`,
  );
  return gaps
    .map((gap, at) => ({ ...gap, missing: touching?.[at] ?? gap.missing }))
    .filter(({ missing }) => missing > 0);
}

function missingResults(gaps: Gap[], question: string): Warning[] {
  if (gaps.length === 0) return [];
  const named = gaps
    .slice(0, MAX_SEASONS_NAMED)
    .map(({ league, season, missing }) => `${league} ${season} (${missing})`);
  const others = gaps.length - named.length;
  const message = words(
    `Results that this depends on are missing, in ${named.join(", ")}${others ? ` and ${counted(others, "more season")}` : ""}. "touchline ingest" fetches them.`,
    `缺少与此相关的赛果：${named.join("、")}${others ? `，另有 ${others} 个赛季` : ""}。可用 touchline ingest 获取。`,
  );
  return [{ kind: "missing_results", message: message[languageOf(question)] }];
}

/** What a reader of Touchline's own views must know about the data behind a query. */
export async function caveatsOf(
  session: Session,
  query: Guarded,
  read: Rows,
  question = "",
): Promise<Warning[]> {
  const tables = query.tables.map(({ grant }) => grant.table.name);
  if (tables.length === 0) return [];
  return [
    ...(await simulated(session, tables, question)),
    // Counting them tries the query's conditions on rows that the result need not hold.
    ...(isSensitive(query) ? [] : missingResults(await gapsOf(session, query, read), question)),
  ];
}

/** What a query of Touchline's own views reads, with its row filters and its caveats. */
export function viewsBehind(query: Guarded): ViewRows {
  const named = nodesOf<RangeVar>(query.tree, "RangeVar")
    .filter(({ schemaname }) => schemaname === OWN_SCHEMA)
    .map(({ relname }) => relname!);
  return {
    leagues: ALL_ROWS,
    ...(onResults(query)[0] && { seasons: ALL_ROWS, matches: OVERDUE }),
    ...Object.fromEntries(named.map((name) => [name, ALL_ROWS])),
  };
}
