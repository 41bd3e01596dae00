import { counted, words } from "../../platform/language.js";
import { effectOf } from "../../forecasts/words/explanation.js";
import type { MatchContext } from "../../forecasts/match-context.js";
import { AVERAGE_PPG, pointsPerGame, recordOf, sampleWeight } from "../record.js";
import { describeStakes } from "../../forecasts/words/situation-words.js";
import { ofEachSide, type OneSide, type SideFinding, type Specialist } from "../specialist.js";

function tablePlace({ team, name }: OneSide, { table }: MatchContext): SideFinding | [] {
  const row = table?.items.find((each) => each.team.id === team.id);
  if (!table || !row?.played) return [];
  const { position, points, played, deduction } = row;
  const deducted = deduction
    ? words(`, after a deduction of ${deduction}`, `（已扣${deduction}分）`)
    : words("", "");
  const tally = words(
    `${counted(points, "point")} from ${counted(played, "match", "matches")}`,
    `${played}场积${points}分`,
  );
  return {
    text: words(
      `${name} are number ${position} of ${table.items.length} in the table, with ${tally.en}${deducted.en}.`,
      `${name}在${table.items.length}队中排第${position}，${tally.zh}${deducted.zh}。`,
    ),
    good: 0.25 * ((points + deduction) / played - AVERAGE_PPG) * sampleWeight(played),
    claim: words(`${name} have ${tally.en}${deducted.en}.`, `${name}${tally.zh}${deducted.zh}。`),
  };
}

function stakes({ name, situation: { stakes: own } }: OneSide): SideFinding | [] {
  if (!own) return [];
  return { text: describeStakes(name, own), good: own.idle > 0.5 ? -0.15 * own.idle : undefined };
}

function atThisVenue(
  { side, name, matches: all }: OneSide,
  context: MatchContext,
): SideFinding | [] {
  const { league, neutral } = context.fixture;
  const matches = all.filter((each) => each.venue === side && each.league === league);
  if (matches.length === 0 || neutral) return [];
  const [ppg, record] = [pointsPerGame(matches).toFixed(2), recordOf(matches)];
  const where = side === "home" ? words("at home", "主场") : words("away", "客场");
  return {
    text: words(
      `In their last ${counted(matches.length, "match", "matches")} ${where.en} ${name} ${record.en}: ${ppg} points a game.`,
      `${name}最近${matches.length}个${where.zh}${record.zh}，场均${ppg}分。`,
    ),
    good: 0.3 * (Number(ppg) - AVERAGE_PPG) * sampleWeight(matches.length),
    claim: words(
      `${name} take ${ppg} points a game ${where.en}.`,
      `${name}${where.zh}场均${ppg}分。`,
    ),
  };
}

export const homeAway: Specialist = {
  subject: words("The table and the venue", "积分榜和主客场"),
  reliability: 0.55,
  timeoutShare: 1,
  counted: (context, naming) =>
    `each club's strength, the usual home advantage (${effectOf("home_advantage", context, naming)}), ` +
    `and what each side has left to play for (${effectOf("stakes", context, naming)})`,
  findings: (context, naming) =>
    context.table ? ofEachSide(context, naming, tablePlace, stakes, atThisVenue) : [],
};
