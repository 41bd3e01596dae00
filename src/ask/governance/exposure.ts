// What a query is charged. `estimateExposure` sees no sensitive value, so anyone may be told what it
// finds. `fetchCounted` sees them, so it is paid for first, and its count is told to nobody unpaid.
import type { ColumnRef, RangeFunction, RangeSubselect, SelectStmt } from "libpg-query";
import type { Guarded, GuardedTable } from "../guard/guard.js";
import type { Scope } from "../guard/scopes.js";
import {
  columnsIn,
  nodesOf,
  parseSelect,
  partsOf,
  quoted,
  render,
  selectOf,
  subquery,
  walk,
} from "../guard/tree.js";
import { combinesRows, fetchMetered, needsCounter } from "./meter.js";
import type { Rows } from "../schemas.js";
import type { Session } from "../backends/session.js";

/** How much sensitive data a held query can reveal. No sensitive value has a part in it. */
export interface Exposure {
  columns: string[];
  /** Null when even the tables could not be counted in time, which is taken as too many. */
  rows: number | null;
}

/** The sensitive rows of a query that has not run. */
export interface Estimate {
  /** One for a SELECT whose rows sensitive values choose. Infinity if they could not be counted. */
  rows: number;
  /** False if those values, the plan or the clock could make it more. */
  firm: boolean;
}

const sensitiveTables = ({ tables }: Guarded): GuardedTable[] =>
  tables.filter(({ sensitive }) => sensitive.length > 0);

export const isSensitive = (query: Guarded): boolean => sensitiveTables(query).length > 0;

/** The sensitive columns that a query may read. */
export function sensitiveColumns({ tables }: Guarded): string[] {
  const columns = tables.flatMap(({ grant, sensitive }) =>
    sensitive.map((column) => `${grant.label}.${column}`),
  );
  return [...new Set(columns)];
}

/** The same query, with NULL for every sensitive value. */
function blinded({ grants, ...query }: Guarded): Guarded {
  const copy = structuredClone(query);
  for (const { node, sensitive } of copy.tables) {
    if (sensitive.length === 0) continue;
    const [permitted] = nodesOf<RangeSubselect>(node, "RangeSubselect");
    const [select] = nodesOf<SelectStmt>(permitted!.subquery, "SelectStmt");
    select!.targetList = select!.targetList!.map((target) => {
      const [{ fields }] = nodesOf<ColumnRef>(target, "ColumnRef") as [ColumnRef];
      const [table, name] = partsOf(fields) as [string, string];
      if (!sensitive.includes(name)) return target;
      // PostgreSQL needs the column's type, and must not work a constant into the query's own terms.
      const nothing =
        grants.rules.kind === "clickhouse"
          ? "NULL"
          : `CASE WHEN pg_catalog.now() IS NULL THEN ${table}.${quoted(name)} END`;
      return parseSelect(`SELECT ${nothing} AS ${quoted(name)}`).targetList![0]!;
    });
  }
  return { ...copy, grants, sql: render(copy.tree) };
}

/**
 * A bare name is an outer query's column before it is a whole row. So a nested SELECT that writes
 * one of its aliases alone may run by itself, and read other rows than it does in its place.
 */
function mayMeanOuterColumn({ select, outer }: Scope): boolean {
  if (!outer) return false;
  // A function without an alias goes by a name that PostgreSQL chooses.
  if (nodesOf<RangeFunction>(select, "RangeFunction").some(({ alias }) => !alias)) return true;
  const aliases = ["aliasname", "relname"].flatMap((key) => nodesOf<string>(select, key));
  return columnsIn(select).some((parts) => parts.length === 1 && aliases.includes(parts[0] ?? ""));
}

async function count(session: Session, rows: SelectStmt): Promise<number> {
  const { targetList } = parseSelect("SELECT count(*)");
  const counting = selectOf({ targetList, fromClause: [subquery(rows, "counted")] });
  return (await session.probe(render(counting)))?.[0] ?? Infinity;
}

/** As much of a SELECT as decides how many rows it returns or, if it aggregates, takes in. */
function choiceOf(select: SelectStmt): SelectStmt {
  const { targetList, sortClause, ...rest } = select;
  const { withClause, fromClause, whereClause, distinctClause, groupClause, havingClause } = rest;
  if (combinesRows(select)) return selectOf({ withClause, fromClause, whereClause });
  const merges = distinctClause ?? groupClause ?? havingClause;
  return merges || select.limitOption === "LIMIT_OPTION_WITH_TIES" ? select : rest;
}

function looksAtValues(choice: SelectStmt, query: Guarded): boolean {
  const nodes = new Set<unknown>();
  walk(choice, (_key, _value, holder) => void nodes.add(holder));
  return sensitiveTables(query).some(({ node, sensitiveUses: uses }) =>
    uses ? uses.some((use) => nodes.has(use)) : nodes.has(node),
  );
}

/** The rows of a SELECT when it is run by itself. Undefined if sensitive values choose them. */
async function countAlone(
  session: Session,
  scope: Scope,
  blind: Guarded,
): Promise<number | undefined> {
  if (mayMeanOuterColumn(scope)) return Infinity;
  const choice = choiceOf(scope.select);
  const steered = looksAtValues(choice, blind);
  // A correlated SELECT fails by itself, whichever of its clauses names the outer column.
  const clauses = combinesRows(scope.select) ? choice : scope.select;
  const none = { ...parseSelect("SELECT WHERE false"), fromClause: [subquery(clauses, "alone")] };
  if ((scope.outer || steered) && (await count(session, none)) > 0) return Infinity;
  return steered ? undefined : count(session, choice);
}

/** Each of a SELECT's rows holds one row of each table, and no table gives more than it has. */
async function rowsBehind(
  session: Session,
  query: Guarded,
  countOf: (select: SelectStmt) => number,
): Promise<number> {
  let total = 0;
  for (const { scope, node } of sensitiveTables(query)) {
    const rows = countOf(scope.select);
    const size = rows > 1 ? await count(session, selectOf({ fromClause: [node] })) : rows;
    // To find no row is to learn something too.
    total += Math.max(1, Math.min(rows, size));
  }
  return total;
}

const scopesOf = (query: Guarded): Scope[] => [
  ...new Map(sensitiveTables(query).map(({ scope }) => [scope.select, scope])).values(),
];

/** A policy's own function, which counts as random, could reset a counter. ClickHouse has none. */
const isUnmetered = (query: Guarded): boolean =>
  query.random ||
  (query.grants.rules.kind === "clickhouse" &&
    scopesOf(query).some(({ select }) => needsCounter(select, query.tree)));

/** It has plans of its own, and can see other rows. So it may hold a query, but never releases one. */
export async function estimateExposure(session: Session, query: Guarded): Promise<Estimate> {
  const blind = blinded(query);
  // A query that cannot run costs nothing, and is not worth an approver's time.
  await session.fetch(`SELECT FROM (${blind.sql}) AS planned WHERE false`, 1);
  const unmetered = isUnmetered(blind);
  const counts = new Map<SelectStmt, number | undefined>();
  for (const scope of scopesOf(blind)) {
    counts.set(scope.select, unmetered ? Infinity : await countAlone(session, scope, blind));
  }
  const flat = blind.tables.every(({ scope }) => scope.select === blind.tree);
  return {
    rows: await rowsBehind(session, blind, (select) => counts.get(select) ?? 0),
    firm: flat && !blind.clock && counts.get(blind.tree) !== undefined,
  };
}

/** The most that a query could read: each of its sensitive tables, whole. */
export const mostExposure = (session: Session, query: Guarded): Promise<number> =>
  rowsBehind(session, query, () => Infinity);

/** Runs a query and counts its source rows, so that packing values into one cell gains nothing. */
export async function fetchCounted(
  session: Session,
  query: Guarded,
  maxRows: number,
): Promise<{ read: Rows; rows: number }> {
  const selects = scopesOf(query).map(({ select }) => select);
  const { read, counts } = isUnmetered(query)
    ? { read: await session.fetch(query.sql, maxRows), counts: [] }
    : await fetchMetered(session, query.tree, selects, maxRows);
  const countOf = (select: SelectStmt): number => counts[selects.indexOf(select)] ?? Infinity;
  return { read, rows: await rowsBehind(session, query, countOf) };
}
