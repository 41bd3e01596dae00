import type { z } from "zod";
import { describeIssues } from "../errors.js";
import { scanJson } from "../scan-json.js";
import { parseJson, type Fields } from "./messages.js";

const MOST_CANDIDATES = 50;

/** Drops a thinking block: whole, without its opening tag, or never closed. */
export function withoutThinking(content: string): string {
  const closing = content.lastIndexOf("</think>");
  const answer = closing < 0 ? content : content.slice(closing + "</think>".length);
  return answer.split("<think>")[0]!.trim();
}

/** The index just past the brace that closes the object at `start`. */
function endOfObject(text: string, start: number): number | undefined {
  let depth = 0;
  const closes = (mark: string): boolean =>
    (depth += Number(mark === "{") - Number(mark === "}")) === 0;
  const last = scanJson(text, closes, start);
  return last && last + 1;
}

/** The JSON object that begins at `start`. Models break lines inside strings, which JSON forbids. */
export function objectAt(text: string, start: number): { value: Fields; end: number } | undefined {
  const end = endOfObject(text, start);
  if (!end) return undefined;
  const json = text
    .slice(start, end)
    .replace(/"[^"\\]*(?:\\[^][^"\\]*)*"/g, (string) =>
      string.replace(/[\n\r\t]/g, (space) => JSON.stringify(space).slice(1, -1)),
    );
  const value = parseJson(json) as Fields | undefined;
  return value && { value, end };
}

/** The JSON objects in a text, outer before inner, whatever prose or code fences surround them. */
export function* jsonObjectsIn(text: string): Generator<Fields> {
  let candidates = 0;
  for (const { index: start } of text.matchAll(/\{\s*"/g)) {
    if (++candidates > MOST_CANDIDATES) return;
    const found = objectAt(text, start);
    if (found) yield found.value;
  }
}

/** The last object in the text that fits, since a model that corrects itself ends on its answer. */
export function readReply<Value>(
  text: string,
  schema: z.ZodType<Value>,
): { value: Value } | { fault: string } {
  const attempts = [...jsonObjectsIn(text)].map((each) => schema.safeParse(each));
  const fit = attempts.findLast((attempt) => attempt.success);
  if (fit) return { value: fit.data };
  const error = attempts[0]?.error;
  if (error) return { fault: describeIssues(error, 3) };
  return { fault: text ? "it held no complete JSON object" : "it was empty" };
}
