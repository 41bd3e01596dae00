import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";
import { packagePath } from "../paths.js";

const lists = z.record(z.string(), z.array(z.string()));
const synonymsFile = z.object({ names: lists, leagues: lists, clubs: lists });
export type Synonyms = z.output<typeof synonymsFile>;

export function readSynonyms(): Synonyms {
  return synonymsFile.parse(parse(readFileSync(packagePath("config/synonyms.yaml"), "utf8")));
}

/** How the data spells the leagues and clubs that a text names, as in `阿森纳 is 'Arsenal'`. */
export function spellingsIn(text: string, { leagues, clubs }: Synonyms): string[] {
  const known = [
    ...Object.entries(leagues).map(([code, words]) => [`league '${code}'`, words] as const),
    ...Object.entries(clubs).map(([name, words]) => [`team '${name}'`, words] as const),
  ].flatMap(([value, words]) => words.map((word) => ({ word, value })));
  // Longest first, so that 国际米兰 is not also read as 米兰.
  known.sort((a, b) => b.word.length - a.word.length);
  let rest = text.toLowerCase();
  return known.flatMap(({ word, value }) => {
    const found = new RegExp(
      `(?<![a-z])${word.toLowerCase().replaceAll(".", "\\.")}(?![a-z])`,
      "g",
    );
    const before = rest;
    rest = rest.replace(found, " ");
    return rest === before ? [] : [`${word} is ${value}`];
  });
}
