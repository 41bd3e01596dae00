import type { League } from "../../football/competitions/leagues.js";
import { passage, words, type Words } from "../../platform/language.js";
import { current, currentLeagues, eachLeague, notKnown } from "./current-season.js";
import { sidesOf } from "./match-topics.js";
import { has } from "./reading.js";
import {
  allOf,
  among,
  codesOf,
  hasCups,
  isOver,
  leaguesName,
  leaguesOf,
  literal,
  periodScope,
} from "./scope.js";
import { dayName, en, percent, placeName, teamName, together, zh } from "./sentences.js";
import type { Asking, Row, Topic } from "./topic.js";

const MOST_CLUBS_TOLD = 3;

const AIMS: Record<string, { value: string; name: Words }> = {
  title: { value: "title", name: words("finishing first", "夺冠") },
  topN: { value: "top_four", name: words("finishing in the top four", "进入前四") },
  qualify: { value: "champions_league", name: words("a Champions League place", "获得欧冠资格") },
  promoted: { value: "promotion", name: words("promotion", "升级") },
  relegated: { value: "relegation", name: words("relegation", "降级") },
  survive: { value: "1 - relegation", name: words("avoiding the relegation places", "保级") },
};
const TROPHY = { value: "title", name: words("winning the trophy", "夺冠") };
const ANY_AIM = `${Object.keys(AIMS).join("|")}|top`;
const NOW = "league each season year now";

/** Says of a league's row that its current season has been played out, if it has. */
async function overNotes(asking: Asking, leagues: League[]): Promise<(row: Row) => Words | false> {
  const over = new Set<unknown>();
  for (const league of leagues.filter(({ kind }) => kind === "league")) {
    if (await isOver(asking, league, league.current_season)) over.add(league.code);
  }
  return ({ league }) =>
    over.has(league) &&
    words("That season is over, and no later one is stored.", "该赛季已结束，之后的赛季尚未存储。");
}

const chances: Topic = {
  name: "chances",
  shapes: [
    `will|chance|odds|predict ${ANY_AIM} ? team who won winning finish howmany ${NOW}`,
    "who chance league ? season now",
  ],
  async plan(asking) {
    const aims = new Set(
      asking.terms.flatMap((term) => AIMS[term === "top" ? "title" : term] ?? []),
    );
    const [[asked = AIMS.title!], [club], leagues] = [
      aims,
      asking.teams,
      await currentLeagues(asking, true),
    ];
    if (aims.size > 1 || !leagues || (asking.count ?? 4) !== 4) return undefined;
    // The top of a cup's table is not its trophy.
    if (hasCups(leagues) && (asked !== AIMS.title || has(asking, "top finish"))) return undefined;
    const aim = hasCups(leagues) ? TROPHY : asked;
    if (
      /how many|多少[场个]/.test(asking.text) ||
      (aim === AIMS.promoted && leagues.some(({ tier }) => tier === 1))
    )
      return undefined;
    const overNote = await overNotes(asking, leagues);
    const only = club ? `team = ${literal(club.name)}` : `${aim.value} >= 0.005`;
    return {
      sql: `SELECT league, season, team, round(100 * (${aim.value}), 1) AS chance_percent${aim === TROPHY ? "" : ", points"}
FROM projections
WHERE ${allOf([among("league", codesOf(leagues)), `${aim.value} IS NOT NULL`, only])}
ORDER BY league, chance_percent DESC, team`,
      say: eachLeague(asking, (first, { team, season }, own) => {
        const chance = percent(first.chance_percent);
        const likeliest = together(
          own.slice(0, asking.count ?? MOST_CLUBS_TOLD).map((row) => {
            const [name, share] = [teamName(row.team), percent(row.chance_percent)];
            return words(en`${name} (${share})`, zh`${name}（${share}）`);
          }),
        );
        const told = club
          ? words(
              en`For ${team}, the chance of ${aim.name} in ${season} is ${chance}.`,
              zh`${season}，${team}${aim.name}的概率${chance}。`,
            )
          : words(
              en`In ${season}, ${aim.name} is likeliest for ${likeliest}.`,
              zh`${season}最可能${aim.name}的是${likeliest}。`,
            );
        return passage([told, overNote(first)]);
      }),
      none: notKnown(asking, leagues, words(en`projection of ${aim.name}`, zh`${aim.name}预测`)),
    };
  },
};

const finalTable = current(
  "final_table",
  [`will|predict table|finish|position|points ? team where howmany ${NOW}`],
  async (asking, where, leagues) => {
    const [[club], overNote] = [asking.teams, await overNotes(asking, leagues)];
    return {
      sql: `SELECT league, season, team, round(expected_position, 1) AS expected_position,
  round(expected_points) AS expected_points, points
FROM projections
WHERE ${where()}
ORDER BY league, projections.expected_position`,
      say: eachLeague(asking, (row, { team, season }) => {
        const place = club
          ? placeName(Math.round(Number(row.expected_position)))
          : words("highest", "最高");
        const told = words(
          en`${team} are expected to finish ${club ? "about " : ""}${place} in ${season}, with about ${row.expected_points} points.`,
          zh`${season}，${team}预计最终排名${place}，约积${row.expected_points}分。`,
        );
        return passage([told, overNote(row)]);
      }),
      none: notKnown(asking, leagues, words("projection", "赛季预测")),
    };
  },
);

const ratings = current(
  "ratings",
  [
    `strongest|weakest ? who rating ${NOW}`,
    `best|worst who ? rating ${NOW}`,
    `rating ? team who ${NOW}`,
  ],
  (asking, where, leagues) => {
    // Ratings compare the clubs of one league.
    if (leagues.length > 1 && !has(asking, "each")) return undefined;
    return {
      sql: `SELECT league, season, rank, team, round(attack, 2) AS attack, round(defence, 2) AS defence
FROM ratings
WHERE ${where()}
ORDER BY league, rank${has(asking, "weakest worst") ? " DESC" : ""}`,
      say: eachLeague(asking, ({ rank, attack, defence }, { team, season }) =>
        words(
          en`${team} are rated ${placeName(rank)} in ${season}: against its average club they would score ${attack} and concede ${defence} a match.`,
          zh`${season}，${team}实力评分排名${placeName(rank)}：对联赛平均水平的球队，预计每场进${attack}球、失${defence}球。`,
        ),
      ),
      none: notKnown(asking, leagues, words("rating", "实力评分")),
    };
  },
);

const PERCENTAGES = ["home", "draw", "away"]
  .map((side) => `round(100 * p_${side}, 1) AS ${side}_percent`)
  .join(", ");

const FORECAST_WORDS =
  "who won winning beat lost drew match results versus and between next nextN days league home away";

const forecast: Topic = {
  name: "forecast",
  shapes: [
    `team rival will|chance|predict won|winning|beat|lost|drew|chance|predict ? ${FORECAST_WORDS}`,
    `team next|nextN|days will|chance|predict won|winning|lost|drew|chance|predict ? ${FORECAST_WORDS}`,
  ],
  async plan(asking) {
    if (
      (asking.count ?? 1) > 1 ||
      (has(asking, "who beat") && !has(asking, "rival")) ||
      /score|比分/.test(asking.text)
    )
      return undefined;
    const scope = await periodScope(asking, { otherwise: "ever", cups: true, ahead: true });
    const teams = together(asking.teams.map(({ name }) => teamName(name)));
    const when = asking.days && words(en` ${scope.name}`, scope.name.zh);
    return {
      sql: `SELECT match_day, league, home_team, away_team, ${PERCENTAGES}
FROM forecasts
WHERE ${allOf([...scope.where, `kickoff > '${asking.now.toISOString()}'`, sidesOf(asking)])}
ORDER BY kickoff
LIMIT 1`,
      say([row]) {
        const [home, away] = [row.home_team, row.away_team].map(teamName);
        const day = dayName(row.match_day);
        const [first, draw, second] = [row.home_percent, row.draw_percent, row.away_percent].map(
          percent,
        );
        return words(
          en`For ${home} v ${away} on ${day}, our forecast is ${home} ${first}, a draw ${draw} and ${away} ${second}.`,
          zh`${day}${home}对${away}，我们的预测：${home}胜${first}，平局${draw}，${away}胜${second}。`,
        );
      },
      none: words(
        en`No coming match of ${teams} is stored${when}. "touchline forecast" takes any two teams.`,
        zh`${when}没有${teams}已存储的未来比赛。可用 touchline forecast 预测任意两队。`,
      ),
    };
  },
};

const nextRound: Topic = {
  name: "next round",
  shapes: ["nextround ? who when will won chance predict play match league"],
  async plan(asking) {
    const leagues = await leaguesOf(asking);
    const name = leaguesName(asking, leagues);
    return {
      sql: `SELECT match_day, league, home_team, away_team, ${PERCENTAGES}
FROM forecasts
WHERE next_round AND ${among("league", codesOf(leagues))}
ORDER BY league, kickoff`,
      say: () =>
        words(
          en`Here is the next round of ${name}, with our chances.`,
          zh`以下是${name}下一轮的比赛和概率。`,
        ),
      none: words(en`No coming match of ${name} is stored.`, zh`${name}没有已存储的未来比赛。`),
    };
  },
};

export const OUTLOOK_TOPICS = [chances, finalTable, ratings, forecast, nextRound];
