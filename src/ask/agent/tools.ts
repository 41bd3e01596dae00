import type { ChatCompletionTool } from "openai/resources";
import { z } from "zod";
import { describeIssues, Refusal } from "../../platform/errors.js";
import { words, type Words } from "../../platform/language.js";
import { locate, qualifierOf } from "../backends/cross/tables.js";
import type { View } from "../backends/databases.js";
import { formatRows } from "../queries/format.js";
import { namedTable } from "../guard/grants.js";
import { grantOn } from "../guard/scopes.js";
import { quoted } from "../guard/tree.js";
import { chooseDatabase } from "../queries/plan.js";
import { bindingOf, runQuery, type AskServices, type Hold, type Ran } from "../queries/query.js";
import { askerOf, type Question, type Script } from "../questions.js";
import { prepareResult, type StoredResult } from "../queries/results.js";
import { numberFormat, type Cell, type ShownResult } from "../schemas.js";
import { resultForModel, spellingsForModel, tableForModel } from "./prompt.js";
import { rowCount } from "./wording.js";

const TABLES_FOUND = 5;
const MOST_CHOICES = 6;
const SAMPLE_ROWS = 5;
const SAMPLE_VALUES = 25;

export interface ToolContext {
  services: AskServices;
  asked: Question;
  view: View;
  /** The question's results so far, the main one first. */
  results: StoredResult[];
  approved: string[];
  /** What an approver has put in place of this call's query. */
  correction?: Script;
  signal?: AbortSignal;
}

/** What a tool did. Tools store nothing themselves, so that a repeated activity does no harm. */
export interface Done {
  /** For the model. */
  text: string;
  /** For the person, as a step. */
  summary: Words;
  added?: { result: StoredResult; rows: Cell[][] };
  featured?: ShownResult;
  unanswerable?: string;
  askBack?: { answer: string; choices: string[] };
}

interface Tool<Arguments extends z.ZodType = z.ZodType> {
  description: string;
  arguments: Arguments;
  run(given: z.output<Arguments>, context: ToolContext): Promise<Done | Hold>;
}

const tool = <Arguments extends z.ZodType>(definition: Tool<Arguments>): Tool => definition as Tool;

const database = z.string().optional().describe("Only if there are several databases");

function query(
  { services, asked, results, approved, correction, signal }: ToolContext,
  sql: string,
  database: string | undefined,
): Promise<Ran | Hold> {
  const exposedBefore = results.reduce((rows, result) => rows + result.unapproved_rows, 0);
  const attempt = {
    who: askerOf(asked),
    asked,
    reason: asked.reason,
    sql,
    database,
    ...correction,
    approved,
    exposedBefore,
    signal,
  };
  return runQuery(services, attempt);
}

/** With one database, a name that a model makes up for it can only mean that one. */
function meant(named: string | undefined, { asked, view }: ToolContext): string | undefined {
  const onlyOne = view.readable.length + view.unreachable.size === 1;
  return onlyOne && asked.model ? undefined : named;
}

const exploreSchema = tool({
  description: "Find tables and columns by keywords",
  arguments: z.object({ query: z.string().describe("Keywords, in any language") }),
  async run({ query }, { view }) {
    const found = view.schema.search(query).slice(0, TABLES_FOUND);
    const names = view.schema.tables.slice(0, 100).map(({ name }) => name);
    const tables = found[0]
      ? found.map((table) => tableForModel(table))
      : [`No match. Tables: ${names.join(", ")}`];
    const spellings = spellingsForModel(query, view);
    const listed = found.map(({ name }) => name).join(", ");
    return {
      text: [...tables, ...spellings].join("\n\n"),
      summary: words(
        `Searched the schema: ${listed || "no match"}`,
        `搜索表结构：${listed || "无匹配"}`,
      ),
    };
  },
});

const sampleData = tool({
  description: "See a few rows of a table, or the commonest values of one column",
  arguments: z.object({
    table: z.string(),
    column: z.string().optional(),
    containing: z.string().optional().describe("Only values of the column that contain this"),
    database,
  }),
  async run(given, context) {
    const [relname, schemaname, catalogname] = given.table.replaceAll('"', "").split(".").reverse();
    const range = { catalogname, schemaname, relname };
    const { view, asked } = context;
    const grants = qualifierOf(view, range)
      ? locate(view, range, undefined)
      : chooseDatabase(view, asked.role, meant(given.database, context), () => [range]);
    const known = namedTable(grants.catalog, [range.schemaname ?? [], relname].flat().join("."));
    const grant =
      (known && grants.tables.get(known)) ?? grantOn(grants, range.schemaname, relname!);
    if (grant.sensitive.includes(given.column ?? "")) {
      throw new Refusal("forbidden", `${given.column} is sensitive, so it cannot be sampled.`);
    }
    const from = `FROM ${quoted(grant.table.schema)}.${quoted(grant.table.name)} AS sampled`;
    const open = grant.columns.filter(({ name }) => !grant.sensitive.includes(name));
    const value = `${quoted(given.column ?? "")}::text`;
    const part = (given.containing ?? "").replaceAll("'", "''");
    const sql = given.column
      ? `SELECT ${value} AS value, count(*) AS rows ${from} ` +
        (part ? `WHERE strpos(lower(${value}), lower('${part}')) > 0 ` : "") +
        `GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${SAMPLE_VALUES}`
      : `SELECT ${open.map(({ name }) => quoted(name)).join(", ")} ${from} LIMIT ${SAMPLE_ROWS}`;
    const ran = await query(context, sql, grants.database);
    if (!("result" in ran)) return ran;
    const sample = resultForModel(prepareResult(context.asked.id, 0, ran));
    const sampled = `${grant.label}${given.column ? `.${given.column}` : ""}`;
    return {
      text: sample.replace(/^Result 0/, "A sample, not an answer"),
      summary: words(`Sampled ${sampled}`, `抽样查看 ${sampled}`),
    };
  },
});

const executeSql = tool({
  description: "Run one PostgreSQL SELECT and get its rows",
  arguments: z.object({ sql: z.string(), database }),
  async run({ sql, database }, context) {
    const named = meant(database, context);
    const known = context.results.find(
      ({ shown }) => shown.sql === sql && shown.database === (named ?? shown.database),
    );
    if (known) {
      const text = `That is result ${known.number} already. Now answer in words.`;
      const summary = words(`Reused result ${known.number}`, `沿用结果 ${known.number}`);
      return { text, summary, featured: known.shown };
    }
    const ran = await query(context, sql, named);
    if (!("result" in ran)) return ran;
    if (ran.reads.length === 0 && context.asked.model) {
      throw new Refusal("invalid", "The query reads no table, so it shows nothing about the data.");
    }
    const result = prepareResult(context.asked.id, context.results.length + 1, ran);
    const { row_count: count, database: source, rows } = ran.result;
    return {
      text: resultForModel(result),
      summary: words(
        `Queried ${source}: ${rowCount(count).en}`,
        `查询 ${source}：${rowCount(count).zh}`,
      ),
      added: { result, rows },
    };
  },
});

const plan = tool({
  description: "For a question with several parts: list the steps before querying",
  arguments: z.object({ steps: z.array(z.string().max(500)).min(1).max(10) }),
  async run({ steps }, { asked, view, approved }) {
    const content = steps.join("\n");
    const binding = bindingOf(asked, view, "review_plan", content);
    if (view.review && !approved.includes(binding)) {
      return { kind: "review_plan", binding, database: null, content };
    }
    return {
      text: "Now carry out the steps.",
      summary: words(`Planned ${steps.length} steps`, `计划了 ${steps.length} 个步骤`),
    };
  },
});

const formatResult = tool({
  description: "Choose the result that the person sees first, and how its numbers are written",
  arguments: z.object({
    result: z.coerce.number().optional().describe("Its number; by default the latest"),
    formats: z
      .record(z.string(), numberFormat)
      .optional()
      .describe("By column. percent shows 0.25 as 25.0%"),
  }),
  async run({ result: number, formats = {} }, { results }) {
    const chosen = results.find((each) => each.number === (number ?? results.length));
    if (!chosen) throw new Refusal("invalid", "There is no such result. Call execute_sql first.");
    const formatted = formatRows(chosen.shown, new Map(Object.entries(formats)));
    const shown = { ...chosen.shown, formatted };
    const text = resultForModel({ ...chosen, shown });
    return {
      text,
      summary: words(`Formatted result ${chosen.number}`, `设置结果 ${chosen.number} 的格式`),
      featured: shown,
    };
  },
});

const cannotAnswer = tool({
  description: "Say that the data cannot answer the question",
  arguments: z.object({
    reason: z.string().default("").describe("What is missing, in the language of the question"),
  }),
  run: async ({ reason }) => ({
    text: "Noted.",
    summary: words("Found that the data cannot answer", "发现数据无法回答"),
    unanswerable: reason.slice(0, 1000),
  }),
});

const askBack = tool({
  description: "Ask the person which they mean, if the readings would give different answers",
  arguments: z.object({
    question: z.string().trim().min(1).describe("Short, in the language of their question"),
    choices: z.array(z.string().trim().min(1)).default([]).describe("Two to five, in a few words"),
  }),
  run: async ({ question, choices }) => ({
    text: "Asked.",
    summary: words("Asked what was meant", "追问了问题的含义"),
    askBack: {
      answer: question.slice(0, 1000),
      choices: [...new Set(choices.map((each) => each.slice(0, 200)))].slice(0, MOST_CHOICES),
    },
  }),
});

const TOOLS: ReadonlyMap<string, Tool> = new Map([
  ["explore_schema", exploreSchema],
  ["sample_data", sampleData],
  ["execute_sql", executeSql],
  ["plan", plan],
  ["format_result", formatResult],
  ["ask_back", askBack],
  ["cannot_answer", cannotAnswer],
]);

export function toolDefinitions(): ChatCompletionTool[] {
  return [...TOOLS].map(([name, { description, arguments: schema }]) => {
    const { $schema, ...parameters } = z.toJSONSchema(schema, { io: "input" });
    return { type: "function", function: { name, description, parameters } };
  });
}

/** Models send null or "" for what they mean to leave out, and some write the JSON twice over. */
export function readArguments(json: string): Record<string, unknown> | undefined {
  try {
    const parsed: unknown = JSON.parse(json.trim() || "{}");
    if (typeof parsed === "string") return readArguments(parsed);
    const given = Object.entries(z.record(z.string(), z.unknown()).parse(parsed));
    return Object.fromEntries(given.filter(([, value]) => value !== null && value !== ""));
  } catch {
    return undefined;
  }
}

/** Any fault of the model's becomes a Refusal whose message tells it what to fix. */
export async function runTool(
  name: string,
  json: string,
  context: ToolContext,
): Promise<Done | Hold> {
  const found = TOOLS.get(name);
  if (!found) {
    const tools = [...TOOLS.keys()].join(", ");
    throw new Refusal("invalid", `There is no tool ${name.slice(0, 60)}. The tools are ${tools}.`);
  }
  const given = readArguments(json);
  if (!given) throw new Refusal("invalid", `The arguments of ${name} are not a JSON object.`);
  const parsed = found.arguments.safeParse(given);
  if (parsed.success) return found.run(parsed.data, context);
  throw new Refusal("invalid", `Wrong arguments for ${name}: ${describeIssues(parsed.error, 3)}.`);
}
