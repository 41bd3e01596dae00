import type { RangeVar } from "libpg-query";
import type { DatabaseRules, Policy, TableRule } from "../../platform/access/policy.js";
import { messageOf, Refusal } from "../../platform/errors.js";
import {
  findTable,
  type Catalog,
  type CatalogColumn,
  type CatalogTable,
} from "../backends/catalog.js";
import { parseFilter, type RowFilter } from "./filter.js";

/** What a role may read of one table. */
export interface Grant {
  table: CatalogTable;
  /** The table's name as a query writes it: with its schema only where that is needed. */
  label: string;
  columns: CatalogColumn[];
  hidden: string[];
  sensitive: string[];
  filter?: RowFilter;
  /** False once the rule names columns, so that one added since the catalog was read stays out. */
  whole: boolean;
}

/** What a role may read of one database. A table with no grant is denied. */
export interface Grants {
  database: string;
  role: string;
  rules: DatabaseRules;
  catalog: Catalog;
  tables: Map<CatalogTable, Grant>;
}

/** Undefined if there is no such table, or the role may not read it. */
export function grantIn(grants: Grants, { schemaname, relname }: RangeVar): Grant | undefined {
  return grants.tables.get(findTable(grants.catalog, schemaname, relname!)!);
}

/** A policy may spell a name as its CREATE statement did, before PostgreSQL folded the case. */
export function namedTable(catalog: Catalog, name: string): CatalogTable | undefined {
  const find = (text: string): CatalogTable | undefined => {
    const parts = text.split(".");
    return findTable(catalog, parts.at(-2), parts.at(-1)!);
  };
  return find(name) ?? find(name.toLowerCase());
}

function namedColumns(table: CatalogTable, names: string[]): string[] {
  const all = table.columns.map(({ name }) => name);
  return names.map((name) => {
    const found = [name, name.toLowerCase()].find((spelling) => all.includes(spelling));
    if (!found) throw new Error(`${table.name} has no column ${name}`);
    return found;
  });
}

function grantFor(table: CatalogTable, rule: TableRule, marked: string[], catalog: Catalog): Grant {
  const listed = rule.columns && namedColumns(table, rule.columns);
  const hide = namedColumns(table, rule.hide);
  const shows = (name: string): boolean => (listed?.includes(name) ?? true) && !hide.includes(name);
  const needsSchema = findTable(catalog, undefined, table.name) !== table;
  return {
    table,
    label: needsSchema ? `${table.schema}.${table.name}` : table.name,
    columns: table.columns.filter(({ name }) => shows(name)),
    hidden: table.columns.map(({ name }) => name).filter((name) => !shows(name)),
    sensitive: namedColumns(table, marked).filter(shows),
    whole: !listed && hide.length === 0 && rule.filter === undefined,
    filter: rule.filter === undefined ? undefined : parseFilter(rule.filter, table, catalog),
  };
}

/** A table's rule covers its partitions and children only when they are read through it. */
function ruledTables(
  tableRules: Record<string, TableRule>,
  catalog: Catalog,
): [CatalogTable, TableRule][] {
  return Object.entries(tableRules).flatMap(([name, rule]) => {
    const tables =
      name === "*" ? catalog.tables.filter(({ child }) => !child) : [namedTable(catalog, name)];
    return tables.flatMap((table): [CatalogTable, TableRule][] => (table ? [[table, rule]] : []));
  });
}

/** Applies a policy to a catalog. A restriction that names nothing is a fault, never ignored. */
export function grantsOf(policy: Policy, role: string, database: string, catalog: Catalog): Grants {
  const rules = policy.databases.get(database)!;
  const tables = new Map<CatalogTable, Grant>();
  let where = "sensitive";
  try {
    const marked = new Map<CatalogTable, string[]>();
    for (const [name, columns] of Object.entries(rules.sensitive)) {
      const table = namedTable(catalog, name);
      if (!table) throw new Error(`there is no table ${name}`);
      marked.set(table, [...(marked.get(table) ?? []), ...columns]);
    }
    const tableRules = policy.roles.get(role)?.databases[database] ?? {};
    for (const [table, rule] of ruledTables(tableRules, catalog)) {
      where = `role ${role}, table ${table.name}`;
      if (tables.has(table)) throw new Error("it has two rules");
      tables.set(table, grantFor(table, rule, marked.get(table) ?? [], catalog));
    }
  } catch (error) {
    throw new Refusal(
      "unavailable",
      `Fix the policy of ${database} (${where}): ${messageOf(error)}`,
    );
  }
  return { database, role, rules, catalog, tables };
}
