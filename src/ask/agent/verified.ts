import pg from "pg";
import { OWN_DATABASE } from "../../platform/access/policy.js";
import { keepRefusal } from "../../platform/errors.js";
import type { View } from "../backends/databases.js";
import { quoted } from "../guard/tree.js";
import { planOfExample, type VerifiedQuery } from "../knowledge/examples.js";
import {
  columnCompared,
  filledSql,
  kindOf,
  literalOf,
  typedValues,
} from "../knowledge/parameters.js";
import { runQuery, type AskServices } from "../queries/query.js";
import type { Question, Script } from "../questions.js";
import { plainPlan } from "./without-model.js";

interface Matching {
  services: AskServices;
  asked: Question;
  view: View;
}

/**
 * A value as its column spells it, read as the asker. Null if it is not there, since "revenue in
 * total" is not about a region. Undefined where looking would cost an allowance or an approval.
 */
async function storedSpelling(
  { services, asked, view }: Matching,
  example: VerifiedQuery,
  name: string,
  typed: string,
): Promise<string | null | undefined> {
  const column = columnCompared(example, name);
  const holders = planOfExample(view, asked, example).queries.flatMap(({ grants, tables }) =>
    tables
      .filter(({ columns }) => columns.includes(column ?? ""))
      .map(({ grant }) => ({ grant, database: grants.database })),
  );
  const isFree = !view.review && holders.every(({ grant }) => !grant.sensitive.includes(column!));
  if (holders.length === 0 || !isFree) return undefined;
  const wanted = typed.replace(/^["“'「](.+)["”'」]$/, "$1");
  const value = `${quoted(column!)}::text`;
  for (const { grant, database } of holders) {
    const sql =
      `SELECT DISTINCT ${value} FROM ${quoted(grant.table.schema)}.${quoted(grant.table.name)} ` +
      `WHERE lower(${value}) = lower(${pg.escapeLiteral(wanted)}) LIMIT 5`;
    const ran = await runQuery(services, { who: asked, asked, sql, database }).catch(keepRefusal);
    const found = "result" in ran ? ran.result.rows.flat() : [];
    const spelling = found.length === 1 ? found[0] : found.find((each) => each === wanted);
    if (spelling) return pg.escapeLiteral(String(spelling));
  }
  return null;
}

async function scriptOf(matching: Matching, example: VerifiedQuery): Promise<Script | undefined> {
  const { services, asked } = matching;
  const typed = typedValues(example.question, asked.question);
  if (!typed) return undefined;
  if (example.plain_question) {
    const { plan } = await plainPlan(services, { ...asked, question: example.plain_question });
    return plan && { sql: plan.sql, database: OWN_DATABASE };
  }
  const literals = new Map<string, string>();
  for (const [name, text] of typed) {
    const kind = kindOf(name);
    const stored =
      kind === "text" ? await storedSpelling(matching, example, name, text) : undefined;
    const literal =
      stored === undefined
        ? literalOf(kind, text, new Date(asked.created_at), asked.time_zone)
        : stored;
    if (!literal) return undefined;
    literals.set(name, literal);
  }
  return { sql: filledSql(example, (name) => literals.get(name)!), database: example.database };
}

/** The verified query that a question asks for, with its SQL. An exact wording beats a template. */
export async function matchVerified(
  matching: Matching,
  examples: VerifiedQuery[],
): Promise<{ example: VerifiedQuery; script: Script } | undefined> {
  const parameters = ({ question }: VerifiedQuery): number =>
    typedValues(question, matching.asked.question)?.size ?? -1;
  const worded = examples.filter((example) => parameters(example) >= 0);
  for (const example of worded.sort((a, b) => parameters(a) - parameters(b))) {
    const script = await scriptOf(matching, example);
    if (script) return { example, script };
  }
  return undefined;
}
