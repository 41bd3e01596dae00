import { parse } from "csv-parse/sync";
import { messageOf, Refusal } from "../../errors.js";
import { RowFault } from "./rows.js";

const SEPARATORS = [",", ";", "\t", "|"];
const MAX_TITLE_LINES = 20;
const MAX_LINE_LENGTH = 20_000;

export interface Table {
  /** Column names in lower case, without spaces or underscores. */
  header: string[];
  /** The lines under the header, and a way to split one, so that only one is split at a time. */
  lines: string[];
  firstLine: number;
  cells(line: string, limit?: number): string[];
}

const columnName = (cell: string): string => cell.toLowerCase().replace(/[\s_"]/g, "");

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

function splitLine(line: string, delimiter: string, limit?: number): string[] {
  if (line.length > MAX_LINE_LENGTH) {
    throw new Refusal("too_large", `a line is longer than ${MAX_LINE_LENGTH} characters`);
  }
  // Only quotes need the parser, which is many times slower than a split.
  if (!line.includes('"')) return line.split(delimiter, limit);
  try {
    return parse(line, { delimiter, relax_quotes: true, ltrim: true })[0] ?? [];
  } catch (error) {
    throw new RowFault(`its quotes do not pair up (${messageOf(error).split(":")[0]})`);
  }
}

/** Finds the header that `isHeader` accepts, under any title and with any usual separator. */
export function findTable(text: string, isHeader: (names: string[]) => boolean): Table | undefined {
  const lines = text.split(text.includes("\n") ? /\r*\n/ : "\r");
  for (const [index, line] of lines.slice(0, MAX_TITLE_LINES).entries()) {
    if (line.length > MAX_LINE_LENGTH) continue;
    const separator = SEPARATORS.find((each) => isHeader(line.split(each).map(columnName)));
    if (!separator) continue;
    const body = lines.slice(index + 1);
    if (text.includes('"')) joinQuotedLines(body, separator);
    return {
      header: line.split(separator).map(columnName),
      lines: body,
      firstLine: index + 2,
      cells: (row, limit) => splitLine(row, separator, limit),
    };
  }
  return undefined;
}
