import { sum } from "d3-array";
import type { Language } from "../../platform/language.js";
import { planFor } from "./answer.js";
import { readQuestion, type Reading } from "./reading.js";
import { entriesOf } from "./scope.js";
import { leagueName, teamName } from "./sentences.js";
import type { Asking } from "./topic.js";

const OFFERED = 3;

/** A question of each kind, with slots for the teams and the league that the asker named. */
export const QUESTIONS: Record<Language, string>[] = [
  ["Show the table of {league}", "{league}积分榜"],
  ["When do {team} play next?", "{team}下一场比赛是什么时候？"],
  ["What were the last 5 results of {team}?", "{team}最近5场比赛的结果"],
  ["Who will win {league}?", "谁会夺得{league}冠军？"],
  ["Who won {league} last season?", "上赛季{league}冠军是谁？"],
  ["How many times have {team} won the league?", "{team}拿过几次联赛冠军？"],
  ["Who is going down from {league}?", "{league}谁会降级？"],
  ["Who was relegated from {league} last season?", "上赛季{league}哪些球队降级了？"],
  ["How likely are {team} to win the league?", "{team}夺冠的概率有多大？"],
  ["Where are {team} in the table?", "{team}现在排第几？"],
  ["What are the latest results in {league}?", "{league}最近的比赛结果"],
  ["Which matches are next in {league}?", "{league}接下来有哪些比赛？"],
  ["{team} v {rival} head to head", "{team}和{rival}的交锋记录"],
  ["Who will win {team} v {rival}?", "{team}对{rival}谁会赢？"],
  ["How many goals have {team} scored this season?", "{team}本赛季进了多少球？"],
  ["How many goals have {team} conceded this season?", "{team}本赛季丢了多少球？"],
  ["What is the record of {team} this season?", "{team}本赛季战绩如何？"],
  ["What is the form of {team}?", "{team}最近状态如何？"],
  ["Who is injured for {team}?", "{team}有哪些伤病？"],
  ["What was the biggest win of {team}?", "{team}最大比分的胜利"],
  ["Which team has scored the most goals in {league}?", "{league}哪支球队进球最多？"],
  ["Which team has the best defence in {league}?", "{league}哪支球队防守最好？"],
  ["Which team has kept the most clean sheets in {league}?", "{league}哪支球队零封最多？"],
  ["Which team has lost the fewest matches in {league}?", "{league}哪支球队输球最少？"],
  ["Which team has won the most away matches in {league}?", "{league}哪支球队客场赢球最多？"],
  ["Which team has the most yellow cards in {league}?", "{league}哪支球队黄牌最多？"],
  ["Which team is in the best form in {league}?", "{league}哪支球队状态最好？"],
  ["Which team is the strongest in {league}?", "{league}哪支球队最强？"],
  ["What is the longest unbeaten run in {league}?", "{league}最长的不败纪录"],
].map(([en, zh]) => ({ en: en!, zh: zh! }));

/** Those of `questions` whose every slot can be filled. */
export async function filledQuestions(
  asking: Asking,
  language: Language,
  questions = QUESTIONS,
): Promise<string[]> {
  const { teams, names } = asking;
  const leagues = names.stored.filter(({ kind }) => kind === "league");
  const own = teams[0] ? (await entriesOf(asking)).map(({ league }) => league.code) : [];
  const league = [asking.league, ...own, leagues[0]?.code].find((code) =>
    leagues.some((each) => each.code === code),
  );
  const [team, rival] = teams.map(({ name }) => teamName(name)[language]);
  const slots: Record<string, string | undefined> = {
    team,
    rival,
    league: league && leagueName(asking, league)[language],
  };
  return questions
    .map((question) =>
      question[language].replace(/\{(\w+)\}/g, (slot, name: string) => slots[name] ?? slot),
    )
    .filter((question) => !question.includes("{"));
}

const featuresOf = ({ terms, unknown }: Reading): Set<string> => new Set([...terms, ...unknown]);

/**
 * The questions that share the most, and the rarest, terms with one that could not be answered.
 * Each can be asked as it stands. `mayRun` says whether the asker's role could run its SQL.
 */
export async function nearestQuestions(
  asking: Asking,
  language: Language,
  verified: string[],
  mayRun: (sql: string) => boolean,
): Promise<string[]> {
  const candidates = [...new Set([...(await filledQuestions(asking, language)), ...verified])].map(
    (text) => {
      const reading = readQuestion(text, asking.names, asking.now);
      return { text, reading, features: featuresOf(reading) };
    },
  );
  // A question that names the same team is nearer than one that shares a common word.
  const named = asking.teams[0]?.id;
  const weight = (feature: string): number =>
    Math.log(
      (candidates.length + 1) /
        (candidates.filter(({ features }) => features.has(feature)).length + 0.5),
    );
  const asked = featuresOf(asking);
  const ranked = candidates
    .map((each) => {
      const shared = sum(
        [...each.features].filter((feature) => asked.has(feature)),
        weight,
      );
      const sameTeam = Number(named !== undefined && each.reading.teams[0]?.id === named);
      return { ...each, score: (shared + sameTeam) / Math.sqrt(sum(each.features, weight) || 1) };
    })
    .sort((a, b) => b.score - a.score);

  const offered: string[] = [];
  const { db, now, names } = asking;
  for (const { text, reading } of ranked) {
    const plan = verified.includes(text)
      ? undefined
      : await planFor({ ...reading, db, now, names });
    if (plan ? mayRun(plan.sql) : verified.includes(text)) offered.push(text);
    if (offered.length === OFFERED) break;
  }
  return offered;
}
