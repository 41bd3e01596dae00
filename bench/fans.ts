// Puts the questions of fans/questions.yaml to an install with no model, on real matches.
import { copyFileSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "yaml";
import { LOCAL_ADMIN } from "../src/platform/access/caller.js";
import { languageOf } from "../src/ask/agent/wording.js";
import { askingOf, planFor, rowsOf, sentenceOf } from "../src/ask/plain/answer.js";
import { runQuery } from "../src/ask/queries/query.js";
import { holdsGoldRows } from "../src/ask/same-rows.js";
import type { Cell } from "../src/ask/schemas.js";
import type { Stack } from "../src/operations/use-cases/connection.js";
import { importFiles } from "../src/operations/imports.js";
import { perform } from "../src/operations/operation.js";
import { packagePath } from "../src/platform/paths.js";
import { findFiles } from "../src/data/files/files.js";
import { withScratchStack } from "./ask-stack.js";

/** The day on which the current files were saved. */
const ASKED_AT = new Date("2026-03-10T12:00:00Z");

interface Label {
  ask: string;
  rows?: string;
  first?: string;
  says?: string[];
}
type Verdict = "right" | "rightly declined" | "declined" | "wrong";

const readFile = (name: string): string =>
  readFileSync(new URL(`fans/${name}`, import.meta.url), "utf8");

async function judge(
  stack: Stack,
  { ask, rows, first, says = [] }: Label,
): Promise<[Verdict, string]> {
  const sql = rows ?? first;
  const plan = await planFor(await askingOf(stack.db, ask, ASKED_AT));
  if (!plan) return [sql ? "declined" : "rightly declined", ""];
  const ran = await runQuery(stack, { who: LOCAL_ADMIN, sql: plan.sql });
  if (!("result" in ran)) throw new Error(`${ask} was held for approval`);
  const sentence = sentenceOf(plan, rowsOf(ran.result))[languageOf(ask)];
  if (!sql) return ["wrong", sentence];

  const gold = await stack.db.transaction(async (transaction) => {
    await transaction.query("SET LOCAL search_path = gold, public");
    return (await transaction.query<Record<string, Cell>>(sql)).map(Object.values);
  });
  if (first && gold.length === 0) throw new Error(`The gold SQL of "${ask}" finds nothing.`);
  const given = first ? ran.result.rows.slice(0, gold.length) : ran.result.rows;
  const right = holdsGoldRows(given, gold) && says.every((part) => sentence.includes(part));
  const told = `${sentence}\n  gold has ${gold.length} rows: ${JSON.stringify(gold.slice(0, 3))}`;
  return [right ? "right" : "wrong", told];
}

/** The views go by the server's clock, which would make every fixture of that spring overdue. */
async function stopTheClock({ db }: Stack): Promise<void> {
  const views = await db.query<{ viewname: string; definition: string }>(
    "SELECT viewname, definition FROM pg_views WHERE schemaname = 'football' AND definition ~ 'now\\(\\)'",
  );
  for (const { viewname, definition } of views) {
    const stopped = definition.replaceAll("now()", `'${ASKED_AT.toISOString()}'::timestamptz`);
    await db.query(`CREATE OR REPLACE VIEW football.${viewname} AS ${stopped}`);
  }
}

/** Prints each set's score and each miss, or with `verbose` every answer. */
export async function score(stack: Stack, tuningOnly = false, verbose = false): Promise<void> {
  await stopTheClock(stack);
  await stack.db.query(readFile("gold.sql"));
  for (const [set, labels] of Object.entries<Label[]>(parse(readFile("questions.yaml")))) {
    if (tuningOnly && set !== "tuning") continue;
    const tally = { right: 0, "rightly declined": 0, declined: 0, wrong: 0 };
    for (const label of labels) {
      const [verdict, sentence] = await judge({ ...stack, clock: () => ASKED_AT }, label);
      tally[verdict]++;
      if (verbose || !verdict.startsWith("right"))
        console.log(`${verdict}: ${label.ask}\n  ${sentence}`);
    }
    console.log(
      `${set}: ${Object.entries(tally)
        .map(([verdict, count]) => `${count} ${verdict}`)
        .join(", ")}`,
    );
  }
}

if (process.argv[1]?.endsWith("fans.ts")) {
  const { values } = parseArgs({
    options: { tuning: { type: "boolean" }, verbose: { type: "boolean" } },
  });
  const data = process.env.TOUCHLINE_TEST_DATA ?? "../shared/data";
  const files = findFiles(
    ["history", "current/openfootball"].map((folder) => resolve(data, folder)),
  );
  await withScratchStack({ worker: false }, async (stack) => {
    copyFileSync(packagePath("config/policy.yaml"), stack.config.ASK_POLICY!);
    await perform(importFiles, stack, { files });
    await score(stack, values.tuning, values.verbose);
  });
}
