import { group, rollup } from "d3-array";
import MiniSearch from "minisearch";
import { OWN_DATABASE } from "../../platform/access/policy.js";
import { grantIn, type Grant, type Grants } from "../guard/grants.js";
import type { SchemaTable } from "../schemas.js";
import { readSynonyms } from "./synonyms.js";

const MAX_TERMS = 60;
const STOP_WORDS = new Set(
  `a an and are as at be by did do does each for from had has have how in is it its many me most much
   of on one or per row show that the their there this to was were what which who with`.split(
    /\s+/,
  ),
);

/** Words, with snake_case and camelCase taken apart. Chinese has no spaces, so it gives pairs. */
function tokenize(text: string): string[] {
  const runs = text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu);
  return (runs ?? []).flatMap((run) =>
    /\p{sc=Han}{2}/u.test(run) ? [...run].slice(1).map((next, at) => run[at]! + next) : [run],
  );
}

function singular(word: string): string {
  const lower = word.toLowerCase();
  return lower.length > 3
    ? lower.replace(/ies$/, "y").replace(/(?<=ch|sh|x|ss)es$|(?<!s)s$/, "")
    : lower;
}

const stem = (word: string): string | null =>
  STOP_WORDS.has(word.toLowerCase()) ? null : singular(word);

/** The different words of a question that are worth looking for. */
export const searchWords = (text: string): string[] =>
  [...new Set(tokenize(text).flatMap((word) => stem(word) ?? []))].slice(0, MAX_TERMS);

/** Text in which one phrase is found within another whatever its case, plurals and punctuation. */
export function stemmedPhrase(text: string): string {
  const parts = text.normalize("NFKC").match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
  return ` ${parts.map((word) => singular(word.replace(/(?<=^[A-Z]{2})s$/, ""))).join(" ")} `;
}

interface Found<Item> {
  item: Item;
  score: number;
}

/** A forgiving index of items, by fields of the given weights. Returns the most relevant first. */
export function textSearch<Item>(
  items: Item[],
  weights: Record<string, number>,
  fieldsOf: (item: Item) => Record<string, string>,
): (query: string) => Found<Item>[] {
  const index = new MiniSearch({ fields: Object.keys(weights), tokenize, processTerm: stem });
  index.addAll(items.map((item, id) => ({ ...fieldsOf(item), id })));
  return (query) =>
    index
      .search(query, {
        boost: weights,
        tokenize: (text) => tokenize(text).slice(0, MAX_TERMS),
        prefix: (term) => term.length > 3,
        fuzzy: (term) => (term.length > 6 ? 2 : term.length > 4 ? 1 : false),
      })
      .map(({ id, score }) => ({ item: items[id as number]!, score }));
}

/** A table as a role may know it: a key into a hidden table or column is left out. */
function describeTable({ table, label, columns, sensitive }: Grant, grants: Grants): SchemaTable {
  const referenceOf = (name: string): string | null => {
    const key = table.foreignKeys.find(({ column }) => column === name);
    const grant = key && grantIn(grants, { schemaname: key.schema, relname: key.table });
    return grant && !grant.hidden.includes(key.target) ? `${grant.label}.${key.target}` : null;
  };
  return {
    database: grants.database,
    name: label,
    comment: table.comment,
    columns: columns.map((column) => ({
      ...column,
      sensitive: sensitive.includes(column.name),
      references: referenceOf(column.name),
    })),
  };
}

export interface SchemaIndex {
  tables: SchemaTable[];
  search(query: string): SchemaTable[];
  scores(query: string): Found<SchemaTable>[];
  grant(table: SchemaTable): Grant;
  /** Those that it refers to or that refer to it, by a foreign key or a key's name. */
  neighbours(table: SchemaTable): SchemaTable[];
  /** By column, the common values that the role could read freely. */
  values(table: SchemaTable): Map<string, string[]>;
}

/** The catalog's values come from all of a table's rows, so a role with a row filter gets none. */
function valuesOf({ table, columns, sensitive, filter }: Grant): Map<string, string[]> {
  const isFree = (name: string): boolean =>
    !filter && !sensitive.includes(name) && columns.some((column) => column.name === name);
  return new Map(Object.entries(table.values ?? {}).filter(([name]) => isFree(name)));
}

/** Names that all begin alike, as `tblorders` and `tblusers` do, without that beginning. */
function withoutPrefix(names: string[]): Map<string, string> {
  const [first = ""] = names;
  let length = 0;
  while (length < first.length && names.every((name) => name[length] === first[length])) length++;
  return new Map(
    names.length > 2 && length > 1 ? names.map((name) => [name, name.slice(length)]) : [],
  );
}

const KEY_NAME = /^(.+?)_?(id|code|key)$/i;

function neighboursOf(tables: SchemaTable[]): Map<SchemaTable, SchemaTable[]> {
  // A table goes by its name, and is joined by the names of its keys: `customer_id` meets `customers`.
  const links = tables.flatMap((table) => {
    const keys = table.columns.flatMap(
      ({ name, references }) => references?.split(".").at(-2) ?? KEY_NAME.exec(name)?.[1] ?? [],
    );
    const names = [table.name.split(".").at(-1)!, ...keys].map(singular);
    return [...new Set(names)].map((name) => ({ table, link: `${table.database} ${name}` }));
  });
  const byLink = group(links, ({ link }) => link);
  return rollup(
    links,
    (own) =>
      own.flatMap(({ link, table }) =>
        byLink.get(link)!.flatMap((other) => (other.table === table ? [] : other.table)),
      ),
    ({ table }) => table,
  );
}

/**
 * Indexes only what a role may see, so that not even a ranking tells of the rest. Under review, a
 * role sees no value that an admin has not approved.
 */
export function indexSchema(readable: Grants[], review = false): SchemaIndex {
  const shipped = readSynonyms();
  const granted = new Map(
    readable.flatMap((grants) =>
      [...grants.tables.values()].map((grant) => [describeTable(grant, grants), grant] as const),
    ),
  );
  const tables = [...granted.keys()];
  const grant = (table: SchemaTable): Grant => granted.get(table)!;
  const values: SchemaIndex["values"] = (table) => (review ? new Map() : valuesOf(grant(table)));
  const synonyms = new Map(
    readable.map(({ database, rules }) => [
      database,
      [rules.synonyms, database === OWN_DATABASE ? shipped.names : shipped.business].flatMap(
        Object.entries,
      ),
    ]),
  );
  const shortNames = rollup(
    tables,
    (own) => withoutPrefix(own.map(({ name }) => name)),
    ({ database }) => database,
  );
  const weights = { name: 4, columns: 2, comment: 1.5, notes: 1, values: 1.5 };
  const scores = textSearch(tables, weights, (table) => {
    const withSynonyms = (names: string[]): string => {
      const found = synonyms
        .get(table.database)!
        .filter(([name]) => names.some((each) => singular(each) === singular(name)));
      return [
        ...names.map((name) => name.split(".").at(-1)),
        ...found.flatMap(([, words]) => words),
      ].join(" ");
    };
    const columns = table.columns.map(({ name }) => name);
    return {
      name: withSynonyms([table.name, shortNames.get(table.database)!.get(table.name) ?? ""]),
      columns: withSynonyms([
        ...columns.flatMap((name) => [name, `${table.name}.${name}`]),
        ...withoutPrefix(columns).values(),
      ]),
      comment: table.comment ?? "",
      notes: table.columns.map(({ comment }) => comment ?? "").join(" "),
      values: [...values(table).values()].flat().join(" "),
    };
  });
  let neighbours: Map<SchemaTable, SchemaTable[]> | undefined;
  return {
    ...{ tables, scores, grant, values },
    search: (query) => scores(query).map(({ item }) => item),
    neighbours: (table) => (neighbours ??= neighboursOf(tables)).get(table)!,
  };
}
