import {
  loadModule,
  parseSync,
  type ColumnRef,
  type CommonTableExpr,
  type Node,
  type RangeVar,
  type SelectStmt,
} from "libpg-query";
import { Deparser } from "pgsql-deparser";
import { messageOf, Refusal } from "../../platform/errors.js";
import { MAX_DEPTH } from "./limits.js";

/** Names that the guard makes up start with this, and a query's own aliases may not. */
export const RESERVED = "_tl_";

const OPERATIONS = /^(BoolExpr|A_Expr|NullTest|BooleanTest|SubLink|CollateClause)$/;
const POSITION = /(^|_)location$|list_(start|end)$/;

/** Must have resolved before anything here is called. */
export const loadParser = (): Promise<void> => loadModule();

export type Fields = Record<string, unknown>;

/** Visits every key at every depth, parents first. Returning false skips what is under a key. */
export function walk(
  tree: unknown,
  visit: (key: string, value: unknown, holder: Fields) => unknown,
  depth = 0,
): void {
  if (typeof tree !== "object" || tree === null) return;
  if (depth > MAX_DEPTH) throw new Refusal("invalid", "The query nests too deeply.");
  if (Array.isArray(tree)) {
    for (const item of tree) walk(item, visit, depth + 1);
    return;
  }
  for (const [key, value] of Object.entries(tree)) {
    if (visit(key, value, tree as Fields) !== false) walk(value, visit, depth + 1);
  }
}

/** Every node of one type in a tree. */
export function nodesOf<Found>(tree: unknown, type: string): Found[] {
  const found: Found[] = [];
  walk(tree, (key, value) => void (key === type && found.push(value as Found)));
  return found;
}

/** Turns a node into another where it stands. */
export function become(node: object, replacement: Node): void {
  for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
  Object.assign(node, replacement);
}

/** The parts of a dotted name. A star is null, so that no quoted name can pass for one. */
export function partsOf(nodes: Node[] = []): (string | null)[] {
  return nodes.map((node) => ("String" in node ? (node.String.sval ?? "") : null));
}

/** The parts of each column's name in a tree. */
export const columnsIn = (tree: unknown): (string | null)[][] =>
  nodesOf<ColumnRef>(tree, "ColumnRef").map(({ fields }) => partsOf(fields));

export const aliasOf = (range: RangeVar): string => range.alias?.aliasname ?? range.relname!;

export const selectIn = (node: Node | undefined): SelectStmt =>
  (node as { SelectStmt: SelectStmt }).SelectStmt;

export const ctesOf = ({ withClause }: SelectStmt): CommonTableExpr[] =>
  (withClause?.ctes ?? []).flatMap((node) =>
    "CommonTableExpr" in node ? node.CommonTableExpr : [],
  );

/** The conditions that AND joins. */
export function conjunctsOf(node: Node | undefined): Node[] {
  if (!node) return [];
  const isAnd = "BoolExpr" in node && node.BoolExpr.boolop === "AND_EXPR";
  return isAnd ? node.BoolExpr.args!.flatMap(conjunctsOf) : [node];
}

export const conjunction = (args: Node[]): Node | undefined =>
  args.length > 1 ? { BoolExpr: { boolop: "AND_EXPR", args } } : args[0];

export const nameNodes = (...parts: string[]): Node[] =>
  parts.map((sval) => ({ String: { sval } }));

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export function selectOf(clauses: SelectStmt): SelectStmt {
  return { limitOption: "LIMIT_OPTION_DEFAULT", op: "SETOP_NONE", ...clauses };
}

export const subquery = (select: SelectStmt, aliasname: string): Node => ({
  RangeSubselect: { subquery: { SelectStmt: select }, alias: { aliasname } },
});

/** Parses text that must be exactly one SELECT. */
export function parseSelect(sql: string): SelectStmt {
  let statements;
  try {
    if (/[\0\p{Surrogate}]/u.test(sql)) throw new Error("it holds a character that is not text");
    statements = sql.trim() ? (parseSync(sql).stmts ?? []) : [];
  } catch (error) {
    throw new Refusal("invalid", `The SQL does not parse: ${messageOf(error).slice(0, 200)}.`);
  }
  if (statements.length !== 1) {
    throw new Refusal("invalid", `Send exactly one SELECT, not ${statements.length} statements.`);
  }
  const statement = statements[0]!.stmt!;
  if ("SelectStmt" in statement) return statement.SelectStmt;
  throw new Refusal("forbidden", "Only SELECT is allowed: the data is read-only.");
}

function sameTree(left: unknown, right: unknown): boolean {
  if (typeof left !== "object" || typeof right !== "object" || !left || !right) {
    return left === right;
  }
  const agrees = (key: string): boolean =>
    sameTree((left as Fields)[key], (right as Fields)[key]) || POSITION.test(key);
  return (
    Object.keys(left).every(agrees) && Object.keys(right).every((key) => key in left || agrees(key))
  );
}

/** Brackets every operation, as the deparser forgets to when one is an operand. */
class BracketingDeparser extends Deparser {
  override visit(...[node, context]: Parameters<Deparser["visit"]>): string {
    const sql = super.visit(node, context);
    return Object.keys(node).some((type) => OPERATIONS.test(type)) ? `(${sql})` : sql;
  }
}

/** SQL for a tree. The deparser can lose brackets and quotes, so its output is parsed back. */
export function render(select: SelectStmt): string {
  for (const Writer of [Deparser, BracketingDeparser]) {
    try {
      const sql = new Writer({ SelectStmt: select }, { pretty: false }).deparseQuery();
      if (sameTree(parseSelect(sql), select)) return sql;
    } catch {
      // The same as any other failure to survive the round trip.
    }
  }
  throw new Refusal(
    "invalid",
    "The guard cannot rewrite this query without changing its meaning. Rephrase it more plainly.",
  );
}
