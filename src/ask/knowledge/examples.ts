// Verified queries: those that admins added, those of ASK_KNOWLEDGE, and those that ship.
import { basename } from "node:path";
import type { Identity } from "../../platform/access/caller.js";
import { OWN_DATABASE } from "../../platform/access/policy.js";
import type { Sql } from "../../platform/db/database.js";
import { unlessRefused } from "../../platform/errors.js";
import { words, type Language } from "../../platform/language.js";
import { packagePath } from "../../platform/paths.js";
import type { Install } from "../../platform/services.js";
import type { Config } from "../../platform/settings/config.js";
import type { View } from "../backends/databases.js";
import type { Plan } from "../queries/plan.js";
import type { Example } from "../schemas.js";
import { planToShow } from "./admission.js";
import { readKnowledge, type QueryEntry } from "./file.js";
import { parametersIn, specimenOf } from "./parameters.js";
import { textSearch } from "./search.js";

export interface VerifiedQuery extends QueryEntry, Pick<Example, "id" | "source" | "added_by"> {
  /** A question that needs no model, whose reading on the day takes the place of `sql`. */
  plain_question?: string | null;
}

export interface AddedRow extends Omit<VerifiedQuery, "question" | "source"> {
  question: string;
}

const SHIPPED = "config/examples.yaml";
export const ADDED_COLUMNS = "id, question, sql, database, added_by, plain_question";

export function fromRow({ question, ...row }: AddedRow): VerifiedQuery {
  return { ...row, question: words(question, question), source: "added" };
}

export function shippedExamples(): VerifiedQuery[] {
  return readKnowledge(packagePath(SHIPPED)).queries.map((entry) => ({
    ...entry,
    database: OWN_DATABASE,
    id: null,
    source: "shipped",
    added_by: null,
  }));
}

/** Of two with one wording, the earlier answers: so an admin's correction overrides the file. */
export async function ownExamples(sql: Sql, path: string | undefined): Promise<VerifiedQuery[]> {
  const added = await sql.query<AddedRow>(
    `SELECT ${ADDED_COLUMNS} FROM ask_examples ORDER BY added_at DESC, id DESC`,
  );
  const filed = readKnowledge(path).queries.map((entry): VerifiedQuery => ({
    ...entry,
    id: null,
    source: "file",
    added_by: null,
  }));
  return [...added.map(fromRow), ...filed];
}

export function planOfExample(view: View, who: Identity, example: QueryEntry): Plan {
  return planToShow(view, who, { sql: specimenOf(example), database: example.database });
}

/** The examples that a person could run, so that none names a table or column hidden from them. */
export async function examplesFor(
  { db, config }: Install,
  view: View,
  who: Identity,
): Promise<VerifiedQuery[]> {
  const all = [...(await ownExamples(db, config.ASK_KNOWLEDGE)), ...shippedExamples()];
  return all.flatMap((example) => {
    const plan = unlessRefused(() => planOfExample(view, who, example));
    return plan ? [{ ...example, database: plan.database }] : [];
  });
}

export function shownExample(example: VerifiedQuery, language: Language = "en"): Example {
  const { id, sql, database, source, added_by } = example;
  const question = example.question[language];
  const parameters = parametersIn(question);
  return { id, question, parameters, sql, database: database!, source, added_by };
}

/** Its wording, and the file or the id under which it is kept. */
export function nameOfExample({ question, source, id }: VerifiedQuery, config: Config): string {
  const file = source === "file" ? basename(config.ASK_KNOWLEDGE!) : SHIPPED;
  return `"${question.en}" (${source === "added" ? `example ${id}` : file})`;
}

/** The wordings that can be asked as they stand. */
export function askableExamples(examples: VerifiedQuery[], language: Language): string[] {
  return examples
    .map(({ question }) => question[language])
    .filter((question) => parametersIn(question).length === 0);
}

export function closestExamples(
  examples: VerifiedQuery[],
  question: string,
  count: number,
): VerifiedQuery[] {
  // The stored SQL of a plain question is of the day on which it was added.
  const timeless = examples.filter(({ plain_question }) => !plain_question);
  const search = textSearch(timeless, { text: 1 }, ({ question: { en, zh } }) => ({
    text: en === zh ? en : `${en} ${zh}`,
  }));
  return search(question)
    .slice(0, count)
    .map(({ item }) => item);
}
