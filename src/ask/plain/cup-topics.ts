import { group } from "d3-array";
import type { League } from "../../football/competitions/leagues.js";
import { FINAL, stageOf } from "../../football/competitions/stages.js";
import { counted, passage, words, type Words } from "../../platform/language.js";
import { has } from "./reading.js";
import { allOf, among, leaguesOf, literal, scopeOfSeasons, seasonScope } from "./scope.js";
import { scoreIn } from "./scores.js";
import { en, leagueName, scoreline, teamName, teamsOf, zh } from "./sentences.js";
import type { Asking, Plan, Row, Topic } from "./topic.js";

/** Qualifiers, friendlies and the rest, which end in no one final. */
const NO_TROPHY = /^(uefa|intl)\.(\w+q|friendly|other)$/;

interface CupSeason {
  season: string;
  /** Its source names no rounds, so no match is known to be the final. */
  isUnlabelled: boolean;
  /** The label of its final, once that is played. */
  final?: string;
}

async function cupOf(asking: Asking): Promise<League | undefined> {
  const [league] = asking.league ? await leaguesOf(asking) : [];
  return league?.kind === "league" || NO_TROPHY.test(league?.code ?? "") ? undefined : league;
}

/** The seasons that have a result, the latest first. */
async function seasonsOf({ db }: Asking, { code }: League): Promise<CupSeason[]> {
  const rounds = await db.query<{ season: string; round: string | null }>(
    `SELECT DISTINCT season, round FROM matches WHERE league = $1 AND status = 'finished'
     ORDER BY season DESC`,
    [code],
  );
  return [...group(rounds, ({ season }) => season)].map(([season, own]) => ({
    season,
    isUnlabelled: own.every(({ round }) => !stageOf(round)),
    final: own.find(({ round }) => stageOf(round)?.name === FINAL)?.round ?? undefined,
  }));
}

function winnerIn(cup: League): string {
  const { home, away } = scoreIn({ leagues: [cup] });
  return `CASE sign(coalesce(home_shootout_goals - away_shootout_goals, ${home} - ${away}))
    WHEN 1 THEN home_team WHEN -1 THEN away_team END`;
}

function scorelines(rows: Row[]): Words {
  const each = rows.map((row) => scoreline(row));
  return words(each.map((one) => one.en).join("; "), each.map((one) => one.zh).join("；"));
}

function lastMatches(cup: League, where: string[], name: Words): Omit<Plan, "none"> {
  const played = allOf([...where, "status = 'finished'"]);
  return {
    sql: `SELECT ${scoreIn({ leagues: [cup] }).columns}
FROM matches
WHERE ${played}
ORDER BY match_day DESC
FETCH FIRST 1 ROWS WITH TIES`,
    say: (rows) =>
      words(
        en`The stored results of ${name} end with ${scorelines(rows)}. Their source does not say which match was the final.`,
        zh`${name}已存储的最后赛果：${scorelines(rows)}。数据源未注明哪一场是决赛。`,
      ),
  };
}

const final: Topic = {
  name: "final",
  shapes: [
    "league title ? who won last did now season year",
    "league who won last ? did",
    "league final ? title who won last did season year score results match play",
  ],
  async plan(asking) {
    const cup = await cupOf(asking);
    if (!cup) return undefined;
    const seasons = await seasonsOf(asking, cup);
    const ended = seasons.filter((each) => each.final ?? each.isUnlabelled);
    // "Last season" of a tournament held every few years is not clear.
    if (cup.kind === "international" && has(asking, "season") && "ago" in asking.season!)
      return undefined;
    const scope =
      asking.season || !ended[0]
        ? await seasonScope(asking)
        : scopeOfSeasons(asking, new Map([[cup, ended[0].season]]));
    const season = scope.seasons.get(cup)!;
    const found = seasons.find((each) => each.season === season);
    const title = leagueName(asking, cup.code);
    const name = words(en`${title} ${season}`, zh`${season}${title}`);
    const latest = ended.slice(0, 5).map((each) => each.season);
    const none = passage([
      words(en`No result of the final of ${name} is stored.`, zh`没有${name}决赛已存储的赛果。`),
      !found &&
        latest.length > 0 &&
        words(
          `The latest stored are of ${latest.join(", ")}.`,
          `最近已存储的是：${latest.join("、")}。`,
        ),
    ]);
    const note = found && scope.note;
    if (found?.isUnlabelled) return { ...lastMatches(cup, scope.where, name), none, note };
    return {
      sql: `SELECT ${scoreIn(scope).columns},
  ${winnerIn(cup)} AS winner
FROM matches
WHERE ${allOf([...scope.where, "status = 'finished'", `round = ${literal(found?.final ?? FINAL)}`])}
ORDER BY match_day`,
      say(rows) {
        const [winner, told] = [rows.length === 1 && rows[0].winner, scorelines(rows)];
        if (!winner)
          return words(en`The final of ${name} was ${told}.`, zh`${name}决赛：${told}。`);
        const team = teamName(winner);
        return words(
          en`${team} won ${name}. The final was ${told}.`,
          zh`${name}冠军是${team}。决赛：${told}。`,
        );
      },
      none,
      note,
    };
  },
};

const trophies: Topic = {
  name: "titles",
  shapes: [
    "league team title howmany|times|ever|when|last ? won did",
    "league title most ? who won times ever",
  ],
  async plan(asking) {
    const cup = await cupOf(asking);
    const seasons = cup ? await seasonsOf(asking, cup) : [];
    const finals = seasons.filter((each) => each.final);
    // A count that left out some of the stored seasons would mislead.
    if (!cup || finals.length === 0 || seasons.slice(1).some((each) => !each.final))
      return undefined;
    const where = [
      among("league", [cup.code]),
      among(
        "round",
        finals.map((each) => each.final!),
      ),
      "status = 'finished'",
    ];
    const unclear = await asking.db.query(
      `SELECT FROM football.matches WHERE ${allOf(where)}
       GROUP BY season HAVING count(*) > 1 OR count(${winnerIn(cup)}) = 0`,
    );
    if (unclear.length > 0) return undefined;
    const [club] = asking.teams;
    const name = leagueName(asking, cup.code);
    const range = `${finals.at(-1)!.season} – ${finals[0]!.season}`;
    const within = words(
      en`Of the ${counted(finals.length, "final")} of ${name} that Touchline has (${range})`,
      zh`在已存储的${finals.length}场${name}决赛（${range}）中`,
    );
    const who = club && teamName(club.name);
    return {
      sql: `SELECT team, count(*) AS titles, max(season) AS latest
FROM (
  SELECT season, ${winnerIn(cup)} AS team
  FROM matches
  WHERE ${allOf(where)}
) AS finals${club ? `\nWHERE team = ${literal(club.name)}` : ""}
GROUP BY team
ORDER BY titles DESC, latest DESC`,
      say(rows) {
        const { titles, latest } = rows[0];
        const most = rows.filter((row) => row.titles === titles);
        const teams = teamsOf(most);
        return club
          ? words(
              en`${within}, ${teams} won ${titles}, the latest in ${latest}.`,
              zh`${within}，${teams}夺冠${titles}次，最近一次是${latest}。`,
            )
          : words(
              en`${within}, ${teams} won the most, with ${titles}.`,
              zh`${within}，${teams}夺冠最多，共${titles}次。`,
            );
      },
      none: words(en`${within}, ${who} won none.`, zh`${within}，${who}未曾夺冠。`),
    };
  },
};

export const CUP_TOPICS = [final, trophies];
