import { counted, possessive, words } from "../../platform/language.js";
import { mean } from "../../maths/scoring/scores.js";
import type { MatchContext } from "../../forecasts/match-context.js";
import { sampleWeight } from "../record.js";
import { ofEachSide, type OneSide, type SideFinding, type Specialist } from "../specialist.js";
import { SIDES } from "../../presentation/sides.js";

const WINDOW = 15;

// `worth` turns a difference of one a match into a lean.
const MEASURES = [
  { key: "goals", label: words("goals", "进球"), worth: 0.15 },
  { key: "xg", label: words("expected goals (xG)", "预期进球（xG）"), worth: 0.3 },
  { key: "on_target", label: words("shots on target", "射正"), worth: 0.05 },
] as const;

function numbersOf({ name, matches: all }: OneSide, context: MatchContext): SideFinding[] {
  const matches = all.filter((each) => !each.awarded).slice(0, WINDOW);
  if (matches.length === 0) {
    return [{ text: words(`No statistics of ${name} are on record.`, `没有${name}的技术统计。`) }];
  }
  const elsewhere = matches.filter((each) => each.league !== context.fixture.league).length;
  // Numbers from another competition say less about this one.
  const comparable = 1 - (0.8 * elsewhere) / matches.length;

  const averages = MEASURES.flatMap(({ key, label, worth }) => {
    const tallies = matches.flatMap((each) => each[key] ?? []);
    // A measure that only the odd match has would mislead.
    if (tallies.length < Math.min(3, matches.length)) return [];
    const made = mean(tallies.map((each) => each.for)).toFixed(2);
    const allowed = mean(tallies.map((each) => each.against)).toFixed(2);
    return {
      text: words(
        `${name}, ${label.en} a match over the last ${counted(tallies.length, "match", "matches")}: ${made} for, ${allowed} against.`,
        `${name}最近${tallies.length}场的场均${label.zh}：本队${made}，对手${allowed}。`,
      ),
      good: worth * (Number(made) - Number(allowed)) * sampleWeight(tallies.length) * comparable,
      claim: words(
        `${name} average ${made} ${label.en} a match, to their opponents' ${allowed}.`,
        `${name}场均${label.zh}${made}，对手为${allowed}。`,
      ),
    };
  });
  const moved = words(
    `${elsewhere} of ${possessive(name)} matches were in another competition.`,
    `${name}其中${elsewhere}场属其他赛事。`,
  );
  return [...averages, ...(elsewhere > 0 ? [{ text: moved }] : [])];
}

export const stats: Specialist = {
  subject: words("The underlying numbers", "技术统计"),
  reliability: 0.7,
  timeoutShare: 1,
  counted: ({ baseline }) =>
    baseline.inputs === "goals" ? "the goals, but no shots or xG" : "these goals, shots and xG",
  findings(context, naming) {
    if (SIDES.every((side) => context[side].matches.length === 0)) return [];
    return ofEachSide(context, naming, numbersOf);
  },
};
