import type { ColumnRef, Node, ParamRef, RangeVar } from "libpg-query";
import type { Identity } from "../../platform/access/caller.js";
import { Refusal } from "../../platform/errors.js";
import { findTable, type Catalog, type CatalogTable } from "../backends/catalog.js";
import {
  aliasOf,
  become,
  nameNodes,
  nodesOf,
  parseSelect,
  partsOf,
  RESERVED,
  walk,
} from "./tree.js";

/** The alias of a restricted table inside the subquery that stands in for it. */
export const GUARDED = `${RESERVED}g`;

const PLACEHOLDER = /'\{user_(\w+)\}'|\{user_(\w+)\}/g;

/** A row filter with every name qualified, and `$n` for the nth of `attributes`. */
export interface RowFilter {
  condition: Node;
  attributes: string[];
}

/** An unqualified name could bind to the user's query around it, and let every row through. */
function qualify(condition: Node, table: CatalogTable, catalog: Catalog): void {
  const aliases = new Map([[table.name, GUARDED]]);
  for (const range of nodesOf<RangeVar>(condition, "RangeVar")) {
    const found = findTable(catalog, range.schemaname, range.relname!);
    if (!found && !range.schemaname) throw new Error(`write ${range.relname} with its schema`);
    const alias = aliasOf(range);
    if (alias === table.name) throw new Error(`give ${alias} another alias in the subquery`);
    aliases.set(alias, `${RESERVED}f_${alias}`);
    range.schemaname ??= found!.schema;
    range.alias = { ...range.alias, aliasname: aliases.get(alias) };
  }
  const nested = new Set(nodesOf<ColumnRef>(nodesOf(condition, "subselect"), "ColumnRef"));
  for (const column of nodesOf<ColumnRef>(condition, "ColumnRef")) {
    const parts = partsOf(column.fields);
    const owner = parts.length === 1 && !nested.has(column) ? table.name : parts.at(-2);
    const alias = aliases.get(owner ?? "");
    if (!alias) throw new Error(`write ${parts.at(-1) ?? "*"} with the name of its table`);
    if (alias === GUARDED && !table.columns.some(({ name }) => name === parts.at(-1))) {
      throw new Error(`${table.name} has no column ${parts.at(-1)}`);
    }
    column.fields = [...nameNodes(alias), column.fields!.at(-1)!];
  }
}

export function parseFilter(text: string, table: CatalogTable, catalog: Catalog): RowFilter {
  const attributes: string[] = [];
  const withParameters = text.replace(
    PLACEHOLDER,
    (_, inQuotes?: string, bare?: string) => `$${attributes.push(inQuotes ?? bare!)}`,
  );
  const { whereClause: condition, ...rest } = parseSelect(`SELECT WHERE ${withParameters}`);
  if (!condition || Object.keys(rest).some((key) => key !== "op" && key !== "limitOption")) {
    throw new Error("it must be one condition");
  }
  if (nodesOf(condition, "ParamRef").length !== attributes.length) {
    throw new Error("write each attribute as {user_NAME}, outside any longer string");
  }
  qualify(condition, table, catalog);
  return { condition, attributes };
}

/** A filter's condition for one person. Attributes go in as literals, and a missing one denies. */
export function bindFilter(filter: RowFilter, who: Identity, table: string): Node {
  const values = new Map([...Object.entries(who.attributes), ["name", who.user]]);
  const condition = structuredClone(filter.condition);
  walk(condition, (key, node, holder) => {
    if (key !== "ParamRef") return;
    const attribute = filter.attributes[(node as ParamRef).number! - 1]!;
    const sval = values.get(attribute) ?? values.get(`user_${attribute}`);
    if (sval === undefined) {
      throw new Refusal(
        "forbidden",
        `The ${who.role} role reads ${table} by the attribute "${attribute}", which this key lacks.`,
      );
    }
    become(holder, { A_Const: { sval: { sval } } });
  });
  return condition;
}
