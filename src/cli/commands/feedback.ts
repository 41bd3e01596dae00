import type { Command } from "commander";
import type { WrongAnswer } from "../../ask/schemas.js";
import { dismissWrongAnswer, listWrongAnswers } from "../../operations/ask-admin.js";
import { markAnswer } from "../../operations/ask.js";
import type { Page } from "../../platform/db/paging.js";
import { asCaller, keyedCommand } from "../caller.js";
import { commandGroup } from "../command.js";
import { lines, paragraphs } from "../output.js";

const renderWrong = ({ question_id, user, question, sql, feedback }: WrongAnswer): string =>
  lines(
    `${question_id}, asked by ${user}: ${question}`,
    feedback.note && `${feedback.marked_by} says: ${feedback.note}`,
    sql && `It ran: ${sql}`,
    feedback.corrected_sql && `Correction: ${feedback.corrected_sql}`,
    `To verify: touchline examples add ${question_id}${feedback.corrected_sql ? "" : ' --sql "..."'}`,
  );

const mark = (verdict: string): Command =>
  keyedCommand(verdict, `mark an answer ${verdict}`)
    .argument("<id>", "of the answer")
    .option("--note <text>", "for the admins")
    .action(
      asCaller(markAnswer, (_, { id }) => `Marked ${id} ${verdict}.`, {
        input: ({ sql }: { sql?: string }) => ({ verdict, corrected_sql: sql }),
      }),
    );

const render = ({ items }: Page<WrongAnswer>): string =>
  paragraphs(...items.map(renderWrong)) || "Nothing is waiting.";

export default commandGroup(
  "feedback",
  "mark answers right or wrong, and go through the wrong ones",
  [
    keyedCommand("list", "show the queue of wrong answers").action(
      asCaller(listWrongAnswers, render, { input: () => ({ limit: 200 }) }),
    ),
    mark("right"),
    mark("wrong").option("--sql <select>", "what would have been right"),
    keyedCommand("dismiss", "take a wrong answer out of the queue")
      .argument("<id>", "from the queue")
      .action(asCaller(dismissWrongAnswer, ({ question_id }) => `Dismissed ${question_id}.`)),
  ],
);
