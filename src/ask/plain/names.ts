import { group } from "d3-array";
import { listLeagues, type League } from "../../football/competitions/leagues.js";
import { LEAGUES, MEN, NATIONAL } from "../../football/competitions/listed.js";
import type { Sql } from "../../platform/db/database.js";
import { storedAliases, type Alias, type Club } from "../../football/teams/directory.js";
import { core, fold } from "../../football/teams/spelling.js";
import { chineseName } from "../../presentation/kits.js";
import { readSynonyms } from "../knowledge/synonyms.js";

/** The teams and competitions that a question can name, by every spelling, as `plainText` has it. */
export interface Names {
  stored: League[];
  /** A competition's code. It need not be stored. */
  leagues: Map<string, string>;
  /** The code of a country's top division. */
  countries: Map<string, string>;
  /** More than one team where a name is ambiguous. */
  teams: Map<string, Club[]>;
}

/** Text without case, accents, punctuation or possessives, and with no space beside Chinese. */
export function plainText(text: string): string {
  return fold(text.replace(/['’`]s\b/gi, ""))
    .replace(/ (?=\p{sc=Han})|(?<=\p{sc=Han}) /gu, "")
    .trim();
}

/** A bare name means the men's club, and then the national team, before a team of any other pool. */
function meant(namesakes: Club[]): Club[] {
  const teams = [...new Map(namesakes.map((club) => [club.id, club])).values()];
  const pool = [MEN, NATIONAL].find((each) => teams.some((club) => club.pool === each));
  return teams.filter((club) => !pool || club.pool === pool);
}

function teamNames(aliases: Alias[]): Names["teams"] {
  const { clubs, nations } = readSynonyms();
  const spellings = [...group(aliases, ({ id }) => id).values()].flatMap((own) => {
    const { id, name, pool, country } = own[0]!;
    const listed = pool === MEN ? clubs[name] : pool === NATIONAL ? nations[name] : undefined;
    const all = [
      ...own.map(({ spelling }) => spelling),
      ...(listed ?? []),
      chineseName(name) ?? name,
    ];
    return all.map((spelling) => ({ spelling, club: { id, name, pool, country } }));
  });
  const by = (key: (spelling: string) => string): [string, Club[]][] =>
    [...group(spellings, ({ spelling }) => key(spelling))].map(([text, found]) => [
      text,
      meant(found.map(({ club }) => club)),
    ]);
  return new Map([...by((spelling) => core(plainText(spelling))), ...by(plainText)]);
}

export async function loadNames(sql: Sql, now: Date): Promise<Names> {
  const synonyms = readSynonyms();
  const [stored, aliases] = await Promise.all([listLeagues(sql, now), storedAliases(sql)]);
  const keyed = (lists: Record<string, string[]>): [string, string][] =>
    Object.entries(lists).flatMap(([code, words]) =>
      words.map((word): [string, string] => [plainText(word), code]),
    );
  const official = [...stored, ...LEAGUES.values()].map(({ code, name }) => [code, [code, name]]);
  return {
    stored,
    leagues: new Map([...keyed(Object.fromEntries(official)), ...keyed(synonyms.leagues)]),
    countries: new Map(keyed(synonyms.countries)),
    teams: teamNames(aliases),
  };
}

/** The code that a whole text names, such as "the Premier League", "Spanish La Liga" or "英超". */
export function leagueNamed({ leagues, countries }: Names, name: string): string | undefined {
  const text = plainText(name).replace(/^the /, "");
  const direct = leagues.get(text) ?? countries.get(text.replace(/ league$|联赛$/, ""));
  if (direct) return direct;
  const [first = "", ...rest] = text.split(" ");
  const code = leagues.get(rest.join(" "));
  return code?.split(".")[0] === countries.get(first)?.split(".")[0] ? code : undefined;
}
