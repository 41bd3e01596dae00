import { readFileSync } from "node:fs";
import { Command } from "commander";
import { packagePath } from "../platform/paths.js";
import { VERSION } from "../platform/version.js";
import { keepHeapsSmall } from "./heap.js";

/** In the order of the help. */
const COMMANDS = new Map<string, () => Promise<{ default: Command }>>([
  ["up", () => import("./commands/up.js")],
  ["worker", () => import("./commands/worker.js")],
  ["api", () => import("./commands/api.js")],
  ["migrate", () => import("./commands/migrate.js")],
  ["predict", () => import("./commands/predict.js")],
  ["forecast", () => import("./commands/forecast.js")],
  ["preview", () => import("./commands/preview.js")],
  ["review", () => import("./commands/review.js")],
  ["publish", () => import("./commands/publish.js")],
  ["matches", () => import("./commands/matches.js")],
  ["predictions", () => import("./commands/predictions.js")],
  ["notes", () => import("./commands/notes.js")],
  ["prices", () => import("./commands/prices.js")],
  ["value", () => import("./commands/value.js")],
  ["import", () => import("./commands/import.js")],
  ["imports", () => import("./commands/imports.js")],
  ["ingest", () => import("./commands/ingest.js")],
  ["sources", () => import("./commands/sources.js")],
  ["result", () => import("./commands/result.js")],
  ["leagues", () => import("./commands/leagues.js")],
  ["clubs", () => import("./commands/clubs.js")],
  ["standings", () => import("./commands/standings.js")],
  ["ratings", () => import("./commands/ratings.js")],
  ["project", () => import("./commands/project.js")],
  ["deduct", () => import("./commands/deduct.js")],
  ["backtest", () => import("./commands/backtest.js")],
  ["export", () => import("./commands/export.js")],
  ["settle", () => import("./commands/settle.js")],
  ["eval", () => import("./commands/eval.js")],
  ["experiment", () => import("./commands/experiment.js")],
  ["ask", () => import("./commands/ask.js")],
  ["mcp", () => import("./commands/mcp.js")],
  ["keys", () => import("./commands/keys.js")],
  ["approvals", () => import("./commands/approvals.js")],
  ["audit", () => import("./commands/audit.js")],
  ["examples", () => import("./commands/examples.js")],
  ["terms", () => import("./commands/terms.js")],
  ["feedback", () => import("./commands/feedback.js")],
  ["saved", () => import("./commands/saved.js")],
  ["catalog", () => import("./commands/catalog.js")],
  ["runs", () => import("./commands/runs.js")],
  ["schedules", () => import("./commands/schedules.js")],
  ["doctor", () => import("./commands/doctor.js")],
]);

/** Only the command that is `wanted` is loaded, so that none pays for another's libraries. */
export async function createProgram(wanted = ""): Promise<Command> {
  const program = new Command("touchline")
    .description("Football forecasts, explained and honestly scored")
    .version(VERSION);
  if (["-h", "--help", "-V", "--version"].includes(wanted)) {
    const listed = readFileSync(packagePath("dist/cli/commands.json"), "utf8");
    for (const [usage, description] of JSON.parse(listed) as [string, string][]) {
      program.command(usage).description(description);
    }
    return program;
  }
  if (["up", "worker", "api"].includes(wanted)) keepHeapsSmall();
  const only = COMMANDS.get(wanted);
  for (const load of only ? [only] : COMMANDS.values()) program.addCommand((await load()).default);
  return program;
}
