import { parse } from "csv-parse/sync";
import { messageOf, Refusal } from "../../../platform/errors.js";
import { memoised } from "../../../platform/memoised.js";
import { RowFault, type Reading, type Rows } from "./rows.js";

const SEPARATORS = [",", ";", "\t", "|"];
const MAX_TITLE_LINES = 20;
/** A little more than a spreadsheet has. */
const MAX_LINES = 1_100_000;
const SAMPLED_LINES = 200;
const MAX_LINE_LENGTH = 20_000;

/** A row's cell by its column. It is empty for a column that the row or the file lacks (-1). */
export type Cells = (column: number) => string;

export interface Table {
  /** Column names as written. */
  headings: string[];
  /** The same in lower case, without accents, spaces or punctuation. */
  header: string[];
  /** The lines under the header. */
  lines: string[];
  firstLine: number;
  /** The cells of one of `lines`. */
  cellsOf(index: number): Cells;
}

export function columnName(heading: string): string {
  const plain = heading.normalize("NFKD").toLowerCase();
  return plain.replace(/[^\p{L}\p{N}<>]/gu, "");
}

/** The column of the first of `names` that the header has, or -1. */
export function columnOf(header: string[], names: string[]): number {
  return header.indexOf(names.find((name) => header.includes(name)) ?? "\n");
}

/** The heading of each field that has a column, and the headings of the other columns. */
export function columnsUsed({ headings }: Table, fields: [string, number][]): Reading["columns"] {
  const used = fields.filter(([, column]) => column >= 0);
  return {
    found: Object.fromEntries(used.map(([field, column]) => [field, headings[column]!])),
    ignored: headings.filter((_, index) => !used.some(([, column]) => column === index)),
  };
}

export function isBlank(line: string): boolean {
  return !/[^\s,;|"]/.test(line);
}

/** The index of each line that is not blank, for `readRows`. */
export function filledRows({ lines, firstLine }: Table): Omit<Rows<number>, "file"> {
  const rows = [...lines.keys()].filter((index) => !isBlank(lines[index]!));
  return { rows, lineOf: (row) => firstLine + row };
}

/** The cells of a column that hold anything. A row that cannot be split is left to its reader. */
export function* cellsIn({ lines, cellsOf }: Table, column: number): Generator<string> {
  for (const [index, line] of lines.entries()) {
    try {
      const cell = isBlank(line) ? "" : cellsOf(index)(column).trim();
      if (cell) yield cell;
    } catch (error) {
      if (!(error instanceof RowFault)) throw error;
    }
  }
}

/** Gives a column's cells in the first rows, without its repeated heading. */
export function sampleOf(table: Table): (column: number) => string[] {
  const first = { ...table, lines: table.lines.slice(0, SAMPLED_LINES) };
  return memoised(
    (column: number) =>
      [...cellsIn(first, column)].filter((cell) => cell !== table.headings[column]),
    table.header.length,
  );
}

/** A line with quotes is parsed alone: if they do not pair up, it must not take the next rows with it. */
function cellsOfLine(line: string, delimiter: string): string[] {
  if (!line.includes('"')) return line.split(delimiter);
  return (
    parse(line, { delimiter, record_delimiter: "\n", relax_quotes: true, ltrim: true })[0] ?? []
  );
}

function headingsOf(line: string, separator: string): string[] {
  try {
    return cellsOfLine(line, separator);
  } catch {
    return line.split(separator);
  }
}

/** Joins the lines of a quoted cell that holds a line break, and leaves blanks to keep the count. */
function joinQuotedLines(lines: string[], separator: string): void {
  const opens = new RegExp(`(^|[${separator}])"([^"]|"")*$`);
  const isOdd = (line: string): boolean => line.split('"').length % 2 === 0;
  lines.forEach((line, index) => {
    if (line.length > MAX_LINE_LENGTH || !isOdd(line) || !opens.test(line)) return;
    const rest = lines.slice(index + 1, index + 10);
    const last = rest.findIndex((next) => next.includes('"'));
    if (last < 0 || !isOdd(rest[last]!) || opens.test(rest[last]!.slice(0, MAX_LINE_LENGTH)))
      return;
    lines[index] = [line, ...rest.slice(0, last + 1)].join(" ");
    lines.fill("", index + 1, index + last + 2);
  });
}

/** A site's row has a hundred cells, of which few are read, so only those are cut out. */
function plainCells(line: string, separator: string): Cells {
  const starts = [0];
  return (column) => {
    if (column < 0) return "";
    for (let last = starts.length - 1; last <= column; last++) {
      const end = line.indexOf(separator, starts[last]);
      starts.push(end < 0 ? line.length + 1 : end + 1);
    }
    return line.slice(starts[column], starts[column + 1]! - 1);
  };
}

/** Splits a line when it is asked for, so that a file's cells are never all in memory. */
function cellReader(lines: string[], separator: string): Table["cellsOf"] {
  return (index) => {
    const line = lines[index]!;
    if (line.length > MAX_LINE_LENGTH) {
      throw new RowFault(`it is longer than ${MAX_LINE_LENGTH} characters`);
    }
    if (!line.includes('"')) return plainCells(line, separator);
    try {
      const cells = cellsOfLine(line, separator);
      return (column) => (column < 0 ? "" : (cells[column] ?? ""));
    } catch (error) {
      throw new RowFault(`its quotes do not pair up (${messageOf(error).split(":")[0]})`);
    }
  };
}

/** Finds the header that `isHeader` accepts, under any title and with any usual separator. */
export function findTable(text: string, isHeader: (names: string[]) => boolean): Table | undefined {
  const lines = text.split(text.includes("\n") ? /\r*\n/ : "\r", MAX_LINES + 1);
  if (lines.length > MAX_LINES) {
    throw new Refusal("too_large", `it has more than ${MAX_LINES} lines: split it`);
  }
  for (const [index, line] of lines.slice(0, MAX_TITLE_LINES).entries()) {
    if (line.length > MAX_LINE_LENGTH) continue;
    const separator = SEPARATORS.find(
      (each) => line.includes(each) && isHeader(headingsOf(line, each).map(columnName)),
    );
    if (!separator) continue;
    const body = lines.slice(index + 1);
    if (text.includes('"')) joinQuotedLines(body, separator);
    const headings = headingsOf(line, separator).map((heading) => heading.trim());
    return {
      headings,
      header: headings.map(columnName),
      lines: body,
      firstLine: index + 2,
      cellsOf: cellReader(body, separator),
    };
  }
  return undefined;
}
