import { Option } from "commander";
import { rowId, seasonName, typedLeague } from "../../platform/fields.js";
import { importFiles } from "../../operations/imports.js";
import { findFiles } from "../../data/files/files.js";
import { describeProblem } from "../../data/problems.js";
import type { ImportResult } from "../../data/imports/import.js";
import type { ImportedFile } from "../../data/imports/records.js";
import { onDatabase } from "../action.js";
import { command, parsedBy, repeated } from "../command.js";
import { lines, say, table } from "../output.js";
import { sayUnsure } from "../render-clubs.js";

const MAX_WARNINGS_SHOWN = 20;
const MAX_LINES_SHOWN = 30;

interface Given {
  path: string[];
  read_as?: string[];
  month_first?: boolean;
  day_first?: boolean;
}

function firstOf(items: string[], separator: string): string {
  const more = items.length > MAX_LINES_SHOWN ? ["... (--json lists more)"] : [];
  return [...items.slice(0, MAX_LINES_SHOWN), ...more].join(separator);
}

function renderFile({ name, rows, seasons, columns }: ImportedFile): string {
  const held = seasons.map(({ league, season }) => `${league} ${season}`);
  const told = [`${name}: ${rows} rows of ${firstOf(held, ", ") || "no league"}`];
  if (columns) {
    const found = Object.entries(columns.found).map(([field, heading]) => `${field}=${heading}`);
    told.push(
      `  Columns: ${found.join(", ")}`,
      `  Ignored: ${firstOf(columns.ignored, ", ") || "none"}`,
    );
  }
  return lines(...told);
}

function renderPreview({ read, new_clubs, changes, tables }: ImportResult): string[] {
  const planned = changes.map(
    ({ action, match, was }) => `Would ${action} ${match}${was ? ` (was ${was})` : ""}`,
  );
  return [
    firstOf(read.map(renderFile), "\n"),
    `New clubs: ${firstOf(new_clubs, ", ") || "none"}`,
    firstOf(planned, "\n"),
    ...tables.flatMap(({ league, season, items }) => [
      `The table of ${league} ${season} would be:`,
      table(
        ["#", "Team", "P", "W", "D", "L", "GD", "Pts"],
        items.map(({ team, group, ...row }) => [
          ...[row.position, group ? `${team.name} (${group})` : team.name],
          ...[row.played, row.won, row.drawn, row.lost, row.goal_difference, row.points],
        ]),
      ),
    ]),
  ];
}

function render(result: ImportResult): string {
  const { files, rows, added, changed, unchanged, removed, rejected, leagues, import_id } = result;
  return lines(
    ...(result.dry_run ? renderPreview(result) : []),
    table(
      ["Files", "Rows", "New matches", "Changed", "Unchanged", "Rejected", "Leagues"],
      [[files, rows, added, changed, unchanged, rejected, leagues.join(" ")]],
    ),
    result.lineups > 0 && `Starting elevens: ${result.lineups}.`,
    result.forecasts > 0 &&
      `Forecasts: ${result.forecasts}. Those of matches that have begun count only in "touchline eval --retrospective".`,
    result.prices > 0 && `Sets of prices: ${result.prices}.`,
    removed > 0 && `Matches removed with the replaced file: ${removed}.`,
    result.dry_run && "This was a dry run: nothing was stored.",
    import_id && `To take it back: touchline imports undo ${import_id}`,
  );
}

function input({ path, read_as, month_first, day_first }: Given): object {
  return {
    files: findFiles(path),
    read_as: read_as?.join("\n"),
    month_first: month_first ?? (day_first ? false : undefined),
  };
}

function sayProblems(result: ImportResult): void {
  const errors = result.problems.filter(({ severity }) => severity === "error");
  const warnings = result.problems.filter(({ severity }) => severity === "warning");
  for (const warning of warnings.slice(0, MAX_WARNINGS_SHOWN)) say(describeProblem(warning));
  if (warnings.length > MAX_WARNINGS_SHOWN) {
    say(`${warnings.length - MAX_WARNINGS_SHOWN} more warnings: --json lists them all.`);
  }
  for (const error of errors) say(describeProblem(error));
  sayUnsure(result.unsure_clubs);
  if (result.rejected > 0) process.exitCode = 1;
}

export default command(
  "import",
  "store the matches, line-ups, forecasts or prices of CSV, .xlsx or JSON files",
)
  .argument("<path...>", "files or folders")
  .option("--league <code>", "for files that do not name theirs", parsedBy(typedLeague))
  .option("--season <season>", "of matches whose file has no Season column", parsedBy(seasonName))
  .option("--columns <fields>", 'for headings not recognised, as in "home=Hosts,score=Final"')
  .option("--encoding <name>", "of text that is neither UTF-8 nor Western, such as gbk")
  .option(
    "--read-as <cell=meaning>",
    'as in "Ashbey=Ashby" or "line 4: w/o=H-W"; repeat it for more',
    repeated,
  )
  .option("--forecaster <name>", "the files have forecasts, and this is whose")
  .option("--bookmaker <name>", "the files have prices, and this is whose")
  .option("--month-first", "11/2/2024 is 2 November")
  .addOption(new Option("--day-first", "11/2/2024 is 11 February").conflicts("monthFirst"))
  .option("--dry-run", "show what would be stored, and store nothing")
  .option("--replace", "take out the rows of earlier imports of a file of the same name")
  .option("--replace-import <id>", "take out the rows of this import", parsedBy(rowId))
  .action(onDatabase(importFiles, render, { input, after: sayProblems }));
