import type { Command } from "commander";
import type { Approval } from "../../ask/schemas.js";
import type { Page } from "../../platform/db/paging.js";
import { rowId } from "../../platform/fields.js";
import { approveRequest, listApprovals, rejectRequest } from "../../operations/ask-admin.js";
import { asCaller, keyedCommand } from "../caller.js";
import { commandGroup, parsedBy } from "../command.js";
import { lines, paragraphs } from "../output.js";

/** In full, because an approver must see all that they approve. */
function renderApproval(approval: Approval): string {
  const { id, kind, status, user, role, question, content, reason, sensitive_rows } = approval;
  const columns = approval.sensitive_columns.join(", ");
  return lines(
    `Request ${id} (${kind}) from ${user} (${role}): ${status}`,
    status === "pending" && `Expires: ${approval.expires_at}`,
    question !== content && `Question: ${question}`,
    reason && `Reason: ${reason}`,
    columns &&
      `Reads: ${columns}, from ${sensitive_rows === null ? "uncounted" : `up to ${sensitive_rows.toLocaleString("en")}`} rows`,
    content,
    approval.corrected_sql && `Corrected to: ${approval.corrected_sql}`,
  );
}

const render = ({ items }: Page<Approval>): string =>
  paragraphs(...items.map(renderApproval)) || "Nothing is waiting.";

const decision = (verb: string, operation: typeof approveRequest): Command =>
  keyedCommand(verb, `${verb} a request`)
    .argument("<id>", "from the queue", parsedBy(rowId))
    .option("--note <text>", "for the person who asked, and the audit log")
    .action(asCaller(operation, renderApproval, { worker: true }));

export default commandGroup("approvals", "decide on queries that wait for approval", [
  keyedCommand("list", "show the queue")
    .option("--all", "decided and expired requests too")
    .action(
      asCaller(listApprovals, render, {
        input: ({ all }: { all?: boolean }) => ({
          status: all ? undefined : "pending",
          limit: 200,
        }),
      }),
    ),
  decision("approve", approveRequest).option(
    "--sql <select>",
    "under review: run this in its place",
  ),
  decision("reject", rejectRequest),
]);
