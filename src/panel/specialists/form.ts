import { counted, passage, words } from "../../platform/language.js";
import { daysBetween } from "../../platform/time/local-time.js";
import { mean } from "../../maths/scoring/scores.js";
import { effectOf } from "../../forecasts/words/explanation.js";
import type { MatchContext } from "../../forecasts/match-context.js";
import type { Naming } from "../../forecasts/words/naming.js";
import { AVERAGE_PPG, pointsPerGame, recordOf, resultOf, sampleWeight } from "../record.js";
import { ofEachSide, type OneSide, type SideFinding, type Specialist } from "../specialist.js";
import { SIDES } from "../../presentation/sides.js";

const RECENT = 6;
const DESCRIBED = 2;
const STALE_AFTER_DAYS = 45;
const SHORT_REST_DAYS = 3;

function recentRun(
  { name, matches }: OneSide,
  context: MatchContext,
  naming: Naming,
): SideFinding[] {
  const recent = matches.slice(0, RECENT);
  if (!recent[0]) {
    return [
      { text: words(`No recent result of ${name} is on record.`, `没有${name}的近期赛果。`) },
    ];
  }
  const opposition = mean(recent.map((each) => each.opponent_ppg ?? AVERAGE_PPG));
  const [ppg, faced] = [pointsPerGame(recent).toFixed(2), opposition.toFixed(2)];
  const record = recordOf(recent);
  const age = daysBetween(recent[0].day, context.fixture.match_day);
  const stale = age > STALE_AFTER_DAYS;
  const summary = {
    text: passage([
      words(
        `In their last ${counted(recent.length, "match", "matches")} ${name} ${record.en}: ${ppg} points a game, against opponents who average ${faced}.`,
        `${name}最近${recent.length}场${record.zh}，场均${ppg}分，对手场均${faced}分。`,
      ),
      stale && words(`The latest is ${age} days old.`, `最近一场已是${age}天前。`),
    ]),
    good:
      (stale ? 0.2 : 0.5) *
      sampleWeight(recent.length) *
      (Number(ppg) + opposition - 2 * AVERAGE_PPG),
    claim: words(
      `${name} have taken ${ppg} points a game lately, from opponents who average ${faced}.`,
      `${name}近期场均${ppg}分，对手场均${faced}分。`,
    ),
  };
  const results = recent.slice(0, DESCRIBED).map((each) => {
    const [day, { en, zh }] = [naming.day(each.day), resultOf(each, naming.club(each.opponent))];
    const where =
      each.league === context.fixture.league
        ? words("", "")
        : words(", in another competition", "，属其他赛事");
    return {
      text: words(`${day}: ${name} ${en}${where.en}.`, `${day}：${name}${zh}${where.zh}。`),
    };
  });
  return [summary, ...results];
}

function congestion(
  { name, busy_days, situation }: OneSide,
  context: MatchContext,
): SideFinding | [] {
  const gaps = busy_days.map((day) => daysBetween(day, context.fixture.match_day));
  if (gaps[0] === undefined) return [];
  const fortnight = gaps.filter((gap) => gap <= 14).length;
  const after = situation.european ? words(" after a European match", "欧战之后") : words("", "");
  return {
    text: words(
      `${name} have ${counted(gaps[0], "day")} of rest${after.en}, with ${counted(fortnight, "match", "matches")} in 14 days.`,
      `${name}${after.zh}休息了${gaps[0]}天，14天内踢了${fortnight}场。`,
    ),
    good: gaps[0] <= SHORT_REST_DAYS ? -0.08 : undefined,
    claim: words(
      `${name} have had only ${counted(gaps[0], "day")} of rest.`,
      `${name}只休息了${gaps[0]}天。`,
    ),
  };
}

export const form: Specialist = {
  subject: words("Recent results", "近期战绩"),
  reliability: 0.5,
  timeoutShare: 1,
  counted: (context, naming) =>
    `recent results and their opponents (${effectOf("form", context, naming)}), and rest (${effectOf("rest", context, naming)})`,
  findings(context, naming) {
    if (SIDES.every((side) => context[side].matches.length === 0)) return [];
    return ofEachSide(context, naming, recentRun, congestion);
  },
};
