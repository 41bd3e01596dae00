import { writeFile } from "node:fs/promises";
import { rowCount } from "../../ask/agent/wording.js";
import type { Caller } from "../../platform/access/caller.js";
import { describeSummary, showResult } from "../../ask/queries/format.js";
import { csvOf } from "../../platform/csv.js";
import { WHOLE_LIST } from "../../platform/db/paging.js";
import { rowId } from "../../platform/fields.js";
import { noSuch } from "../../ask/questions.js";
import { parsedBy } from "../command.js";
import { lines, paragraphs, print, say, table } from "../output.js";
import { renderEvaluation } from "../render-evaluation.js";
import { questionRequest, type Answer, type ShownResult } from "../../ask/schemas.js";
import { awaitAnswer } from "../../operations/use-cases/ask.js";
import type { Stack } from "../../operations/use-cases/connection.js";
import { messageOf, Refusal } from "../../platform/errors.js";
import {
  ask,
  getAskStatus,
  getResult,
  getResultXlsx,
  listSaved,
  runSql,
  scoreModel,
} from "../../operations/ask.js";
import { perform, validated } from "../../operations/operation.js";
import { callerOf, keyedCommand, type KeyOptions } from "../caller.js";
import { withStack } from "../with-stack.js";

interface AskOptions extends KeyOptions {
  sql?: string;
  database?: string;
  show?: string;
  conversation?: string;
  reason?: string;
  refresh?: boolean;
  csv?: string;
  xlsx?: string;
  saved?: number;
  eval?: string;
  model?: string;
}

function renderResult({ columns, formatted, row_count, summary }: ShownResult): string {
  const parts = [table(columns, formatted)];
  if (formatted.length < row_count) {
    const all = row_count.toLocaleString("en");
    parts.push(`\nThe first ${formatted.length} of ${all} rows. --csv FILE saves them all.`);
  }
  return lines(...parts, ...summary.map(describeSummary));
}

function renderAnswer(answered: Answer): string {
  const { id, status, answer, result, other_results, approval, choices, definitions } = answered;
  const results = result ? [result, ...other_results] : [];
  const next =
    `Request ${approval?.id} is open until ${approval?.expires_at}. An admin decides with ` +
    `"touchline approvals approve ${approval?.id}"; then run "touchline ask --show ${id}".`;
  return paragraphs(
    [answer, ...choices].join("\n- "),
    answered.verified && "Verified: its SQL was run as written.",
    ...definitions.map(({ name, meaning }) => `Definition of ${name}: ${meaning}`),
    approval?.corrected_sql &&
      `${approval.decided_by} corrected the query, which was:\n${approval.content}`,
    approval?.status === "approved" &&
      approval.note &&
      `${approval.decided_by} approved it: ${approval.note}`,
    ...results.flatMap((each) => [renderResult(each), each.sql]),
    status === "awaiting_approval" && next,
    status === "needs_reason" && 'Add --reason "why you need them".',
  );
}

async function saveFiles(
  stack: Stack,
  { id, row_count }: Pick<ShownResult, "id" | "row_count">,
  caller: Caller,
  { csv, xlsx }: AskOptions,
): Promise<void> {
  const save = async (path: string, content: string | Uint8Array): Promise<void> => {
    await writeFile(path, content).catch((error: unknown) => {
      throw new Refusal("invalid", `Cannot write ${path}: ${messageOf(error)}`);
    });
    say(`Saved ${rowCount(row_count).en} to ${path}.`);
  };
  if (csv) {
    const { columns, rows } = await perform(getResult, stack, { id }, { caller });
    await save(csv, csvOf([columns, ...rows]));
  }
  if (xlsx) await save(xlsx, (await perform(getResultXlsx, stack, { id }, { caller })).bytes);
}

async function follow(
  stack: Stack,
  id: string,
  caller: Caller,
  options: AskOptions,
): Promise<void> {
  let told = 0;
  const tell = ({ steps }: Answer): void => {
    for (const { ok, summary } of steps.slice(told)) say(`${ok ? "·" : "✗"} ${summary}`);
    told = steps.length;
  };
  const answer = await awaitAnswer(stack, id, caller, { onPoll: tell });
  tell(answer);
  print(options, answer, () => renderAnswer(answer));
  for (const { message } of answer.warnings) say(`Warning: ${message}`);
  const next = answer.status === "needs_choice" ? "reply" : "follow up";
  if (answer.model) say(`To ${next}, add --conversation ${answer.conversation_id}`);
  if (answer.model && answer.result) say(`If it is wrong: touchline feedback wrong ${id}`);
  if (/^(failed|refused|needs_reason)$/.test(answer.status)) process.exitCode = 1;
  if (answer.result) await saveFiles(stack, answer.result, caller, options);
}

async function askAction(stack: Stack, question: string, options: AskOptions): Promise<void> {
  const { sql, database, show, conversation: conversation_id, reason, refresh, model } = options;
  const caller = await callerOf(stack, options, ask);
  if (options.eval !== undefined) {
    const evaluation = await perform(scoreModel, stack, { file: options.eval, model }, { caller });
    return print(options, evaluation, () => renderEvaluation(evaluation));
  }
  if (options.saved !== undefined) {
    const { items } = await perform(listSaved, stack, WHOLE_LIST, { caller });
    const found = items.find(({ id }) => id === options.saved);
    if (!found) throw noSuch("saved question", options.saved);
    if (!found.question && !found.sql)
      throw new Refusal("forbidden", "Your role may not run this SQL.");
    const own = { sql: found.sql ?? undefined, database: found.database ?? undefined };
    const again = { ...options, ...own, saved: undefined, refresh: true };
    return askAction(stack, found.question ?? "", again);
  }
  if (show !== undefined) return follow(stack, show, caller, options);
  if (sql !== undefined) {
    const ran = await perform(runSql, stack, { sql, database, reason }, { caller });
    if ("status" in ran) return follow(stack, ran.id, caller, options);
    print(options, ran, () => renderResult(showResult("", ran)));
    for (const { message } of ran.warnings) say(`Warning: ${message}`);
    return saveFiles(stack, ran, caller, options);
  }
  if (question) {
    const input = validated(questionRequest, { question, conversation_id, reason, refresh, model });
    return follow(stack, (await perform(ask, stack, input, { caller })).runId, caller, options);
  }
  const status = await perform(getAskStatus, stack, {}, { caller });
  if (status.problem) throw new Refusal("unavailable", status.problem);
  print(options, status, () =>
    ["Try:", ...status.suggestions.map((each) => `touchline ask "${each}"`)].join("\n  "),
  );
}

export default keyedCommand("ask", "ask the data a question, in English or Chinese")
  .argument("[question...]", "with none, lists some to try")
  .option("--sql <select>", "run your own SQL through the guard")
  .option("--database <name>", "the database for --sql")
  .option("--show <id>", "show an earlier question, such as one that waited for approval")
  .option("--conversation <id>", "follow up an earlier question")
  .option("--reason <text>", "why sensitive rows are needed")
  .option("--model <name>", "another of the named models, for a question or --eval")
  .option("--refresh", "do not use a cached answer")
  .option("--csv <file>", "save every row of the result")
  .option("--xlsx <file>", "save them as a workbook, with the question, definitions and SQL")
  .option("--saved <id>", "ask a saved question again", parsedBy(rowId))
  .option("--eval <file>", "score the model on your own questions and their SQL")
  .action((words: string[], options: AskOptions) => {
    const question = words.join(" ").trim();
    const { sql, show, saved, eval: file } = options;
    const given = [question || undefined, sql, show, saved, file].filter(
      (each) => each !== undefined,
    );
    if (given.length > 1)
      throw new Refusal("invalid", "Give one of a question, --sql, --show, --saved and --eval.");
    return withStack({ worker: given.length > 0 }, (stack) => askAction(stack, question, options));
  });
