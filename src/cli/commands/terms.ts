import type { Term } from "../../ask/schemas.js";
import { addTerm, removeTerm } from "../../operations/ask-admin.js";
import { listTerms } from "../../operations/ask.js";
import type { Page } from "../../platform/db/paging.js";
import { rowId } from "../../platform/fields.js";
import { asCaller, keyedCommand } from "../caller.js";
import { commandGroup, parsedBy } from "../command.js";
import { table } from "../output.js";

function render({ items }: Page<Term>): string {
  if (items.length === 0) return "No term is defined.";
  const rows = items.map((each) => [each.id, each.name, each.synonyms.join(", "), each.meaning]);
  return table(["Id", "Term", "Synonyms", "Meaning"], rows);
}

export default commandGroup("terms", "what your team's own words mean", [
  keyedCommand("list", "list the terms").action(
    asCaller(listTerms, render, { json: ({ items }) => items }),
  ),
  keyedCommand("add", "define a term, or replace the one of its name")
    .argument("<name>", "as people say it")
    .argument("<meaning>", "in a sentence or two")
    .option("--synonyms <words>", "other words for it, parted by commas")
    .option("--sql <sql>", "a SELECT, or an expression over table.column")
    .option("--database <name>", "if several have its tables")
    .action(asCaller(addTerm, ({ id, name }) => `Added term ${id}: ${name}`)),
  keyedCommand("remove", "remove a term that an admin added")
    .argument("<id>", "from the list", parsedBy(rowId))
    .action(asCaller(removeTerm, ({ id, name }) => `Removed term ${id}: ${name}`)),
]);
