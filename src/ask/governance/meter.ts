import type { FuncCall, Node, SelectStmt } from "libpg-query";
import { AGGREGATES } from "../guard/allowlist.js";
import {
  become,
  conjunction,
  conjunctsOf,
  nodesOf,
  parseSelect,
  partsOf,
  render,
  RESERVED,
  selectOf,
  subquery,
} from "../guard/tree.js";
import type { Rows } from "../schemas.js";
import type { Session } from "../backends/session.js";

/** A result, and the rows that each watched SELECT handled in making it. */
export interface Metered {
  read: Rows;
  /** Infinity where a counter could not be read. */
  counts: number[];
}

/** `value.string_agg` is a call too, so any mention of an aggregate's name counts. */
export function combinesRows(select: SelectStmt): boolean {
  const lastName = (names: FuncCall["funcname"]): string => partsOf(names).at(-1) ?? "";
  const called = nodesOf<FuncCall["funcname"]>(select, "funcname").map(lastName);
  const dotted = ["fields", "indirection"]
    .flatMap((key) => nodesOf<FuncCall["funcname"]>(select, key))
    .flatMap((names) => partsOf(names));
  return [...called, ...dotted].some((name) => AGGREGATES.has(name ?? ""));
}

/**
 * A condition that is always true, and adds one to a setting that guarded SQL cannot touch. Being
 * volatile and naming no column, it is tried on every row of the whole FROM, and in one process.
 * The ELSE never runs: its cost makes the planner try the query's own conditions first.
 */
function tick(counter: string): Node {
  const value = `current_setting('${counter}')`;
  return parseSelect(
    `SELECT WHERE CASE WHEN set_config('${counter}', (${value}::int8 + 1)::text, true) IS NOT NULL
     THEN true ELSE to_tsvector(${value}) IS NULL END`,
  ).whereClause!;
}

function countRowsIn(select: SelectStmt, counter: string): void {
  select.whereClause = conjunction([...conjunctsOf(select.whereClause), tick(counter)]);
}

function countRowsOut(select: SelectStmt, counter: string): void {
  // OFFSET 0 keeps the counter above the SELECT's own conditions and joins.
  const fenced = parseSelect("SELECT * OFFSET 0");
  fenced.fromClause = [subquery({ ...select }, `${RESERVED}rows`)];
  const counted = selectOf({
    targetList: fenced.targetList,
    fromClause: [subquery(fenced, `${RESERVED}counted`)],
    whereClause: tick(counter),
  });
  become(select, counted as Node);
}

/** A bare NULL or string takes its type from a UNION's other arm, but not from inside a subquery. */
function borrowsTypes(select: SelectStmt, arms: SelectStmt[]): boolean {
  const isBare = (target: Node): boolean =>
    "ResTarget" in target && "A_Const" in target.ResTarget.val!;
  return arms.includes(select) && !select.limitCount && (select.targetList ?? []).some(isBare);
}

/** Whether a SELECT's rows can be counted only from inside, rather than in the result. */
export const needsCounter = (select: SelectStmt, query: SelectStmt): boolean =>
  select !== query || combinesRows(select);

/**
 * Runs a query so that it counts, as it goes, the rows that some of its SELECTs return or, if they
 * aggregate, take in. A SELECT that the plan runs many times is counted each time.
 */
export async function fetchMetered(
  session: Session,
  query: SelectStmt,
  watched: SelectStmt[],
  maxRows: number,
): Promise<Metered> {
  const { tree, selects } = structuredClone({ tree: query, selects: watched });
  const arms = ["larg", "rarg"].flatMap((key) => nodesOf<SelectStmt>(tree, key));
  const combining = selects.map(combinesRows);
  const counters = selects.map((select, at) => {
    if (!needsCounter(select, tree)) return undefined;
    const counter = `touchline.rows_${at}`;
    const install = combining[at] || borrowsTypes(select, arms) ? countRowsIn : countRowsOut;
    install(select, counter);
    return counter;
  });
  const used = counters.filter((counter) => counter !== undefined);
  if (used.length > 0) {
    const zeroes = used.map((counter) => `set_config('${counter}', '0', true)`);
    await session.fetch(`SELECT ${zeroes.join(", ")}`, 1);
  }
  const read = await session.fetch(render(tree), maxRows);
  const values = used.map((counter) => `current_setting('${counter}')`);
  const figures = used.length > 0 ? await session.probe(`SELECT ${values.join(", ")}`) : [];
  const counts = counters.map((counter) =>
    counter ? (figures?.[used.indexOf(counter)] ?? Infinity) : read.rows.length,
  );
  return { read, counts };
}
