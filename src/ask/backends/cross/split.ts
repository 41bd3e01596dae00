import type { CommonTableExpr, Node, RangeVar, SelectStmt } from "libpg-query";
import { grantIn, type Grants } from "../../guard/grants.js";
import {
  aliasOf,
  become,
  ctesOf,
  parseSelect,
  RESERVED,
  selectIn,
  selectOf,
  subquery,
  walk,
} from "../../guard/tree.js";
import { itemsOf, narrowed, takeConditions } from "./narrow.js";
import { freeTables } from "./tables.js";

export const PARTS_SCHEMA = `${RESERVED}parts`;

/** A SELECT that one database can answer by itself. */
export interface Part {
  grants: Grants;
  select: SelectStmt;
  /** What the query calls it. */
  label: string;
  /** Whether conditions of the query's WHERE were moved into it. */
  filtered: boolean;
}

interface Cte {
  node: CommonTableExpr;
  sees: Ctes;
  recursive: boolean;
  used: boolean;
}
type Ctes = Map<string, Cte>;

/**
 * Cuts the largest one-database pieces out of a query, leaving the nth as the table `part_n`. This
 * decides only where work is done: each piece, and what is left, then goes through the guard.
 */
export function split(root: SelectStmt, homes: Map<RangeVar, Grants>): Part[] {
  const parts: Part[] = [];

  function standIn(part: Part, alias?: RangeVar["alias"]): Node {
    const relname = `part_${parts.push(part)}`;
    return {
      RangeVar: { schemaname: PARTS_SCHEMA, relname, inh: true, relpersistence: "p", alias },
    };
  }

  /** The databases that a SELECT reads, and the CTEs through which it does, the earliest first. */
  function trace(
    select: SelectStmt,
    ctes: Ctes,
    databases: Set<Grants | undefined>,
    through: Set<Cte>,
  ): void {
    for (const range of freeTables(select)) {
      const cte = homes.has(range) ? undefined : ctes.get(range.relname!);
      if (!cte || cte.recursive) databases.add(homes.get(range));
      else if (!through.has(cte)) {
        trace(selectIn(cte.node.ctequery), cte.sees, databases, through);
        through.add(cte);
      }
    }
  }

  function cutOut(select: SelectStmt, ctes: Ctes, label: string): void {
    const [databases, through] = [new Set<Grants | undefined>(), new Set<Cte>()];
    trace(select, ctes, databases, through);
    const [grants] = databases;
    if (!grants || databases.size > 1) return divide(select, ctes);
    const { targetList } = parseSelect("SELECT *");
    const needed = [...through].map(({ node }): Node => ({ CommonTableExpr: node }));
    const whole = needed[0]
      ? selectOf({
          withClause: { ctes: needed },
          targetList,
          fromClause: [subquery(select, label)],
        })
      : select;
    const part = { grants, select: structuredClone(whole), label, filtered: false };
    become(select, selectOf({ targetList, fromClause: [standIn(part)] }) as Node);
  }

  function cutOutTables(select: SelectStmt, ctes: Ctes): void {
    const items = (select.fromClause ?? []).flatMap((node) => itemsOf(node));
    const grantAt = (node: Node): ReturnType<typeof grantIn> =>
      "RangeVar" in node && homes.has(node.RangeVar)
        ? grantIn(homes.get(node.RangeVar)!, node.RangeVar)
        : undefined;
    const columns = items.map(({ node }) => grantAt(node)?.columns.map(({ name }) => name));
    items.forEach(({ node, nullable }, at) => {
      if (!("RangeVar" in node)) return;
      const { RangeVar: range } = node;
      const grant = grantAt(node);
      if (!grant) return void (ctes.get(range.relname!)!.used = true);
      const owns = (name: string): boolean =>
        columns.every((names, of) => names?.includes(name) === (of === at));
      const conditions = nullable ? [] : takeConditions(select, range, owns);
      const grants = homes.get(range)!;
      const part = {
        grants,
        select: narrowed(select, range, grant, conditions),
        label: `${grants.database}.${grant.label}`,
        filtered: conditions.length > 0,
      };
      become(node, standIn(part, { ...range.alias, aliasname: aliasOf(range) }));
    });
  }

  /** For a SELECT that stays where the parts are joined. */
  function divide(select: SelectStmt, outer: Ctes): void {
    const ctes = new Map(outer);
    const recursive = select.withClause?.recursive ?? false;
    const own = ctesOf(select).map((node) => {
      const cte = { node, recursive, used: recursive, sees: recursive ? ctes : new Map(ctes) };
      ctes.set(node.ctename!, cte);
      return cte;
    });
    cutOutTables(select, ctes);
    const { withClause, larg, rarg, ...clauses } = select;
    for (const arm of [larg, rarg]) if (arm) cutOut(arm, ctes, "arm");
    walk(clauses, (key, value, holder) => {
      if (key !== "SelectStmt" && key !== "subquery") return true;
      // A subquery in an expression, or a lateral one, may use the columns around it.
      if (key === "SelectStmt") divide(value as SelectStmt, ctes);
      else if (holder.lateral) return true;
      else {
        const label = (holder.alias as RangeVar["alias"])?.aliasname ?? "subquery";
        cutOut(selectIn(value as Node), ctes, label);
      }
      return false;
    });
    // The last goes first, as only then is it known whether an earlier one is still used.
    for (const cte of own.toReversed()) {
      if (cte.used) cutOut(selectIn(cte.node.ctequery), cte.sees, cte.node.ctename!);
    }
    const kept = own
      .filter(({ used }) => used)
      .map(({ node }): Node => ({ CommonTableExpr: node }));
    select.withClause = kept[0] && { ...withClause, ctes: kept };
  }

  divide(root, new Map());
  return parts;
}
