import { messageOf, Refusal } from "../../errors.js";

/** What to assume of a file where neither its content nor its path says. */
export interface Hints {
  league?: string;
  season?: string;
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

export function objectIn(key: string): (document: Document) => Fields | undefined {
  return ({ json }) => (key in fieldsOf(json) ? fieldsOf(fieldsOf(json)[key]) : undefined);
}

/** Refuses what no source could read. Messages leave the name to the caller. */
export function openDocument(name: string, bytes: Uint8Array, hints: Hints = {}): Document {
  const text = new TextDecoder().decode(bytes);
  const start = /\S/.exec(text)?.[0];
  if (!start) throw new Refusal("invalid", "it is empty");
  if (start === "<") {
    const title = /<title>([^<]{1,80})</i.exec(text.slice(0, 4000))?.[1];
    throw new Refusal("invalid", `it is an HTML page${title ? ` ("${title}")` : ""}, not data`);
  }
  if (text.includes("\0")) {
    throw new Refusal("invalid", "it is not UTF-8 text: save it as CSV or JSON in UTF-8");
  }
  if (start !== "{" && start !== "[") return { name, text, hints };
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
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === '"') inString = !inString;
    else if (character === "\n") line++;
    else if (character === "{" && !inString) starts.push(line);
  }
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
