import { DateTime } from "luxon";
import type { StoredMatch } from "../football/matches/matches.js";
import type { Streak } from "../football/matches/streaks.js";
import type { Standing } from "../football/tables/standings.js";
import type { Forecast } from "../forecasts/forecast.js";
import { callOf, favouriteOf, reasonsFor, thinHistoryOf } from "../forecasts/words/summary.js";
import type { Voice } from "../forecasts/words/voice.js";
import type { Stake } from "../maths/simulation/stakes.js";
import { counted, passage, possessive, words, type Words } from "../platform/language.js";
import { ordinal } from "../presentation/figures.js";
import { stageWords } from "../presentation/names.js";
import { dateWords, percentWords } from "./article.js";
import { bySide, otherSide, SIDES, type Side } from "../presentation/sides.js";

/** What a result would mean for one club. */
export interface AtStake {
  club: string;
  stake: Stake;
  /** It follows "a chance of". */
  aim: Words;
  win: number;
  loss: number;
}

/** All that is told of one match. */
export interface Story {
  match: StoredMatch;
  forecast: Forecast;
  /** The two sides' rows, where they are in one table that has begun. */
  rows?: Record<Side, Standing>;
  streaks: Partial<Record<Side, Streak>>;
  /** The weightiest first. */
  stakes: AtStake[];
}

export function kickoffWords(
  { kickoff, kickoff_known, match_day }: StoredMatch,
  zone: string,
): Words {
  return kickoff_known
    ? dateWords(
        DateTime.fromISO(kickoff, { zone }),
        words("cccc d MMMM, HH:mm", "M月d日 ccc HH:mm"),
      )
    : dateWords(match_day, words("cccc d MMMM", "M月d日 ccc"));
}

/** The line under a match's heading: when it is, and where the two stand. */
export function datelineOf({ match, rows }: Story, zone: string): Words {
  const places =
    rows &&
    bySide((side) => {
      const { group_position, position, points } = rows[side];
      const place = group_position ?? position;
      return words(`${ordinal(place)} (${counted(points, "pt")})`, `第${place}名（${points}分）`);
    });
  const first = match.tie?.first_leg;
  const parts = [
    kickoffWords(match, zone),
    match.stage?.match(/^Group \w\d?$/) && stageWords(match.stage),
    match.leg && (match.leg === 1 ? words("First leg", "首回合") : words("Second leg", "次回合")),
    first && words(`${first.away}-${first.home} on aggregate`, `总比分${first.away}-${first.home}`),
    places &&
      words(`${places.home.en} v ${places.away.en}`, `${places.home.zh}对${places.away.zh}`),
  ].filter((part) => !!part);
  return words(parts.map(({ en }) => en).join(" · "), parts.map(({ zh }) => zh).join(" · "));
}

/** Ways to say what a result would mean. The first is the plainest. */
export function stakeWays({ club, aim, ...after }: AtStake): Words[] {
  const [win, loss, own] = [percentWords(after.win), percentWords(after.loss), possessive(club)];
  return [
    words(
      `${own} chance of ${aim.en} is ${win.en} if they win, and ${loss.en} if they lose.`,
      `${club}若赢球，${aim.zh}的概率为${win.zh}；若输球则为${loss.zh}。`,
    ),
    words(
      `Victory would put ${club} at ${win.en} for ${aim.en}, and defeat at ${loss.en}.`,
      `取胜后${club}${aim.zh}的可能是${win.zh}，落败后是${loss.zh}。`,
    ),
    words(
      `For ${club}, ${aim.en} comes out at ${win.en} after a win and ${loss.en} after a loss.`,
      `对${club}而言，赢下此战，${aim.zh}的可能性是${win.zh}，输掉就是${loss.zh}。`,
    ),
    words(
      `Win, and we rate ${own} prospect of ${aim.en} at ${win.en}; lose, and it is ${loss.en}.`,
      `一胜一负之间，${club}${aim.zh}的概率分别是${win.zh}和${loss.zh}。`,
    ),
    words(
      `Our simulations give ${club} ${win.en} for ${aim.en} with a win here, against ${loss.en} with a defeat.`,
      `模拟显示，${club}${aim.zh}的概率在获胜时为${win.zh}，失利时为${loss.zh}。`,
    ),
    words(
      `The result moves ${club} to ${win.en} for ${aim.en} if it goes their way, or ${loss.en} if they are beaten.`,
      `拿下对手，${club}${aim.zh}的几率是${win.zh}，告负则变成${loss.zh}。`,
    ),
  ];
}

const STREAKS: Record<Streak["kind"], (club: string, n: number) => Words[]> = {
  won: (club, n) => [
    words(`${club} have won their last ${n} league matches.`, `${club}在联赛中已取得${n}连胜。`),
    words(`${club} arrive on ${n} straight league wins.`, `${club}最近${n}轮联赛全胜。`),
    words(`It is ${n} league victories in a row for ${club}.`, `${club}联赛连赢${n}场，势头正盛。`),
  ],
  lost: (club, n) => [
    words(`${club} have lost ${n} league matches running.`, `${club}在联赛中遭遇${n}连败。`),
    words(`${club} come off ${n} successive league defeats.`, `${club}最近${n}轮联赛全部告负。`),
    words(
      `${possessive(club)} losing run in the league stands at ${n}.`,
      `${club}联赛已连输${n}场。`,
    ),
  ],
  unbeaten: (club, n) => [
    words(`${club} are unbeaten in ${n} league matches.`, `${club}联赛连续${n}轮不败。`),
    words(
      `Nobody has beaten ${club} in their past ${n} league games.`,
      `${club}近${n}场联赛未尝败绩。`,
    ),
    words(`${club} have gone ${n} without a league defeat.`, `${club}的联赛不败纪录已有${n}场。`),
  ],
  winless: (club, n) => [
    words(`${club} have not won in ${n} league matches.`, `${club}联赛连续${n}轮不胜。`),
    words(
      `${possessive(club)} wait for a league win has reached ${n} games.`,
      `${club}已有${n}场联赛没有赢球。`,
    ),
    words(
      `${club} are winless in their latest ${n} in the league.`,
      `${club}近${n}场联赛难求一胜。`,
    ),
  ],
  scoreless: (club, n) => [
    words(
      `${club} have failed to score in ${n} consecutive league games.`,
      `${club}联赛连续${n}场没有进球。`,
    ),
    words(
      `${possessive(club)} league goal drought has lasted ${n} matches.`,
      `${club}的联赛进球荒已持续${n}场。`,
    ),
  ],
  unbreached: (club, n) => [
    words(
      `${club} have kept ${n} league clean sheets on the trot.`,
      `${club}联赛连续${n}场零封对手。`,
    ),
    words(`${club} have not conceded for ${n} league games.`, `${club}已有${n}场联赛不失球。`),
  ],
};

/** A run is counted within its season. */
function streakWords({ match, streaks, rows }: Story, side: Side, voice: Voice): Words | undefined {
  const streak = streaks[side];
  const said =
    streak && voice(streak.kind, ...STREAKS[streak.kind](match[side].name, streak.length));
  if (!said || streak.length < rows![side].played) return said;
  return words(said.en.replace(/\.$/, " this season."), `本赛季${said.zh}`);
}

/** The table is told only where the two are close in it. */
function tableWords({ match, rows }: Story, voice: Voice): Words | undefined {
  if (!rows || Math.min(rows.home.played, rows.away.played) < 5) return undefined;
  const upper = rows.home.position < rows.away.position ? "home" : "away";
  const [club, rival] = [match[upper].name, match[otherSide(upper)].name];
  const gap = rows[upper].points - rows[otherSide(upper)].points;
  if (gap < 0 || gap > 3 || rows.home.group !== rows.away.group) return undefined;
  const points = counted(gap, "point");
  return gap === 0
    ? voice(
        "level on points",
        words(
          `${club} and ${rival} are level on ${counted(rows.home.points, "point")}.`,
          `${club}与${rival}同积${rows.home.points}分。`,
        ),
      )
    : voice(
        "gap",
        words(`${club} are ${points} ahead of ${rival}.`, `${club}领先${rival}${gap}分。`),
        words(`${rival} trail ${club} by ${points}.`, `${rival}落后${club}${gap}分。`),
      );
}

/** The side that won the first leg, and its score. */
function firstLegOf({ tie }: StoredMatch): { leader?: Side; score: string } | undefined {
  if (!tie?.first_leg) return undefined;
  const { home, away } = tie.first_leg;
  const leader = home === away ? undefined : home > away ? "away" : "home";
  return { leader, score: `${Math.max(home, away)}-${Math.min(home, away)}` };
}

function firstLegWords({ match }: Story, voice: Voice): Words | undefined {
  const first = firstLegOf(match);
  if (!first) return undefined;
  const { leader, score } = first;
  if (!leader) {
    return voice(
      "drawn leg",
      words(`The first leg finished ${score}.`, `首回合双方${score}战平。`),
      words(`The tie is level after a ${score} draw.`, `两队首战打成${score}。`),
    );
  }
  const [club, rival] = [match[leader].name, match[otherSide(leader)].name];
  return voice(
    "won leg",
    words(`${club} won the first leg ${score}.`, `${club}首回合${score}取胜。`),
    words(
      `${rival} must make up for losing ${score}.`,
      `${rival}首战${score.split("-").reverse().join("-")}落败，必须追赶。`,
    ),
    words(`${club} lead ${score} from the opening match.`, `${club}带着${score}的优势进入次回合。`),
    words(`It ended ${score} to ${club} last time.`, `上一回合${club}以${score}占先。`),
  );
}

function throughWords({ match, forecast }: Story, voice: Voice): Words | undefined {
  const through = forecast.chances.through!;
  const side = through.home >= through.away ? "home" : "away";
  const [club, rival] = [match[side].name, match[otherSide(side)].name];
  const [own, theirs] = [percentWords(through[side]), percentWords(through[otherSide(side)])];
  return voice(
    "through",
    words(
      `We put ${possessive(club)} chance of going through at ${own.en}.`,
      `我们估计${club}晋级的概率为${own.zh}。`,
    ),
    words(
      `That leaves ${rival} with ${theirs.en} to advance, by our reckoning.`,
      `据我们计算，${rival}过关的希望是${theirs.zh}。`,
    ),
    words(
      `Our model sends ${club} on ${own.en} of the time.`,
      `模型给出${club}${own.zh}的出线可能。`,
    ),
    words(
      `${club} are our favourites for the tie, at ${own.en}.`,
      `两回合算下来，我们更看好${club}（${own.zh}）。`,
    ),
    words(
      `We see ${club} in the next round in ${own.en} of cases.`,
      `${club}有${own.zh}的把握进入下一轮。`,
    ),
    words(
      `${possessive(rival)} hopes of surviving stand at ${theirs.en} on our figures.`,
      `按我们的估算，${rival}留在赛场的可能还有${theirs.zh}。`,
    ),
    words(
      `Over the two legs we back ${club} (${own.en}).`,
      `论最终胜出，我们押${club}（${own.zh}）。`,
    ),
    words(`Progress for ${club} is rated at ${own.en}.`, `${club}突围的几率被评为${own.zh}。`),
  );
}

/** A match's paragraph: the facts, our call and its reasons, then what hangs on it. */
export function paragraphOf(story: Story, voice: Voice, isLead: boolean): Words {
  const explained = story.forecast.explained();
  const favourite = favouriteOf(explained);
  // Form is read against expectation, which no reader would accept beside a bad run.
  const isOutOfForm =
    favourite && /lost|winless|scoreless/.test(story.streaks[favourite]?.kind ?? "");
  const reasons = explained.reasons.filter(({ factor }) => !isOutOfForm || factor !== "form");
  const runs = SIDES.toSorted(
    (a, b) => (story.streaks[b]?.notability ?? 0) - (story.streaks[a]?.notability ?? 0),
  );
  return passage([
    firstLegWords(story, voice),
    tableWords(story, voice),
    ...runs.map((side) => streakWords(story, side, voice)),
    // In a second leg, who wins on the night matters little.
    ...(story.match.tie?.first_leg
      ? [throughWords(story, voice)]
      : [
          callOf(explained, voice),
          ...(favourite
            ? reasonsFor(favourite, { ...explained, reasons }, voice, isLead ? 2 : 1)
            : []),
        ]),
    ...story.stakes.slice(0, isLead ? 2 : 1).map((stake) => voice("stake", ...stakeWays(stake))),
    thinHistoryOf(explained, voice),
  ]);
}

export function headlineOf({ match, rows, stakes, forecast }: Story): Words {
  const named = (side: Side): Words => {
    const leads = rows?.[side].position === 1 && !rows[side].group && rows[side].played > 2;
    return words(
      `${leads ? "leaders " : ""}${match[side].name}`,
      `${leads ? "领头羊" : ""}${match[side].name}`,
    );
  };
  const [home, away] = [named("home"), named("away")];
  const meeting = words(
    `${home.en.replace(/^leaders/, "Leaders")} ${match.neutral ? "meet" : "host"} ${away.en}`,
    `${home.zh}${match.neutral ? "对阵" : "迎战"}${away.zh}`,
  );
  const [first, stake] = [firstLegOf(match), stakes[0]];
  if (first?.leader) {
    const [club, rival] = [match[first.leader].name, match[otherSide(first.leader)].name];
    return words(
      `${club} defend a ${first.score} lead against ${rival}`,
      `${club}带着${first.score}的优势再战${rival}`,
    );
  }
  const favourite = favouriteOf(forecast.explained());
  const angle =
    match.stage === "Final"
      ? words("for the trophy", "争夺冠军")
      : stake && (rows?.home.played ?? 0) >= 5 && Math.abs(stake.win - stake.loss) >= 0.1
        ? {
            title: words("in the race for first place", "事关榜首之争"),
            qualification: words(`with ${stake.aim.en} in play`, `事关能否${stake.aim.zh}`),
            relegation: words("in the fight against relegation", "事关保级"),
          }[stake.stake]
        : favourite
          ? undefined
          : words("with little between them", "胜负难料");
  if (angle) return words(`${meeting.en} ${angle.en}`, `${meeting.zh}，${angle.zh}`);
  const [club, rival] = [named(favourite!), named(otherSide(favourite!))];
  return words(
    `We fancy ${club.en} against ${rival.en}`,
    `${meeting.zh}，我们看好${match[favourite!].name}`,
  );
}
