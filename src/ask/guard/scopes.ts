import type {
  ColumnRef,
  CommonTableExpr,
  JoinExpr,
  Node,
  RangeFunction,
  RangeSubselect,
  RangeVar,
  SelectStmt,
} from "libpg-query";
import { Refusal } from "../../platform/errors.js";
import { grantIn, type Grant, type Grants } from "./grants.js";
import { aliasOf, ctesOf, RESERVED, walk } from "./tree.js";

/** One mention of a table in a query. */
export interface Reference {
  /** The `{RangeVar}` node, which the rewrite replaces. */
  node: Node;
  range: RangeVar;
  alias: string;
  grant: Grant;
  scope: Scope;
}

/** The names that one SELECT can see. */
export interface Scope {
  select: SelectStmt;
  outer?: Scope;
  /** From a CTE's own name to its generated one. */
  ctes: Map<string, string>;
  tables: Reference[];
  /** The aliases of subqueries, CTEs, functions and joins, whose columns only PostgreSQL knows. */
  derived: (string | undefined)[];
  /** Whether a join takes columns without naming them: NATURAL, or under an alias. */
  takesAll: boolean;
}

export interface ColumnUse {
  column: ColumnRef;
  scope: Scope;
}

export interface Names {
  references: Reference[];
  columns: ColumnUse[];
}

const MAX_LISTED = 30;

/** The same words whether or not the table exists, so that a refusal tells nothing of it. */
export function grantOn(grants: Grants, schema: string | undefined, name: string): Grant {
  const grant = grantIn(grants, { schemaname: schema, relname: name });
  if (grant) return grant;
  const readable = [...grants.tables.values()].slice(0, MAX_LISTED).map(({ label }) => label);
  throw new Refusal(
    "forbidden",
    `${grants.database} has no table ${schema ? `${schema}.` : ""}${name} that the ${grants.role} ` +
      `role may read. It may read: ${readable.join(", ") || "nothing"}.`,
  );
}

/**
 * Finds every table and column that a query mentions, and gives each CTE a generated name. So a
 * mistake about scope leaves a name that is unknown or guarded, never a raw table.
 */
export function resolveNames(root: SelectStmt, grants: Grants): Names {
  const names: Names = { references: [], columns: [] };
  let cteCount = 0;

  function visitTable(node: Node, range: RangeVar, scope: Scope): void {
    const alias = aliasOf(range);
    const cte = range.schemaname === undefined ? scope.ctes.get(range.relname!) : undefined;
    if (cte) {
      Object.assign(range, { relname: cte, alias: { ...range.alias, aliasname: alias } });
      scope.derived.push(alias);
      return;
    }
    const grant = grantOn(grants, range.schemaname, range.relname!);
    const reference = { node, range, alias, grant, scope };
    scope.tables.push(reference);
    names.references.push(reference);
  }

  function visitJoin(join: JoinExpr, scope: Scope): void {
    if (join.alias) scope.derived.push(join.alias.aliasname);
    scope.takesAll ||= Boolean(join.isNatural ?? join.alias);
    for (const field of join.usingClause ?? []) {
      names.columns.push({ column: { fields: [field] }, scope });
    }
  }

  function visit(tree: unknown, scope: Scope): void {
    walk(tree, (key, value, holder) => {
      if (key === "SelectStmt") {
        visitSelect(value as SelectStmt, scope);
        return false;
      }
      if (key === "RangeSubselect") {
        const { alias, lateral, subquery } = value as RangeSubselect;
        scope.derived.push(alias?.aliasname);
        visit(subquery, lateral ? scope : { ...scope, tables: [], derived: [] });
        return false;
      }
      if (key === "RangeVar") visitTable(holder as Node, value as RangeVar, scope);
      if (key === "JoinExpr") visitJoin(value as JoinExpr, scope);
      if (key === "RangeFunction") scope.derived.push((value as RangeFunction).alias?.aliasname);
      if (key === "ColumnRef") names.columns.push({ column: value as ColumnRef, scope });
      return true;
    });
  }

  function visitSelect(select: SelectStmt, outer?: Scope): void {
    const { withClause, larg, rarg, ...clauses } = select;
    const ctes = new Map(outer?.ctes);
    const fresh = (): Scope => ({ select, outer, ctes, tables: [], derived: [], takesAll: false });
    const rename = (cte: CommonTableExpr): void => {
      const generated = `${RESERVED}${++cteCount}`;
      ctes.set(cte.ctename!, generated);
      cte.ctename = generated;
    };
    const list = ctesOf(select);
    // In a recursive list each CTE sees all; in a plain one, only those before it.
    if (withClause?.recursive) list.forEach(rename);
    for (const cte of list) {
      visit(cte, fresh());
      if (!withClause?.recursive) rename(cte);
    }
    for (const arm of [larg, rarg]) if (arm) visitSelect(arm, fresh());
    visit(clauses, fresh());
  }

  visitSelect(root);
  return names;
}

/** The table that an alias means at a place in the query, unless it means something derived. */
export function tableCalled(alias: string, scope: Scope | undefined): Reference | undefined {
  if (!scope || scope.derived.includes(alias)) return undefined;
  return scope.tables.find((table) => table.alias === alias) ?? tableCalled(alias, scope.outer);
}
