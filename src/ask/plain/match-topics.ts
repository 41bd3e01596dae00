import { DateTime } from "luxon";
import { passage, words, type Words } from "../../platform/language.js";
import { has } from "./reading.js";
import { allOf, codesOf, literal, noResults, periodScope, venueOf } from "./scope.js";
import { scoreIn, type ScoreSql } from "./scores.js";
import {
  dayName,
  en,
  leagueName,
  matchesOf,
  NOTHING,
  scoreline,
  teamName,
  zh,
} from "./sentences.js";
import type { Asking, Row, Topic } from "./topic.js";

const TIME = "season year days";
const PAIR = "rival versus and between";
const SOME = { ofTeam: 5, ofLeague: 10 };

/** The question's team's matches: at its venue, and against its rival, if it has those. */
export function sidesOf(asking: Asking): string | undefined {
  const [team, rival] = asking.teams.map(({ name }) => literal(name));
  if (!team) return undefined;
  const at = (own: string, other: string): string =>
    `${own}_team = ${team}${rival ? ` AND ${other}_team = ${rival}` : ""}`;
  const sides = { home: at("home", "away"), away: at("away", "home") };
  const { venue } = venueOf(asking);
  return venue ? `${sides[venue]} AND NOT neutral` : `(${sides.home} OR ${sides.away})`;
}

/** The team's goals less its opponent's, in SQL. */
const marginOf = ({ teams }: Asking, { home, away }: ScoreSql): string =>
  `CASE home_team WHEN ${literal(teams[0]!.name)} THEN ${home} - ${away} ELSE ${away} - ${home} END`;

/** Like "Arsenal at home against Chelsea". */
export function subjectOf(asking: Asking): { team: Words; where: Words } {
  const [team = NOTHING, rival] = asking.teams.map(({ name }) => teamName(name));
  const against = rival && words(en` against ${rival}`, zh`对${rival}`);
  const { there } = venueOf(asking);
  return { team, where: words(en`${there}${against}`, zh`${there}${against}`) };
}

function recordIn({ teams }: Asking, rows: Row[]): Words {
  const signs = rows.map(
    (row) =>
      Math.sign(Number(row.home_goals) - Number(row.away_goals)) *
      (row.home_team === teams[0]!.name ? 1 : -1),
  );
  const [won, drawn, lost] = [1, 0, -1].map((sign) => signs.filter((each) => each === sign).length);
  return words(`won ${won}, drew ${drawn} and lost ${lost}`, `${won}胜${drawn}平${lost}负`);
}

/** "Next game" is one, and "next games" a few. */
function howMany(asking: Asking, single: string): number | undefined {
  if (asking.count) return asking.count;
  const plural =
    /(results|games|matches|fixtures|scores|wins|defeats|losses|draws)\b|哪些|赛程|几场|接下来|未来|最新/.test(
      asking.text,
    );
  if (has(asking, single) && !plural && (asking.teams[0] || !has(asking, "days"))) return 1;
  if (has(asking, `${TIME} ever remaining`)) return undefined;
  return asking.teams[0] ? SOME.ofTeam : SOME.ofLeague;
}

const OUTCOMES = {
  won: { test: "> 0", name: words("win", "胜利") },
  drew: { test: "= 0", name: words("draw", "平局") },
  lost: { test: "< 0", name: words("defeat", "失利") },
};

/** Which of a team's results are wanted: null for all, and undefined if that is not clear. */
function outcomeOf(asking: Asking): keyof typeof OUTCOMES | null | undefined {
  const { terms, teams, text } = asking;
  const [verb, another] = terms.filter((term) => /^(won|beat|lost|drew)$/.test(term));
  if (!verb) return null;
  if (another) return undefined;
  if (verb === "won" && has(asking, "who")) {
    const ofAMatch =
      has(asking, "rival") || (!has(asking, "versus") && has(asking, "match lastN days"));
    return ofAMatch ? null : undefined;
  }
  if (!teams[0]) return undefined;
  if (/^(did|have|has) |吗$/.test(text) && !has(asking, "when")) return null;
  // "Wins in the last five" is not "the last five wins".
  if (
    has(asking, "lastN") &&
    asking.count! > 1 &&
    !/ (wins|defeats|losses|draws)$/.test(text.replace(/ in .*/, " in"))
  )
    return undefined;
  if (has(asking, "lastN") && /场/.test(text)) return null;
  const outcome = verb === "beat" ? "won" : (verb as "won" | "lost" | "drew");
  const byOthers =
    !teams[1] &&
    terms.indexOf(verb) < terms.indexOf("team") &&
    (has(asking, "who") || verb === "beat");
  if (
    !byOthers &&
    !teams[1] &&
    has(asking, "versus") &&
    terms.indexOf("versus") < terms.indexOf("team")
  )
    return undefined;
  return byOthers ? ({ won: "lost", lost: "won", drew: "drew" } as const)[outcome] : outcome;
}

const RESULT_WORDS = `results match play did last lastN recent league home away ${PAIR} ${TIME}`;

const results: Topic = {
  name: "results",
  shapes: [
    `results ? team score ${RESULT_WORDS}`,
    `score team ? ${RESULT_WORDS}`,
    `match|play|lastN last|lastN|recent|did ? team who when record ${RESULT_WORDS}`,
    `team recent|days record|did|doing ? ${RESULT_WORDS}`,
    `team won|beat|lost|drew last|lastN|when|who|did|days|match ? ${RESULT_WORDS}`,
    "who won days ? league",
  ],
  async plan(asking) {
    const outcome = outcomeOf(asking);
    if (outcome === undefined || (!asking.teams[0] && has(asking, "home away record")))
      return undefined;
    const scope = await periodScope(asking, { otherwise: "ever", cups: true });
    const limit = howMany(asking, "last");
    const { team, where } = subjectOf(asking);
    const when = has(asking, `${TIME} league theleague`)
      ? words(en` ${scope.name}`, zh`${scope.name}，`)
      : NOTHING;
    const only = outcome
      ? `${marginOf(asking, scoreIn(scope))} ${OUTCOMES[outcome].test}`
      : undefined;
    const kind = outcome ? OUTCOMES[outcome].name : words("result", "赛果");
    return {
      sql: `SELECT ${scoreIn(scope).columns}
FROM matches
WHERE ${allOf([...scope.where, "status = 'finished'", sidesOf(asking), only])}
ORDER BY kickoff DESC, home_team${limit ? `\nLIMIT ${limit}` : ""}`,
      say(rows) {
        const latest = scoreline(rows[0]);
        const of = asking.teams[0] && en` of ${team}`;
        if (rows.length === 1) {
          return words(
            en`The latest stored ${kind}${of}${where}${when} is ${latest}.`,
            zh`${when}${team}${where}最近一场已存储的${kind}：${latest}。`,
          );
        }
        const last = rows.length === limit;
        const record = asking.teams[0] && !outcome && recordIn(asking, rows);
        const summary = record
          ? words(
              en`${team} ${record} of their ${last ? "last " : ""}${matchesOf(rows.length)}${where}${when}.`,
              zh`${when}${team}${where}${last ? "最近" : "共"}${rows.length}场${record}。`,
            )
          : words(
              en`Here are the ${last ? "last " : ""}${rows.length} ${kind}s${of}${where}${when}.`,
              zh`${when}${team}${where}${last ? "最近" : "共有"}${rows.length}场${kind}。`,
            );
        return passage([summary, words(en`The latest was ${latest}.`, zh`最近一场：${latest}。`)]);
      },
      none: words(
        en`No ${kind}${asking.teams[0] && en` of ${team}`}${where} is stored ${scope.name}.`,
        zh`${scope.name}没有${team}${where}已存储的${kind}。`,
      ),
      note: scope.note,
    };
  },
};

const headToHead: Topic = {
  name: "head_to_head",
  shapes: [
    `team rival h2h|record ? did ever match results play lastN last recent league home away ${PAIR} ${TIME}`,
    `team rival times|howmany|ever won|beat|lost|drew|play ? match did league home away ${PAIR} ${TIME}`,
    `team rival versus ? ever did doing league home away season year`,
  ],
  async plan(asking) {
    const scope = await periodScope(asking, { otherwise: "ever", cups: true });
    const { team, where } = subjectOf(asking);
    return {
      sql: `SELECT ${scoreIn(scope).columns}
FROM matches
WHERE ${allOf([...scope.where, "status = 'finished'", sidesOf(asking)])}
ORDER BY kickoff DESC${asking.count ? `\nLIMIT ${asking.count}` : ""}`,
      say(rows) {
        const [record, latest] = [recordIn(asking, rows), scoreline(rows[0])];
        const last = rows.length === asking.count;
        return words(
          en`${team} ${record} of their ${last ? "last " : ""}${matchesOf(rows.length)}${where} ${scope.name}. The latest was ${latest}.`,
          zh`${scope.name}，${team}${where}${last ? "最近" : "共"}${rows.length}场${record}。最近一场：${latest}。`,
        );
      },
      none: noResults(scope),
      note: scope.note,
    };
  },
};

const FIXTURE_WORDS = `team who when where will match play fixtures next nextN league home away ${PAIR} ${TIME}`;

const fixtures: Topic = {
  name: "fixtures",
  shapes: [
    `fixtures|next|nextN|remaining ? ${FIXTURE_WORDS}`,
    `match|play days|when|season|year ? ${FIXTURE_WORDS}`,
    `team rival when|days ? ${FIXTURE_WORDS}`,
    "team who play ? will",
    "league days",
  ],
  async plan(asking) {
    if (!asking.teams[0] && has(asking, "home away")) return undefined;
    const onlyAhead = has(asking, "next nextN remaining will") || !has(asking, TIME);
    // Its fixtures say which season a team is in, whatever has been played.
    const thisSeason =
      onlyAhead && asking.season && "ago" in asking.season && asking.season.ago === 0;
    const scope = await periodScope(thisSeason ? { ...asking, season: undefined } : asking, {
      otherwise: "ever",
      cups: true,
      ahead: true,
    });
    const limit = howMany(asking, asking.teams[0] && !has(asking, TIME) ? "next when who" : "next");
    const { team, where } = subjectOf(asking);
    const ahead = onlyAhead && `status = 'scheduled' AND kickoff > '${asking.now.toISOString()}'`;
    const untimed = await asking.db.query<{ day: string }>(
      "SELECT DISTINCT league || match_day AS day FROM matches WHERE NOT kickoff_known AND status = 'scheduled' AND league = ANY ($1)",
      [codesOf(scope.leagues)],
    );
    const told = (match: Row): Words => {
      if (match.home_goals !== null && !onlyAhead) return scoreline(match);
      const [home, away] = [teamName(match.home_team), teamName(match.away_team)];
      const zone = scope.leagues.find(({ code }) => code === match.league)!.time_zone;
      const clock = DateTime.fromISO(String(match.kickoff), { zone }).toFormat("HH:mm");
      const timed = !untimed.some(({ day }) => day === `${match.league}${match.match_day}`);
      const time = timed ? words(` at ${clock} (${zone})`, ` ${clock}（${zone}）`) : NOTHING;
      const [day, league] = [dayName(match.match_day), leagueName(asking, match.league)];
      return words(
        en`${home} v ${away} in ${league}, on ${day}${time}`,
        zh`${day}${time}，${league}，${home}对${away}`,
      );
    };
    const of = asking.teams[0] && en` of ${team}`;
    const when =
      has(asking, `${TIME} league`) && !thisSeason && (asking.days || asking.season)
        ? words(en` ${scope.name}`, zh`${scope.name}，`)
        : NOTHING;
    return {
      sql: `SELECT ${onlyAhead ? "match_day, kickoff, league, home_team, away_team" : `${scoreIn(scope).columns}, kickoff, status`}
FROM matches
WHERE ${allOf([...scope.where, ahead, sidesOf(asking)])}
ORDER BY kickoff, home_team${limit ? `\nLIMIT ${limit}` : ""}`,
      say(rows) {
        const first = told(rows[0]);
        if (rows.length === 1) {
          return words(
            en`The ${onlyAhead ? "next " : ""}match${of}${where}${when} is ${first}.`,
            zh`${when}${team}${where}${onlyAhead ? "下一场" : "的"}比赛：${first}。`,
          );
        }
        return words(
          en`Here are the ${onlyAhead ? "next " : ""}${matchesOf(rows.length)}${of}${where}${when}. The first is ${first}.`,
          zh`${when}${team}${where}${onlyAhead ? "接下来" : "共有"}${rows.length}场比赛。第一场：${first}。`,
        );
      },
      none: words(
        en`No ${onlyAhead ? "coming " : ""}match${of}${where} is stored${when}. "touchline ingest" fetches fixtures.`,
        zh`${when}没有${team}${where}已存储的${onlyAhead ? "未来" : ""}比赛。可用 touchline ingest 获取赛程。`,
      ),
      note: scope.note,
    };
  },
};

const EXTREME_WORDS = `team did ever league home away rival versus ${TIME}`;

const extremes: Topic = {
  name: "extremes",
  shapes: [
    `biggest won|lost ? who match results ${EXTREME_WORDS}`,
    `worst lost ? ${EXTREME_WORDS}`,
    `most score|scored|goals match ? ${EXTREME_WORDS}`,
  ],
  async plan(asking) {
    const [byGoals, lost, [club]] = [has(asking, "most"), has(asking, "lost"), asking.teams];
    if ((lost && has(asking, "won")) || (club && byGoals && !/highest scoring/.test(asking.text)))
      return undefined;
    const scope = await periodScope(asking, { otherwise: "ever", cups: true });
    const { venue } = venueOf(asking);
    if (byGoals && venue && !club) return undefined;
    const score = scoreIn(scope);
    const [lead, goals] = [`(${score.home} - ${score.away})`, `${score.home} + ${score.away}`];
    const homeMargin = venue ? `${venue === "home" ? "" : "-"}${lead}` : undefined;
    const signed = club ? marginOf(asking, score) : homeMargin;
    const margin = signed ? `${lost ? "-" : ""}(${signed})` : `abs${lead}`;
    const [size, column] = byGoals ? [goals, "goals"] : [margin, "margin"];
    const what = byGoals
      ? words("highest-scoring match", "进球最多的比赛")
      : lost
        ? words("heaviest defeat", "最大比分的失利")
        : words("biggest win", "最大比分的胜利");
    const { team, where } = subjectOf(asking);
    return {
      sql: `SELECT ${score.columns}, ${size} AS ${column}
FROM matches
WHERE ${allOf([...scope.where, "status = 'finished' AND NOT awarded", sidesOf(asking), venue && !club && "NOT neutral", `${size} > 0`])}
ORDER BY ${column} DESC, ${goals} DESC, match_day DESC
LIMIT ${SOME.ofLeague}`,
      say(rows) {
        const match = scoreline(rows[0]);
        return passage([
          words(
            en`The ${what}${club && en` of ${team}`}${where} ${scope.name} was ${match}.`,
            zh`${scope.name}，${team}${where}${what}：${match}。`,
          ),
          rows[1]?.[column] === rows[0][column] &&
            words("The table has others that equal it.", "下表中还有与之并列的比赛。"),
        ]);
      },
      none: noResults(scope),
      note: scope.note,
    };
  },
};

const commonScores: Topic = {
  name: "common_scores",
  shapes: [`common score|results ? did ever league ${TIME}`],
  async plan(asking) {
    if (/results?\b|结果/.test(asking.text)) return undefined;
    const scope = await periodScope(asking, { otherwise: "ever" });
    return {
      sql: `SELECT home_goals || '-' || away_goals AS score, count(*) AS matches
FROM matches
WHERE ${allOf([...scope.where, "status = 'finished'"])}
GROUP BY home_goals, away_goals
ORDER BY matches DESC, score
LIMIT ${SOME.ofLeague}`,
      say: ([{ score, matches }]) =>
        words(
          en`No score is commoner ${scope.name} than ${score}, with ${matches} matches.`,
          zh`${scope.name}最常见的比分是${score}，共${matches}场。`,
        ),
      none: noResults(scope),
      note: scope.note,
    };
  },
};

const absences: Topic = {
  name: "absences",
  shapes: ["team absent ? who now next match"],
  async plan(asking) {
    const { team } = subjectOf(asking);
    const { where } = await periodScope(asking, { otherwise: "ever", cups: true });
    const coming = `match_day >= '${DateTime.fromJSDate(asking.now).toISODate()}'`;
    return {
      sql: `SELECT match_day, player, status, reason
FROM absences
WHERE ${allOf([...where, `team = ${literal(asking.teams[0]!.name)}`, coming])}
ORDER BY match_day, player`,
      say(rows) {
        const day = dayName(rows[0].match_day);
        const players = rows
          .filter((row) => row.match_day === rows[0].match_day)
          .map(({ player, status }) => `${player} (${status})`);
        return words(
          en`For ${day}, ${team} have reported: ${players.join(", ")}.`,
          zh`${day}的比赛，${team}的伤停名单：${players.join("、")}。`,
        );
      },
      none: words(
        en`No absence is stored for a coming match of ${team}. That may be for want of a source of team news.`,
        zh`没有${team}未来比赛已存储的伤停信息，也可能是尚未接入伤停数据源。`,
      ),
    };
  },
};

export const MATCH_TOPICS = [headToHead, results, fixtures, extremes, commonScores, absences];
