import { z } from "zod";
import { instant, text, timeZone } from "../platform/fields.js";
import { language } from "../platform/language.js";

const MAX_QUESTION_LENGTH = 2000;

export const filled = (maxLength: number): z.ZodString =>
  text(maxLength).regex(/\S/, "must not be empty");
export const askId = text(100);
const reason = text(1000).optional().describe("Why sensitive rows are needed, for the approver");

const stepLanguage = language
  .optional()
  .describe("Of the steps and of what is said about approval. By default, the question's");

export const questionRequest = z.object({
  question: filled(MAX_QUESTION_LENGTH),
  conversation_id: askId.nullish().describe("Of an earlier answer, to ask a follow-up"),
  reason,
  refresh: z.boolean().optional().describe("Do not use a cached answer"),
  model: filled(100).optional().describe("One of the `models` of /ask/status"),
  time_zone: timeZone
    .optional()
    .describe("Where it is today, like Asia/Shanghai. By default, the server's"),
  language: stepLanguage,
});
export type QuestionRequest = z.output<typeof questionRequest>;

export const sqlRequest = z.object({
  sql: filled(100_000).meta({ example: "SELECT name FROM leagues" }),
  database: text(400).optional().describe("By default, whichever have the query's tables"),
  reason,
  language: stepLanguage,
});
export type SqlRequest = z.output<typeof sqlRequest>;

const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export type Cell = z.output<typeof cell>;

const columnType = z.enum(["number", "text", "boolean", "date", "time"]);
export interface Column {
  name: string;
  type: z.output<typeof columnType>;
  /** The nearest of PostgreSQL's own types. */
  sqlType: string;
}

export interface Rows {
  columns: Column[];
  rows: Cell[][];
  truncated: boolean;
}

/** What a query read of one table, and on what terms. */
export interface Read {
  database: string;
  schema: string;
  table: string;
  columns: string[];
  sensitive: string[];
  /** A hash of the row filter, with the asker's attributes in it. */
  filter: string | null;
}

const warning = z
  .object({
    kind: z.enum([
      "truncated",
      "join_dropped",
      "join_multiplied",
      "join_unchecked",
      "no_knowledge",
      "simulated",
      "missing_results",
      "unsupported",
      "prompt_cut",
      "column_type",
    ]),
    message: z.string(),
  })
  .meta({ id: "AskWarning" });
export type Warning = z.output<typeof warning>;

export const sqlResult = z
  .object({
    database: z.string().describe("For a join across databases, like `shop+touchline`"),
    sql: z.string().describe("As it was written"),
    executed_sql: z.string().describe("As the guard rewrote it"),
    columns: z.array(z.string()),
    column_types: z.array(columnType),
    rows: z.array(z.array(cell)),
    row_count: z.int(),
    truncated: z.boolean().describe("The query had more rows than the row or byte cap"),
    warnings: z.array(warning),
  })
  .meta({ id: "SqlResult" });
export type SqlResult = z.output<typeof sqlResult>;

export const ownResult = sqlResult
  .extend({
    id: z.string().describe("For /ask/results/{id} and /ask/results/{id}/csv"),
    question_id: z.string().describe("For /ask/questions/{id}, where it reads as any answer"),
  })
  .meta({ id: "OwnResult" });
export type OwnResult = z.output<typeof ownResult>;

export const numberFormat = z.enum(["plain", "integer", "decimal", "percent"]);
export type NumberFormat = z.output<typeof numberFormat>;

const columnSummary = z.object({
  column: z.string(),
  min: z.number(),
  max: z.number(),
  mean: z.number(),
  sum: z.number(),
});
export type ColumnSummary = z.output<typeof columnSummary>;

const shownResult = sqlResult
  .extend({
    id: z
      .string()
      .describe("For /ask/results/{id} and /ask/results/{id}/csv, which have every row"),
    rows: z.array(z.array(cell)).describe("Every row up to 50; past that, the first 20"),
    formatted: z.array(z.array(z.string())).describe("`rows` as text for people"),
    summary: z.array(columnSummary).describe("Past 50 rows: figures over all of them"),
  })
  .meta({ id: "ShownResult" });
export type ShownResult = z.output<typeof shownResult>;

export const approvalStatus = z.enum(["pending", "approved", "rejected", "expired"]);
export const approval = z
  .object({
    id: z.int(),
    question_id: z.string(),
    kind: z.enum(["sensitive", "review_sql", "review_plan"]),
    status: approvalStatus,
    user: z.string(),
    role: z.string(),
    question: z.string(),
    database: z.string().nullable(),
    content: z.string().describe("The SQL, or the plan with a step on each line"),
    corrected_sql: z.string().nullable().describe("What the approver had run in its place"),
    reason: z.string().nullable(),
    sensitive_columns: z.array(z.string()),
    sensitive_rows: z.number().nullable(),
    created_at: instant,
    expires_at: instant,
    decided_by: z.string().nullable(),
    decided_at: instant.nullable(),
    note: z.string().nullable(),
  })
  .meta({ id: "Approval" });
export type Approval = z.output<typeof approval>;

const answerStatus = z.enum([
  "running",
  "awaiting_approval",
  "answered",
  "unanswerable",
  "needs_reason",
  "needs_choice",
  "refused",
  "failed",
]);
export type AnswerStatus = z.output<typeof answerStatus>;

/** The `data` of each step of an `ask` run. */
const askStep = z
  .object({
    tool: z.string().describe("A tool's name, or `model`, `cache` or `approval`"),
    ok: z.boolean(),
    summary: z.string().describe("One line for people"),
    detail: z.string().nullable().describe("The SQL, or the plan with a step on each line"),
  })
  .meta({ id: "AskStep" });
export type AskStep = z.output<typeof askStep>;

export const newTerm = z.object({
  name: filled(100).trim(),
  synonyms: z
    .preprocess(
      (given) => (typeof given === "string" ? given.split(/[,，、]/) : given),
      z.array(filled(100).trim()).max(50),
    )
    .optional(),
  meaning: filled(2000).trim(),
  sql: filled(20_000).trim().optional().describe("A SELECT, or an expression over table.column"),
  database: filled(400).optional(),
});
export type NewTerm = z.output<typeof newTerm>;

const definition = z
  .object({ name: z.string(), meaning: z.string(), sql: z.string().nullable() })
  .meta({ id: "Definition" });
export type Definition = z.output<typeof definition>;

export const term = definition
  .extend({
    id: z.int().nullable().describe("Null for one of ASK_KNOWLEDGE"),
    synonyms: z.array(z.string()),
    database: z.string().nullable(),
    added_by: z.string().nullable(),
  })
  .meta({ id: "Term" });
export type Term = z.output<typeof term>;

const verdict = z.enum(["right", "wrong"]);
export const newFeedback = z.object({
  id: askId,
  verdict,
  note: text(1000).optional(),
  corrected_sql: text(20_000).optional().describe("The SQL that would have been right"),
});
export type NewFeedback = z.output<typeof newFeedback>;

export const feedback = z
  .object({
    verdict,
    note: z.string().nullable(),
    corrected_sql: z.string().nullable(),
    marked_by: z.string(),
    marked_at: instant,
    resolved_at: instant.nullable().describe("When an admin dealt with a wrong answer"),
  })
  .meta({ id: "Feedback" });
export type Feedback = z.output<typeof feedback>;

export const wrongAnswer = z
  .object({
    question_id: z.string(),
    user: z.string(),
    question: z.string(),
    stands_alone: z.boolean().describe("False for a follow-up or own SQL, which need new wording"),
    sql: z.string().nullable(),
    feedback,
  })
  .meta({ id: "WrongAnswer" });
export type WrongAnswer = z.output<typeof wrongAnswer>;

export const newSaved = z.object({
  question: filled(MAX_QUESTION_LENGTH).optional(),
  sql: filled(20_000).optional().describe("In place of a question"),
  database: text(400).optional().describe("Of the SQL"),
  to: filled(100).optional().describe("A colleague's user name. By default, the caller"),
});
export type NewSaved = z.output<typeof newSaved>;

export const savedQuestion = z
  .object({
    id: z.int(),
    user: z.string().describe("Whose list it is in"),
    question: z.string().nullable(),
    sql: z
      .string()
      .nullable()
      .describe("Null too for a colleague's SQL that the caller may not run"),
    database: z.string().nullable(),
    saved_by: z.string(),
    saved_at: instant,
  })
  .meta({ id: "SavedQuestion" });
export type SavedQuestion = z.output<typeof savedQuestion>;

export const answer = z
  .object({
    id: z.string().describe("Also the id of its run: /runs/{id}/events streams the steps"),
    conversation_id: z.string(),
    user: z.string(),
    question: z.string(),
    status: answerStatus.describe("On `needs_reason`, ask again with a `reason`"),
    answer: z.string().nullable().describe("The short answer, or why there is none"),
    choices: z
      .array(z.string())
      .describe("On `needs_choice`: send one, or other words, as a follow-up"),
    verified: z.boolean().describe("A verified query's SQL was run as written, with no model"),
    definitions: z.array(definition).describe("The team's terms that the model was given for it"),
    feedback: feedback.nullable(),
    sql: z.string().nullable().describe("The query behind `result`"),
    result: shownResult.nullable(),
    other_results: z.array(shownResult).describe("From the question's other queries"),
    warnings: z.array(warning),
    steps: z.array(askStep),
    approval: approval.nullable().describe("The latest that it has asked for"),
    model: z.string().nullable().describe("Null when an example's or a person's own SQL was run"),
    cached: z.boolean(),
    tokens: z.int(),
    created_at: instant,
    finished_at: instant.nullable(),
  })
  .meta({ id: "Answer" });
export type Answer = z.output<typeof answer>;

export const conversationSummary = z
  .object({
    id: z.string(),
    title: z.string().describe("Its first question"),
    questions: z.int(),
    updated_at: instant,
  })
  .meta({ id: "ConversationSummary" });
export type ConversationSummary = z.output<typeof conversationSummary>;

export const conversation = z
  .object({ id: z.string(), answers: z.array(answer).describe("Oldest first") })
  .meta({ id: "Conversation" });
export type Conversation = z.output<typeof conversation>;

export const example = z
  .object({
    id: z.int().nullable().describe("Null unless an admin added it"),
    source: z.enum(["added", "file", "shipped"]),
    question: z.string(),
    parameters: z.array(z.string()).describe("The names in braces, which an asker fills in"),
    sql: z.string(),
    database: z.string(),
    added_by: z.string().nullable(),
  })
  .meta({ id: "Example" });
export type Example = z.output<typeof example>;

export const newExample = z.object({
  question_id: askId.optional().describe("An answer to take the question and the SQL from"),
  question: text(MAX_QUESTION_LENGTH)
    .optional()
    .describe("Other wording, which a follow-up or a person's own SQL must have"),
  sql: text(20_000).optional().describe("By default, the answer's correction or else its own"),
  database: filled(400).optional(),
});
export type NewExample = z.output<typeof newExample>;

export const auditStatus = z.enum([
  "ok",
  "cached",
  "refused",
  "error",
  "held",
  "approved",
  "rejected",
  "expired",
  "corrected",
  "asked_back",
  "unanswerable",
  "failed",
  "key_created",
  "key_revoked",
  "example_added",
  "example_removed",
  "term_added",
  "term_removed",
  "marked_right",
  "marked_wrong",
  "sent",
]);
export const auditEntry = z
  .object({
    id: z.int(),
    at: instant,
    user: z.string(),
    role: z.string(),
    question_id: z.string().nullable(),
    answer_id: z.string().nullable().describe("For /ask/questions/{id}, while the answer is kept"),
    question: z.string().nullable(),
    database: z.string().nullable(),
    generated_sql: z.string().nullable(),
    executed_sql: z.string().nullable(),
    status: auditStatus,
    reason: z.string().nullable(),
    rows: z.int().nullable(),
    duration_ms: z.int(),
  })
  .meta({ id: "AuditEntry" });
export type AuditEntry = z.output<typeof auditEntry>;

export const schemaTable = z
  .object({
    database: z.string(),
    name: z.string(),
    comment: z.string().nullable(),
    columns: z.array(
      z.object({
        name: z.string(),
        type: z.string(),
        comment: z.string().nullable(),
        sensitive: z.boolean(),
        references: z.string().nullable(),
      }),
    ),
  })
  .meta({ id: "SchemaTable" });
export type SchemaTable = z.output<typeof schemaTable>;

export const askStatus = z
  .object({
    available: z.boolean(),
    problem: z.string().nullable().describe("Why asking is not available"),
    model: z.string().nullable().describe("Null if none: then only common questions and SQL work"),
    models: z.array(z.string()).describe("Those that a question may name, the default first"),
    review: z.boolean().describe("Whether each of the caller's plans and queries needs approval"),
    databases: z.array(z.object({ name: z.string(), description: z.string() })),
    suggestions: z.array(z.string()).describe("Questions that work with or without a model"),
  })
  .meta({ id: "AskStatus" });
export type AskStatus = z.output<typeof askStatus>;

export const catalogReport = z
  .object({
    databases: z.array(
      z.object({ name: z.string(), tables: z.int(), error: z.string().nullable() }),
    ),
  })
  .meta({ id: "CatalogReport" });
export type CatalogReport = z.output<typeof catalogReport>;
