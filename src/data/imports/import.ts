import { sum } from "d3-array";
import { z } from "zod";
import { findLeague } from "../../football/competitions/own.js";
import type { Database, Sql } from "../../platform/db/database.js";
import {
  clubsWhere,
  listOf,
  registryKey,
  type Club,
  type Registry,
} from "../../football/teams/directory.js";
import { listedLookalike } from "../../football/teams/likeness.js";
import { club, listClubs, type ClubDetail } from "../../football/teams/unsure.js";
import type { Contents, ReadFile } from "../files/files.js";
import {
  addCounts,
  addProblems,
  closeIngestRun,
  countErrors,
  openIngestRun,
} from "../ingest/runs.js";
import { importLineups, placeInStore, type StoredMeeting } from "../lineups/store.js";
import { LOCAL_ADMIN, type Caller } from "../../platform/access/caller.js";
import { checkNames } from "../opinions/forecasts.js";
import { importOpinions, markRepeats } from "../opinions/import.js";
import { opinionDays, placeOpinions, type PlacedOpinion } from "../opinions/place.js";
import { dataProblem, quoted, type DataProblem } from "../problems.js";
import { daysNear, type Placed } from "../lineups/place.js";
import { seasonsAmong } from "../store/seasons.js";
import { reviseMatches, type Revision } from "../store/store.js";
import { onCopy, type Reach } from "./dry-run.js";
import { matchLines, previewTable, rowChange, rowChanges, tablesOf } from "./preview.js";
import { amendImport, countStep, lockImports, openImport, running } from "./progress.js";
import { describeFile, importedFile, standingImports, type ImportedFile } from "./records.js";
import {
  earlierVersions,
  filesToReplace,
  leftOverRows,
  replaceFiles,
  type EarlierFile,
} from "./replace.js";
import { checkSeasons } from "./season-checks.js";
import { inTheirSeasons, settleDates } from "./settle-dates.js";
import type { Install } from "../../platform/services.js";
import { inBatches } from "../../platform/batches.js";

const FILES_SOURCE = "files";
const LINEUPS_AT_ONCE = 200;

export const importResult = z
  .object({
    import_id: z.int().nullable().describe("For undoing it. Null if nothing was stored"),
    dry_run: z.boolean(),
    files: z.int().describe("Files that could be read"),
    rows: z.int().describe("Usable rows in them"),
    added: z.int().describe("New matches"),
    changed: z.int(),
    unchanged: z.int().describe("Matches, forecasts and prices that were stored already"),
    removed: z.int().describe("Matches that only a replaced file had"),
    lineups: z.int().describe("Starting elevens stored, one for each side of a match"),
    forecasts: z.int().describe("Outsiders' forecasts stored"),
    prices: z.int().describe("Sets of a bookmaker's prices stored"),
    rejected: z.int().describe("Rows and files left out"),
    leagues: z.array(z.string()),
    seasons: z.array(z.string()),
    new_clubs: z.array(z.string()),
    read: z.array(importedFile).describe("How each file was read"),
    changes: z.array(rowChange).describe("Of a dry run: the first matches that would differ"),
    tables: z
      .array(previewTable)
      .describe("Of a dry run: the latest seasons' tables as they would be"),
    problems: z.array(dataProblem),
    unsure_clubs: z.array(club).describe("Of these leagues' countries: confirm or merge them"),
  })
  .meta({ id: "ImportResult" });
export type ImportResult = z.output<typeof importResult>;

export interface ImportOptions {
  dry_run?: boolean;
  /** The files take the place of their earlier versions, or of the import with this id. */
  replace?: boolean | number;
  caller?: Caller;
}

async function registriesOf(sql: Sql, leagues: string[]): Promise<Registry[]> {
  const found: Registry[] = [];
  for (const code of leagues) found.push(await findLeague(sql, code));
  return found;
}

/** A doubt needs two stored clubs. This covers a slip in the name of one that is not stored yet. */
function misspelt(added: Club[], unsure: ClubDetail[]): DataProblem[] {
  return added.flatMap((each) => {
    const meant = listedLookalike(listOf(each), each.name);
    if (!meant || unsure.some(({ id }) => id === each.id)) return [];
    const message = `the new club ${quoted(each.name)} might be ${meant}. If so, correct the file and import it with --replace`;
    return { severity: "warning", file: each.country, line: null, message };
  });
}

interface Placement {
  lineups: Placed<StoredMeeting>[];
  opinions: PlacedOpinion[];
  read: ImportedFile[];
  problems: DataProblem[];
}

/** Finds the stored matches of the files' line-ups, forecasts and prices. */
async function place(sql: Sql, files: ReadFile[], id = 0): Promise<Placement> {
  const [lineups, opinions] = [await placeInStore(sql, files), await placeOpinions(sql, files)];
  return {
    lineups: lineups.placed,
    opinions: await markRepeats(sql, opinions.placed, id),
    read: files.map((file, index) => describeFile(file, index, lineups.placed, opinions.placed)),
    problems: [...lineups.problems, ...opinions.problems],
  };
}

interface Opened {
  /** 0 if there is nothing to store. */
  id: number;
  earlier: EarlierFile[];
  /** What a replacement takes out. */
  outgoing?: Revision["outgoing"];
}

async function open(
  sql: Sql,
  { read, opinions }: Placement,
  replace: boolean | number,
  now: Date,
): Promise<Opened> {
  // A file with no usable row must not wipe out its earlier version.
  const repeats = replace ? 0 : opinions.filter(({ repeats }) => repeats).length;
  if (sum(read, (file) => file.rows) === repeats) return { id: 0, earlier: [] };
  await lockImports(sql);
  const earlier = await (replace ? filesToReplace(sql, read, replace) : earlierVersions(sql, read));
  const id = await openImport(sql, read, now);
  return { id, earlier, outgoing: replace ? await replaceFiles(sql, id, earlier) : undefined };
}

async function store(
  db: Database,
  { files, problems: unread }: Contents,
  { dry_run = false, replace = false, caller = LOCAL_ADMIN }: ImportOptions,
  now: Date,
): Promise<ImportResult> {
  const first = await place(db, files);
  const seasons = seasonsAmong(first.read.flatMap((file) => file.seasons));
  const { id, earlier, outgoing } = await db.transaction((sql) => open(sql, first, replace, now));
  return running(db, id, "import", async () => {
    const watched = dry_run ? seasonsAmong([...seasons, ...(outgoing?.seasons ?? [])]) : [];
    const before = await matchLines(db, watched);
    const known = await db.query<{ id: number }>("SELECT id FROM teams");
    const incoming = files.flatMap((each, file) => {
      const origin = { id, file };
      return each.reports.map(({ said, as_of, apart }) => ({ said, as_of, apart, origin }));
    });
    const made = await reviseMatches(
      db,
      { incoming, outgoing, alongside: (sql, ...step) => countStep(sql, id, ...step) },
      now,
    );

    // Their matches may have come in with them.
    const placed = made.added > 0 ? await place(db, files, id) : first;
    const { lineups, read } = placed;
    for (const some of inBatches(lineups, LINEUPS_AT_ONCE)) {
      await db.transaction(async (sql) => {
        await importLineups(sql, id, some, now);
        await countStep(sql, id);
      });
    }
    const opinions = id ? placed.opinions : [];
    const stated = await importOpinions(db, opinions, { author: caller.user, now, importId: id });

    const leagues = [...new Set(seasons.map(({ league }) => league))];
    const among = await registriesOf(db, leagues);
    const unsure_clubs = await listClubs(db, { unsure: true, among });
    const newClubs = await clubsWhere(
      db,
      `id <> ALL ($1) AND (
         EXISTS (SELECT FROM matches WHERE home_id = t.id AND league = ANY ($2))
         OR EXISTS (SELECT FROM matches WHERE away_id = t.id AND league = ANY ($2))
       )`,
      [known.map((each) => each.id), leagues],
    );
    const problems = [
      ...(await checkSeasons(db, seasonsAmong(incoming.map(({ said }) => said)))),
      ...misspelt(newClubs, unsure_clubs),
      ...unread,
      ...made.problems,
      ...placed.problems,
      ...(outgoing ? [] : await leftOverRows(db, id, earlier)),
    ];
    const { added, changed, removed } = made;
    const repeats = placed.opinions.length - stated.forecasts - stated.prices;
    const unchanged = (incoming.length > 0 ? made.unchanged : 0) + repeats;
    const rejected = countErrors(problems);
    await amendImport(db, id, read, rejected);
    return {
      import_id: dry_run ? null : id || null,
      dry_run,
      files: files.length,
      rows: sum(read, (file) => file.rows),
      ...{ added, changed, unchanged, removed, rejected },
      lineups: lineups.length,
      ...stated,
      leagues,
      seasons: [...new Set(seasons.map(({ season }) => season))].sort(),
      new_clubs: newClubs.map(({ name }) => name),
      read,
      changes: rowChanges(before, await matchLines(db, watched)),
      tables: dry_run && !files.every((file) => file.opinions) ? await tablesOf(db, seasons) : [],
      problems,
      unsure_clubs,
    };
  });
}

/** The files' leagues, any that they may replace, and all the matches of the clubs that play there. */
async function reachOf(sql: Sql, { files }: Contents, { replace }: ImportOptions): Promise<Reach> {
  const replaceable = replace ? await standingImports(sql) : [];
  const { read: given } = await place(sql, files);
  const earlier = replace === true ? await earlierVersions(sql, given) : [];
  const replaced = replaceable.filter(({ id }) => id === replace).flatMap((each) => each.files);
  const seasons = [...given, ...earlier, ...replaced].flatMap((file) => file.seasons);
  const leagues = [...new Set(seasons.map(({ league }) => league))];
  const registries = new Set((await registriesOf(sql, leagues)).map(registryKey));
  const teams = await clubsWhere(sql, "true");
  return {
    leagues,
    teams: teams.filter((each) => registries.has(registryKey(each))).map(({ id }) => id),
    days: [
      ...new Set(files.flatMap(({ lineups = [] }) => lineups.flatMap(daysNear))),
      ...opinionDays(files),
    ],
  };
}

/** Stores what some files hold, so that it can be undone. A dry run does the same, and keeps none. */
export async function importContents(
  { db, clock }: Pick<Install, "db" | "clock">,
  given: Contents,
  options: ImportOptions = {},
): Promise<ImportResult> {
  const started = clock();
  const stated = given.files.flatMap(({ opinions = [] }) => opinions);
  const forecasters = new Set(stated.flatMap(({ name, chances }) => (chances ? name : [])));
  await checkNames(db, [...forecasters], options.caller ?? LOCAL_ADMIN);
  const { files, problems } = await settleDates(db, given);
  const reports = await inTheirSeasons(
    db,
    files.flatMap((file) => file.reports),
  );
  let taken = 0;
  const contents = {
    files: files.map((file) => ({
      ...file,
      reports: reports.slice(taken, (taken += file.reports.length)),
    })),
    problems,
  };
  const work = (target: Database): Promise<ImportResult> =>
    store(target, contents, options, started);
  if (options.dry_run) return onCopy(db, await reachOf(db, contents, options), work);
  const result = await work(db);
  const run = await openIngestRun(db, { source: FILES_SOURCE }, started);
  await addCounts(db, run, result);
  await addProblems(db, run, "files", result.problems);
  await closeIngestRun(db, run, result.files === 0 ? "No file could be read." : null, clock());
  return result;
}
