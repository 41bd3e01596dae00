import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import type { LeagueInfo } from "../../../football/competitions/listed.js";
import type { Scope } from "../../../maths/scoring/backtest.js";
import { messageOf, Refusal } from "../../../platform/errors.js";
import { scanJson } from "../../../platform/scan-json.js";

const MAX_JSON_DEPTH = 64;
/** Each takes some 60 bytes once parsed, for three in the text. */
const MAX_JSON_VALUES = 2_000_000;

export type DateOrder = "day-first" | "month-first";

/** What is known of a file beside its content and its path. Plain data, to send to a thread. */
export interface Hints {
  league?: string;
  /** The definition of `league`, if it is a user's own. */
  own?: LeagueInfo;
  season?: string;
  /** The headings of fields, as in "home=Hosts,score=Final". */
  columns?: string;
  dates?: DateOrder;
  /** By default UTF-8 or, for a file that is not, Western Windows. */
  encoding?: string;
  /** What cells mean, as read-as.ts takes it. */
  read_as?: string;
  /** Whose forecasts, or whose prices, the file has. */
  forecaster?: string;
  bookmaker?: string;
  /** The day in UTC. With it, a result in the future is rejected. */
  today?: string;
  /** For a backtest of goals alone: a table's statistics are not read, nor its prices outside this scope. */
  goals_for?: Scope;
}

/** A file or a reply, before any source has claimed it. */
export interface Document {
  /** Its path or address, with forward slashes. */
  name: string;
  text: string;
  /** Its parsed content, if it is JSON. */
  json?: unknown;
  hints: Hints;
}

export type Fields = Record<string, unknown>;

/** The fields of a JSON object. Anything else has none. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

/** Reads the array under a top-level key, or nothing if the document has another shape. */
export function listIn(key: string): (document: Document) => unknown[] | undefined {
  return ({ json }) => {
    const value = fieldsOf(json)[key];
    return Array.isArray(value) ? value : undefined;
  };
}

/** The fields of each item of a JSON array. Anything else has no items. */
export function fieldsIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

export function bareList({ json }: Document): unknown[] | undefined {
  return Array.isArray(json) ? (json as unknown[]) : undefined;
}

export function objectIn(key: string): (document: Document) => Fields | undefined {
  return ({ json }) => (key in fieldsOf(json) ? fieldsOf(fieldsOf(json)[key]) : undefined);
}

/** Parsing takes many times the text's size, so what no source sends is refused before it. */
function checkJsonSize(text: string): void {
  let [depth, values] = [0, 0];
  scanJson(text, (mark) => {
    if (mark === "]" || mark === "}") depth--;
    else if (mark !== "\n") {
      if (mark !== "," && ++depth > MAX_JSON_DEPTH) {
        throw new Refusal("invalid", `it is JSON nested more than ${MAX_JSON_DEPTH} deep`);
      }
      if (++values > MAX_JSON_VALUES) {
        throw new Refusal("too_large", `it has more than ${MAX_JSON_VALUES} values: split it`);
      }
    }
  });
}

/** Refuses what no source could read. Messages leave the name to the caller. */
export function openDocument(name: string, bytes: Uint8Array, hints: Hints = {}): Document {
  const text = legacyHookDecode(
    bytes,
    hints.encoding ?? (isUtf8(bytes) ? "utf-8" : "windows-1252"),
  );
  const start = /\S/.exec(text)?.[0];
  if (!start) throw new Refusal("invalid", "it is empty");
  if (start === "<") {
    const title = /<title>([^<]{1,80})</i.exec(text.slice(0, 4000))?.[1];
    throw new Refusal("invalid", `it is an HTML page${title ? ` ("${title}")` : ""}, not data`);
  }
  if (text.includes("\0")) {
    throw new Refusal("invalid", "it is not UTF-8 text: save it as .xlsx, or as CSV in UTF-8");
  }
  if (start !== "{" && start !== "[") return { name, text, hints };
  checkJsonSize(text);
  try {
    return { name, text, json: JSON.parse(text), hints };
  } catch (error) {
    throw new Refusal("invalid", `it is not valid JSON: ${messageOf(error)}`);
  }
}

/** The nth object in the text is the nth in a walk of its value. */
function objectLines({ text, json }: Document): Map<unknown, number> {
  const starts: number[] = [];
  let line = 1;
  scanJson(text, (mark) => {
    if (mark === "\n") line++;
    else if (mark === "{") starts.push(line);
  });
  const lines = new Map<unknown, number>();
  for (const pending = [json]; pending.length > 0;) {
    const value = pending.pop();
    if (typeof value !== "object" || value === null) continue;
    if (!Array.isArray(value)) lines.set(value, starts[lines.size]!);
    for (const child of Object.values(value).reverse()) pending.push(child);
  }
  return lines;
}

/** Finds the line on which an object of a JSON document starts, unless it is all on one line. */
export function jsonLineFinder(document: Document): (row: unknown) => number | undefined {
  let lines: Map<unknown, number> | undefined;
  return (row) => {
    lines ??= document.text.trim().includes("\n") ? objectLines(document) : new Map();
    return lines.get(row);
  };
}
