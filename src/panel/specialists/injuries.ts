import { counted, words, type Words } from "../../platform/language.js";
import { MAX_NOTE_LENGTH } from "../../football/matches/notes.js";
import { effectOf } from "../../forecasts/words/explanation.js";
import type { MatchContext } from "../../forecasts/match-context.js";
import type { Naming } from "../../forecasts/words/naming.js";
import { describeEleven } from "../../forecasts/words/situation-words.js";
import {
  ofEachSide,
  type Finding,
  type OneSide,
  type SideFinding,
  type Specialist,
} from "../specialist.js";
import { chanceOfMissing, type Absence } from "../../football/matches/absences.js";
import { SIDES } from "../../presentation/sides.js";

const MOST_LISTED = 5;
// The share of minutes assumed for a player whom the feed does not weigh.
const SQUAD_PLAYER = 0.4;

function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** What the club stands to lose, where 1 is a certain absence of an ever-present player. */
function loss(player: Absence): number {
  return (
    chanceOfMissing(player) * ((player.minutes_share ?? SQUAD_PLAYER) + 3 * (player.xg_share ?? 0))
  );
}

const STATUSES = {
  injured: "受伤",
  suspended: "停赛",
  doubtful: "出战成疑",
  unavailable: "无法出战",
};

function describe(player: Absence, club: string, naming: Naming): Words {
  const { chance_of_playing: chance, minutes_share: minutes, xg_share: xg, status } = player;
  const reason = naming.remark(player.reason);
  const notes = [
    words(status, STATUSES[status]),
    reason && words(reason, reason),
    chance && words(`${percent(chance)} chance of playing`, `出场概率${percent(chance)}`),
    minutes !== null &&
      words(`plays ${percent(minutes)} of the minutes`, `出场时间占${percent(minutes)}`),
    xg !== null && words(`has ${percent(xg)} of the xG`, `占全队xG的${percent(xg)}`),
  ].filter((note) => !!note);
  const position = player.position ? `, ${player.position.replace(/\W+/g, " ")}` : "";
  const who = `${naming.player(player.name)} (${club}${position})`;
  return words(
    `${who} is ${notes.map(({ en }) => en).join("; ")}.`,
    `${who}${notes.map(({ zh }) => zh).join("；")}。`,
  );
}

function absencesOf({ name, absences }: OneSide, naming: Naming): SideFinding[] {
  if (!absences) {
    return [
      { text: words(`Whether ${name} have absences is unknown.`, `${name}的伤停情况不明。`) },
    ];
  }
  const day = naming.day(absences.taken_at.slice(0, 10));
  const players = absences.players.toSorted((a, b) => loss(b) - loss(a));
  if (players.length === 0) {
    const text = words(
      `${name} have nobody reported out or doubtful, as of ${day}.`,
      `截至${day}，${name}无人伤停。`,
    );
    return [{ text, good: 0 }];
  }
  const listed = players.slice(0, MOST_LISTED).map((player) => {
    const who = naming.player(player.name);
    const claim =
      player.status === "doubtful"
        ? words(`${name} may be without ${who}.`, `${name}的${who}可能缺阵。`)
        : words(`${name} are without ${who}.`, `${name}的${who}缺阵。`);
    return { text: describe(player, name, naming), good: -0.1 * loss(player), claim };
  });
  const count = words(
    `${name} have ${counted(players.length, "player")} out or doubtful, as of ${day}.`,
    `截至${day}，${name}有${players.length}人缺阵或出战成疑。`,
  );
  return [{ text: count }, ...listed];
}

function playersOf(own: OneSide, _: MatchContext, naming: Naming): SideFinding[] {
  const news = own.situation.team_news;
  if (!news || news.basis === "absences") return absencesOf(own, naming);
  const eleven = { text: describeEleven(own.name, news, naming.player), good: 0.15 * news.change };
  // Once the eleven is confirmed, who might have been missing is no longer news.
  const superseded = news.basis === "confirmed" || !own.absences;
  return [eleven, ...(superseded ? [] : absencesOf(own, naming))];
}

/** A note is quoted as JSON, so that it stays one person's words and cannot pose as a fact of ours. */
function notesOf({ notes }: MatchContext, naming: Naming): Finding[] {
  return notes.flatMap(({ text, dated }) => {
    const [said, day] = [naming.remark(text, MAX_NOTE_LENGTH), naming.day(dated.slice(0, 10))];
    const quoted = JSON.stringify(said);
    return said
      ? { text: words(`A note of ${day} says: ${quoted}`, `${day}的备注：${quoted}`) }
      : [];
  });
}

export const injuries: Specialist = {
  subject: words("The team news", "阵容消息"),
  reliability: 0.4,
  timeoutShare: 0.75,
  counted: (context, naming) =>
    `who plays, by each player's worth (${effectOf("team_news", context, naming)}), but not their roles or any note`,
  findings(context, naming) {
    const known = SIDES.some(
      (side) => context[side].absences ?? context.baseline.situation[side].team_news,
    );
    const news = known ? ofEachSide(context, naming, playersOf) : [];
    return [...news, ...notesOf(context, naming)];
  },
};
