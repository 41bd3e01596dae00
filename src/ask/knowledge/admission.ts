import type { Node } from "libpg-query";
import type { Identity } from "../../platform/access/caller.js";
import type { Databases, View } from "../backends/databases.js";
import { hiddenColumn } from "../guard/columns.js";
import { columnsIn, nodesOf, parseSelect, partsOf } from "../guard/tree.js";
import { viewsBehind } from "../queries/caveats.js";
import { planQuery, type Plan } from "../queries/plan.js";
import type { Script } from "../questions.js";
import { unlessRefused } from "../../platform/errors.js";

/** The guard leaves a doubtful name for the server to refuse. One who only reads SQL gets no doubt. */
export function planToShow(view: View, who: Identity, { sql, database }: Script): Plan {
  const plan = planQuery(view, who, sql, database);
  const grants = plan.queries.flatMap(({ tables }) => tables.map(({ grant }) => grant));
  if (grants.every(({ hidden }) => hidden.length === 0)) return plan;
  const tree = parseSelect(sql);
  const named = [
    ...columnsIn(tree).map((parts) => parts.at(-1)),
    ...nodesOf<Node[]>(tree, "usingClause").flatMap((names) => partsOf(names)),
  ];
  for (const name of named) {
    const hider = grants.find(({ hidden }) => hidden.includes(name ?? ""));
    const shown = grants.some(({ columns }) => columns.some((column) => column.name === name));
    if (hider && !shown) throw hiddenColumn(who.role, hider, name!);
  }
  return plan;
}

/** The plan of SQL that a person may run, and so may be shown. */
export function admitted(view: View, who: Identity, script: Script): Plan | undefined {
  return unlessRefused(() => planToShow(view, who, script));
}

/** Has each database check the names and types of a plan. No row is read. */
export async function rehearse(databases: Databases, { queries }: Plan): Promise<void> {
  for (const query of queries) {
    await databases.read(
      query.grants.database,
      (session) => session.fetch(`SELECT 1 FROM (${query.sql}) AS rehearsed LIMIT 0`, 1),
      { views: viewsBehind(query) },
    );
  }
}
