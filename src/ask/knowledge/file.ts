// The file that ASK_KNOWLEDGE names. The shipped examples and a file to score have its form too.
import { z } from "zod";
import { describeIssues, messageOf } from "../../platform/errors.js";
import { words } from "../../platform/language.js";
import { memoised } from "../../platform/memoised.js";
import { parseYaml, readText } from "../../platform/settings/files.js";
import { filled, newTerm, type NewTerm } from "../schemas.js";

const eitherLanguage = z.preprocess(
  (given) => (typeof given === "string" ? words(given.trim(), given.trim()) : given),
  z.strictObject({ en: filled(2000), zh: filled(2000) }, "must be text, or {en, zh}"),
);

const queryEntry = z.strictObject({
  question: eitherLanguage,
  sql: filled(20_000).trim(),
  database: filled(400).optional(),
  /** Tells the result, with each `{column}` taken from its first row. */
  answer: eitherLanguage.optional(),
});
export type QueryEntry = z.output<typeof queryEntry>;

const entries = z.array(z.unknown()).nullish();
const lists = z.preprocess(
  (given) => (Array.isArray(given) ? { queries: given } : given),
  z.strictObject({ terms: entries, queries: entries }),
);

export interface KnowledgeFile {
  terms: NewTerm[];
  queries: QueryEntry[];
  /** Each entry that was left out, by name, with the cause. */
  faults: string[];
  /** Why none of it could be read. */
  unreadable?: string;
}

const parseKnowledge = memoised((text: string): KnowledgeFile => {
  const file = parseYaml(text, lists);
  const faults: string[] = [];
  const sound = <Entry>(kind: string, schema: z.ZodType<Entry>, list?: unknown[] | null): Entry[] =>
    (list ?? []).flatMap((entry, at) => {
      // A key with nothing after it is one that was left out.
      const given = Object.entries(entry ?? {}).filter(([, value]) => value !== null);
      const fields = typeof entry === "object" ? Object.fromEntries(given) : undefined;
      const parsed = schema.safeParse(fields ?? entry);
      if (parsed.success) return [parsed.data];
      const name: unknown = fields?.name ?? fields?.question;
      const label = typeof name === "string" ? `"${name}"` : at + 1;
      faults.push(`${kind} ${label}: ${describeIssues(parsed.error)}`);
      return [];
    });
  return {
    terms: sound("term", newTerm.strict(), file.terms),
    queries: sound("query", queryEntry, file.queries),
    faults,
  };
}, 4);

/** The file as it now stands, so that an edit needs no restart. */
export function readKnowledge(path: string | undefined): KnowledgeFile {
  try {
    return parseKnowledge(path ? readText(path) : "");
  } catch (error) {
    return { terms: [], queries: [], faults: [], unreadable: `${path}: ${messageOf(error)}` };
  }
}
