import type { RangeVar, SelectStmt } from "libpg-query";
import { OWN_DATABASE } from "../../platform/access/policy.js";
import { Refusal } from "../../platform/errors.js";
import { describeStatement, toClickHouse } from "../backends/clickhouse/statement.js";
import { guardRest } from "../backends/cross/combine.js";
import { split, type Part } from "../backends/cross/split.js";
import { freeTables, locate, qualifierOf } from "../backends/cross/tables.js";
import type { View } from "../backends/databases.js";
import { grantIn, type Grants } from "../guard/grants.js";
import { guard, parseQuery, type Asker, type Guarded } from "../guard/guard.js";
import { nodesOf, render } from "../guard/tree.js";

const MAX_PARTS = 8;

/** A guarded query of one database, or of several with a last step that joins their rows. */
export interface Plan {
  /** Several are named as `shop+touchline`. */
  database: string;
  queries: Guarded[];
  /** All that will run, which is what an approval is bound to. */
  executed: string;
  join?: { rest: Guarded; parts: Part[] };
}

/** The database that is named, or else the one that has the most of the tables named. */
export function chooseDatabase(
  view: View,
  role: string,
  named: string | undefined,
  tables: () => RangeVar[],
): Grants {
  const candidates = view.readable.filter(({ database }) => database === (named ?? database));
  if (candidates.length === 0) {
    const down = named ? view.unreachable.get(named) : [...view.unreachable.values()][0];
    const names = view.readable.map(({ database }) => database).join(", ") || "none";
    const which = named ? ` called ${named}` : "";
    throw (
      down ??
      new Refusal("forbidden", `The ${role} role has no database${which}. It has: ${names}.`)
    );
  }
  if (candidates.length === 1) return candidates[0]!;
  const ranges = tables();
  const scores = candidates.map((grants) => ranges.filter((each) => grantIn(grants, each)).length);
  const top = Math.max(...scores);
  const best = candidates.filter((_, at) => scores[at] === top);
  if (best.length === 1 || top === 0) return best[0]!;
  const names = best.map(({ database }) => database).join(" and ");
  throw new Refusal("invalid", `${names} each have these tables. Name the database.`);
}

const statementOf = ({ grants, tree, sql }: Guarded): string =>
  grants.rules.kind === "clickhouse" ? describeStatement(toClickHouse(tree)) : sql;

function planOne(query: Guarded): Plan {
  return { database: query.grants.database, queries: [query], executed: statementOf(query) };
}

function planJoin(view: View, who: Asker, tree: SelectStmt, homes: Map<RangeVar, Grants>): Plan {
  const { ownCatalog } = view;
  if (!ownCatalog) {
    const how = `Rows are joined in ${OWN_DATABASE}, which cannot be read. Run "touchline doctor".`;
    throw new Refusal("unavailable", how);
  }
  const parts = split(tree, homes);
  if (parts.length > MAX_PARTS) {
    throw new Refusal(
      "too_large",
      `A join across databases may have ${MAX_PARTS} parts. Join each database's own tables in one WITH clause.`,
    );
  }
  const queries = parts.map(({ select, grants }) => guard(render(select), grants, who));
  const rest = guardRest(tree, parts, { ...view, ownCatalog }, who);
  const steps = queries.map(
    (query, at) => `-- part_${at + 1}, in ${query.grants.database}\n${statementOf(query)}`,
  );
  return {
    database: [...new Set(queries.map(({ grants }) => grants.database))].sort().join("+"),
    queries,
    executed: [...steps, `-- joined\n${rest.sql}`].join("\n"),
    join: { rest, parts },
  };
}

/** Finds the databases of a query's tables, and passes each one's share through its own guard. */
export function planQuery(
  view: View,
  who: Asker,
  sql: string,
  database?: string,
  onChoice?: (database: string) => void,
): Plan {
  const tree = parseQuery(sql);
  const named = database?.includes("+") ? undefined : database;
  const tables = freeTables(tree);
  const isSpread =
    !named &&
    tables.every((range) => view.readable.some((grants) => grantIn(grants, range))) &&
    !view.readable.some((grants) => tables.every((range) => grantIn(grants, range)));
  if (!(isSpread && tables[0]) && !tables.some((range) => qualifierOf(view, range))) {
    const grants = chooseDatabase(view, who.role, named, () => nodesOf(tree, "RangeVar"));
    onChoice?.(grants.database);
    return planOne(guard(sql, grants, who));
  }
  const homes = new Map(tables.map((range) => [range, locate(view, range, named)]));
  const [first, second] = new Set(homes.values());
  return second ? planJoin(view, who, tree, homes) : planOne(guard(render(tree), first!, who));
}
