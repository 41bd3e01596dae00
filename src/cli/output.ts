import Table from "cli-table3";
import { outcomeChances } from "../presentation/figures.js";
import type { Page } from "../platform/db/paging.js";

/** Text from files, users and models must not drive the terminal. */
export function plain(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** Progress and warnings go to stderr, so that stdout holds only the result. */
export function say(message: string): void {
  console.error(plain(message));
}

/** Prints a command's result: `value` with --json, or else its rendering for people. */
export function print(options: { json?: boolean }, value: unknown, render: () => string): void {
  console.log(options.json ? JSON.stringify(value, null, 2) : plain(render()));
}

export type Cell = string | number | null;

const BORDERS =
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid";
const NUMERIC = /^([-+±]?[\d,.]+(%| m?s)?|-?)$/;

/** A borderless table. Columns of figures are aligned to the right. */
export function table(head: string[], rows: Cell[][]): string {
  const cells = rows.map((row) => row.map((cell) => plain(String(cell ?? "-"))));
  const rendered = new Table({
    head: head.map(plain),
    chars: { ...Object.fromEntries(BORDERS.split(" ").map((part) => [part, ""])), middle: "  " },
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
    colAligns: head.map((_, column) =>
      cells.every((row) => NUMERIC.test(row[column] ?? "")) ? "right" : "left",
    ),
  });
  for (const row of cells) rendered.push(row);
  return rendered.toString().replace(/ +$/gm, "");
}

/** The same, from each column's heading and how to fill it. One that is false is left out. */
export function tableOf<Row>(
  rows: Row[],
  columns: Record<string, ((row: Row, index: number) => Cell) | false>,
): string {
  const shown = Object.entries(columns).flatMap(([head, cell]) => (cell ? { head, cell } : []));
  return table(
    shown.map(({ head }) => head),
    rows.map((row, index) => shown.map(({ cell }) => cell(row, index))),
  );
}

type Part = string | number | false | null | undefined;

/** The parts that have something to say, with a line for each or a blank line between. */
export const lines = (...parts: Part[]): string => parts.filter(Boolean).join("\n");
export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join("\n\n");

export const utcTime = (instant: string): string => instant.slice(0, 16).replace("T", " ");

export const pairing = ({ home, away }: Record<"home" | "away", { name: string }>): string =>
  `${home.name} v ${away.name}`;

/** Home, draw and away. */
export const chanceCells = (chances: Parameters<typeof outcomeChances>[0]): string[] =>
  Object.values(outcomeChances(chances));

export function percent(share: number | null, digits = 0): string {
  return share === null ? "-" : `${(100 * share).toFixed(digits)}%`;
}

/** One page of a list, and how to get the next. */
export function renderPage<Item>(page: Page<Item>, render: (items: Item[]) => string): string {
  if (page.items.length === 0) return "There are none.";
  const more = page.next_cursor ? `\nFor more, add --cursor ${page.next_cursor}` : "";
  return render(page.items) + more;
}
