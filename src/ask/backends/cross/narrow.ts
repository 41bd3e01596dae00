// A table that is joined across databases is fetched with only the rows and columns that it must have.
import type { JoinExpr, Node, RangeVar, SelectStmt } from "libpg-query";
import type { Grant } from "../../guard/grants.js";
import {
  aliasOf,
  columnsIn,
  conjunction,
  conjunctsOf,
  nameNodes,
  nodesOf,
  parseSelect,
  partsOf,
  selectOf,
} from "../../guard/tree.js";

/** The items of a FROM, and whether an outer join can give each a row of NULLs. */
export function itemsOf(node: Node, nullable = false): { node: Node; nullable: boolean }[] {
  if (!("JoinExpr" in node)) return [{ node, nullable }];
  const { jointype = "", larg, rarg } = node.JoinExpr;
  return [
    ...itemsOf(larg!, nullable || /RIGHT|FULL/.test(jointype)),
    ...itemsOf(rarg!, nullable || /LEFT|FULL/.test(jointype)),
  ];
}

/** Takes out of a WHERE the conditions on one table alone. `owns` tells of a bare column's name. */
export function takeConditions(
  select: SelectStmt,
  range: RangeVar,
  owns: (column: string) => boolean,
): Node[] {
  const isOwn = (condition: Node): boolean => {
    const columns = columnsIn(condition);
    const own = columns.every((parts) =>
      parts.length === 1 ? owns(parts[0] ?? "") : parts.length === 2 && parts[0] === aliasOf(range),
    );
    return own && columns.length > 0 && nodesOf(condition, "SubLink").length === 0;
  };
  const all = conjunctsOf(select.whereClause);
  const taken = range.alias?.colnames ? [] : all.filter(isOwn);
  select.whereClause = conjunction(all.filter((each) => !taken.includes(each)));
  return taken;
}

/** A SELECT of the columns of a table that `select` may use, from the rows that meet `conditions`. */
export function narrowed(
  select: SelectStmt,
  range: RangeVar,
  grant: Grant,
  conditions: Node[],
): SelectStmt {
  const alias = aliasOf(range);
  const joins = nodesOf<JoinExpr>(select.fromClause, "JoinExpr");
  const used = [
    ...columnsIn(select),
    ...joins.flatMap(({ usingClause }) => partsOf(usingClause).map((name) => [name])),
  ].filter((parts) => parts.length === 1 || parts.at(-2) === alias);
  const ownStar = (select.targetList ?? []).some(
    (target) =>
      "ResTarget" in target &&
      "ColumnRef" in target.ResTarget.val! &&
      partsOf(target.ResTarget.val.ColumnRef.fields)[0] === null,
  );
  const visible = grant.columns.map(({ name }) => name);
  const whole =
    ownStar ||
    range.alias?.colnames ||
    joins.some((join) => join.isNatural ?? join.alias) ||
    used.some(
      ([first, last]) => last === null || (!last && first === alias && !visible.includes(alias)),
    );
  const names = [
    ...visible.filter((name) => whole || used.some((parts) => parts.at(-1) === name)),
    // Asked for, so that the guard says why it is refused.
    ...grant.hidden.filter((name) => used.some(([, last]) => last === name)),
  ];
  const columns = names.map((name): Node => ({
    ResTarget: { val: { ColumnRef: { fields: nameNodes(alias, name) } } },
  }));
  return selectOf({
    targetList: columns.length > 0 ? columns : parseSelect("SELECT 1 AS present").targetList,
    fromClause: [{ RangeVar: { ...range, alias: { aliasname: alias } } }],
    whereClause: conjunction(conditions),
  });
}
