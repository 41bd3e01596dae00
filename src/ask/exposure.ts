import type { ColumnRef, FuncCall, RangeFunction, SelectStmt } from "libpg-query";
import { AGGREGATES } from "./guard/allowlist.js";
import type { Guarded, GuardedTable } from "./guard/guard.js";
import type { Scope } from "./guard/scopes.js";
import { nodesOf, parseSelect, partsOf, render, selectOf, subquery } from "./guard/tree.js";
import type { Session } from "./session.js";

/** How much sensitive data a query can reveal. */
export interface Exposure {
  columns: string[];
  /** Null when even the tables could not be counted in time, which is taken as too many. */
  rows: number | null;
}

/** `value.string_agg` is a call too, so any mention of an aggregate's name counts. */
function combinesRows(select: SelectStmt): boolean {
  const lastName = (names: FuncCall["funcname"]): string => partsOf(names).at(-1) ?? "";
  const called = nodesOf<FuncCall["funcname"]>(select, "funcname").map(lastName);
  const dotted = ["fields", "indirection"]
    .flatMap((key) => nodesOf<FuncCall["funcname"]>(select, key))
    .flatMap((names) => partsOf(names));
  return [...called, ...dotted].some((name) => AGGREGATES.has(name ?? ""));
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
  return nodesOf<ColumnRef>(select, "ColumnRef")
    .map(({ fields }) => partsOf(fields))
    .some((parts) => parts.length === 1 && aliases.includes(parts[0] ?? ""));
}

async function count(session: Session, rows: SelectStmt): Promise<number> {
  const { targetList } = parseSelect("SELECT count(*)");
  const counting = selectOf({ targetList, fromClause: [subquery(rows, "counted")] });
  return (await session.probe(render(counting)))?.[0] ?? Infinity;
}

/**
 * A bound on the sensitive rows behind one SELECT: the rows that it returns or, if it aggregates,
 * the rows that go in. Where neither can be counted alone, it is all that the person may read.
 */
async function rowsBehind(
  session: Session,
  select: SelectStmt,
  tables: GuardedTable[],
  random: boolean,
): Promise<number> {
  const { withClause, fromClause, whereClause } = select;
  const feeding = combinesRows(select) ? selectOf({ withClause, fromClause, whereClause }) : select;
  // With random(), the rows counted need not be the rows returned.
  const uncountable = random || mayMeanOuterColumn(tables[0]!.scope);
  const rows = uncountable ? Infinity : await count(session, feeding);
  let total = 0;
  for (const { node } of tables) {
    const held = rows <= 1 ? rows : await count(session, selectOf({ fromClause: [node] }));
    total += Math.min(rows, held);
  }
  return total;
}

/** Counts source rows, never result rows, so that packing values into one cell gains nothing. */
export async function exposureOf(session: Session, query: Guarded): Promise<Exposure> {
  const tables = query.tables.filter(({ sensitive }) => sensitive.length > 0);
  let rows = 0;
  for (const select of new Set(tables.map(({ scope }) => scope.select))) {
    const own = tables.filter(({ scope }) => scope.select === select);
    rows += await rowsBehind(session, select, own, query.random);
  }
  const columns = tables.flatMap(({ grant, sensitive }) =>
    sensitive.map((column) => `${grant.label}.${column}`),
  );
  return { columns: [...new Set(columns)], rows: Number.isFinite(rows) ? rows : null };
}
