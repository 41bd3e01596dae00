import { measuresOf, motivationOf, type SideSituation } from "../../maths/ratings/situation.js";
import type { Factor, Term } from "../../maths/ratings/terms.js";
import { counted, passage, possessive, words, type Words } from "../../platform/language.js";
import type { Baseline } from "../schemas.js";
import { describeEleven, describeStakes } from "./situation-words.js";
import { otherSide, SIDES, type Side } from "../../presentation/sides.js";

export type Clubs = Record<Side, string>;

/** A side that a factor helps, and the other. */
interface Helped {
  club: string;
  rival: string;
  own: SideSituation;
  theirs: SideSituation;
}

interface FactorWords {
  /** Its line in the breakdown. */
  cause(term: Term, clubs: Clubs, baseline: Baseline): Words;
  /** Ways to give it as a reason in prose, each without its full stop. */
  reasons?(helped: Helped): Words[];
  /** Factors of one topic are one reason. */
  topic?: string;
}

const ATTACK = ({ club }: Helped): Words[] => [
  words(
    `We rate ${possessive(club)} attack the better of the two`,
    `我们认为${club}的进攻更胜一筹`,
  ),
  words(`By our ratings ${club} carry the greater threat`, `按我们的评分，${club}更有攻击力`),
  words(`Our model sees more goals in ${club}`, `在模型看来，${club}的火力更足`),
  words(`Going forward, we prefer ${club}`, `论进攻，我们更看好${club}`),
];
const DEFENCE = ({ club, rival }: Helped): Words[] => [
  words(`At the back, our model trusts ${club} more`, `后防方面，模型更信任${club}`),
  words(
    `On our numbers ${rival} are the easier to score against`,
    `从我们的数据看，${rival}的防线更容易被攻破`,
  ),
  words(`We think ${club} have the tighter defence`, `依我们看，${club}的防守更稳`),
];

/** A rating is our estimate, and is measured against the mean of the two sides'. */
function strength(side: Side, part: "attack" | "defence"): FactorWords {
  return {
    topic: part,
    reasons: part === "attack" ? ATTACK : DEFENCE,
    cause({ home_goals, away_goals }, clubs) {
      const [log, club] = [home_goals + away_goals, clubs[side]];
      const percent = Math.round(100 * Math.abs(Math.expm1(log)));
      const noun = part === "attack" ? "进攻" : "防守";
      if (percent < 1) {
        return words(
          `We rate ${possessive(club)} ${part} level with ${possessive(clubs[otherSide(side)])}.`,
          `我们认为${club}的${noun}与对手相当。`,
        );
      }
      const isBetter = log > 0 === (part === "attack");
      const [verb, done] = part === "attack" ? ["scored", "进球"] : ["conceded", "失球"];
      return words(
        `We rate ${possessive(club)} ${part} the ${isBetter ? "stronger" : "weaker"}: worth ${percent}% ${log > 0 ? "more" : "fewer"} goals ${verb}.`,
        `我们认为${club}的${noun}${isBetter ? "较强" : "较弱"}：预计${done}${log > 0 ? "多" : "少"}${percent}%。`,
      );
    },
  };
}

/** Form is measured against what was expected of a side, so it can favour the one that won less. */
function recentForm({ home_goals, away_goals }: Term, clubs: Clubs, { form }: Baseline): Words {
  const runs = SIDES.flatMap((side) => {
    const { won, drawn, lost } = form[side];
    const played = won + drawn + lost;
    if (played === 0) return [];
    const only = `${won ? "won" : drawn ? "drawn" : "lost"} their only one`;
    return words(
      `${clubs[side]} have ${played === 1 ? only : `won ${won || "none"} of ${played}`}`,
      `${clubs[side]}${won}胜${drawn}平${lost}负`,
    );
  });
  if (runs.length === 0)
    return words("We count no recent match of either side.", "两队都没有计入的近期比赛。");
  const share = ({ won, drawn, lost }: typeof form.home): number => won / (won + drawn + lost || 1);
  const lead = home_goals - away_goals;
  const isSurprising = Math.abs(lead) > 0.01 && lead * (share(form.home) - share(form.away)) <= 0;
  const club = clubs[lead > 0 ? "home" : "away"];
  return passage([
    words(
      `Of the recent matches that we count, ${runs.map(({ en }) => en).join(", and ")}.`,
      `在计入的近期比赛中，${runs.map(({ zh }) => zh).join("，")}。`,
    ),
    isSurprising &&
      words(
        `Against what was expected of each, ${club} have done better.`,
        `与各自的预期相比，${club}的表现更好。`,
      ),
  ]);
}

function shortRest(club: string, side: SideSituation): Words[] {
  if (!side.european && measuresOf(side).shortRest === 0) return [];
  const [days, count] = [counted(side.rest_days!, "day"), side.rest_days];
  const match = side.european
    ? words("a European match", "欧战")
    : words("their previous match", "上一场比赛");
  return [
    words(`${club} play ${days} after ${match.en}`, `${club}距${match.zh}只有${count}天`),
    words(
      `For ${club} it is only ${days} since ${match.en}`,
      `${match.zh}之后仅隔${count}天，${club}又要出战`,
    ),
  ];
}

export const sentence = ({ en, zh }: Words): Words => words(`${en}.`, `${zh}。`);
const clause = ({ en, zh }: Words): Words => words(en.slice(0, -1), zh.slice(0, -1));

/** A cause that each side may have its own part in. */
function sideBySide(
  say: (club: string, side: SideSituation) => Words | null | undefined,
  otherwise: Words,
): FactorWords["cause"] {
  return (_, clubs, { situation }) => {
    const said = SIDES.map((side) => say(clubs[side], situation[side]));
    return said.some(Boolean) ? passage(said) : otherwise;
  };
}

const hasMoved = (term: Term): boolean => term.home_goals !== 0 || term.away_goals !== 0;

/** Every factor's words. A new factor is one row here, and one in `SITUATION_FACTORS`. */
export const FACTOR_WORDS: Record<Factor, FactorWords> = {
  level: {
    cause({ home_goals }) {
      const goals = Math.exp(home_goals).toFixed(2);
      return words(
        `Were the two evenly matched, we would expect ${goals} goals from each.`,
        `假如两队实力相当，我们预计各进${goals}球。`,
      );
    },
  },
  home_attack: strength("home", "attack"),
  home_defence: strength("home", "defence"),
  away_attack: strength("away", "attack"),
  away_defence: strength("away", "defence"),
  home_advantage: {
    cause: (term, { home }) =>
      hasMoved(term)
        ? words(`${home} are at home.`, `${home}坐镇主场。`)
        : words("The ground is neutral.", "比赛在中立场地进行。"),
    reasons: () => [
      words("The hosts have the venue in their favour", "主队占有地利"),
      words("Home advantage counts for something", "主场优势不可忽视"),
    ],
  },
  form: {
    cause: recentForm,
    reasons: ({ club }) => [
      words(`We think recent performances favour ${club}`, `我们认为近期表现对${club}有利`),
      words(`Our reading of form leans towards ${club}`, `按我们对状态的评估，${club}占优`),
    ],
  },
  team_news: {
    cause: sideBySide(
      (club, { team_news }) => team_news && describeEleven(club, team_news),
      words("No team news is known.", "暂无阵容消息。"),
    ),
    reasons({ club, rival, own, theirs }) {
      const isWeakened = -(theirs.team_news?.change ?? 0) > (own.team_news?.change ?? 0);
      const news = isWeakened
        ? theirs.team_news && { ...theirs.team_news, returning: [] }
        : own.team_news && { ...own.team_news, missing: [] };
      return news && news.missing.length + news.returning.length > 0
        ? [clause(describeEleven(isWeakened ? rival : club, news))]
        : [words(`We think the team news favours ${club}`, `我们认为阵容消息对${club}有利`)];
    },
  },
  stakes: {
    cause: sideBySide(
      (club, { stakes }) => stakes && describeStakes(club, stakes),
      words("The table has settled nothing for either side.", "两队的排名目标都尚无定论。"),
    ),
    reasons: ({ club, rival, own, theirs }) =>
      motivationOf(own) > motivationOf(theirs)
        ? [
            words(`We think ${club} have more to play for`, `我们认为${club}的战意更强`),
            words(`${rival} may have less at stake`, `${rival}或许动力不足`),
          ]
        : [],
  },
  rest: {
    cause: sideBySide(
      (club, side) => shortRest(club, side).map(sentence)[0],
      words("Rest makes no difference.", "休息时间没有影响。"),
    ),
    reasons: ({ rival, theirs }) => shortRest(rival, theirs),
  },
  panel: {
    cause: (term) =>
      hasMoved(term)
        ? words("The analysts adjusted the statistical forecast.", "分析小组调整了统计模型的预测。")
        : words(
            "The analysts left the statistical forecast as it was.",
            "分析小组没有调整统计模型的预测。",
          ),
    reasons: ({ club }) => [
      words(`The analysts lean towards ${club}`, `分析小组倾向于${club}`),
      words(
        `Our panel likes ${club} more than the statistics do`,
        `分析小组比统计模型更看好${club}`,
      ),
    ],
  },
  baseline: { cause: () => words("The statistical forecast.", "统计模型的预测。") },
};
