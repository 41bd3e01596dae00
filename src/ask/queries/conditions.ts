import type { ColumnRef } from "libpg-query";
import type { Reference } from "../guard/scopes.js";
import {
  conjunction,
  conjunctsOf,
  nodesOf,
  parseSelect,
  partsOf,
  quoted,
  render,
  selectOf,
} from "../guard/tree.js";

/**
 * A query of those rows of `source` that a mention of a view could read, going by the parts of its
 * WHERE that name only `columns`. Every other part is left out, so it never finds too few.
 */
export function rowsWithin(
  { scope, alias, range }: Reference,
  source: string,
  columns: string[],
): string {
  const alone = scope.tables.length === 1 && scope.derived.length === 0;
  const isOwn = ({ fields }: ColumnRef): boolean => {
    const [name, table, schema] = partsOf(fields).reverse();
    return columns.includes(name ?? "") && (table ? table === alias && !schema : alone);
  };
  const args = conjunctsOf(range.alias?.colnames ? undefined : scope.select.whereClause).filter(
    (part) =>
      ["SubLink", "NullTest", "CoalesceExpr"].every((kind) => nodesOf(part, kind).length === 0) &&
      nodesOf<ColumnRef>(part, "ColumnRef").every(isOwn),
  );
  const { targetList, fromClause } = parseSelect(`SELECT * FROM (${source}) AS ${quoted(alias)}`);
  return render(selectOf({ targetList, fromClause, whereClause: conjunction(args) }));
}

/** The leagues to which `league = '…'` or `league IN (…)` confines a mention, if either does. */
export function leaguesNamed({ scope, alias, range }: Reference): string[] | undefined {
  if (range.alias?.colnames) return undefined;
  for (const part of conjunctsOf(scope.select.whereClause)) {
    if (!("A_Expr" in part)) continue;
    const { kind, name, lexpr, rexpr } = part.A_Expr;
    if (
      !/^AEXPR_(OP|IN)$/.test(kind!) ||
      partsOf(name).join() !== "=" ||
      !lexpr ||
      !("ColumnRef" in lexpr)
    )
      continue;
    const column = partsOf(lexpr.ColumnRef.fields).join(".");
    if (column !== "league" && column !== `${alias}.league`) continue;
    const values = "List" in rexpr! ? rexpr.List.items! : [rexpr!];
    const codes = values.map((value) =>
      "A_Const" in value ? value.A_Const.sval?.sval : undefined,
    );
    if (codes.every((code) => code !== undefined)) return codes;
  }
  return undefined;
}
