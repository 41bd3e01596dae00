import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import { sum } from "d3-array";
import { Refusal } from "../../platform/errors.js";
import { daysBetween } from "../../platform/time/local-time.js";
import { MAX_FILE_BYTES, UPLOAD_LIMITS, UPLOAD_RULE } from "../constants.js";
import { INTERNATIONALS_CODE, leagueInfo } from "../../football/competitions/listed.js";
import { readLineupFile, type FileLineup } from "../lineups/file.js";
import { readOpinionFile, type FileOpinion } from "../opinions/file.js";
import type { NormalizedMatch } from "../normalized-match.js";
import { quoted, type DataProblem } from "../problems.js";
import { openDocument, type Document, type Hints } from "./reading/document.js";
import { cellMeanings } from "./reading/read-as.js";
import type { Reading } from "./reading/rows.js";
import { looksLikeScore } from "./reading/scores.js";
import { isGarbled } from "./reading/team-names.js";
import { isWorkbook, sheetsOf, type Sheet } from "./reading/workbook.js";
import { reportsOf, type Report } from "../store/reconcile/report.js";
import { SOURCES } from "../providers/registry.js";
import { chosenColumns } from "./results/columns.js";

// A saved error page is taken too, so that it is refused by name and not silently missed.
const DATA_FILE = /\.(csv|tsv|xlsx|json|html?)$/i;
/** The other files of the internationals' folder, which list no matches of their own. */
const BESIDE_RESULTS = /(^|[\\/])(goalscorers|shootouts|former_names)\.csv$/i;

const MAX_CLUBS = 2000;
const STRAY_DAYS = 500;
/** A file in UTF-16 begins with this byte or the next. */
const UTF_16_MARK = 0xfe;

/** A file by its path on this machine, or one that was sent. */
export type InputFile = string | { name: string; bytes: Uint8Array };

/** By path: the sheets of each workbook, or why it has none. */
export type Workbooks = Map<string, Sheet[] | Refusal | undefined>;

/** One file that could be read, or one sheet of a workbook. */
export interface ReadFile extends Pick<Reading, "columns"> {
  name: string;
  reports: Report[];
  /** Of a file that lists players, and no results. */
  lineups?: FileLineup[];
  /** Of a file of forecasts or of prices. */
  opinions?: FileOpinion[];
  /** Its dates read both ways: the error if nothing settles that, and its reports if the month comes first. */
  doubt?: { error: DataProblem; monthFirst: Report[] };
}

/** What some files hold. It is plain data, so that another thread can do the reading. */
export interface Contents {
  files: ReadFile[];
  problems: DataProblem[];
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => DATA_FILE.test(name) || leagueInPath(name))
    .filter((name) => !/(^|[\\/])(\.|~\$|__MACOSX|node_modules)/.test(name))
    .filter((name) => !BESIDE_RESULTS.test(name))
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

/** Each file named, and the data files anywhere under each folder named. */
export function findFiles(paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) throw new Refusal("not_found", `${path}: there is no such file or folder.`);
    const files = found.isDirectory() ? filesUnder(path) : [path];
    if (files.length === 0)
      throw new Refusal("not_found", `${path}: it holds no CSV, .xlsx, JSON or Football.TXT file.`);
    return files;
  });
}

export const portable = (path: string): string => resolve(path).replaceAll(sep, "/");

export function leagueInPath(path: string): string | undefined {
  return SOURCES.map((source) => source.leagueInPath?.(portable(path))).find(Boolean);
}

function refused(file: string, message: string): Contents {
  return { files: [], problems: [{ severity: "error", file, line: null, message }] };
}

function refusedBy(file: string, error: unknown): Contents {
  if (error instanceof Refusal) return refused(file, error.message);
  throw error;
}

function checkClubCount(matches: NormalizedMatch[]): void {
  if (matches.length <= MAX_CLUBS / 2) return;
  const names = new Set<string>();
  for (const { home, away } of matches) names.add(home).add(away);
  if (names.size <= MAX_CLUBS) return;
  throw new Refusal("too_large", `it names more than ${MAX_CLUBS} clubs: check its club columns`);
}

/** A day years away from all the others of its file is most likely a mistyped year. */
function strayDays(file: string, matches: NormalizedMatch[]): DataProblem[] {
  const days = [...new Set(matches.map(({ day }) => day))].sort();
  if (days.length < 3) return [];
  return [days.slice(0, 2), days.slice(-2).reverse()]
    .filter(([end, next]) => Math.abs(daysBetween(end!, next!)) > STRAY_DAYS)
    .map(([end]) => ({
      severity: "warning",
      file,
      line: null,
      message: `${end} is over a year from its other dates: check that year`,
    }));
}

/** A grid of teams against teams: rows that have a name, several scores and no date. */
function isCrossTable(text: string): boolean {
  const rows = text
    .slice(0, 20_000)
    .split(/[\r\n]+/)
    .map((line) => line.split(/[,;\t|]/));
  const scored = rows.filter((cells) => cells.filter(looksLikeScore).length > 1);
  const hasDates = /\d[-/.]\d\d?[-/.]\d/.test(text.slice(0, 20_000));
  return (
    scored.length > 1 &&
    !hasDates &&
    scored.every((cells) => cells.filter((cell) => /\p{L}{2}/u.test(cell)).length <= 1)
  );
}

/** A file that is not UTF-8 is taken to be Western. Names that then come out as symbols show that it is not. */
function checkLegible(names: string[]): void {
  const garbled = names.find(isGarbled);
  if (!garbled) return;
  throw new Refusal(
    "invalid",
    `its text comes out as ${quoted(garbled)}. Name its encoding, as in --encoding gbk for ` +
      "Chinese Excel or --encoding windows-1251 for Russian, or save it as .xlsx",
  );
}

function unknownFormat({ text, json }: Document): string {
  if (json !== undefined) return "it has neither openfootball's `matches` nor Understat's `dates`";
  if (isCrossTable(text)) {
    return "it is a cross table, which has no dates and is not read. List one match to a row, with its date";
  }
  const first = quoted(/\S.*/.exec(text.slice(0, 1000))?.[0]);
  return (
    `it has no header with Date, Home and Away, and begins ${first}. ` +
    'Name its columns, as in --columns "date=When,home=Hosts,away=Guests,score=Final"'
  );
}

/** Reads one text file in whichever source's format it has. `path` may show its league and season. */
export function readBytes(file: string, bytes: Uint8Array, hints: Hints, path = file): Contents {
  if (isWorkbook(bytes))
    return refused(file, "it is a workbook that was not unpacked: save it as CSV");
  try {
    const document = openDocument(path, bytes, hints);
    const isAssumed = !hints.encoding && !isUtf8(bytes) && bytes[0]! < UTF_16_MARK;
    const stated = readOpinionFile({ ...document, name: file });
    if (stated) {
      const { items: opinions, columns, problems } = stated;
      return { files: [{ name: file, reports: [], opinions, columns }], problems };
    }
    const squads = readLineupFile({ ...document, name: file });
    if (squads) {
      const { items: lineups, columns, problems } = squads;
      if (isAssumed) checkLegible(lineups.flatMap(({ home, away }) => [home, away]));
      return { files: [{ name: file, reports: [], lineups, columns }], problems };
    }
    for (const source of SOURCES) {
      const reading = source.read?.(document);
      if (!reading) continue;
      const { items, columns, doubt } = reading;
      checkClubCount(items);
      if (isAssumed) checkLegible([...new Set(items.flatMap(({ home, away }) => [home, away]))]);
      const read: ReadFile = { name: file, reports: reportsOf(items), columns };
      if (doubt) {
        read.doubt = {
          error: { ...doubt.error, file },
          monthFirst: reportsOf(doubt.monthFirst),
        };
      }
      const problems = reading.problems.map((problem) => ({ ...problem, file }));
      return { files: [read], problems: [...problems, ...strayDays(file, items)] };
    }
    if (isAssumed) checkLegible(document.text.slice(0, 1000).split(/[,;\t|\r\n]/));
    return refused(file, unknownFormat(document));
  } catch (error) {
    return refusedBy(file, error);
  }
}

function joinContents(parts: Contents[]): Contents {
  return {
    files: parts.flatMap(({ files }) => files),
    problems: parts.flatMap(({ problems }) => problems),
  };
}

/** Reads every sheet that has matches. Beside those, a sheet of notes or a table is no fault. */
function readSheets({ name, path }: OpenFile, sheets: Sheet[] | Refusal, hints: Hints): Contents {
  if (sheets instanceof Refusal) return refused(name, sheets.message);
  if (sheets.length === 0) return refused(name, "it is empty");
  const read = sheets.map((sheet) => {
    const label = sheets.length > 1 ? `${name} [${sheet.name}]` : name;
    return readBytes(label, Buffer.from(sheet.csv), { ...hints, encoding: "utf-8" }, path);
  });
  const hasMatches = read.some(({ files }) => files.length > 0);
  for (const { problems } of read.filter(({ files }) => hasMatches && files.length === 0)) {
    problems[0]!.severity = "warning";
    problems[0]!.message = `this sheet was left out: ${problems[0]!.message}`;
  }
  return joinContents(read);
}

interface OpenFile {
  name: string;
  bytes: Uint8Array;
  path: string;
}

function open(file: InputFile): OpenFile | Contents {
  if (typeof file !== "string") return { ...file, path: file.name };
  try {
    if (statSync(file).size > MAX_FILE_BYTES) {
      return refused(file, `it is larger than ${MAX_FILE_BYTES / 2 ** 20} MB: split it`);
    }
    return { name: file, bytes: readFileSync(file), path: portable(file) };
  } catch (error) {
    return refused(file, `it cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
}

function checkHints({ league, own, columns, encoding, read_as }: Hints): void {
  if (league && !own && league !== INTERNATIONALS_CODE) leagueInfo(league);
  chosenColumns(columns);
  cellMeanings(read_as);
  if (encoding && ["replacement", null].includes(normalizeEncoding(encoding))) {
    const usual = "utf-8, gbk, big5, shift_jis, euc-kr or windows-1250 to windows-1258";
    throw new Refusal("invalid", `${quoted(encoding)} is not an encoding. Try ${usual}.`);
  }
}

async function unpack(file: OpenFile | Contents): Promise<Sheet[] | Refusal | undefined> {
  if (!("bytes" in file) || !isWorkbook(file.bytes)) return undefined;
  return sheetsOf(file.bytes).catch((error: unknown) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
}

function readOpen(file: OpenFile | Contents, hints: Hints, sheets?: Sheet[] | Refusal): Contents {
  if (!("bytes" in file)) return file;
  return sheets
    ? readSheets(file, sheets, hints)
    : readBytes(file.name, file.bytes, hints, file.path);
}

/** The workbooks among files and folders. Unpacking is the one part of reading that must be awaited. */
export async function unpackWorkbooks(paths: readonly string[]): Promise<Workbooks> {
  const workbooks: Workbooks = new Map();
  for (const path of findFiles(paths).filter((each) => /\.xls[xm]$/i.test(each))) {
    workbooks.set(path, await unpack(open(path)));
  }
  return workbooks;
}

/** Reads text files, and workbooks that are already unpacked. */
export function readFilesSync(paths: string[], hints: Hints, workbooks?: Workbooks): Contents {
  checkHints(hints);
  return joinContents(paths.map((path) => readOpen(open(path), hints, workbooks?.get(path))));
}

/** Reads files of every format. The result depends only on their bytes, their names and `hints`. */
export async function readFiles(files: InputFile[], hints: Hints): Promise<Contents> {
  checkHints(hints);
  const parts: Contents[] = [];
  let unpacked = 0;
  for (const given of files) {
    const file = open(given);
    const sheets = await unpack(file);
    // A small workbook can hold much, so those of one upload count by their text.
    if (typeof given !== "string" && Array.isArray(sheets))
      unpacked += sum(sheets, ({ csv }) => csv.length);
    if (unpacked > UPLOAD_LIMITS.totalBytes) {
      throw new Refusal("too_large", `These workbooks hold too much text. Send ${UPLOAD_RULE}.`);
    }
    parts.push(readOpen(file, hints, sheets));
  }
  return joinContents(parts);
}
