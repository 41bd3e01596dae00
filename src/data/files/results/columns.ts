import { group } from "d3-array";
import { Refusal } from "../../../platform/errors.js";
import { quoted } from "../../problems.js";
import { columnName } from "../reading/table.js";
import { wordsFor } from "../reading/words.js";
import { memoised, once } from "../../../platform/memoised.js";
import { SIDES } from "../../../presentation/sides.js";

function pair<Name extends string>(name: Name): [`home_${Name}`, `away_${Name}`] {
  return [`home_${name}`, `away_${name}`];
}

/** Of two fields that share a heading, the earlier takes it. The headings are in config/words. */
// prettier-ignore
export const FIELDS = [
  "date", "time", "weekday", "home", "away", "match", ...pair("goals"), "score", "outcome",
  "half_time", "extra_time", "after_extra_time", "penalties",
  ...pair("half_time"), ...pair("extra_time"), ...pair("penalties"), ...pair("xg"), ...pair("shots"),
  ...pair("shots_on_target"), ...pair("corners"), ...pair("yellow_cards"), ...pair("red_cards"),
  "division", "country", "competition", "season", "stage", "round", "group", "status", "remark",
  "gender", "neutral",
] as const;
export type Field = (typeof FIELDS)[number];

function pairedHeadings(field: Field): string[] {
  const side = SIDES.findIndex((each) => field.startsWith(`${each}_`));
  const sides = side < 0 ? [] : wordsFor("sides").map((both) => both.split("/")[side]!);
  return wordsFor("paired_headings", field.slice("home_".length)).flatMap((pattern) =>
    sides.map((word) => pattern.replace("*", word)),
  );
}

/** A field's headings, likeliest first, as `columnName` gives them. */
export const headingsOf = memoised((field: Field): string[] =>
  [
    ...wordsFor("headings", field),
    ...pairedHeadings(field),
    ...wordsFor("doubtful_headings", field),
  ].map(columnName),
);

/** The fields that each heading can mean, with its place among that field's headings. */
const meaningsOf = once(() =>
  group(
    FIELDS.flatMap((field) => headingsOf(field).map((name, rank) => ({ field, name, rank }))),
    ({ name }) => name,
  ),
);

/** Whether a heading can mean something else than this field. */
export function isDoubtful(field: Field, name: string): boolean {
  return wordsFor("doubtful_headings", field).some((each) => columnName(each) === name);
}

/** Each field's column, from 0, or -1 where the file has none. */
export type Columns = Record<Field, number>;

/** A heading that comes twice is the home side's, then the away side's. */
const TWICE: [Field, Field, string][] = [
  ["home", "away", "teams"],
  [...pair("goals"), "goals"],
  [...pair("xg"), "xg"],
];

/** Beside a side B, side A is the home side, and not the away one. */
const BY_LETTER = ["score*", "goals*", "*score", "*goals"];

/** What `--columns` says, as in "home=Hosts,score=Final". The two sides may be either way round. */
export function chosenColumns(text = ""): Map<Field, string> {
  const fieldNamed = (name: string): Field | undefined =>
    FIELDS.find((field) => columnName(field) === columnName(name)) ??
    FIELDS.find((field) => headingsOf(field).includes(columnName(name)));
  const entries = text.split(",").filter((entry) => entry.trim());
  return new Map(
    entries.map((entry) => {
      const [, left = "", right = ""] = /^([^=:]*)[=:](.+)$/.exec(entry) ?? [];
      const [field, heading] = fieldNamed(left)
        ? [fieldNamed(left), right]
        : [fieldNamed(right), left];
      if (field) return [field, heading.trim()];
      throw new Refusal(
        "invalid",
        `--columns: ${quoted(entry)} is not like home=Hosts. The fields are ${FIELDS.join(", ")}.`,
      );
    }),
  );
}

/** `fits` may turn down a column for a field by what its cells hold. */
export function findColumns(
  header: string[],
  chosen: Map<Field, string>,
  fits: (field: Field, column: number) => boolean = () => true,
): Columns {
  const at = Object.fromEntries(FIELDS.map((field) => [field, -1])) as Columns;
  const taken = new Set([-1]);
  const take = (field: Field, column: number): void => void taken.add((at[field] = column));
  for (const [field, heading] of chosen) {
    const column = header.indexOf(columnName(heading));
    take(field, column < 0 && Number(heading) <= header.length ? Number(heading) - 1 : column);
  }
  for (const [home, away, meaning] of TWICE) {
    const names = wordsFor("twice", meaning).map(columnName);
    const name = names.find((each) => header.indexOf(each) < header.lastIndexOf(each));
    if (!name || chosen.has(home) || chosen.has(away) || chosen.has("score")) continue;
    take(home, header.indexOf(name));
    take(away, header.lastIndexOf(name));
  }
  for (const pattern of BY_LETTER) {
    const [first, second] = ["a", "b"].map((side) => header.indexOf(pattern.replace("*", side)));
    if (first! < 0 || second! < 0 || at.home_goals >= 0 || chosen.has("score")) continue;
    take("home_goals", first!);
    take("away_goals", second!);
  }
  const meant = [...new Set(header)].flatMap((name) => meaningsOf().get(name) ?? []);
  meant.sort((a, b) => a.rank - b.rank);
  for (const field of FIELDS.filter((each) => at[each] < 0 && !chosen.has(each))) {
    const columns = meant
      .filter((each) => each.field === field)
      .map(({ name }) => header.indexOf(name));
    take(field, columns.find((column) => !taken.has(column) && fits(field, column)) ?? -1);
  }
  return at;
}

export function hasEssentials({ date, home, away, match }: Columns): boolean {
  return date >= 0 && ((home >= 0 && away >= 0) || match >= 0);
}
