import { writeFileSync } from "node:fs";
import { Command, Option } from "commander";
import pLimit from "p-limit";
import type { Caller } from "../src/platform/access/caller.js";
import { createKey } from "../src/platform/access/keys.js";
import { askModel } from "../src/ask/agent/open.js";
import { loadParser, nodesOf, parseSelect } from "../src/ask/guard/tree.js";
import type { Answer, Cell } from "../src/ask/schemas.js";
import { withSession } from "../src/ask/backends/session.js";
import { parsedBy } from "../src/cli/command.js";
import { percent, print, say, table } from "../src/cli/output.js";
import { scoreQuestion } from "../src/operations/use-cases/ask-score.js";
import type { Stack } from "../src/operations/use-cases/connection.js";
import { loadConfig } from "../src/platform/settings/config.js";
import { rowId } from "../src/platform/fields.js";
import { goldFolder, quantile, withScratchStack } from "./ask-stack.js";
import { measureTables, summariseTables } from "./ask-tables.js";
import * as gold from "./text-to-sql.js";

const SETS = ["defog", "footballdb-dev", "defog-idk"];

interface Options {
  sets: string[];
  limit?: number;
  concurrency: number;
  tables?: boolean;
  tuning?: boolean;
  json?: boolean;
}

interface Score {
  set: string;
  kind: "simple" | "complex" | "unanswerable";
  question: string;
  status: Answer["status"];
  sql: string | null;
  firstTry: boolean;
  correct: boolean;
  seconds: number;
  tokens: number;
}

/** Complex means three tables or more, a subquery, a CTE, a set operation or a window. */
function kindOf({ gold: [first] }: gold.GoldQuestion): Score["kind"] {
  if (!first) return "unanswerable";
  const tree = parseSelect(gold.spellOut(first)[0]!);
  const nested = tree.larg ?? nodesOf(tree, "SelectStmt")[0] ?? nodesOf(tree, "over")[0];
  return nested || nodesOf(tree, "RangeVar").length > 2 ? "complex" : "simple";
}

/** The rows of each acceptable statement that runs. */
async function goldResults(
  database: gold.GoldDatabase,
  asked: gold.GoldQuestion,
): Promise<Cell[][][]> {
  const target = { ...gold.targetOf(database), extensionSchemas: database.schemas };
  const results: Cell[][][] = [];
  for (const sql of asked.gold.flatMap(gold.spellOut)) {
    const read = await withSession(target, (session) => session.fetch(sql, 10_000)).catch(
      () => undefined,
    );
    if (read) results.push(read.rows);
  }
  return results;
}

async function score(
  stack: Stack,
  database: gold.GoldDatabase,
  asked: gold.GoldQuestion,
): Promise<Score | undefined> {
  const expected = await goldResults(database, asked);
  if (asked.gold.length > 0 && expected.length === 0) return undefined;
  const caller: Caller = { ...gold.ANYONE, role: database.name, permissions: ["ask"] };
  const began = performance.now();
  const { answer, ...verdicts } = await scoreQuestion(stack, caller, asked.question, expected);
  const seconds = (performance.now() - began) / 1000;
  const { status, sql, tokens } = answer;
  const kind = kindOf(asked);
  const declined = kind === "unanswerable" && status === "unanswerable";
  const correct = declined || verdicts.verdict === "right";
  const firstTry = declined || verdicts.first_try === "right";
  say(
    `${correct ? "right" : "wrong"} ${seconds.toFixed(1)} s ${status}: ${asked.question.split("\n")[0]}`,
  );
  return {
    set: asked.set,
    kind,
    question: asked.question,
    status,
    sql,
    firstTry,
    correct,
    seconds,
    tokens,
  };
}

function summarise(scores: Score[]): string {
  const groups = [...new Set(scores.map(({ set, kind }) => `${set} ${kind}`))].sort();
  const rows = groups.map((group) => {
    const own = scores.filter(({ set, kind }) => `${set} ${kind}` === group);
    const share = (of: "firstTry" | "correct"): string =>
      percent(own.filter((each) => each[of]).length / own.length, 1);
    const seconds = (at: number): string =>
      `${quantile(
        own.map((each) => each.seconds),
        at,
      ).toFixed(1)} s`;
    const tokens = quantile(
      own.map((each) => each.tokens),
      0.5,
    );
    return [
      group,
      own.length,
      share("firstTry"),
      share("correct"),
      seconds(0.5),
      seconds(0.95),
      tokens,
    ];
  });
  return table(["Questions", "Count", "First try", "After a fix", "Median", "p95", "Tokens"], rows);
}

async function scoreAll(stack: Stack, folder: string, options: Options): Promise<Score[]> {
  const { db, config, clock, databases } = stack;
  const all = gold.goldQuestions(folder).filter(({ set }) => options.sets.includes(set));
  const count = Math.min(options.limit ?? Infinity, all.length);
  const chosen = Array.from(
    { length: count },
    (_, at) => all[Math.floor((at * all.length) / count)]!,
  );
  const attached = await gold.attachGoldDatabases(config.DATABASE_URL, folder, chosen);
  const loaded = new Map(attached.map((each) => [each.name, each]));
  writeFileSync(config.ASK_POLICY!, gold.openPolicy([...loaded.values()]));
  for (const role of loaded.keys())
    await createKey(db, databases.policy, { ...gold.ANYONE, role }, clock());
  await loadParser();
  const scores = await pLimit(options.concurrency).map(chosen, (asked) =>
    score(stack, loaded.get(asked.database)!, asked),
  );
  return scores.filter((each) => each !== undefined);
}

const program = new Command("bench:ask")
  .description("Scores the configured model by execution accuracy")
  .addOption(new Option("--sets <names...>").choices([...SETS, "footballdb-train"]).default(SETS))
  .option("--limit <count>", "ask only this many, evenly spaced", parsedBy(rowId))
  .option("--concurrency <count>", "questions at a time", parsedBy(rowId), 1)
  .option("--tables", "with no model: whether the first prompt describes the tables needed")
  .option("--tuning", "with --tables: only the databases that may be tuned on")
  .option("--json", "print every question's score")
  .parse();
const options = program.opts<Options>();
const folder = goldFolder() ?? program.error("TOUCHLINE_TEST_DATA has no text-to-sql folder.");
const model = askModel(loadConfig());

await withScratchStack({ worker: Boolean(model) && !options.tables }, async (stack) => {
  if (!model || options.tables) {
    const questions = await measureTables(stack, folder, options.tuning ?? false);
    if (!options.tables) say("To score a model too, set LLM_BASE_URL and LLM_AGGREGATOR_MODEL.");
    return print(options, { questions }, () => summariseTables(questions));
  }
  const scores = await scoreAll(stack, folder, options);
  print(options, { model, scores }, () => `Model: ${model}\n${summarise(scores)}`);
});
