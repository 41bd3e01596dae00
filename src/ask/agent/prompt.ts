import { readFileSync } from "node:fs";
import { OWN_DATABASE } from "../../platform/access/policy.js";
import type { Message } from "../../platform/llm/client.js";
import { packagePath } from "../../platform/paths.js";
import type { Exchange } from "../queries/cache.js";
import { hasFootball, type View } from "../backends/databases.js";
import { closestExamples, type VerifiedQuery } from "../knowledge/examples.js";
import { rankTables } from "../knowledge/relevance.js";
import { stemmedPhrase } from "../knowledge/search.js";
import type { PlannedTerm } from "../knowledge/terms.js";
import { describeSummary } from "../queries/format.js";
import { quoted } from "../guard/tree.js";
import type { StoredResult } from "../queries/results.js";
import type { Read, SchemaTable } from "../schemas.js";
import { spellingsIn } from "../knowledge/synonyms.js";
import { languageOf } from "./wording.js";

const MAX_PROMPT_CHARACTERS = 15_500;
/** The football views are wide, and need no joins. */
const FOOTBALL_VIEWS = 3;
const VALUES_LISTED = 6;
const TABLES_NAMED = 60;
const EXAMPLES = 3;
const MAX_RESULT_CHARACTERS = 6000;
const CLICKHOUSE =
  "(It is ClickHouse, but write PostgreSQL: joins, WITH, aggregates and common functions only.)";
const ACROSS_DATABASES =
  "One query can join several databases: write each table as database.table. Filter or total a " +
  "large table first, in a WITH clause of its own. Never copy one result's rows into another query.";

const identifier = (name: string): string =>
  /^[a-z_][a-z\d_.]*$/.test(name) ? name : quoted(name);

type Values = ReadonlyMap<string, string[]>;

export function tableForModel(
  { database, name, comment, columns }: SchemaTable,
  values: Values = new Map(),
): string {
  const lines = columns.map((column) => {
    const notes = [
      column.references && `references ${column.references}`,
      column.sensitive && "sensitive",
      column.comment,
      values.has(column.name) &&
        `values include ${values
          .get(column.name)!
          .map((each) => JSON.stringify(each))
          .join(", ")}`,
    ].filter(Boolean);
    return `  ${identifier(column.name)} ${column.type}${notes[0] ? ` -- ${notes.join("; ")}` : ""}`;
  });
  return [`${identifier(name)} (in ${database}) ${comment ?? ""}`.trim(), ...lines].join("\n");
}

/** Sensitive values go to the person only, never to the model's server. */
export function resultForModel({ number, shown, sensitive }: StoredResult): string {
  const head = `Result ${number}: ${shown.row_count} rows.`;
  const warnings = shown.warnings.map(({ message }) => `Warning: ${message}`);
  const columns = shown.columns.join(" | ");
  if (sensitive) {
    const withheld = "The values are sensitive: the person sees them, and you do not.";
    return [head, columns, withheld, ...warnings].join("\n");
  }
  let room = MAX_RESULT_CHARACTERS;
  const lines = shown.formatted
    .map((row) => row.map((cell) => cell || "null").join(" | "))
    .filter((line) => (room -= line.length) >= 0);
  const part = lines.length < shown.row_count ? [`Only the first ${lines.length} are shown.`] : [];
  const figures = shown.summary.map((each) => `Over all rows, ${describeSummary(each)}`);
  return [head, columns, ...lines, ...part, ...figures, ...warnings].join("\n");
}

export function spellingsForModel(text: string, view: View): string[] {
  const spellings = hasFootball(view) ? spellingsIn(text) : [];
  return spellings.length > 0 ? [`In the data, ${spellings.join("; ")}.`] : [];
}

export interface Briefing {
  question: string;
  /** The question with what it follows: "and away?" names no table of its own. */
  topic: string;
  history: Exchange[];
  view: View;
  examples: VerifiedQuery[];
  terms: PlannedTerm[];
  today: string;
}

/** The whole of a short list, and of a longer one those that the question names. */
function valuesToShow({ view, topic }: Briefing, table: SchemaTable): Values {
  const said = stemmedPhrase(topic);
  const isNamed = (value: string): boolean =>
    value.length > 1 && /[\p{L}\p{N}]/u.test(value) && said.includes(stemmedPhrase(value));
  const lists = [...view.schema.values(table)].map(([column, values]): [string, string[]] => [
    column,
    values.length <= VALUES_LISTED ? values : values.filter(isNamed).slice(0, VALUES_LISTED),
  ]);
  return new Map(lists.filter(([, values]) => values.length > 0));
}

/** The tables of the question's terms, then the likeliest others for as long as there is room. */
function chooseTables(briefing: Briefing, room: number): Map<SchemaTable, Values> {
  const { view, topic, terms } = briefing;
  const granted = terms
    .flatMap(({ plans }) => plans.flatMap(({ queries }) => queries))
    .flatMap(({ tables }) => tables.map(({ grant }) => grant));
  const needed = view.schema.tables.filter((table) => granted.includes(view.schema.grant(table)));
  const meant = [topic, ...terms.map(({ term }) => term.meaning)].join(" ");
  const football = view.schema
    .search(topic)
    .filter(({ database }) => database === OWN_DATABASE)
    .slice(0, FOOTBALL_VIEWS);
  const likely = rankTables(view.schema, meant).filter(
    (table) => table.database !== OWN_DATABASE || football.includes(table),
  );
  const chosen = new Map<SchemaTable, Values>();
  for (const table of new Set([...needed, ...likely])) {
    const values = valuesToShow(briefing, table);
    const size = tableForModel(table, values).length + 2;
    if (size > room && chosen.size > 0 && !needed.includes(table)) continue;
    chosen.set(table, values);
    room -= size;
  }
  return chosen;
}

const termForModel = ({ term: { name, synonyms, meaning, sql } }: PlannedTerm): string =>
  `Definition of ${[name, ...synonyms].map((each) => `"${each}"`).join(" or ")}: ${meaning}${sql ? `\nIn SQL: ${sql}` : ""}`;

export interface Prompt {
  messages: Message[];
  /** Those that it describes. */
  tables: SchemaTable[];
  /** The columns whose values it shows, which the model's words may then quote. */
  reads: Read[];
}

export function openingPrompt(briefing: Briefing): Prompt {
  const { question, topic, history, view, examples, terms, today } = briefing;
  const databases = view.readable.map(({ database, rules, tables }) => {
    const names = [...tables.values()].slice(0, TABLES_NAMED).map(({ label }) => label);
    const more = tables.size > names.length ? ` and ${tables.size - names.length} more` : "";
    const plain = rules.kind === "clickhouse" ? ` ${CLICKHOUSE}` : "";
    return `Database ${database}: ${rules.description}${plain}\nTables: ${names.join(", ")}${more}`;
  });
  const opening = [
    readFileSync(packagePath("prompts/ask_v1.md"), "utf8").trim(),
    `Today is ${today}.`,
    ...databases,
    ...(databases.length > 1 ? [ACROSS_DATABASES] : []),
  ];
  const closing = [
    ...terms.map(termForModel),
    ...closestExamples(examples, topic, EXAMPLES).map(
      (example) => `Example: ${example.question.en}\n${example.sql}`,
    ),
    ...spellingsForModel(topic, view),
    ...(languageOf(question) === "zh" ? ["请用中文回答。"] : []),
  ];
  const room = MAX_PROMPT_CHARACTERS - [...opening, ...closing].join("\n\n").length;
  const chosen = [...chooseTables(briefing, room)];
  const described = chosen.map(([table, values]) => tableForModel(table, values));
  return {
    messages: [
      { role: "system", content: [...opening, ...described, ...closing].join("\n\n") },
      ...history.flatMap(({ question, sql, answer }): Message[] => [
        { role: "user", content: question },
        { role: "assistant", content: sql ? `${answer}\n\n(From the query: ${sql})` : answer },
      ]),
      { role: "user", content: question },
    ],
    tables: chosen.map(([table]) => table),
    reads: chosen
      .filter(([, values]) => values.size > 0)
      .map(([table, values]) => {
        const { schema, name } = view.schema.grant(table).table;
        const free = { sensitive: [], filter: null };
        return {
          database: table.database,
          schema,
          table: name,
          columns: [...values.keys()],
          ...free,
        };
      }),
  };
}
