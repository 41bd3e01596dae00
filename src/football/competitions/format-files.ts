import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { messageOf, Refusal } from "../../platform/errors.js";
import { memoised, once } from "../../platform/memoised.js";
import { packagePath } from "../../platform/paths.js";
import { readText } from "../../platform/settings/files.js";
import { formatFile, type CompetitionRules } from "./format-schema.js";

function readFormatFile(path: string): [string, CompetitionRules][] {
  let document: unknown;
  try {
    document = parse(readText(path));
  } catch (error) {
    throw new Refusal("invalid", `${path} cannot be read as YAML: ${messageOf(error)}`);
  }
  const parsed = formatFile.safeParse(document ?? {});
  if (parsed.success) {
    return Object.entries(parsed.data).map(([code, rules]) => [code.toLowerCase(), rules]);
  }
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join(" > ")}: ${message}`);
  throw new Refusal("invalid", `Fix the format file ${path}. ${faults.slice(0, 5).join("; ")}`);
}

/** The competitions of a folder's YAML files, by code. */
export function readFormatFolder(folder: string): Map<string, CompetitionRules> {
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => /^[^.].*\.ya?ml$/i.test(name));
  } catch (error) {
    throw new Refusal("invalid", `The folder of format files cannot be read: ${messageOf(error)}`);
  }
  const found = new Map<string, CompetitionRules>();
  for (const name of names.sort()) {
    for (const [code, rules] of readFormatFile(join(folder, name))) {
      if (found.has(code)) {
        throw new Refusal("invalid", `${code} is in two format files of ${folder}. Keep one.`);
      }
      found.set(code, rules);
    }
  }
  return found;
}

const SHIPPED = packagePath("config/competitions");

/** The text of each format file that ships with Touchline, with its path. */
export const shippedFiles = once(() => {
  const paths = readdirSync(SHIPPED).map((name) => join(SHIPPED, name));
  return paths.map((path) => ({ path, text: readFileSync(path, "utf8") }));
});

/** Only the file that holds the competition is parsed, so that a command starts quickly. */
export const shippedRules = memoised((code: string): CompetitionRules | undefined => {
  const file = shippedFiles().find(({ text }) => `\n${text}`.includes(`\n${code}:`));
  return file && new Map(readFormatFile(file.path)).get(code);
});
