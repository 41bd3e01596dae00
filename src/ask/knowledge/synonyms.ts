import { z } from "zod";
import { once } from "../../platform/memoised.js";
import { packagePath } from "../../platform/paths.js";
import { KNOWN_CLUBS } from "../../football/teams/known/index.js";
import { literally } from "../../platform/regexp.js";
import { parseYaml, readText } from "../../platform/settings/files.js";

const lists = z.record(z.string(), z.array(z.string()));
const synonymsFile = z.object({
  names: lists,
  business: lists,
  leagues: lists,
  countries: lists,
  clubs: lists,
  nations: lists,
});
type Synonyms = z.output<typeof synonymsFile>;

export const readSynonyms = once((): Synonyms => {
  const file = parseYaml(readText(packagePath("config/synonyms.yaml")), synonymsFile);
  for (const line of Object.values(KNOWN_CLUBS).flatMap((clubs) => clubs.trim().split("\n"))) {
    const [name, ...spellings] = line.split("|") as [string, ...string[]];
    file.clubs[name] = [name, ...spellings, ...(file.clubs[name] ?? [])];
  }
  return file;
});

/** Takes a word out of a text wherever it is not part of a longer Latin word. */
export function withoutWord(text: string, word: string): string {
  if (!text.includes(word)) return text;
  const edge = (letter: string, side: string): string =>
    /[a-z]/i.test(letter) ? `(?${side}![A-Za-z])` : "";
  return text.replace(
    new RegExp(`${edge(word[0]!, "<")}${literally(word)}${edge(word.at(-1)!, "")}`, "g"),
    " ",
  );
}

/** How the data spells the leagues and clubs that a text names, as in `阿森纳 is 'Arsenal'`. */
export function spellingsIn(text: string): string[] {
  const { leagues, clubs } = readSynonyms();
  const known = [
    ...Object.entries(leagues).map(([code, words]) => [`league '${code}'`, words] as const),
    ...Object.entries(clubs).map(([name, words]) => [`team '${name}'`, words] as const),
  ].flatMap(([value, words]) => words.map((word) => ({ word, value })));
  // Longest first, so that 国际米兰 is not also read as 米兰.
  known.sort((a, b) => b.word.length - a.word.length);
  let rest = text.toLowerCase();
  return known.flatMap(({ word, value }) => {
    const before = rest;
    rest = withoutWord(rest, word.toLowerCase());
    return rest === before ? [] : [`${word} is ${value}`];
  });
}
