import type { SavedQuestion } from "../../ask/schemas.js";
import { listSaved, removeSaved, saveQuestion } from "../../operations/ask.js";
import type { Page } from "../../platform/db/paging.js";
import { rowId } from "../../platform/fields.js";
import { asCaller, keyedCommand } from "../caller.js";
import { commandGroup, parsedBy } from "../command.js";
import { paragraphs, tableOf } from "../output.js";

function render({ items }: Page<SavedQuestion>): string {
  if (items.length === 0) return "No question is saved.";
  const listed = tableOf(items, {
    Id: ({ id }) => id,
    From: ({ saved_by }) => saved_by,
    Question: ({ question, sql }) => question ?? sql ?? "(SQL that your role may not run)",
  });
  return paragraphs(listed, '"touchline ask --saved ID" asks one.');
}

export default commandGroup("saved", "questions to ask again, or to send to a colleague", [
  keyedCommand("list", "list your questions").action(
    asCaller(listSaved, render, { json: ({ items }) => items }),
  ),
  keyedCommand("add", "save a question, or send it to a colleague")
    .argument("[question]", "in words")
    .option("--sql <select>", "in place of a question")
    .option("--database <name>", "the database for --sql")
    .option("--to <user>", "the colleague, for whom it runs under their own policy")
    .action(
      asCaller(saveQuestion, ({ id, user }, { to }) =>
        to ? `Sent to ${user}.` : `Saved as ${id}.`,
      ),
    ),
  keyedCommand("remove", "take a question off your list")
    .argument("<id>", "from the list", parsedBy(rowId))
    .action(asCaller(removeSaved, ({ id }) => `Removed ${id}.`)),
]);
