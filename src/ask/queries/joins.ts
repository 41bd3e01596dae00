import type { ColumnRef, FuncCall, Node, SelectStmt } from "libpg-query";
import { words, type Words } from "../../platform/language.js";
import { languageOf } from "../agent/wording.js";
import type { Guarded } from "../guard/guard.js";
import {
  aliasOf,
  become,
  nodesOf,
  parseSelect,
  partsOf,
  quoted,
  render,
  RESERVED,
  selectOf,
  subquery,
} from "../guard/tree.js";
import type { Warning } from "../schemas.js";
import type { Session } from "../backends/session.js";

const MAX_SELECTS = 3;
const TOO_COSTLY = words(
  "A join was too large or too involved to check, so it may drop or multiply rows.",
  "有一处连接（JOIN）过大或过于复杂，未经检查，可能遗漏或重复了某些行。",
);
const SENSITIVE = words(
  "A join is not checked in a query of sensitive columns, so it may drop or multiply rows.",
  "读取敏感列的查询不检查连接（JOIN），可能遗漏或重复了某些行。",
);
export const NO_MATCH = "The join matched no rows at all.";

/** One side of a join: a table, a CTE or a subquery. */
interface Side {
  node: Node;
  alias: string;
}

function sidesOf(node: Node | undefined): Side[] {
  if (!node) return [];
  if ("JoinExpr" in node) return [...sidesOf(node.JoinExpr.larg), ...sidesOf(node.JoinExpr.rarg)];
  if ("RangeVar" in node) return [{ node, alias: aliasOf(node.RangeVar) }];
  const range = "RangeSubselect" in node ? node.RangeSubselect : undefined;
  return range?.alias && !range.lateral ? [{ node, alias: range.alias.aliasname! }] : [];
}

const targets = (list: string[]): Node[] => parseSelect(`SELECT ${list.join(", ")}`).targetList!;

/** The same FROM, with each side's rows numbered and counted. */
function numbered(from: Node[]): Node[] {
  const copy = structuredClone(from);
  copy.flatMap(sidesOf).forEach(({ node, alias }, at) => {
    const targetList = targets([
      "*",
      `row_number() OVER () AS ${RESERVED}row${at}`,
      `count(*) OVER () AS ${RESERVED}all${at}`,
    ]);
    become(node, subquery(selectOf({ targetList, fromClause: [{ ...node }] }), alias));
  });
  return copy;
}

/** Whether a SUM or an AVG reads only this side's columns, and so adds up its repeats. */
function isTotalled(select: SelectStmt, side: Side, query: Guarded): boolean {
  const own = query.tables.find(({ node }) => node === side.node)?.grant.columns ?? [];
  const belongs = ({ fields }: ColumnRef): boolean => {
    const parts = partsOf(fields);
    return parts.length > 1
      ? parts.at(-2) === side.alias
      : own.some(({ name }) => name === parts[0]);
  };
  return nodesOf<FuncCall>([select.targetList, select.havingClause], "FuncCall").some((call) => {
    const columns = nodesOf<ColumnRef>(call.args, "ColumnRef");
    const totals = /^(sum|avg)$/.test(partsOf(call.funcname).at(-1)!) && !call.agg_distinct;
    return totals && columns.length > 0 && columns.every(belongs);
  });
}

/** Undefined if it could not be checked. */
async function checkSelect(
  session: Session,
  query: Guarded,
  select: SelectStmt,
): Promise<Warning[] | undefined> {
  const sides = select.fromClause!.flatMap(sidesOf);
  const withClause = query.tree.withClause ?? select.withClause;
  const counting = selectOf({
    withClause,
    fromClause: numbered(select.fromClause!),
    targetList: targets(
      sides.flatMap((_, at) => [
        `count(${RESERVED}row${at})`,
        `count(DISTINCT ${RESERVED}row${at})`,
        `max(${RESERVED}all${at})`,
      ]),
    ),
  });
  const measure = async (probe: SelectStmt): Promise<Record<"rows" | "kept" | "all", number>[]> => {
    const figures = await session.probe(render(probe));
    if (!figures) return [];
    return sides.map((_, at) => ({
      rows: figures[3 * at]!,
      kept: figures[3 * at + 1]!,
      all: figures[3 * at + 2]!,
    }));
  };
  const name = ({ node, alias }: Side): string =>
    query.tables.find((table) => table.node === node)?.grant.label ?? quoted(alias);
  const figure = (value: number): string => value.toLocaleString("en");

  const warnings: Warning[] = [];
  const { whereClause } = select;
  const filtered = await measure({ ...counting, whereClause });
  if (filtered.length === 0) return undefined;
  // One side repeating is what a join is for. It misleads when that side is added up, or all repeat.
  const manyToMany = filtered.every(({ rows, kept }) => rows > kept);
  filtered.forEach(({ rows, kept }, at) => {
    const totalled = isTotalled(select, sides[at]!, query);
    if (rows === kept || !(totalled || (manyToMany && at === 0))) return;
    const effect = totalled
      ? "so its sums and averages count rows more than once"
      : "as both sides repeat";
    const message = `The join multiplied ${figure(kept)} rows of ${name(sides[at]!)} into ${figure(rows)}, ${effect}.`;
    warnings.push({ kind: "join_multiplied", message });
  });

  // A comma join's condition is in its WHERE, where it cannot be told from a wanted filter.
  if (select.fromClause!.length > 1) return warnings;
  if (filtered[0]!.rows === 0) {
    const [first] = whereClause ? await measure(counting) : filtered;
    if (!first) return undefined;
    if (first.rows === 0) return [{ kind: "join_dropped", message: NO_MATCH }];
  }
  for (const [at, side] of sides.entries()) {
    const { rows, kept } = filtered[at]!;
    // A look-up table is expected to have rows that nothing refers to.
    if (at > 0 && (rows > kept || kept === 0)) continue;
    // A WHERE that reads another side would leave out the unmatched rows anyway, and fails here.
    const alone = { withClause, targetList: targets(["count(*)"]), fromClause: [side.node] };
    const [all = 0] = whereClause
      ? ((await session.probe(render(selectOf({ ...alone, whereClause })))) ?? [])
      : [filtered[at]!.all];
    if (kept >= all) continue;
    const message = `The join dropped ${figure(all - kept)} of the ${figure(all)} rows of ${name(side)}, which have no match.`;
    warnings.push({ kind: "join_dropped", message });
  }
  return warnings;
}

/**
 * Looks for rows that a query's joins drop or multiply, and says if it could not. The figures come
 * from rows that the result need not hold, so with `sensitive` columns nothing would charge them.
 */
export async function checkJoins(
  session: Session,
  query: Guarded,
  sensitive: boolean,
  question = "",
): Promise<Warning[]> {
  const selects = new Set([query.tree, ...query.tables.map(({ scope }) => scope.select)]);
  const joining = [...selects].filter(
    ({ fromClause = [] }) => fromClause.flatMap(sidesOf).length > 1,
  );
  const unchecked = (why: Words): Warning[] => [
    { kind: "join_unchecked", message: why[languageOf(question)] },
  ];
  if (sensitive) return joining.length > 0 ? unchecked(SENSITIVE) : [];
  const warnings = joining.length > MAX_SELECTS ? unchecked(TOO_COSTLY) : [];
  for (const select of joining.slice(0, MAX_SELECTS)) {
    warnings.push(...((await checkSelect(session, query, select)) ?? unchecked(TOO_COSTLY)));
  }
  return [...new Map(warnings.map((each) => [each.message, each])).values()];
}
