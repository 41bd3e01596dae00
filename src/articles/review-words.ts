import { greatest, sum } from "d3-array";
import type { StoredMatch } from "../football/matches/matches.js";
import type { Standings } from "../football/tables/standings.js";
import { newVoice, type Voice } from "../forecasts/words/voice.js";
import { outcomeOf } from "../maths/markets/grid.js";
import { counted, passage, possessive, words, type Words } from "../platform/language.js";
import { chance, outcomeChances, shortOfSure, signed } from "../presentation/figures.js";
import { LABELS } from "../presentation/labels.js";
import { zoneWords } from "../presentation/names.js";
import { dateWords, percentWords, type Section, type Subject } from "./article.js";
import type { Findings } from "./review-findings.js";
import type { JudgedMatch } from "./said.js";
import { leadersOf } from "./table-words.js";
import { otherSide } from "../presentation/sides.js";

type Cell = Words | string;
interface Part {
  title: Words;
  text: Words;
  table?: { head: Words[]; rows: Cell[][] };
}
type Mover = Findings["races"][number]["movers"][number];

const MOST_TOLD = 3;
const MOST_MOVERS = 4;
/** A race in which nobody moved this far has no news. */
const LEAST_TOLD = 0.03;
/** A gap to expected points of less than this is nothing. */
const LEAST_GAP = 2;

const same = (text: string): Words => words(text, text);
const ends = <Row>(rows: Row[]): Row[] =>
  rows.filter((_, at) => at < MOST_TOLD || at >= rows.length - MOST_TOLD);
const byWinner = ({ home, away }: JudgedMatch["score"]): string =>
  `${Math.max(home, away)}-${Math.min(home, away)}`;

/** A zone as it stands before "chance". */
function raceOf(zone: string): Words {
  const { en, zh } = zoneWords(zone);
  return words(
    /League|Europe|Libertadores/.test(en) ? en : en.toLowerCase(),
    /^[欧解]/.test(zh) ? `获得${zh}资格` : zh,
  );
}

function raceTitle(zone: string): Words {
  if (zone === "title") return words("The title race", "争冠形势");
  if (zone === "relegation") return words("Relegation", "降级形势");
  const { en } = raceOf(zone);
  return words(
    en === "Europe" ? "The race for Europe" : `The ${en} race`,
    `${zoneWords(zone).zh}之争`,
  );
}

export function resultLine(match: StoredMatch): Words {
  const { home, away, score, extra_time, shootout, awarded, walkover } = match;
  if (walkover) {
    const [sides, winner] = [`${home.name} - ${away.name}`, match[walkover].name];
    return words(`${sides} (walkover for ${winner})`, `${sides}（${winner}不战而胜）`);
  }
  const last = extra_time ?? score;
  const line = last
    ? `${home.name} ${last.home}-${last.away} ${away.name}`
    : `${home.name} - ${away.name}`;
  const kicks = shootout && `${shootout.home}-${shootout.away}`;
  const how = kicks
    ? words(` (${kicks} on penalties)`, `（点球${kicks}）`)
    : extra_time
      ? words(" (after extra time)", "（加时）")
      : awarded
        ? words(" (awarded)", "（判定）")
        : score
          ? same("")
          : words(" (no result yet)", "（暂无赛果）");
  return words(line + how.en, line + how.zh);
}

function upsets({ matches }: Subject, { upsets: found, results }: Findings): Part {
  const voice = newVoice();
  const told = found
    .slice(0, MOST_TOLD)
    .map(({ home, away, winner, score, stored, probabilities }) => {
      const [club, rival] = [winner.name, (winner.id === home.id ? away : home).name];
      const by = byWinner(score);
      const given = outcomeChances(probabilities)[outcomeOf(score)];
      return stored
        ? voice(
            "stored",
            words(
              `${club} beat ${rival} ${by}, when we had given them ${given}.`,
              `${club}${by}击败${rival}，赛前我们只给了他们${given}。`,
            ),
            words(
              `We had ${club} at ${given}, and they won ${by} against ${rival}.`,
              `我们赛前认为${club}只有${given}的胜算，结果他们${by}战胜${rival}。`,
            ),
            words(
              `${club} defied our ${given} to defeat ${rival} ${by}.`,
              `不被看好的${club}（${given}）${by}拿下${rival}。`,
            ),
          )
        : voice(
            "afterwards",
            words(
              `${club} beat ${rival} ${by}, a win that our model, run afterwards, puts at ${given}.`,
              `${club}${by}击败${rival}，模型赛后补算的胜率只有${given}。`,
            ),
            words(
              `${club} won ${by} against ${rival} (${given} in hindsight).`,
              `${club}${by}战胜${rival}（补算胜率${given}）。`,
            ),
            words(
              `${club} saw off ${rival} ${by} (${given}, reckoned after the match).`,
              `${club}${by}拿下${rival}（事后估计为${given}）。`,
            ),
          );
    });
  const rows = matches.map((match) => {
    const judged = results.find(({ match_id }) => match_id === match.id);
    const given =
      judged &&
      outcomeChances(judged.probabilities)[outcomeOf(judged.score)] + (judged.stored ? "" : " †");
    return [resultLine(match), given ?? "–"];
  });
  return {
    title: found.length > 0 ? words("The upsets", "冷门") : words("The results", "赛果"),
    text: passage([
      ...(found.length > 0
        ? told
        : [results.length > 1 && words("No clear outsider won.", "本轮没有球队爆冷取胜。")]),
      results.some(({ stored }) => !stored) &&
        words(
          "A † marks a chance that was not stored before kick-off.",
          "标有†的概率并非开球前存档。",
        ),
    ]),
    table: {
      head: [words("Result", "赛果"), words("Its chance", "该结果的概率")],
      rows,
    },
  };
}

/** Something that befell a club, and by how much it helped. */
interface Cause {
  text: Words;
  gain: number;
}

function deedOf({ matches }: Subject, { team }: Mover): Cause[] {
  const match = matches.find(
    ({ home, away, score }) => score && (home.id === team.id || away.id === team.id),
  );
  if (!match || match.tie || match.walkover) return [];
  const own = match.home.id === team.id ? "home" : "away";
  const [scored, conceded] = [match.score![own], match.score![otherSide(own)]];
  const [rival, by, lead] = [match[otherSide(own)].name, byWinner(match.score!), scored - conceded];
  const deed =
    lead === 0
      ? words(`drawing ${by} with ${rival}`, `${by}战平${rival}`)
      : lead > 0
        ? words(`beating ${rival} ${by}`, `${by}战胜${rival}`)
        : words(`losing ${by} to ${rival}`, `${scored}-${conceded}不敌${rival}`);
  return [{ text: deed, gain: lead }];
}

function rulingOf(points: number): Words {
  const size = counted(Math.abs(points), "point");
  return points > 0
    ? words(`${size} deducted`, `被扣${points}分`)
    : words(`${size} added`, `获加${-points}分`);
}

/** What brought about a move that was `welcome` or not, and what it came in spite of. */
function causesOf(
  subject: Subject,
  { deductions }: Findings,
  mover: Mover,
  welcome: boolean,
): Words {
  const rulings = deductions
    .filter(({ team }) => team.id === mover.team.id)
    .map(({ points }) => ({
      text: words(`having ${rulingOf(points).en}`, rulingOf(points).zh),
      gain: -points,
    }));
  const causes = [...deedOf(subject, mover), ...rulings];
  const [after, despite] = [true, false].map((fits) => {
    const own = causes.filter(({ gain }) => (gain === 0 || gain > 0 === welcome) === fits);
    return words(
      own.map(({ text }) => text.en).join(" and "),
      own.map(({ text }) => text.zh).join("并"),
    );
  }) as [Words, Words];
  return words(
    (after.en && ` after ${after.en}`) + (despite.en && ` despite ${despite.en}`),
    (despite.zh && `虽然${despite.zh}，但`) + (after.zh && `${after.zh}后，`),
  );
}

/** A race that is over for a club, one way or the other. */
function settledWords(
  { league }: Subject,
  zone: string,
  { team, before, after }: Mover,
  voice: Voice,
): Words | undefined {
  const [club, from, race] = [team.name, percentWords(before), raceOf(zone)];
  const end =
    league.kind !== "league"
      ? words("are out", "出局")
      : after === 0
        ? zone.startsWith("relegation")
          ? words("escape", "逃过一劫")
          : words("miss out", "未能如愿")
        : zone === "title"
          ? words("finish first", "排名第一")
          : words(`end in the ${race.en} places`, `最终位列${zoneWords(zone).zh}区`);
  return voice(
    "settled",
    words(
      `${club} ${end.en}: we had their chance at ${from.en} a round ago.`,
      `${club}${end.zh}，上一轮我们估计的概率是${from.zh}。`,
    ),
    words(
      `${club}, whom we rated at ${from.en}, ${end.en}.`,
      `此前概率为${from.zh}的${club}${end.zh}。`,
    ),
    ...Array<Words>(4).fill(words(`${club} ${end.en}.`, `${club}${end.zh}。`)),
  );
}

/** A chance of nothing in the simulations is not enough: the team must have been in a knockout tie. */
function isOut({ matches }: Subject, { team }: Mover): boolean {
  return matches.some(
    ({ tie, home, away }) => tie && tie.leg !== 1 && (home.id === team.id || away.id === team.id),
  );
}

function races(subject: Subject, facts: Findings, isOver: boolean): Part[] {
  const voice = newVoice();
  return facts.races
    .filter(({ movers: [most] }) => most && Math.abs(most.after - most.before) >= LEAST_TOLD)
    .map(({ zone, movers }) => {
      const race = raceOf(zone);
      const told = [
        movers[0],
        movers.find((each) => each.after > each.before !== movers[0]!.after > movers[0]!.before),
      ];
      const sentences = told.map((mover, at) => {
        if (!mover) return undefined;
        const [club, up] = [mover.team.name, mover.after > mover.before];
        if (isOver || (mover.after === 0 && isOut(subject, mover)))
          return settledWords(subject, zone, mover, voice);
        const [from, to] = [percentWords(mover.before), percentWords(mover.after)];
        const moved = up ? words("rose", "升") : words("fell", "降");
        if (at > 0) {
          return voice(
            "other way",
            words(
              `${club} went the other way, from ${from.en} to ${to.en}.`,
              `${club}则从${from.zh}${moved.zh}至${to.zh}。`,
            ),
            words(
              `For ${club} it ${moved.en} from ${from.en} to ${to.en}.`,
              `另一边，${club}由${from.zh}${moved.zh}到${to.zh}。`,
            ),
            words(
              `${club}, on ${from.en} before, moved to ${to.en}.`,
              `${club}此前是${from.zh}，本轮过后是${to.zh}。`,
            ),
          );
        }
        const after = causesOf(subject, facts, mover, up !== zone.startsWith("relegation"));
        return voice(
          "move",
          words(
            `We put ${possessive(club)} ${race.en} chance at ${to.en}, ${up ? "up" : "down"} from ${from.en}${after.en && `,${after.en}`}.`,
            `${club}${after.zh}${race.zh}的概率从${from.zh}${moved.zh}至${to.zh}。`,
          ),
          words(
            `${club} moved most: our estimate ${moved.en} from ${from.en} to ${to.en}${after.en}.`,
            `变化最大的是${club}：${after.zh}我们的估计由${from.zh}${moved.zh}到${to.zh}。`,
          ),
          words(
            `In our simulations ${club} came out at ${to.en} for ${race.en}${after.en}, against ${from.en} a round ago.`,
            `${club}${after.zh}模拟中${race.zh}的可能变为${to.zh}，上一轮还是${from.zh}。`,
          ),
        );
      });
      // Until the season is over, the simulations prove nothing to be certain or impossible.
      const shown = (share: number, isFinal: boolean): string =>
        share === 0 ? (isFinal ? "0%" : "<1%") : chance(isFinal ? share : shortOfSure(share));
      return {
        title: raceTitle(zone),
        text: passage(sentences),
        table: {
          head: [
            LABELS.team,
            words("Chance before", "此前概率"),
            words("Chance after", "此后概率"),
          ],
          rows: movers
            .slice(0, MOST_MOVERS)
            .map(({ team, before, after }) => [
              same(team.name),
              shown(before, false),
              shown(after, isOver),
            ]),
        },
      };
    });
}

function underlying({ xg }: Findings): Part[] {
  const [above, below] = [xg[0], xg.at(-1)];
  const gapOf = ({ earned, expected_points }: Findings["xg"][number]): number =>
    earned - expected_points;
  if (!above || !below || Math.max(gapOf(above), -gapOf(below)) < LEAST_GAP) return [];
  const [lucky, unlucky] = [above, below].map(({ expected_points }) => expected_points.toFixed(1));
  return [
    {
      title: words("Above and below their xG", "成绩与预期进球"),
      text: passage([
        gapOf(above) >= LEAST_GAP &&
          words(
            `${above.team.name} have won ${counted(above.earned, "point")}, where the chances in their matches were worth ${lucky} by our estimate.`,
            `${above.team.name}已拿到${above.earned}分，而按场上的机会估算只值${lucky}分。`,
          ),
        -gapOf(below) >= LEAST_GAP &&
          words(
            `${below.team.name} have least to show for their play: ${counted(below.earned, "point")}, against an expected ${unlucky}.`,
            `${below.team.name}最不走运：只得${below.earned}分，预期积分却有${unlucky}。`,
          ),
      ]),
      table: {
        head: [
          LABELS.team,
          words("Points won", "实得积分"),
          LABELS.expectedPoints,
          words("Gap", "差值"),
        ],
        rows: ends(xg).map((row) => [
          same(row.team.name),
          String(row.earned),
          row.expected_points.toFixed(1),
          signed(gapOf(row), 1),
        ]),
      },
    },
  ];
}

function runIns({ run_ins }: Findings): Part[] {
  const [hardest, easiest] = [run_ins[0], run_ins.at(-1)];
  if (!hardest || !easiest || hardest.opponents_points === easiest.opponents_points) return [];
  const [high, low] = [hardest, easiest].map(({ opponents_points }) => opponents_points.toFixed(2));
  return [
    {
      title: words("The run-ins", "剩余赛程"),
      text: words(
        `${hardest.team.name} have it hardest: the opposition in their ${hardest.matches_left === 1 ? "last match" : `${hardest.matches_left} remaining matches`} has averaged ${high} points a game. ` +
          `${easiest.team.name} have the kindest schedule, at ${low}.`,
        `${hardest.team.name}的赛程最难：余下${hardest.matches_left}场的对手场均拿${high}分。${easiest.team.name}最轻松，对手场均只有${low}分。`,
      ),
      table: {
        head: [
          LABELS.team,
          words("Left", "剩余"),
          words("At home", "主场"),
          words("Opponents' points a game", "对手场均积分"),
        ],
        rows: ends(run_ins).map((row) => [
          same(row.team.name),
          String(row.matches_left),
          String(row.at_home),
          row.opponents_points.toFixed(2),
        ]),
      },
    },
  ];
}

function forecasts({ forecasts: { all, priced, bookmakers }, results }: Findings): Part {
  const title = words("How our forecasts did", "我们的预测成绩");
  if (!all) {
    return {
      title,
      text: words(
        "We stored none before these kick-offs, so there is nothing to score.",
        "本轮开球前没有存档的预测，因此不计成绩。",
      ),
    };
  }
  const [ours, theirs] = [priced, bookmakers].map((each) => each?.rps.toFixed(3));
  const verdict =
    ours === theirs
      ? words("level with", "持平")
      : ours! < theirs!
        ? words("more accurate than", "我们更准")
        : words("less accurate than", "他们更准");
  const some = priced && priced.count < all.count;
  return {
    title,
    text: passage([
      words(
        `We stored a forecast before ${all.count === results.length ? "every match" : `${all.count} of the ${results.length} matches`}, and the outcome that we favoured came up in ${all.right} of ${all.count}.`,
        `我们在开球前存档了${all.count}场预测，其中${all.right}场的结果与我们最看好的一致。`,
      ),
      priced &&
        bookmakers &&
        words(
          `${some ? `Of the ${priced.count} with prices, the` : "The"} bookmakers called ${bookmakers.right}. We were ${verdict.en} them, with an error (RPS) of ${ours} to their ${theirs}, though one round proves little.`,
          `在有赔率的${priced.count}场中，博彩公司猜中${bookmakers.right}场。按误差（RPS）计，我们是${ours}，他们是${theirs}，${verdict.zh}；不过一轮比赛说明不了多少。`,
        ),
    ]),
  };
}

function headlineOf(subject: Subject, facts: Findings, table: Standings, isOver: boolean): Words {
  const final = subject.matches.find(({ stage, score }) => stage === "Final" && score);
  const decided = final && outcomeOf(final.shootout ?? final.extra_time ?? final.score!);
  if (final && final.leg === null && decided && decided !== "draw") {
    const [club, rival] = [final[decided].name, final[otherSide(decided)].name];
    return words(`${club} beat ${rival} to lift the trophy`, `${club}击败${rival}夺冠`);
  }
  if (isOver) {
    const club = table.items[0]!.team.name;
    return words(`${club} end the season on top`, `${club}以榜首收官`);
  }
  const moves = facts.races.flatMap(({ zone, movers: [mover] }) =>
    mover ? { zone, ...mover } : [],
  );
  const size = ({ zone, before, after }: (typeof moves)[number]): number =>
    Math.abs(after - before) * (zone === "title" ? 2.5 : 1);
  const [move, [upset]] = [greatest(moves, size), facts.upsets];
  if (upset && (!move || (upset.chance < 0.15 && size(move) < 0.25))) {
    const rival = (upset.winner.id === upset.home.id ? upset.away : upset.home).name;
    return words(`${upset.winner.name} upset ${rival}`, `${upset.winner.name}爆冷击败${rival}`);
  }
  // With no race to measure, nothing shows that the round changed little.
  const leader = facts.races.length === 0 && table.items[0]?.team.name;
  if (leader) return words(`${leader} end the round on top`, `本轮过后，${leader}位居榜首`);
  if (!move) return words("A round that changed little", "本轮过后，形势变化不大");
  const [club, race, to] = [move.team.name, raceOf(move.zone), percentWords(move.after)];
  const up = move.after > move.before;
  if (move.after === 0 && isOut(subject, move)) return words(`${club} are out`, `${club}出局`);
  return words(
    `${possessive(club)} ${race.en} chance ${up ? "climbs" : "drops"} to ${to.en}`,
    `${club}${race.zh}的概率${up ? "升" : "降"}至${to.zh}`,
  );
}

/** `pastMorning` is the day of the table, where results have come in since. */
export function reviewWords(
  subject: Subject,
  facts: Findings,
  table: Standings,
  pastMorning?: string,
): { headline: string; standfirst: string; sections: Section[] } {
  const { say, league, matches } = subject;
  const isOver = facts.season_over && league.kind === "league";
  const played = matches.flatMap(({ score, extra_time, awarded }) =>
    awarded ? [] : (extra_time ?? score ?? []),
  );
  const goals = sum(played, ({ home, away }) => home + away);
  const parts = [
    upsets(subject, facts),
    ...(facts.season_over && !isOver ? [] : races(subject, facts, isOver)),
    ...underlying(facts),
    ...runIns(facts),
    forecasts(facts),
  ];
  const morning = pastMorning && dateWords(pastMorning);
  const cell = (each: Cell): string => (typeof each === "string" ? each : say(each));
  return {
    headline: say(headlineOf(subject, facts, table, isOver)),
    standfirst: say(
      passage([
        league.kind === "league" && leadersOf(table, isOver ? "finish" : morning ? "were" : "are"),
        played.length > 1 &&
          words(
            `The round's ${played.length} matches brought ${counted(goals, "goal")}.`,
            `本轮${played.length}场比赛共打进${goals}球。`,
          ),
        ...facts.deductions.map(({ team, points }) =>
          words(`${team.name} had ${rulingOf(points).en}.`, `${team.name}${rulingOf(points).zh}。`),
        ),
        !!morning &&
          words(
            `This is how things stood on the morning of ${morning.en}.`,
            `以下是${morning.zh}早晨的形势。`,
          ),
      ]),
    ),
    sections: parts.map(({ title, text, table: shown }) => ({
      title: say(title),
      text: say(text),
      table: shown
        ? { head: shown.head.map(say), rows: shown.rows.map((row) => row.map(cell)) }
        : null,
    })),
  };
}
