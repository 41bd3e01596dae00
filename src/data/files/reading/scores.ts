import { CALLED_OFF } from "../../../football/matches/called-off.js";
import type { NormalizedMatch, Pair } from "../../normalized-match.js";
import { quoted } from "../../problems.js";
import { once } from "../../../platform/memoised.js";
import { plain } from "./date-words.js";
import { RowFault, type Warn } from "./rows.js";
import { unplayedStatus } from "./status.js";
import { readScore } from "./values.js";
import { anyOf, meaningBy, wordsFor, wordsIn } from "./words.js";
import type { Side } from "../../../presentation/sides.js";

/** All that a score can say. `score` is that of 90 minutes. */
export type Result = Partial<
  Pick<
    NormalizedMatch,
    "score" | "half_time" | "extra_time" | "shootout" | "awarded" | "walkover" | "status"
  >
>;

const MAX_LENGTH = 80;
const PAIR = String.raw`(\d{1,3})\s*[-:x]\s*(\d{1,3})`;
/** As in "(4) 1-1 (3)" and "1 (4) - 1 (3)". */
const SHOOTOUT_BY_SIDE = [
  /^\((?<homeKicks>\d+)\)\s*(?<home>\d+)\s*[-:]\s*(?<away>\d+)\s*\((?<awayKicks>\d+)\)$/,
  /^(?<home>\d+)\s*\((?<homeKicks>\d+)\)\s*[-:]\s*(?<away>\d+)\s*\((?<awayKicks>\d+)\)$/,
];
/** Nearly every score, which needs no search for words. */
const USUAL = /^(\d)-(\d)(?: \((\d)-(\d)\))?$/;
const NO_SCORE = /^([-:?\s]*|vs?\.?|x|tb[acd]|na|#?n\/a|nan|null|none)$/;
/** "15:00" is a kick-off, and "02:01" what a spreadsheet makes of 2:1. */
const TIME_OF_DAY = /^(\d\d?:0\d|[12]\d:(15|30|45))$/;

type Mark =
  "extra_time" | "penalties" | "awarded" | "moved" | `${"half" | "full"}_time` | `${Side}_walkover`;

export const markIn = meaningBy<Mark>("marks");

const marks = once(() => {
  const source = (...marks: Mark[]): string =>
    `${anyOf(marks.flatMap((mark) => wordsFor("marks", mark)))}\\.?`;
  const kicks = source("penalties");
  const unplayed = CALLED_OFF.flatMap((each) => wordsIn("statuses").get(each)!);
  return {
    extraTime: new RegExp(source("extra_time")),
    penalties: new RegExp(kicks),
    awarded: new RegExp(source("awarded")),
    period: new RegExp(source("half_time", "full_time"), "g"),
    unplayed: new RegExp(anyOf(unplayed.filter((word) => word.length > 1))),
    shootouts: [
      String.raw`${PAIR}\s*${kicks}(?!:?\s*\d+\s*[-:]\s*\d+\s*[)\]]?$)`,
      String.raw`${kicks}:?\s*${PAIR}`,
      String.raw`${PAIR}\s*${kicks}`,
    ].map((each) => new RegExp(each)),
  };
});

/** A win with no goals. */
export function walkover(winner: Side): Result {
  return { score: { home: 0, away: 0 }, awarded: true, walkover: winner };
}

export function whoWon(cell: string): RowFault {
  const fix = "write H-W for the home team, A-W for the away team, or a score like 3-0 awarded";
  return new RowFault(`${quoted(cell)} does not say who won: ${fix}`, {
    cell,
    choices: ["H-W", "A-W", "void"],
  });
}

/** In "0-0 (3-0 awarded)" the ruling is the score beside the word. */
function ruling(text: string, cell: string): Result {
  const pair = new RegExp(PAIR);
  const beside = text
    .split(/[()[\],;]/)
    .find((part) => marks().awarded.test(part) && pair.test(part));
  const [, home, away] = pair.exec(beside ?? text)!;
  const score = readScore(home, away)!;
  if (score.home + score.away === 0) throw whoWon(cell);
  return { score, awarded: true };
}

const isLevel = ({ home, away }: Pair): boolean => home === away;
const isWithin = (part: Pair, whole: Pair): boolean =>
  part.home <= whole.home && part.away <= whole.away;

/** Whether a cell holds a score with both sides' goals. */
export function looksLikeScore(cell: string): boolean {
  return /^\W{0,3}(\(\d+\) ?)?\d\d?( ?\(\d+\))?\s*[-\p{Pd}−:x]\s*\d\d?(?![\d:/.-])/u.test(cell);
}

/** A forecast is for 90 minutes. Where only the score after extra time is given, they were level. */
export function levelAtFullTime(extraTime: Pair, warn: Warn): Pair {
  const goals = Math.min(extraTime.home, extraTime.away);
  if (goals > 0) {
    const after = `${extraTime.home}-${extraTime.away} after extra time`;
    warn(`${after} is taken as ${goals}-${goals} after 90 minutes, which the row does not give`);
  }
  return { home: goals, away: goals };
}

function takeShootout(text: string): [rest: string, shootout?: Pair] {
  const sides = SHOOTOUT_BY_SIDE.map((form) => form.exec(text)?.groups).find(Boolean);
  if (sides) return [`${sides.home}-${sides.away}`, readScore(sides.homeKicks, sides.awayKicks)];
  for (const form of marks().shootouts) {
    const found = form.exec(text);
    const kicks = found && readScore(found[1], found[2]);
    if (kicks && !isLevel(kicks)) return [text.replace(form, " "), kicks];
  }
  return [text.replace(marks().penalties, " ")];
}

/** A score in one cell, such as "2-1", "2:1 (1:0)", "2-1 aet (1-1)" or "1-1 (4-3 pens)". */
export function readResult(cell: string, warn: Warn): Result {
  const usual = USUAL.exec(cell);
  const [whole, half] = usual ? [readScore(usual[1], usual[2]), readScore(usual[3], usual[4])] : [];
  if (whole && (!half || isWithin(half, whole))) return { score: whole, half_time: half };
  const text = plain(cell)
    // A footnote's mark, as in a table copied from Wikipedia.
    .replace(/\[([a-z]|\d+|note \d+)\]/g, "")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/^['=]|"|\*\*/g, "")
    .trim();
  if (NO_SCORE.test(text)) return {};
  const status = unplayedStatus(text);
  if (status) return { status };
  const mark = markIn(text);
  if (mark === "awarded") throw whoWon(cell);
  if (mark?.endsWith("_walkover")) return walkover(mark === "home_walkover" ? "home" : "away");
  const fault = (hint = ""): RowFault => new RowFault(`${quoted(cell)} is not a score${hint}`);
  if (TIME_OF_DAY.test(text)) throw fault(", but a time of day");
  if (text.length > MAX_LENGTH) throw fault();

  const { extraTime, awarded, period, unplayed } = marks();
  const calledOff = unplayedStatus(unplayed.exec(text)?.[0]);
  // What follows is the minute, if anything. More could say that it was played after all.
  if (
    calledOff &&
    !/\p{L}/u.test(text.replace(unplayed, "").replace(/\b(at|after|match|min\w*)\b/g, ""))
  ) {
    return { status: calledOff };
  }
  const [rest, kicks] = takeShootout(text.replace(extraTime, " aet "));
  const pairs = new RegExp(PAIR, "g");
  const [final, ...earlier] = [...rest.matchAll(pairs)].map(([, h, a]) => readScore(h, a)!);
  const unread = rest.replace(pairs, "").replace(extraTime, "").replace(awarded, "");
  if (!final || /[^\s()[\],;:]/.test(unread.replace(period, ""))) {
    const isDate = /^\d\d?[- ][a-z]{3}|^[a-z]{3}[- ]\d|^\d{4}-|^\d+\/\d+\//.test(text);
    throw fault(isDate ? ": a spreadsheet may have made it a date. Format the column as text" : "");
  }
  if (awarded.test(rest)) return ruling(rest, cell);
  // After a draw, a bare bracket with more goals than the match had can only be the shoot-out.
  const beyond = earlier.find((pair) => !isWithin(pair, final));
  const isShootout = beyond && !kicks && isLevel(final) && !isLevel(beyond);
  if (beyond && !isShootout) warn(`dropped impossible half-time score: ${quoted(cell)}`);
  const before = earlier
    .filter((pair) => isWithin(pair, final))
    .sort((a, b) => b.home + b.away - a.home - a.away);
  const result: Result = { shootout: isShootout ? beyond : kicks };
  if (!extraTime.test(rest)) return { ...result, score: final, half_time: before.at(-1) };

  const givesFullTime = before.length > 1 || (before[0] && isLevel(before[0]) && !/ht/.test(rest));
  const score = givesFullTime ? before.shift()! : levelAtFullTime(final, warn);
  const half_time = before.find((pair) => isWithin(pair, score));
  return { ...result, score, extra_time: final, half_time };
}
