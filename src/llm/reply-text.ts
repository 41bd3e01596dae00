import type { z } from "zod";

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
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (inString && char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (!inString && char === "{") depth++;
    else if (!inString && char === "}" && --depth === 0) return at + 1;
  }
  return undefined;
}

/** The JSON objects in a text, outer before inner, whatever prose or code fences surround them. */
export function* jsonObjectsIn(text: string): Generator<unknown> {
  let candidates = 0;
  for (const { index: start } of text.matchAll(/\{\s*"/g)) {
    if (++candidates > MOST_CANDIDATES) return;
    const end = endOfObject(text, start);
    try {
      if (end) yield JSON.parse(text.slice(start, end));
    } catch {
      // Prose with braces in it.
    }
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
  const issues = attempts[0]?.error?.issues;
  if (!issues) return { fault: text ? "it held no complete JSON object" : "it was empty" };
  const faults = issues.slice(0, 3).map((issue) => `${issue.path.join(".")}: ${issue.message}`);
  return { fault: faults.join("; ") };
}
