import { group } from "d3-array";
import { counted, passage, words, type Words } from "../../platform/language.js";
import { has } from "./reading.js";
import {
  allOf,
  among,
  finishedScope,
  hasCups,
  isOver,
  leaguesOf,
  literal,
  noResults,
  seasonScope,
  type SeasonScope,
} from "./scope.js";
import {
  en,
  leagueName,
  matchesOf,
  NOTHING,
  placeName,
  seasonName,
  teamName,
  teamsOf,
  zh,
} from "./sentences.js";
import type { Asking, Plan, Row, Topic } from "./topic.js";

const MOST_TABLES_TOLD = 6;
const WHICH = "league each season year now did";

type Telling = (rows: [Row, ...Row[]], season: Words, over: boolean) => Words;

/** Rows of `standings`, with a sentence for each table. */
async function tablePlan(
  asking: Asking,
  scope: SeasonScope,
  only: string | undefined,
  tell: Telling,
): Promise<Plan | undefined> {
  if (hasCups(scope.leagues)) return undefined;
  const over = new Set<unknown>();
  for (const [league, season] of scope.seasons) {
    if (await isOver(asking, league, season)) over.add(league.code);
  }
  const phase = [...scope.seasons.keys()].some(({ country }) => /^(mx|ar)$/.test(country))
    ? "phase, "
    : "";
  return {
    sql: `SELECT league, season, ${phase}position, team, played, won, drawn, lost, goal_difference, points, zone
FROM standings
WHERE ${allOf([...scope.where, only])}
ORDER BY league, ${phase}position`,
    say(rows) {
      const tables = [...group(rows, (row) => `${row.league} ${row.phase}`).values()] as [Row][];
      const told = tables
        .slice(0, MOST_TABLES_TOLD)
        .map((table) => tell(table, seasonName(asking, table[0]), over.has(table[0].league)));
      return passage([
        ...told,
        tables.length > told.length && words("The table has the rest.", "其余见下表。"),
      ]);
    },
    none: noResults(scope),
    note: scope.note,
  };
}

function placing(row: Row, season: Words, over: boolean): Words {
  const [team, place] = [teamName(row.team), placeName(row.position)];
  const [points, played] = [counted(Number(row.points), "point"), matchesOf(row.played)];
  return words(
    en`${team} ${over ? "finished" : "are"} ${place} in ${season}, with ${points} from ${played}.`,
    zh`${season}，${team}${over ? "最终" : "目前"}排名${place}，${row.played}场积${row.points}分。`,
  );
}

/** A cup's groups, or its league phase. A place in one is not a place in the cup, so none is told. */
function groupsPlan(scope: SeasonScope): Plan {
  return {
    sql: `SELECT group_name, position, team, played, won, drawn, lost, goal_difference, points
FROM standings
WHERE ${allOf(scope.where)}
ORDER BY league, group_name, position`,
    say: () =>
      words(
        en`Here are the tables before the knockout rounds, ${scope.name}.`,
        zh`以下是${scope.name}淘汰赛之前的积分榜。`,
      ),
    none: words("No group or league-phase result is stored.", "没有小组赛或联赛阶段的赛果。"),
    note: scope.note,
  };
}

const champion: Topic = {
  name: "champion",
  shapes: [`title ? who won last ${WHICH}`],
  plan: async (asking) =>
    tablePlan(asking, await finishedScope(asking), "position = 1", ([row], season, over) => {
      if (!over) {
        const open = words(
          en`The stored results of ${season} are not complete, so they show no champion.`,
          zh`${season}已存储的赛果不完整，还看不出冠军。`,
        );
        return passage([open, placing(row, season, over)]);
      }
      if (row.zone !== "title") return placing(row, season, over);
      const team = teamName(row.team);
      return words(
        en`${team} won ${season}, with ${row.points} points.`,
        zh`${season}冠军是${team}，积${row.points}分。`,
      );
    }),
};

const titles: Topic = {
  name: "titles",
  shapes: [
    "team title howmany|times|ever|when|last ? won did league",
    "title most ? who won times league ever",
    "title ever ? who won league",
  ],
  async plan(asking) {
    const [club] = asking.teams;
    const leagues = (await leaguesOf(asking)).filter(({ tier }) => tier === 1);
    const league = leagues[0] ?? (club && (await leaguesOf(asking))[0]);
    if (!league || league.kind !== "league" || leagues.length > 1 || league.tier > 1)
      return undefined;
    const seasons: string[] = [];
    for (const season of league.seasons)
      if (await isOver(asking, league, season)) seasons.push(season);
    const name = leagueName(asking, league.code);
    const range = seasons.length > 0 ? ` (${seasons.at(-1)} – ${seasons[0]})` : "";
    const within = words(
      en`In the ${counted(seasons.length, "complete season")} of ${name} that Touchline has${range}`,
      zh`在已存储的${seasons.length}个完整${name}赛季${range}中`,
    );
    const where = [among("league", [league.code]), among("season", seasons), "zone = 'title'"];
    const who = club ? teamName(club.name) : words("nobody", "没有球队");
    return {
      sql: `SELECT team, count(*) AS titles, max(season) AS latest, string_agg(season, ', ' ORDER BY season) AS seasons
FROM standings
WHERE ${allOf([...where, club && `team = ${literal(club.name)}`])}
GROUP BY team
ORDER BY titles DESC, latest DESC`,
      say(rows) {
        const { titles: count, latest } = rows[0];
        const teams = teamsOf(rows.filter((row) => row.titles === count));
        const won = counted(Number(count), "title");
        return club
          ? words(
              en`${within}, ${teams} won ${won}, the latest in ${latest}.`,
              zh`${within}，${teams}夺冠${count}次，最近一次是${latest}赛季。`,
            )
          : words(
              en`${within}, ${teams} won the most, with ${won}.`,
              zh`${within}，${teams}夺冠最多，共${count}次。`,
            );
      },
      none: words(en`${within}, ${who} won no title.`, zh`${within}，${who}未曾夺冠。`),
    };
  },
};

const zone: Topic = {
  name: "zone",
  shapes: [`relegated|promoted ? who zone ${WHICH}`],
  async plan(asking) {
    const down = has(asking, "relegated");
    if (down && has(asking, "promoted")) return undefined;
    const scope = await (has(asking, "zone now") ? seasonScope(asking) : finishedScope(asking));
    // Who came up into a top division is in another league's table, and another season's.
    if (!down && scope.leagues.some(({ tier }) => tier === 1)) return undefined;
    const [name, places] = down ? ["relegation", "降级"] : ["promotion", "升级"];
    return tablePlan(
      asking,
      scope,
      among("zone", [name, `${name}_play_off`]),
      (rows, season, over) => {
        const [direct, playOff] = [true, false].map((sure) =>
          teamsOf(rows.filter((row) => (row.zone === name) === sure)),
        ) as [Words, Words];
        const verb = over ? "finished" : "are";
        return passage([
          direct.en !== "" &&
            words(
              en`${direct} ${verb} in the ${name} places of ${season}.`,
              zh`${season}，${direct}${over ? "最终" : "目前"}位于${places}区。`,
            ),
          playOff.en !== "" &&
            words(
              en`${playOff} ${verb} in the play-off places${direct.en ? NOTHING : en` of ${season}`}.`,
              zh`${playOff}位于${places}附加赛区。`,
            ),
        ]);
      },
    );
  },
};

const table: Topic = {
  name: "table",
  shapes: [`table|position|top|bottom|topN|bottomN|nth ? who finish last points ${WHICH}`],
  async plan(asking) {
    const ends = ["top", "bottom", "topN", "bottomN", "nth"].filter((term) => has(asking, term));
    const [end, count = 1] = [ends[0], asking.count];
    if (ends.length > 1 || (has(asking, "last") && has(asking, "position finish who")))
      return undefined;
    const scope = await (has(asking, "did") ? finishedScope(asking) : seasonScope(asking));
    if (!end && has(asking, "table") && scope.leagues.every(({ kind }) => kind !== "league"))
      return groupsPlan(scope);
    const size = `(SELECT max(position) FROM standings AS whole
    WHERE ${allOf([...scope.where, "(whole.league, whole.season) = (standings.league, standings.season)"])})`;
    const fromFoot = end?.startsWith("bottom");
    const only =
      end &&
      (fromFoot
        ? `position > ${size} - ${count}`
        : `position ${end === "nth" ? "=" : "<="} ${count}`);
    return tablePlan(asking, scope, only, (rows, season, over) => {
      if (!end || rows.length === 1) return placing(rows[0], season, over);
      const teams = teamsOf(rows);
      return words(
        en`The ${fromFoot ? "bottom" : "top"} ${rows.length} of ${season} ${over ? "were" : "are"} ${teams}.`,
        zh`${season}${fromFoot ? "后" : "前"}${rows.length}名是${teams}。`,
      );
    });
  },
};

const standing: Topic = {
  name: "standing",
  shapes: [
    `team table|position|finish|points ? where howmany ${WHICH}`,
    "team where league|theleague|now ? season",
    `team top|bottom|zone ? relegated promoted table position finish ${WHICH}`,
    `team doing ? ${WHICH}`,
    "team did season|year ? league",
    "team title|relegated|promoted season|year ? won did league",
  ],
  async plan(asking) {
    const byCalendar = has(asking, "year") && has(asking, "points") && !has(asking, "finish table");
    if (byCalendar && "ends" in asking.season!) return undefined;
    const only = `team = ${literal(asking.teams[0]!.name)}`;
    return tablePlan(asking, await seasonScope(asking), only, ([row], season, over) => {
      const down =
        row.zone === "relegation" && words("That is a relegation place.", "位于降级区。");
      const up = row.zone === "promotion" && words("That is a promotion place.", "位于升级区。");
      return passage([placing(row, season, over), down, up]);
    });
  },
};

export const TABLE_TOPICS = [champion, titles, zone, table, standing];
