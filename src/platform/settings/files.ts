import { readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { parse } from "yaml";
import type { z } from "zod";
import { describeIssues } from "../errors.js";

/** A file that an operator wrote, in UTF-8 or UTF-16. */
export const readText = (path: string): string => legacyHookDecode(readFileSync(path));

/** An empty file is an empty mapping. The error names every field that does not fit. */
export function parseYaml<Value>(text: string, schema: z.ZodType<Value>): Value {
  const parsed = schema.safeParse(parse(text.replace(/\r\n?/g, "\n"), { merge: true }) ?? {});
  if (parsed.success) return parsed.data;
  throw new Error(describeIssues(parsed.error));
}
