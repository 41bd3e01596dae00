import { auditStatus, type AuditEntry } from "../../ask/schemas.js";
import { pageQuery, type Page } from "../../platform/db/paging.js";
import { day } from "../../platform/fields.js";
import { searchAudit } from "../../operations/ask-admin.js";
import { asCaller, keyedCommand } from "../caller.js";
import { parsedBy } from "../command.js";
import { say, table } from "../output.js";

function brief(text: string | null): string | null {
  const line = text?.replace(/\s+/g, " ") ?? null;
  return line && line.length > 50 ? `${line.slice(0, 50)}…` : line;
}

const render = ({ items }: Page<AuditEntry>): string =>
  table(
    ["Time (UTC)", "User", "Role", "Status", "Rows", "ms", "Asked", "Reason", "Answer"],
    items.map((entry) => [
      entry.at.slice(0, 19).replace("T", " "),
      entry.user,
      entry.role,
      entry.status,
      entry.rows,
      entry.duration_ms,
      brief(entry.question ?? entry.generated_sql),
      brief(entry.reason),
      entry.answer_id,
    ]),
  );

function advise({ items, next_cursor }: Page<AuditEntry>): void {
  if (items.some((each) => each.answer_id)) say('"touchline ask --show ANSWER" shows an answer.');
  if (next_cursor) say(`For older entries, add --cursor ${next_cursor}`);
}

export default keyedCommand("audit", "search the log of every question and query")
  .argument("[text]", "in the question, the SQL or the reason")
  .option("--user <user>", "only this user's")
  .option("--role <role>", "only this role's")
  .option("--status <status>", auditStatus.options.join(", "), parsedBy(auditStatus))
  .option("--from <day>", "from this day on", parsedBy(day))
  .option("--to <day>", "up to this day", parsedBy(day))
  .option("--limit <count>", "at most 200", parsedBy(pageQuery.shape.limit), 50)
  .option("--cursor <cursor>", "go on from an earlier page")
  .action(
    asCaller(searchAudit, render, {
      input: ({ text }: { text?: string }) => ({ q: text }),
      after: advise,
    }),
  );
