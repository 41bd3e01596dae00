import { groups, sum } from "d3-array";
import { summariseForecast } from "../../maths/markets/summary.js";
import { THIN } from "../../maths/ratings/forecaster.js";
import { SITUATION_FACTORS } from "../../maths/ratings/situation.js";
import { counted, passage, words, type Words } from "../../platform/language.js";
import { outcomeChances, outcomePercentages } from "../../presentation/figures.js";
import { helped, type Explained } from "./explanation.js";
import { FACTOR_WORDS, sentence } from "./factor-words.js";
import { newVoice, type Voice } from "./voice.js";
import { otherSide, SIDES, type Side } from "../../presentation/sides.js";

/** A topic worth fewer points than this is not worth a sentence. */
const WORTH_SAYING = 2;
/** Team news, stakes and rest are what a reader cannot guess, so they go before larger factors. */
const NEWS_WEIGHT = 4;
/** Sides whose chances are closer than this, in points, have no favourite. */
const CLOSE = 7;

/** What may make the forecast wrong, beyond its own terms. */
export interface Caveats {
  missing_results?: number;
  /** A note that the statistical model could not read. */
  unread_note?: string;
}

export function favouriteOf({ rates }: Explained): Side | null {
  const { home, away } = summariseForecast(rates).probabilities;
  return 100 * Math.abs(home - away) < CLOSE ? null : home > away ? "home" : "away";
}

/** Who is likelier to win, and how likely. */
export function callOf(explained: Explained, voice: Voice): Words | undefined {
  const { clubs, rates } = explained;
  const { probabilities } = summariseForecast(rates);
  const [chances, side] = [outcomeChances(probabilities), favouriteOf(explained)];
  const [club, rival] = [clubs[side ?? "home"], clubs[otherSide(side ?? "home")]];
  const [own, theirs] = [chances[side ?? "home"], chances[otherSide(side ?? "home")]];
  if (!side) {
    return voice(
      "level",
      words(
        `It is too close to call: we have ${club} at ${own} and ${rival} at ${theirs}.`,
        `这场比赛难分高下：${club}胜率${own}，${rival}${theirs}。`,
      ),
      words(
        `We can barely split them, with ${club} on ${own} and ${rival} on ${theirs}.`,
        `两队势均力敌，我们给${club}${own}，给${rival}${theirs}。`,
      ),
      words(
        `Neither is a clear favourite, and the draw is a live ${chances.draw}.`,
        `没有明显的热门，平局的可能有${chances.draw}。`,
      ),
      words(
        `Our model calls it a toss-up: ${club} ${own}, ${rival} ${theirs}.`,
        `模型认为胜负难料：${club}${own}，${rival}${theirs}。`,
      ),
      words(
        `This could go either way, and we give ${club} ${own}.`,
        `谁赢都不意外，${club}取胜的可能是${own}。`,
      ),
    );
  }
  const whole = outcomePercentages(probabilities)[side];
  if (whole >= 65) {
    return voice(
      "strong",
      words(
        `${club} should beat ${rival}: we put their chance at ${own}.`,
        `${club}对阵${rival}取胜在望，胜率达${own}。`,
      ),
      words(`We make ${club} heavy favourites, at ${own}.`, `${club}是大热门，胜率${own}。`),
      words(
        `A win for ${rival} would be a shock, as we give ${club} ${own}.`,
        `${rival}若赢球将是冷门，${club}的胜算有${own}。`,
      ),
      words(`Our model backs ${club} firmly (${own}).`, `模型明显看好${club}（${own}）。`),
      words(
        `${rival} are up against it, with ${club} on ${own}.`,
        `${rival}处境艰难，${club}赢面高达${own}。`,
      ),
    );
  }
  if (whole > 50) {
    return voice(
      "clear",
      words(
        `We make ${club} favourites against ${rival}, at ${own}.`,
        `${club}对阵${rival}更被看好，胜率为${own}。`,
      ),
      words(`We fancy ${club}, whose chance is ${own}.`, `我们看好${club}，赢面有${own}。`),
      words(
        `Our model has ${club} winning ${own} of the time.`,
        `模型给出${club}${own}的取胜概率。`,
      ),
      words(
        `${club} are more likely than not to win (${own}).`,
        `${club}的胜算超过五成（${own}）。`,
      ),
      words(`Our pick is ${club}, on ${own}.`, `我们的选择是${club}，把握为${own}。`),
    );
  }
  return voice(
    "narrow",
    words(
      `We give ${club} the edge over ${rival}, ${own} to ${theirs}.`,
      `${club}对阵${rival}略占上风，胜率${own}对${theirs}。`,
    ),
    words(`${club} are our narrow favourites, at ${own}.`, `${club}稍被看好，胜率${own}。`),
    words(
      `We lean towards ${club} (${own}), without much conviction.`,
      `我们倾向于${club}（${own}），但把握不大。`,
    ),
    words(
      `A win for ${club} is the likeliest result, though only at ${own}.`,
      `${club}获胜是最可能的结果，但也只有${own}。`,
    ),
    words(
      `${club} shade it on our figures, with ${own} against ${theirs}.`,
      `按我们的计算，${club}以${own}比${theirs}稍稍领先。`,
    ),
  );
}

/** The `most` weightiest reasons that help a side. Their sizes are left to the breakdown. */
export function reasonsFor(
  side: Side,
  { clubs, baseline: { situation }, reasons }: Explained,
  voice: Voice,
  most: number,
): Words[] {
  const other = otherSide(side);
  const sides = {
    club: clubs[side],
    rival: clubs[other],
    own: situation[side],
    theirs: situation[other],
  };
  const topics = groups(reasons, ({ factor }) => FACTOR_WORDS[factor].topic ?? factor)
    .map(([topic, terms]) => {
      const { factor } = terms[0]!;
      const gain = sum(terms, (term) => (helped(term).side === side ? term.points[side] : 0));
      const isNews = factor in SITUATION_FACTORS || factor === "panel";
      const ways = gain < WORTH_SAYING ? [] : (FACTOR_WORDS[factor].reasons?.(sides) ?? []);
      return { topic, ways, weight: gain * (isNews ? NEWS_WEIGHT : 1) };
    })
    .filter(({ ways }) => ways.length > 0)
    .sort((a, b) => b.weight - a.weight);
  return topics
    .slice(0, most)
    .flatMap(({ topic, ways }) => voice(topic, ...ways) ?? [])
    .map(sentence);
}

export function thinHistoryOf({ clubs, baseline }: Explained, voice: Voice): Words | undefined {
  const side = SIDES.find((each) => baseline.recent_history[each] < THIN.matches);
  if (!side) return undefined;
  const [club, count] = [clubs[side], baseline.recent_history[side]];
  const matches =
    count === 0 ? "no recent matches" : `only ${counted(count, "recent match", "recent matches")}`;
  return voice(
    "thin",
    words(
      `Treat it with care: we have ${matches} of ${club}.`,
      `请谨慎参考：${club}的近期比赛${count === 0 ? "没有记录" : `只有${count}场记录`}。`,
    ),
  );
}

function doubtOf(explained: Explained, caveats: Caveats, voice: Voice): Words | undefined {
  const { missing_results: missing = 0, unread_note: note } = caveats;
  if (note) {
    return words(
      `The numbers cannot weigh one piece of news: “${note}”`,
      `有一条消息未计入预测：“${note}”`,
    );
  }
  const lacking = words(
    `The main doubt is our data, which lacks ${counted(missing, "earlier result")}.`,
    `最大的疑问在于数据：还缺少${missing}场此前的赛果。`,
  );
  return thinHistoryOf(explained, voice) ?? (missing > 0 ? lacking : undefined);
}

/** A reason that runs against what was just said. */
function however({ en, zh }: Words, { clubs }: Explained): Words {
  const isName = SIDES.some((side) => en.startsWith(clubs[side]));
  return words(`But ${isName ? en : en[0]!.toLowerCase() + en.slice(1)}`, `不过，${zh}`);
}

/** Our reasons were not a blind model's, so it gets only its chances, beside the baseline's. */
function blindSummaryOf({ clubs: { home, away }, rates, baseline }: Explained): Words {
  const listed = (goals: Explained["rates"]): Words => {
    const chances = outcomeChances(summariseForecast(goals).probabilities);
    return words(
      `${home} ${chances.home}, the draw ${chances.draw} and ${away} ${chances.away}`,
      `${home}胜${chances.home}，平局${chances.draw}，${away}胜${chances.away}`,
    );
  };
  const [own, statistical] = [listed(rates), listed(baseline.expected_goals)];
  return passage([
    words(
      `This is the model's own view, not the match's forecast: it gives ${own.en}.`,
      `这是该模型自己的看法，不是本场比赛的预测：${own.zh}。`,
    ),
    words(
      `It was not shown the statistical forecast, which gives ${statistical.en}.`,
      `它没有看到统计预测，后者为：${statistical.zh}。`,
    ),
  ]);
}

/** A forecast as a newspaper would put it: the call, its reasons, and the main doubt. */
export function summaryOf(explained: Explained, caveats: Caveats = {}): Words {
  if (explained.blind) return blindSummaryOf(explained);
  const voice = newVoice();
  const favourite = favouriteOf(explained);
  const side = favourite ?? "home";
  const pros = reasonsFor(side, explained, voice, favourite ? 2 : 1);
  const cons = reasonsFor(otherSide(side), explained, voice, 1);
  return passage([
    callOf(explained, voice),
    ...pros,
    ...cons.map((reason) => (pros.length > 0 ? however(reason, explained) : reason)),
    doubtOf(explained, caveats, voice),
  ]);
}
