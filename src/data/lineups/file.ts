import { Refusal } from "../../platform/errors.js";
import type { Lineup, LineupPlayer } from "../../football/matches/lineups.js";
import { ELEVEN } from "../../maths/ratings/team-news.js";
import { memoised } from "../../platform/memoised.js";
import { fold } from "../../football/teams/spelling.js";
import { quoted } from "../problems.js";
import { dayIn } from "../files/reading/dates.js";
import type { DateOrder, Document } from "../files/reading/document.js";
import { readRows, RowFault, warnInto, type Reading } from "../files/reading/rows.js";
import {
  columnName,
  columnOf,
  columnsUsed,
  filledRows,
  findTable,
} from "../files/reading/table.js";
import { wordsFor, yesOrNo } from "../files/reading/words.js";
import { headingsOf } from "../files/results/columns.js";
import { readClubs, readLabel } from "../files/reading/values.js";
import { readPosition } from "./players.js";
import type { Side } from "../../presentation/sides.js";

export const LINEUP_FILE = "lineup-file";

/** One side's players in a match that is yet to be found. */
export interface FileLineup {
  /** Two, if its date reads both ways. */
  days: string[];
  home: string;
  away: string;
  side: Side;
  /** The competition that was asked for, if any. */
  league?: string;
  line: number;
  lineup: Lineup;
}

const REQUIRED = ["date", "home", "away", "side", "player", "started"] as const;
const FIELDS = [...REQUIRED, "id", "position", "value"] as const;
type Field = (typeof FIELDS)[number];
const MAX_SQUAD = 100;
/** No price in the game has been outside this, so a figure beyond it is in some other unit. */
const PRICES = { low: 3, high: 20 };

const namesOf = memoised((field: Field): string[] =>
  field === "date" || field === "home" || field === "away"
    ? headingsOf(field)
    : wordsFor("lineup_headings", field).map(columnName),
);

function lackedBy(header: string[]): Field[] {
  return REQUIRED.filter((field) => columnOf(header, namesOf(field)) < 0);
}

/** One column short it is still a list of players, and must not be read as one of fixtures. */
function isHeader(names: string[]): boolean {
  const isOfPlayers = ["player", "started"].some((name) => names.includes(name));
  return lackedBy(names).length <= Number(isOfPlayers);
}

function mayListPlayers(text: string): boolean {
  const start = text.slice(0, 20_000).toLowerCase();
  return [...namesOf("player"), ...namesOf("started")].some((name) => start.includes(name));
}

function readStarted(cell: string): boolean {
  const started = yesOrNo(cell);
  if (started !== undefined) return started;
  throw new RowFault(`${quoted(cell)} does not say whether he started: write 1 or 0`);
}

function readSide(cell: string, clubs: Record<Side, string>): Side {
  const isOf = (side: Side): boolean =>
    [side[0], fold(clubs[side])].includes(fold(cell)) || namesOf(side).includes(columnName(cell));
  if (isOf("home") !== isOf("away")) return isOf("home") ? "home" : "away";
  throw new RowFault(`its side, ${quoted(cell)}, is neither home nor away, nor one of the clubs`);
}

/** The day or, for a date like 04/05/2025, both: the stored match will show which is meant. */
export function daysMeant(date: string, orders: DateOrder[]): string[] {
  const days = [...new Set(orders.flatMap((order) => dayIn(date, order) ?? []))];
  if (days.length > 0) return days;
  throw new RowFault(date ? `${quoted(date)} is not a date` : "the date is missing");
}

/** Reads a table with a row for each player in each match, or returns nothing if it is not one. */
export function readLineupFile(document: Document): Reading<FileLineup> | undefined {
  const { name: file, text, json, hints } = document;
  if (json !== undefined || !mayListPlayers(text)) return undefined;
  const table = findTable(text, isHeader);
  if (!table) return undefined;
  const [lacking] = lackedBy(table.header);
  if (lacking) throw new Refusal("invalid", `it lists players, but has no column "${lacking}"`);
  const columns = new Map(FIELDS.map((field) => [field, columnOf(table.header, namesOf(field))]));
  const orders: DateOrder[] = hints.dates ? [hints.dates] : ["day-first", "month-first"];
  const daysIn = memoised((date: string) => daysMeant(date, orders));
  const sheets = new Map<string, FileLineup>();
  let oddPrices = 0;

  const { problems } = readRows({ file, ...filledRows(table) }, (row) => {
    const cells = table.cellsOf(row);
    const cell = (field: Field): string => cells(columns.get(field)!).trim();
    if (cell("date") === table.headings[columns.get("date")!]) return;
    const [days, clubs] = [daysIn(cell("date")), readClubs(cell("home"), cell("away"))];
    const side =
      cell("side") === "home" || cell("side") === "away"
        ? (cell("side") as Side)
        : readSide(cell("side"), clubs);
    const name = readLabel(cell("player"));
    if (!name) throw new RowFault("the player is missing");
    const price = Number(cell("value").replace(/^£|m$/gi, "").replace(",", "."));
    const isPrice = price >= PRICES.low && price <= PRICES.high;
    if (!isPrice && !/^(|-|n\/?a|null)$/i.test(cell("value"))) oddPrices++;
    const player: LineupPlayer = {
      id: readLabel(cell("id")),
      name,
      position: readPosition(cell("position")),
      started: readStarted(cell("started")),
      value: isPrice ? price : null,
    };
    const key = [days[0], clubs.home, clubs.away, side].join("\n").toLowerCase();
    const sheet = sheets.get(key) ?? {
      ...{ days, ...clubs, side, league: hints.league, line: table.firstLine + row },
      lineup: { source: LINEUP_FILE, status: "confirmed", formation: null, players: [] },
    };
    sheets.set(key, sheet);
    const { players } = sheet.lineup;
    if (players.length >= MAX_SQUAD) throw new RowFault(`its side has over ${MAX_SQUAD} players`);
    if (!players.some((each) => each.id === player.id && each.name === name)) players.push(player);
  });

  const warn = warnInto(problems, file);
  const startersOf = ({ lineup }: FileLineup): number =>
    lineup.players.filter(({ started }) => started).length;
  const all = [...sheets.values()];
  for (const sheet of all.filter((each) => ![0, ELEVEN].includes(startersOf(each)))) {
    const message = `${sheet[sheet.side]} have ${startersOf(sheet)} starters on ${sheet.days[0]!}, not ${ELEVEN}`;
    problems.push({ severity: "error", file, line: sheet.line, message });
  }
  const unknown = all.filter((sheet) => startersOf(sheet) === 0).length;
  if (unknown > 0)
    warn(`${unknown} of its ${all.length} squads do not say who started, and were left out`);
  if (oddPrices > 0) {
    warn(
      `${oddPrices} values were ignored: a value is a Fantasy Premier League price in millions, like 7.5`,
    );
  }
  const items = all.filter((sheet) => startersOf(sheet) === ELEVEN);
  return { items, problems, columns: columnsUsed(table, [...columns]) };
}
