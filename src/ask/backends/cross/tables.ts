import type { RangeVar, SelectStmt } from "libpg-query";
import { Refusal } from "../../../platform/errors.js";
import { grantIn, type Grants } from "../../guard/grants.js";
import { ctesOf, walk } from "../../guard/tree.js";
import type { View } from "../databases.js";
import { grantOn } from "../../guard/scopes.js";

/** The names in FROM that no WITH inside this SELECT defines. */
export function freeTables(select: SelectStmt, outer: string[] = []): RangeVar[] {
  const { withClause, larg, rarg, ...clauses } = select;
  const found: RangeVar[] = [];
  const search = (tree: unknown, bound: string[]): void =>
    walk(tree, (key, value) => {
      if (key === "SelectStmt") found.push(...freeTables(value as SelectStmt, bound));
      const range = key === "RangeVar" ? (value as RangeVar) : undefined;
      if (range && (range.schemaname || !bound.includes(range.relname!))) found.push(range);
      return key !== "SelectStmt";
    });
  const ctes = ctesOf(select);
  const all = [...outer, ...ctes.map(({ ctename }) => ctename!)];
  ctes.forEach((cte, at) =>
    search(cte, withClause?.recursive ? all : all.slice(0, outer.length + at)),
  );
  search(clauses, all);
  for (const arm of [larg, rarg]) if (arm) found.push(...freeTables(arm, all));
  return found;
}

/** The database that `database.table` or `database.schema.table` names. A schema's name comes first. */
export function qualifierOf(view: View, range: RangeVar): string | undefined {
  const name = range.catalogname ?? range.schemaname;
  const known = [...view.readable.map(({ database }) => database), ...view.unreachable.keys()];
  const database =
    known.find((each) => each === name) ?? known.find((each) => each.toLowerCase() === name);
  const isSchema = !range.catalogname && view.readable.some((grants) => grantIn(grants, range));
  return isSchema ? undefined : database;
}

/** Finds a table's database, and takes that database's name off the table's. */
export function locate(view: View, range: RangeVar, preferred: string | undefined): Grants {
  const named = qualifierOf(view, range);
  if (named) {
    if (range.catalogname) delete range.catalogname;
    else delete range.schemaname;
    const grants = view.readable.find(({ database }) => database === named);
    if (!grants) throw view.unreachable.get(named)!;
    grantOn(grants, range.schemaname, range.relname!);
    return grants;
  }
  const having = view.readable.filter((grants) => grantIn(grants, range));
  const chosen = having.find(({ database }) => database === preferred);
  if (chosen ?? having.length === 1) return chosen ?? having[0]!;
  const table = [range.schemaname ?? [], range.relname].flat().join(".");
  if (having.length === 0) {
    throw new Refusal("forbidden", `No database has a table ${table} that this role may read.`);
  }
  const choices = having.map(({ database }) => `${database}.${table}`).join(" or ");
  throw new Refusal("invalid", `Several databases have ${table}. Write ${choices}.`);
}
