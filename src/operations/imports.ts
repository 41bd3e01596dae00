import { z } from "zod";
import { INTERNATIONALS_CODE } from "../football/competitions/listed.js";
import { findLeague, ownLeagues } from "../football/competitions/own.js";
import { pageOf, pageQuery } from "../platform/db/paging.js";
import { Refusal } from "../platform/errors.js";
import { flag, leagueCode, rowId, seasonName, text } from "../platform/fields.js";
import { localDay } from "../platform/time/local-time.js";
import { refreshTables } from "../football/tables/stored-tables.js";
import { MAX_FIELD_BYTES, UPLOAD_RULE } from "../data/constants.js";
import type { InputFile } from "../data/files/files.js";
import { importResult } from "../data/imports/import.js";
import * as records from "../data/imports/records.js";
import * as undo from "../data/imports/undo.js";
import { worstProblems } from "../data/ingest/runs.js";
import { describeProblem } from "../data/problems.js";
import type { Hints } from "../data/files/reading/document.js";
import { refusing } from "../data/files/reading/rows.js";
import { readName } from "../data/opinions/figures.js";
import { operation } from "./operation.js";
import type { Store } from "../threads/tasks.js";
import { settled } from "./use-cases/season.js";

const MOST_PROBLEMS_SENT = 1000;

const importRequest = z.object({
  files: z.array(z.custom<InputFile>().meta({ type: "string", format: "binary" })).min(1),
  league: leagueCode.optional(),
  season: seasonName.optional(),
  columns: text(1000)
    .optional()
    .describe("For headings that are not recognised")
    .meta({ example: "home=Hosts,score=Final" }),
  month_first: flag
    .optional()
    .describe("Whether 11/2/2024 is 2 November. By default, it is worked out"),
  encoding: text(40)
    .optional()
    .describe("Of text that is neither UTF-8 nor Western")
    .meta({ example: "gbk" }),
  read_as: z
    .string()
    .max(MAX_FIELD_BYTES)
    .optional()
    .describe("What cells mean, one to a line. `skip` leaves the row out")
    .meta({ example: "line 4: w/o=H-W" }),
  forecaster: text(200).optional().describe("The files have forecasts, and this is whose"),
  bookmaker: text(200).optional().describe("The files have prices, and this is whose"),
  dry_run: flag.optional().describe("Show what would be stored, and store nothing"),
  replace: flag
    .optional()
    .describe("Take out the rows of earlier imports of a file of the same name"),
  replace_import: rowId.optional().describe("Take out the rows of this import"),
});

async function hintsFor(
  { db, clock }: Store,
  request: z.output<typeof importRequest>,
): Promise<Hints> {
  const { files, dry_run, replace, replace_import, month_first, ...hints } = request;
  const { league, forecaster, bookmaker } = hints;
  if (forecaster && bookmaker)
    throw new Refusal("invalid", "Give a forecaster or a bookmaker, not both.");
  for (const kind of ["forecaster", "bookmaker"] as const) {
    const name = request[kind];
    if (name !== undefined) refusing(kind, () => readName(name, kind));
  }
  if (league && league !== INTERNATIONALS_CODE) await findLeague(db, league);
  const own = (await ownLeagues(db)).find(({ code }) => code === league);
  const dates = month_first === undefined ? undefined : month_first ? "month-first" : "day-first";
  return { ...hints, own, dates, today: localDay("UTC", clock()) };
}

export const importFiles = operation({
  name: "import_files",
  route: "POST /import",
  summary: `Import results, forecasts or prices as CSV, .xlsx or JSON: ${UPLOAD_RULE}`,
  permission: "admin",
  input: importRequest,
  uploads: true,
  returns: "What was stored and left out",
  output: importResult,
  async run(store: Store, request, { caller }) {
    const { files, dry_run, replace_import } = request;
    const replace = replace_import ?? request.replace;
    const hints = await hintsFor(store, request);
    const result = await store.importer.store(files, hints, { dry_run, replace, caller });
    if (dry_run) return result;
    if (replace || result.changed > 0) return settled(store, result);
    await refreshTables(store.db);
    return result;
  },
  remoteReply({ problems, ...result }) {
    if (result.files === 0) throw new Refusal("invalid", problems.map(describeProblem).join("; "));
    return { ...result, problems: worstProblems(problems, MOST_PROBLEMS_SENT) };
  },
});

export const listImports = operation({
  name: "list_imports",
  route: "GET /imports",
  summary: "Every import, with its files",
  permission: "admin",
  input: pageQuery,
  returns: "Newest first",
  output: pageOf(records.importRecord),
  run: ({ db }: Store, query) => records.listImports(db, query),
});

const anUndo = {
  permission: "admin",
  returns: "What was taken out",
  output: undo.undoResult,
} as const;

export const undoImport = operation({
  ...anUndo,
  name: "undo_import",
  route: "DELETE /imports/{id}",
  summary: "Leave the matches as they would be had this import never been made",
  input: z.object({ id: rowId }),
  run: async (store: Store, { id }) => settled(store, await store.importer.undo(id)),
});

export const undoSource = operation({
  ...anUndo,
  name: "undo_source",
  route: "DELETE /imports",
  summary: "Take out what a source said of a league or a season. This can be undone in turn",
  input: z.object({
    league: leagueCode,
    season: seasonName.optional(),
    source: text(40).optional().meta({ example: "football-data" }),
  }),
  run: async (store: Store, filter) => settled(store, await store.importer.undoSource(filter)),
});
