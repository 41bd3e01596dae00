import { DateTime } from "luxon";
import { counted, listed, words, type Words } from "../../platform/language.js";
import { ordinal } from "../../presentation/figures.js";
import { chineseName } from "../../presentation/kits.js";
import { readSynonyms } from "../knowledge/synonyms.js";
import type { Cell } from "../schemas.js";
import type { Days } from "./slots.js";
import type { Asking, Row } from "./topic.js";

type Part = Words | Cell | undefined;
type Template = (texts: TemplateStringsArray, ...parts: Part[]) => string;

const template =
  (language: keyof Words): Template =>
  (texts, ...parts) =>
    String.raw(
      { raw: texts },
      ...parts.map((part) => (part && typeof part === "object" ? part[language] : (part ?? ""))),
    );

/** Templates that take their own language from any `Words` in them. */
export const en = template("en");
export const zh = template("zh");

export const NOTHING = words("", "");

const chinese = (spellings: string[] = []): string | undefined =>
  spellings.find((each) => /\p{sc=Han}/u.test(each));

/** In Chinese, what the page calls it. */
export function teamName(name: Cell | undefined): Words {
  const [team, { clubs, nations }] = [String(name), readSynonyms()];
  return words(team, chineseName(team) ?? chinese(clubs[team] ?? nations[team]) ?? team);
}

export const teamsOf = (rows: Row[]): Words => together(rows.map(({ team }) => teamName(team)));

export const matchesOf = (count: Cell | undefined): string =>
  counted(Number(count), "match", "matches");

const TAKES_THE =
  /League( \(|$)|Cup$|^(2\. |Austrian )?Bundesliga|Championship|Premiership|Eredivisie|Euro$|Copa|Cup of/;

export function leagueName({ names }: Asking, code: Cell | undefined): Words {
  const name = names.stored.find((each) => each.code === code)?.name ?? String(code);
  return words(
    TAKES_THE.test(name) ? `the ${name}` : name,
    chinese(readSynonyms().leagues[String(code)]) ?? name,
  );
}

/** Like "the Premier League 2024-25", for a row that has both. */
export function seasonName(asking: Asking, { league, season, phase }: Row): Words {
  const [name, part] = [leagueName(asking, league), phase ? ` ${phase}` : ""];
  return words(en`${name} ${season}${part}`, zh`${season}赛季${name}${part}`);
}

export function together(items: Words[]): Words {
  return words(listed(items.map((item) => item.en)).en, listed(items.map((item) => item.zh)).zh);
}

export function dayName(day: Cell | undefined): Words {
  const date = DateTime.fromISO(String(day), { locale: "en" });
  return words(date.toFormat("d MMMM yyyy"), date.toFormat("yyyy年M月d日"));
}

/** With its preposition: "in March 2026", "on 3 May 2025". */
export function daysName({ from, to }: Days): Words {
  const [first, last] = [dayName(from), dayName(to)];
  if (from === to) return words(en`on ${first}`, first.zh);
  const start = DateTime.fromISO(from, { locale: "en" });
  if (from.endsWith("01-01") && to === `${start.year}-12-31`)
    return words(`in ${start.year}`, `${start.year}年`);
  if (start.day === 1 && start.endOf("month").toISODate() === to) {
    return words(`in ${start.toFormat("MMMM yyyy")}`, start.toFormat("yyyy年M月"));
  }
  return words(en`from ${first} to ${last}`, zh`${first}至${last}`);
}

export const placeName = (place: Cell | undefined): Words =>
  words(ordinal(Number(place)), `第${place}`);

/** A simulation cannot show that something is certain. */
export function percent(value: Cell | undefined): Words {
  const rounded = Math.round(Number(value));
  if (rounded < 1) return words("under 1%", "不到1%");
  return rounded > 99 ? words("over 99%", "超过99%") : words(`${rounded}%`, `${rounded}%`);
}

export function scoreline(match: Row): Words {
  const [home, away] = [teamName(match.home_team), teamName(match.away_team)];
  const [score, day] = [`${match.home_goals}-${match.away_goals}`, dayName(match.match_day)];
  const ending = match.shootout
    ? words(` (${match.shootout} on penalties)`, `（点球 ${match.shootout}）`)
    : match.extra_time
      ? words(" after extra time", "（加时）")
      : NOTHING;
  return words(
    en`${home} ${score} ${away}${ending}, on ${day}`,
    zh`${day}，${home} ${score} ${away}${ending}`,
  );
}
