// A verified question's `{month}` or `{region}`: found in what was asked, and put into its SQL.
import type { A_Expr, Node } from "libpg-query";
import { DateTime } from "luxon";
import pg from "pg";
import { Refusal } from "../../platform/errors.js";
import type { Words } from "../../platform/language.js";
import { literally } from "../../platform/regexp.js";
import { nodesOf, parseSelect, partsOf } from "../guard/tree.js";
import { readQuestion } from "../plain/reading.js";

const MOST_PARAMETERS = 4;
const IN_QUESTION = /\{([a-z]\w*)\}/i;
const IN_SQL = /'\{([a-z]\w*)\}'|\{([a-z]\w*)\}/gi;
const NO_NAMES = { stored: [], leagues: new Map(), countries: new Map(), teams: new Map() };

interface Template {
  question: Words;
  sql: string;
}

type Kind = "month" | "day" | "year" | "number" | "text";
const KINDS: Record<string, Kind> = {
  month: "month",
  day: "day",
  date: "day",
  year: "year",
  number: "number",
  n: "number",
};

/** The last word of a parameter's name gives its kind, as in `start_day`. */
export function kindOf(name: string): Kind {
  const last = name.split("_").at(-1)!.toLowerCase();
  return Object.hasOwn(KINDS, last) ? KINDS[last]! : "text";
}

export const parametersIn = (question: string): string[] =>
  question.split(IN_QUESTION).filter((_, at) => at % 2 === 1);

const tidy = (question: string): string =>
  question
    .normalize("NFKC")
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .replace(/[ ?.!。]{1,8}$/, "")
    .trim();

/** Questions that differ only in case, width, spacing or a closing mark are the same question. */
export const normalise = (question: string): string => tidy(question).toLowerCase();

/** What stands in each parameter's place, if a question has a template's wording. */
export function typedValues({ en, zh }: Words, question: string): Map<string, string> | undefined {
  for (const wording of [en, zh]) {
    const parts = tidy(wording)
      .split(IN_QUESTION)
      .map((part, at) => (at % 2 ? "(.{1,60}?)" : literally(part)));
    const found = new RegExp(`^${parts.join("")}$`, "iu").exec(tidy(question));
    if (found)
      return new Map(parametersIn(wording).map((name, at) => [name, found[at + 1]!.trim()]));
  }
  return undefined;
}

/** The SQL with something in each parameter's place. */
export function filledSql({ question, sql }: Template, value: (name: string) => string): string {
  const names = parametersIn(question.en);
  return sql.replace(IN_SQL, (whole, inQuotes?: string, bare?: string) =>
    names.includes(inQuotes ?? bare!) ? value(inQuotes ?? bare!) : whole,
  );
}

function numbered(template: Template): { tree: unknown; places: string[] } {
  const places: string[] = [];
  return { tree: parseSelect(filledSql(template, (name) => `$${places.push(name)}`)), places };
}

const STAND_INS: Record<Kind, string> = {
  month: "DATE '2000-01-01'",
  day: "DATE '2000-01-01'",
  year: "2000",
  number: "1",
  text: "NULL",
};

/** SQL for the guard to judge a template by. A parameter that could be more than a value is refused. */
export function specimenOf(template: Template): string {
  const names = parametersIn(template.question.en);
  const inChinese = parametersIn(template.question.zh);
  if (names.length + inChinese.length === 0) return template.sql;
  const { tree, places } = numbered(template);
  const unused = names.find((name) => !places.includes(name));
  const fault =
    (names.length > MOST_PARAMETERS && `A question may have ${MOST_PARAMETERS} parameters.`) ||
    (new Set(names).size < names.length && "Give each parameter a name of its own.") ||
    (`${names.toSorted()}` !== `${inChinese.toSorted()}` &&
      "Both languages need the same parameters.") ||
    (unused && `The SQL does not use {${unused}}.`) ||
    (nodesOf(tree, "ParamRef").length !== places.length &&
      "Write each parameter outside any longer string or comment, as in '%' || {name} || '%'.");
  if (fault) throw new Refusal("invalid", fault);
  return filledSql(template, (name) => STAND_INS[kindOf(name)]);
}

/** The name of the column that a parameter must equal, if there is one. */
export function columnCompared(template: Template, name: string): string | undefined {
  const { tree, places } = numbered(template);
  const isIt = (node?: Node): boolean =>
    !!node && "ParamRef" in node && places[node.ParamRef.number! - 1] === name;
  for (const { name: operator, lexpr, rexpr } of nodesOf<A_Expr>(tree, "A_Expr")) {
    const other = isIt(lexpr) ? rexpr : isIt(rexpr) ? lexpr : undefined;
    if (other && "ColumnRef" in other && partsOf(operator).join() === "=") {
      return partsOf(other.ColumnRef.fields).at(-1) ?? undefined;
    }
  }
  return undefined;
}

/** A typed value as SQL, or undefined if it is not plainly one of its kind. A month is its first day. */
export function literalOf(kind: Kind, typed: string, now: Date, zone: string): string | undefined {
  if (kind === "number") return /^\d{1,15}(\.\d{1,15})?$/.test(typed) ? typed : undefined;
  if (kind === "text") {
    const value = /^(?:["“'「](.+)["”'」]|([^\s\p{sc=Han}]+|\p{sc=Han}{1,4}))$/u.exec(typed);
    return value ? pg.escapeLiteral(value[1] ?? value[2]!) : undefined;
  }
  const isoMonth = DateTime.fromFormat(typed, "yyyy-MM");
  if (kind === "month" && isoMonth.isValid) return `DATE '${isoMonth.toISODate()}'`;
  const { terms, unknown, days, year } = readQuestion(typed, NO_NAMES, now, zone);
  if (unknown.length > 0 || terms.length !== 1 || /since|以来/i.test(typed)) return undefined;
  if (kind === "year") return year?.toString();
  const span = days?.(false);
  if (!span) return undefined;
  const first = DateTime.fromISO(span.from);
  const isWhole = +first === +first.startOf(kind) && first.endOf(kind).toISODate() === span.to;
  return isWhole ? `DATE '${span.from}'` : undefined;
}
