import { words } from "../../platform/language.js";
import { current, eachLeague, notKnown } from "./current-season.js";
import { has } from "./reading.js";
import { leaguesName } from "./scope.js";
import { dayName, en, NOTHING, percent, teamName, together, zh } from "./sentences.js";
import type { Asking } from "./topic.js";

const NOW = "league each season now";

const upsets = current(
  "upsets",
  [`upsets ? lastround lastN biggest did who match results ${NOW}`],
  (asking, where, leagues) => ({
    sql: `SELECT league, season, match_day, home_team, home_goals, away_goals, away_team,
  round(100 * outcome_chance, 1) AS chance_percent, stored
FROM last_round
WHERE ${where("upset")}
ORDER BY league, outcome_chance`,
    say: eachLeague(asking, (row, { season }) => {
      const [home, away] = [row.home_team, row.away_team].map(teamName);
      const [score, chance] = [`${row.home_goals}-${row.away_goals}`, percent(row.chance_percent)];
      const whose = row.stored
        ? words(en`we gave that ${chance}`, zh`我们赛前给出的概率是${chance}`)
        : words(en`worked out afterwards, its chance was ${chance}`, zh`赛后补算的概率是${chance}`);
      return words(
        en`The biggest upset of the last round of ${season} was ${home} ${score} ${away}: ${whose}.`,
        zh`${season}上一轮最大的冷门是${home} ${score} ${away}，${whose}。`,
      );
    }),
    none: words(
      en`No upset is stored in the last finished round of ${leaguesName(asking, leagues)}.`,
      zh`${leaguesName(asking, leagues)}最近结束的一轮没有冷门记录。`,
    ),
  }),
);

const RACES = {
  relegated: { column: "relegation", name: words("relegation", "降级") },
  qualify: { column: "champions_league", name: words("a Champions League place", "获得欧冠资格") },
  promoted: { column: "promotion", name: words("promotion", "升级") },
  title: { column: "title", name: words("the title", "夺冠") },
};
const ANY_RACE = "relegated qualify promoted title";
const raceOf = (asking: Asking): (typeof RACES)["title"] =>
  Object.entries(RACES).find(([term]) => has(asking, term))?.[1] ?? RACES.title;

const movers = current(
  "movers",
  [`moved who|most|biggest|lastround|lastN ? ${ANY_RACE} team will chance did ${NOW}`],
  (asking, where, leagues) => {
    const { column, name } = raceOf(asking);
    return {
      sql: `SELECT league, season, team, round(100 * (${column} - ${column}_change), 1) AS before_percent,
  round(100 * ${column}, 1) AS now_percent
FROM race_history
WHERE ${where("latest", asking.teams[0] ? `${column}_change IS NOT NULL` : `abs(${column}_change) >= 0.005`)}
ORDER BY league, abs(${column}_change) DESC`,
      say: eachLeague(asking, (row, { team, season }) => {
        const [from, to] = [row.before_percent, row.now_percent].map(percent);
        const most = asking.teams[0] ? NOTHING : words(" most", "，变化最大");
        return words(
          en`In the latest round of ${season}, our chance of ${name} moved${most} for ${team}, from ${from} to ${to}.`,
          zh`${season}最近一轮，${team}${name}的概率从${from}变为${to}${most}。`,
        );
      }),
      none: notKnown(
        asking,
        leagues,
        words(en`move in the chances of ${name}`, zh`${name}概率变化`),
      ),
    };
  },
);

const trend = current(
  "trend",
  [`team trend|moved chance|${ANY_RACE.replaceAll(" ", "|")} ? will did ${NOW}`],
  (asking, where, leagues) => {
    const { column, name } = raceOf(asking);
    return {
      sql: `SELECT league, season, day, team, round(100 * ${column}, 1) AS chance_percent
FROM race_history
WHERE ${where(`${column} IS NOT NULL`)}
ORDER BY league, day`,
      say: eachLeague(asking, (first, { team }, all) => {
        const [from, to] = [first.chance_percent, all.at(-1)!.chance_percent].map(percent);
        return words(
          en`For ${team}, our chance of ${name} has gone from ${from} on ${dayName(first.day)} to ${to} now.`,
          zh`${team}${name}的概率从${dayName(first.day)}的${from}变为现在的${to}。`,
        );
      }),
      none: notKnown(asking, leagues, words("projection", "赛季预测")),
    };
  },
);

const luck = current(
  "expected points",
  [`xpts|lucky|unlucky ? who team most table howmany xg ${NOW}`],
  (asking, where, leagues) => {
    const order = has(asking, "unlucky")
      ? "above_expected"
      : has(asking, "lucky")
        ? "above_expected DESC"
        : "expected_points DESC";
    return {
      sql: `SELECT league, season, team, points_won, round(expected_points, 1) AS expected_points,
  round(above_expected, 1) AS above_expected
FROM expected_points
WHERE ${where()}
ORDER BY league, ${order}`,
      say: eachLeague(asking, (row, { team, season }) => {
        return words(
          en`${team} have won ${row.points_won} points in ${season}, and by our estimate their xG was worth ${row.expected_points}.`,
          zh`${season}，${team}实得${row.points_won}分，按预期进球估算为${row.expected_points}分。`,
        );
      }),
      none: notKnown(asking, leagues, words("xG", "预期进球数据")),
    };
  },
);

const runIns = current(
  "run-ins",
  [`hardest|easiest remaining|fixtures ? who team match ${NOW}`],
  (asking, where, leagues) => ({
    sql: `SELECT league, season, team, matches_left, at_home, round(opponents_points, 2) AS opponents_points
FROM run_ins
WHERE ${where()}
ORDER BY league, run_ins.opponents_points${has(asking, "easiest") ? "" : " DESC"}`,
    say: eachLeague(asking, (row, { team, season }) => {
      const rank = asking.teams[0]
        ? NOTHING
        : has(asking, "easiest")
          ? words(" the easiest run-in, with", "的赛程最轻松，")
          : words(" the hardest run-in, with", "的赛程最难，");
      return words(
        en`In ${season}, ${team} have${rank} ${row.matches_left} to play against sides that average ${row.opponents_points} points a match.`,
        zh`${season}，${team}${rank}余下${row.matches_left}场的对手场均${row.opponents_points}分。`,
      );
    }),
    none: notKnown(asking, leagues, words("run-in to weigh", "可比较的剩余赛程")),
  }),
);

const record = current(
  "last round's forecasts",
  [`ours lastround|lastN ? did doing record versus bookmakers ${NOW}`],
  (asking, where) => ({
    sql: `SELECT league, season, count(*) AS matches, count(*) FILTER (WHERE called) AS called,
  count(bookmakers_called) AS priced, count(*) FILTER (WHERE bookmakers_called) AS bookmakers_called
FROM last_round
WHERE ${where("stored")}
GROUP BY league, season
ORDER BY league`,
    say: eachLeague(asking, (row, { season }) => {
      const calls = together([
        words(
          en`we called ${row.called} of ${row.matches}`,
          zh`我们${row.matches}场中猜中${row.called}场`,
        ),
        ...(Number(row.priced) > 0
          ? [
              words(
                en`the bookmakers ${row.bookmakers_called} of ${row.priced}`,
                zh`博彩公司${row.priced}场中猜中${row.bookmakers_called}场`,
              ),
            ]
          : []),
      ]);
      return words(en`In the last round of ${season}, ${calls}.`, zh`${season}上一轮，${calls}。`);
    }),
    none: words(
      "No forecast was stored before the last round's kick-offs.",
      "上一轮开球前没有存档的预测。",
    ),
  }),
);

export const REVIEW_TOPICS = [upsets, movers, trend, luck, runIns, record];
