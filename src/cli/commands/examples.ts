import type { Example } from "../../ask/schemas.js";
import type { Page } from "../../platform/db/paging.js";
import { rowId } from "../../platform/fields.js";
import { listExamples } from "../../operations/ask.js";
import { promoteAnswer, removeExample } from "../../operations/ask-admin.js";
import { asCaller, keyedCommand } from "../caller.js";
import { commandGroup, parsedBy } from "../command.js";
import { tableOf } from "../output.js";

const render = ({ items }: Page<Example>): string =>
  tableOf(items, { Id: ({ id }) => id, Question: ({ question }) => question });

export default commandGroup("examples", "the library of verified questions", [
  keyedCommand("list", "list the questions").action(
    asCaller(listExamples, render, { json: ({ items }) => items }),
  ),
  keyedCommand("add", "verify an answer, its correction, or a question with its SQL")
    .argument("[question-id]", "of an answered question")
    .option("--question <text>", "other wording, as a follow-up needs")
    .option("--sql <select>", "in place of the answer's")
    .option("--database <name>", "if several have its tables")
    .action(asCaller(promoteAnswer, ({ id, question }) => `Added example ${id}: ${question}`)),
  keyedCommand("remove", "remove a promoted example")
    .argument("<id>", "from the list", parsedBy(rowId))
    .action(asCaller(removeExample, ({ id, question }) => `Removed example ${id}: ${question}`)),
]);
