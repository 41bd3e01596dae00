import { startYear } from "../../../football/competitions/seasons.js";
import { quoted } from "../../problems.js";
import { checkWeekday, dayIn } from "../reading/dates.js";
import type { DateOrder } from "../reading/document.js";
import { RowFault } from "../reading/rows.js";
import { cellsIn } from "../reading/table.js";
import type { Layout } from "./layout.js";

const inYear = (date: string, year: number): string =>
  date.includes("月")
    ? `${year}年${date}`
    : date.replace(/(?=([ ,]+(at )?\d\d?(:\d\d| ?[ap]m).*)?$)/i, ` ${year}`);

/** A date such as "Sat 6 Sep", with the year that its season gives it. In summer its weekday decides. */
export function withYear(date: string, season: string | undefined, order: DateOrder): string {
  if (!date || dayIn(date, order)) return date;
  const month = Number(dayIn(inYear(date, 2000), order)?.slice(5, 7));
  if (!month) return date;
  if (!season) {
    throw new RowFault(`${quoted(date)} has no year: pass --season, or add a Season column`);
  }
  const first = startYear(season);
  if (!season.includes("-")) return inYear(date, first);
  const years = month < 7 ? [first + 1, first] : [first, first + 1];
  const [usual, other] = years.map((year) => inYear(date, year));
  const fits = (dated: string): boolean => {
    let faults = 0;
    checkWeekday(dated, "", order, () => void faults++);
    return faults === 0;
  };
  return month >= 6 && month <= 8 && !fits(usual!) && fits(other!) ? other! : usual!;
}

/** Merged cells give a date only in the first row of its day. A file that ever repeats one has none. */
function writesDatesOnce({ table, at }: Layout): boolean {
  let last;
  for (const date of cellsIn(table, at.date)) if (last === (last = date)) return false;
  return true;
}

/** Gives each row's date in turn: its own or, under merged cells, that of the row above. */
export function dateFiller(layout: Layout): (cell: string, sides: string[]) => string {
  let date = "";
  let playing: string[] = [];
  let isMerged: boolean | undefined;
  return (cell, sides) => {
    if (cell) {
      date = cell;
      playing = sides;
    }
    if (cell || !(isMerged ??= writesDatesOnce(layout))) return cell;
    // A team that already plays on that day shows a match that has no date yet.
    if (sides.some((side) => side && playing.includes(side))) return "";
    playing = playing.concat(sides);
    return date;
  };
}
