import { LEAGUES } from "../../football/competitions/listed.js";
import type { Sql } from "../../platform/db/database.js";
import { passage, words, type Words } from "../../platform/language.js";
import { readSynonyms } from "../knowledge/synonyms.js";
import type { SqlResult } from "../schemas.js";
import { CUP_TOPICS } from "./cup-topics.js";
import { MATCH_TOPICS } from "./match-topics.js";
import { loadNames } from "./names.js";
import { OUTLOOK_TOPICS } from "./outlook-topics.js";
import { fits, has, readQuestion } from "./reading.js";
import { REVIEW_TOPICS } from "./review-topics.js";
import { STATISTIC_TOPICS } from "./statistic-topics.js";
import { TABLE_TOPICS } from "./table-topics.js";
import type { Asking, Plan, Row } from "./topic.js";

/** Where two would take a question, the earlier has it. */
const TOPICS = [
  ...REVIEW_TOPICS,
  ...CUP_TOPICS,
  ...TABLE_TOPICS,
  ...OUTLOOK_TOPICS,
  ...MATCH_TOPICS,
  ...STATISTIC_TOPICS,
];

export async function askingOf(
  db: Sql,
  question: string,
  now: Date,
  zone = "UTC",
): Promise<Asking> {
  const names = await loadNames(db, now);
  return { ...readQuestion(question, names, now, zone), db, now, names };
}

/** Terms that each topic could take, but not together. */
function isMuddled(asking: Asking): boolean {
  const { teams, terms, text } = asking;
  const both = (one: string, other: string): boolean => has(asking, one) && has(asking, other);
  // "Arsenal and Chelsea results" are not those of their meetings.
  const meet = has(asking, "between h2h play will chance predict") || /比赛|战绩|比分/.test(text);
  return (
    both("home", "away") ||
    both("days", "season year") ||
    both("ever", "season year") ||
    both("best strongest", "worst weakest") ||
    (has(asking, "and") && !meet) ||
    (teams.length === 2 && teams[0]!.id === teams[1]!.id) ||
    terms.filter((term) => term === "versus").length > 1
  );
}

/** What to say if a question names a competition of which nothing is stored. */
export function lacking({ league, names }: Asking): Words | undefined {
  if (!league || names.stored.some(({ code }) => code === league)) return undefined;
  const name = LEAGUES.get(league)?.name ?? readSynonyms().leagues[league]?.[0] ?? league;
  return words(
    `No match of ${name} is stored. "touchline ingest" and "touchline import" add matches.`,
    `没有已存储的 ${name} 比赛。可用 touchline ingest 或 touchline import 添加。`,
  );
}

/** The plan of a question of which every word was understood, and taken by one topic. */
export async function planFor(asking: Asking): Promise<(Plan & { topic: string }) | undefined> {
  if (asking.unknown.length > 0 || isMuddled(asking) || lacking(asking)) return undefined;
  for (const topic of TOPICS) {
    const plan = topic.shapes.some((shape) => fits(asking, shape)) && (await topic.plan(asking));
    if (plan) return { ...plan, topic: topic.name };
  }
  return undefined;
}

export function rowsOf({ columns, rows }: Pick<SqlResult, "columns" | "rows">): Row[] {
  return rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]!])));
}

export function sentenceOf(plan: Plan, [first, ...rest]: Row[]): Words {
  const { en, zh } = passage([first ? plan.say([first, ...rest]) : plan.none, plan.note]);
  return words(en[0]!.toUpperCase() + en.slice(1).trimEnd(), zh);
}
