import { perform } from "../../operations/operation.js";
import type { Page } from "../../platform/db/paging.js";
import { Refusal } from "../../platform/errors.js";
import { rowId, seasonName, typedLeague } from "../../platform/fields.js";
import { counted } from "../../platform/language.js";
import { listImports, undoImport, undoSource } from "../../operations/imports.js";
import type { ImportRecord } from "../../data/imports/records.js";
import { onDatabase } from "../action.js";
import { command, commandGroup, parsedBy, type JsonOption } from "../command.js";
import { lines, print, table, tableOf, utcTime } from "../output.js";
import { withDatabase } from "../with-database.js";

const MAX_FILES_SHOWN = 5;

interface UndoOptions extends JsonOption {
  source?: string;
  league?: string;
  season?: string;
}

function describeState({ state, undone_at }: ImportRecord): string {
  if (!undone_at) return state.replace("_", " ");
  return { running: "being undone", finished: "undone", cut_off: "undo cut off" }[state];
}

function describeFiles({ files, took_out }: ImportRecord): string {
  if (took_out) {
    return `took out ${took_out.season ?? "every season"} from ${took_out.source ?? "every source"}`;
  }
  if (files.length === 0) return "not recorded by release 0.1";
  const names = files.slice(0, MAX_FILES_SHOWN).map(({ name, rows, sources, replaced_by }) => {
    const notes = [
      sources.includes("forecasts-file") && counted(rows, "forecast"),
      sources.includes("prices-file") && `${counted(rows, "set")} of prices`,
      replaced_by && `replaced by ${replaced_by}`,
    ].filter(Boolean);
    return notes.length > 0 ? `${name} (${notes.join(", ")})` : name;
  });
  const more = files.length - names.length;
  return [...names, ...(more > 0 ? [`and ${more} more: --json lists them`] : [])].join("\n");
}

function leaguesOf({ files, took_out }: ImportRecord): string {
  const leagues = files.flatMap(({ seasons }) => seasons.map(({ league }) => league));
  return took_out?.league ?? [...new Set(leagues)].join(" ");
}

function render({ items }: Page<ImportRecord>): string {
  if (items.length === 0) return "Nothing has been imported.";
  return tableOf(items, {
    Id: (each) => each.id,
    "When (UTC)": (each) => utcTime(each.created_at),
    Leagues: leaguesOf,
    "New matches": (each) => each.added,
    Changed: (each) => each.changed,
    Removed: (each) => each.removed,
    Rejected: (each) => each.rejected,
    State: describeState,
    Files: describeFiles,
  });
}

async function undo(id: number | undefined, options: UndoOptions): Promise<void> {
  const { source, league, season } = options;
  if (id ? (source ?? league ?? season) : !league) {
    throw new Refusal(
      "invalid",
      "Give either an import's id, or --league with --source and --season.",
    );
  }
  const result = await withDatabase((store) =>
    id
      ? perform(undoImport, store, { id })
      : perform(undoSource, store, { source, league: league!, season }),
  );
  const { rows, removed, changed, restored, voided } = result;
  print(options, result, () =>
    lines(
      table(
        ["Rows taken out", "Matches removed", "Changed back", "Restored", "Predictions made void"],
        [[rows, removed, changed, restored, voided]],
      ),
      result.lineups > 0 && `Starting elevens taken out: ${result.lineups}.`,
      !id && `To put them back: touchline imports undo ${result.import_id}`,
    ),
  );
}

export default commandGroup("imports", "list imports, and undo them", [
  command("list", "every import, with its files").action(onDatabase(listImports, render)),
  command("undo", "put back what was there before an import")
    .argument("[id]", "the import", parsedBy(rowId))
    .option("--league <code>", "instead of an id: this league's matches", parsedBy(typedLeague))
    .option("--season <season>", "with --league: only this season", parsedBy(seasonName))
    .option("--source <name>", "with --league: only what this source said")
    .action(undo),
]);
