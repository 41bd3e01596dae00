import { Refusal } from "../../platform/errors.js";
import { memoised } from "../../platform/memoised.js";
import { dayIn, readKickoff } from "../files/reading/dates.js";
import type { DateOrder, Document } from "../files/reading/document.js";
import { readRows, RowFault, type Reading } from "../files/reading/rows.js";
import {
  cellsIn,
  columnName,
  columnOf,
  columnsUsed,
  filledRows,
  findTable,
  type Table,
} from "../files/reading/table.js";
import { readClubs } from "../files/reading/values.js";
import { chosenColumns, findColumns, headingsOf, type Columns } from "../files/results/columns.js";
import type { Odds } from "../normalized-match.js";
import { quoted } from "../problems.js";
import {
  chancesInOdds,
  readChances,
  readName,
  readOdds,
  readRates,
  type Chances,
} from "./figures.js";
import { daysMeant } from "../lineups/file.js";

/** A forecast or a set of prices, for a match that is yet to be found. */
export interface FileOpinion {
  /** Two, if the file's dates read both ways. */
  days: string[];
  home: string;
  away: string;
  /** The competition that was asked for, and what the row calls its own. */
  league?: string;
  competition: string;
  line: number;
  /** The forecaster or the bookmaker. */
  name: string;
  chances?: Chances;
  odds?: Odds;
  taken_at?: string;
}

const OUTCOME_WORDS = [
  ["home", "homewin", "h", "1"],
  ["draw", "tie", "d", "x"],
  ["away", "awaywin", "a", "2"],
];

/** For each outcome, the headings that these patterns give. */
const spelt = (patterns: string): string[][] =>
  OUTCOME_WORDS.map((words) =>
    patterns.split(" ").flatMap((pattern) => words.map((word) => pattern.replace("*", word))),
  );

const CHANCES = spelt("p* prob* *prob probability* *probability chance* *chance *pct");
const ODDS = spelt("odds* *odds price* *price");
const RATES = spelt("*rate rate* expected*goals *expectedgoals lambda* *lambda").toSpliced(1, 1);
const BARE = [["1"], ["x"], ["2"]];
const FORECASTER = ["forecaster", "model", "tipster"];
const BOOKMAKER = ["bookmaker", "bookie", "sportsbook"];
const TAKEN_AT = ["takenat", "timestamp"];
const MAY_NAME_ITSELF = /forecaster|model|tipster|bookmaker|bookie|sportsbook|p[_ ]?draw/i;

/** None, unless all are there. */
function columnsOf(header: string[], fields: string[][]): number[] {
  const columns = fields.map((names) => columnOf(header, names));
  return columns.includes(-1) ? [] : columns;
}

/** The orders in which most of a file's dates can be read. */
function dateOrders(table: Table, column: number): DateOrder[] {
  const dates = [...new Set(cellsIn(table, column))];
  const orders: DateOrder[] = ["day-first", "month-first"];
  const counts = orders.map((order) => dates.filter((date) => dayIn(date, order)).length);
  return orders.filter((_, at) => counts[at] === Math.max(...counts));
}

function readTakenAt(cell: string, order: DateOrder): string | undefined {
  if (!cell) return undefined;
  const refuse = (): never => {
    throw new RowFault(`${quoted(cell)} is not a time like 2025-08-15T12:00Z`);
  };
  const zones = { written: "UTC", league: "UTC" };
  const { day, kickoff } = readKickoff(cell, undefined, zones, refuse, order);
  return new Date(kickoff ?? day).toISOString();
}

/** Reads a table of forecasts or of prices, or returns nothing if it is neither said nor seen to be one. */
export function readOpinionFile(document: Document): Reading<FileOpinion> | undefined {
  const { name: file, text, json, hints } = document;
  const isAsked = Boolean(hints.forecaster ?? hints.bookmaker);
  if (!isAsked && !MAY_NAME_ITSELF.test(text.slice(0, 5000))) return undefined;
  const chosen = chosenColumns(hints.columns);
  const fieldsIn = (names: string[]): Columns =>
    findColumns(names, chosen, (_, column) => names[column] !== "");
  const isHeader = (names: string[]): boolean => {
    const { date, home, away } = fieldsIn(names);
    return Math.min(date, home, away) >= 0;
  };
  const table = json === undefined ? findTable(text, isHeader) : undefined;
  if (!table) {
    if (isAsked)
      throw new Refusal("invalid", "it is not a table with the columns date, home and away");
    return undefined;
  }

  const { header } = table;
  const at = fieldsIn(header);
  const [chances, rates] = [columnsOf(header, CHANCES), columnsOf(header, RATES)];
  const odds =
    [ODDS, BARE].map((fields) => columnsOf(header, fields)).find((found) => found.length > 0) ?? [];
  const [forecaster, bookmaker] = [columnOf(header, FORECASTER), columnOf(header, BOOKMAKER)];
  const hasResults = [...headingsOf("home_goals"), ...headingsOf("score")].some((name) =>
    header.includes(name),
  );
  const arePrices = isAsked ? !hints.forecaster : bookmaker >= 0 && odds.length > 0 && !hasResults;
  const figures = arePrices
    ? odds
    : ([chances, rates, odds].find((found) => found.length > 0) ?? []);
  const areForecasts = forecaster >= 0 ? figures.length > 0 : chances.length > 0 && !hasResults;
  if (!isAsked && !arePrices && !areForecasts) return undefined;

  const kind = arePrices ? "bookmaker" : "forecaster";
  const named = arePrices ? bookmaker : forecaster;
  if (figures.length === 0) {
    const wanted = arePrices
      ? "home_odds, draw_odds and away_odds"
      : "p_home, p_draw and p_away, or home_rate and away_rate";
    throw new Refusal("invalid", `it needs the columns ${wanted}`);
  }
  if (named < 0 && !isAsked) {
    throw new Refusal(
      "invalid",
      "it has forecasts, but does not say whose. Pass --forecaster NAME",
    );
  }
  const takenAt = arePrices ? columnOf(header, TAKEN_AT) : -1;
  const orders = hints.dates ? [hints.dates] : dateOrders(table, at.date);
  const daysIn = memoised((date: string) => daysMeant(date, orders));
  const nameIn = memoised((given: string) => readName(given, kind));
  const competition = Math.max(at.division, at.competition);

  const reading = readRows({ file, ...filledRows(table) }, (row): FileOpinion | undefined => {
    const cells = table.cellsOf(row);
    const cell = (column: number): string => cells(column).trim();
    const date = cell(at.date);
    if (columnName(date) === header[at.date]) return undefined;
    const days = daysIn(date);
    const opinion = {
      ...{ days, ...readClubs(cell(at.home), cell(at.away)) },
      ...{ league: hints.league, competition: cell(competition), line: table.firstLine + row },
      name: nameIn(cell(named) || (hints[kind] ?? "")),
    };
    if (arePrices) {
      return {
        ...opinion,
        odds: readOdds(odds.map(cell)),
        taken_at: readTakenAt(cell(takenAt), orders[0]!),
      };
    }
    const rated = rates.some(cell) ? readRates(rates.map(cell)) : undefined;
    if (rated && !chances.some(cell)) return { ...opinion, chances: rated };
    const read = figures === chances ? readChances : figures === rates ? readRates : chancesInOdds;
    return { ...opinion, chances: { ...rated, ...read(figures.map(cell)) } };
  });

  const fields = { date: at.date, home: at.home, away: at.away, competition, [kind]: named };
  const columns = columnsUsed(table, [
    ...Object.entries({ ...fields, taken_at: takenAt }),
    ...[...figures, ...(arePrices ? [] : rates)].map((column): [string, number] => [
      header[column]!,
      column,
    ]),
  ]);
  return { ...reading, columns };
}
