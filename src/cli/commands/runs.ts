import type { Command } from "commander";
import { cancelRun, getRun, listRuns } from "../../operations/runs.js";
import { runQuery, type Run, type RunSummary } from "../../platform/runs/runs.js";
import { asCaller, keyedCommand } from "../caller.js";
import { commandGroup, parsedBy } from "../command.js";
import { lines, say, table, utcTime } from "../output.js";

function render(runs: RunSummary[]): string {
  if (runs.length === 0) return "No runs.";
  return table(
    ["Started (UTC)", "Kind", "Status", "Id", "Error"],
    runs.map(({ created_at, kind, status, cancelled, id, error }) => [
      ...[utcTime(created_at), kind, cancelled ? "cancelled" : status, id],
      cancelled ? null : error,
    ]),
  );
}

function renderSteps(run: Run): string {
  return lines(render([run]), ...run.steps.map(({ at, name }) => `  ${utcTime(at)}  ${name}`));
}

const ofOne = (name: string, description: string, operation: typeof getRun): Command =>
  keyedCommand(name, description)
    .argument("<id>", "from the list")
    .action(asCaller(operation, renderSteps));

export default commandGroup("runs", "list runs, or show or cancel one", [
  keyedCommand("list", "the latest runs")
    .option("--status <status>", "running, completed or failed", parsedBy(runQuery.shape.status))
    .option("--kind <kind>", "such as predict, predict-round, ingest or ask")
    .option("--limit <count>", "at most 200", parsedBy(runQuery.shape.limit), 20)
    .option("--cursor <cursor>", "go on from an earlier page")
    .action(
      asCaller(listRuns, ({ items }) => render(items), {
        after: ({ next_cursor }) =>
          next_cursor && say(`For older runs, add --cursor ${next_cursor}`),
      }),
    ),
  ofOne("show", "a run with its steps", getRun),
  ofOne("cancel", "stop a run, with its model calls and its children", cancelRun),
]);
