import { extent, mean, sum } from "d3-array";
import type { Cell, ColumnSummary, NumberFormat, ShownResult, SqlResult } from "../schemas.js";

const SHOWN_WHOLE = 50;
const SHOWN_OF_MANY = 20;
const MAX_CELL = 300;
const NOT_A_QUANTITY = /(^|_)(id|year|yr|season|code|zip)$/i;

function formatCell(cell: Cell, format?: NumberFormat): string {
  if (typeof cell !== "number") {
    const text = String(cell ?? "");
    return text.length > MAX_CELL ? `${text.slice(0, MAX_CELL)}…` : text;
  }
  if (format === "plain") return String(cell);
  const digits = (count: number): Intl.NumberFormatOptions => ({
    minimumFractionDigits: count,
    maximumFractionDigits: count,
  });
  const styles = {
    integer: digits(0),
    decimal: digits(2),
    percent: { style: "percent", ...digits(1) },
  };
  const natural =
    Math.abs(cell) < 1 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 2 };
  return cell.toLocaleString("en", (format ? styles[format] : natural) as Intl.NumberFormatOptions);
}

function summarise({ columns, rows }: SqlResult): ColumnSummary[] {
  return columns.flatMap((column, at) => {
    const values = rows.map((row) => row[at]).filter((cell) => typeof cell === "number");
    if (values.length === 0 || NOT_A_QUANTITY.test(column)) return [];
    const [min, max] = extent(values) as [number, number];
    return [{ column, min, max, mean: mean(values)!, sum: sum(values) }];
  });
}

export function formatRows(
  { columns, rows }: Pick<SqlResult, "columns" | "rows">,
  formats: ReadonlyMap<string, NumberFormat> = new Map(),
): string[][] {
  const chosen = columns.map(
    (name) => formats.get(name) ?? (NOT_A_QUANTITY.test(name) ? "plain" : undefined),
  );
  return rows.map((row) => row.map((cell, at) => formatCell(cell, chosen[at])));
}

/** A result as people and the model see it: whole up to 50 rows, or else the first 20 and figures. */
export function showResult(id: string, result: SqlResult): ShownResult {
  const many = result.rows.length > SHOWN_WHOLE;
  const rows = many ? result.rows.slice(0, SHOWN_OF_MANY) : result.rows;
  const formatted = formatRows({ ...result, rows });
  return { ...result, id, rows, formatted, summary: many ? summarise(result) : [] };
}

export function describeSummary({ column, ...figures }: ColumnSummary): string {
  const parts = Object.entries(figures).map(([name, value]) => `${name} ${formatCell(value)}`);
  return `${column}: ${parts.join(", ")}`;
}
