import { startYear } from "../../football/competitions/seasons.js";
import { counted, passage, words, type Words } from "../../platform/language.js";
import { subjectOf } from "./match-topics.js";
import { has } from "./reading.js";
import {
  allOf,
  among,
  codesOf,
  hasCups,
  leaguesOf,
  literal,
  noResults,
  periodScope,
  seasonScope,
  venueOf,
  type Scope,
} from "./scope.js";
import { dayName, en, leagueName, matchesOf, NOTHING, teamName, teamsOf, zh } from "./sentences.js";
import type { Asking, Row, Topic } from "./topic.js";

const LISTED = 10;
const FORM_MATCHES = 5;

/** Something to add up over `team_matches`. In English, "they VERB 3 NOUNs". */
interface Metric {
  column: string;
  value: string;
  verb: string;
  noun: string;
  plural?: string;
  zh: string;
}

const count = (test: string): string => `(${test})::int`;
const stat = (column: string, noun: string, zh: string, plural?: string): Metric => ({
  column,
  value: column,
  verb: "had",
  noun,
  plural,
  zh,
});
const outcome = (column: string, result: string, verb: string, zh: string): Metric => ({
  column,
  value: count(`result = '${result}'`),
  verb,
  noun: "match",
  plural: "matches",
  zh,
});

/** By the term that names each. */
const METRICS: Record<string, Metric> = {
  scored: { column: "scored", value: "goals_for", verb: "scored", noun: "goal", zh: "进球" },
  conceded: {
    column: "conceded",
    value: "goals_against",
    verb: "conceded",
    noun: "goal",
    zh: "失球",
  },
  won: outcome("won", "win", "won", "胜场"),
  drew: outcome("drawn", "draw", "drew", "平局"),
  lost: outcome("lost", "loss", "lost", "负场"),
  points: stat("points", "point", "积分"),
  clean_sheets: {
    ...stat("clean_sheets", "clean sheet", "零封"),
    value: count("goals_against = 0"),
    verb: "kept",
  },
  comebacks: {
    ...stat(
      "comebacks",
      "win from behind at half time",
      "半场落后的逆转",
      "wins from behind at half time",
    ),
    value: `CASE WHEN ht_goals_for IS NOT NULL THEN ${count("ht_goals_for < ht_goals_against AND result = 'win'")} END`,
  },
  goal_difference: {
    ...stat("goal_difference", "net goal", "净胜球"),
    value: "goals_for - goals_against",
  },
  yellow_cards: stat("yellow_cards", "yellow card", "黄牌"),
  red_cards: stat("red_cards", "red card", "红牌"),
  cards: { ...stat("cards", "card", "红黄牌"), value: "yellow_cards + red_cards" },
  corners: stat("corners", "corner", "角球"),
  shots: stat("shots", "shot", "射门"),
  shots_on_target: stat("shots_on_target", "shot on target", "射正", "shots on target"),
  xg: { ...stat("xg", "expected goal", "预期进球"), value: "xg_for" },
};

const ALSO: Record<string, string> = { score: "scored", attack: "scored", defence: "conceded" };
const ANY_METRIC = [...Object.keys(METRICS), ...Object.keys(ALSO), "goals"].join("|");
const SPAN = "league season year days ever now did home away";

/** The one metric that a question names. "Shots conceded" names two, and so none. */
function metricOf(asking: Asking): Metric | undefined {
  const named = new Set(
    asking.terms.map((term) => ALSO[term] ?? term).filter((term) => term in METRICS),
  );
  if (has(asking, "goals") && !named.has("conceded")) named.add("scored");
  const metric = named.size === 1 ? METRICS[[...named][0]!] : undefined;
  // "Goals in Arsenal's matches" would be both sides', and "most corners in a match" no total.
  return has(asking, "match") && metric?.noun !== "match" ? undefined : metric;
}

function amount({ noun, plural, column }: Metric, row: Row, average: boolean): string {
  const total = counted(Number(average ? row.per_match : row[column]), noun, plural);
  return average ? `${total} a match` : total;
}

const sums = ({ column, value }: Metric): string =>
  `count(*) AS matches, round(sum(${value}), ${Number(column === "xg")}) AS ${column}, round(avg(${value}), 2) AS per_match`;

/** Only some sources give these. */
const isOptional = ({ column }: Metric): boolean => /xg|cards|corners|shots|comebacks/.test(column);

function noFigures(scope: Scope, metric?: Metric): Words {
  if (!metric || !isOptional(metric)) return noResults(scope);
  const plural = metric.plural ?? `${metric.noun}s`;
  return words(
    en`No stored match ${scope.name} has figures for ${plural}.`,
    zh`${scope.name}没有已存储的${metric.zh}数据。`,
  );
}

function notesOn({ leagues, note }: Scope): Words {
  return passage([hasCups(leagues) && words("Extra time is not counted.", "不计加时赛。"), note]);
}

function conditionsOf(asking: Asking, metric?: Metric): (string | undefined)[] {
  const [team, rival] = asking.teams.map(({ name }) => literal(name));
  const { venue } = venueOf(asking);

  return [
    team && `team = ${team}`,
    rival && `opponent = ${rival}`,
    venue && `venue = '${venue}' AND NOT neutral`,
    // A season's totals are its table's, without the play-offs.
    "in_table",
    metric && isOptional(metric) ? `${metric.value} IS NOT NULL` : undefined,
  ];
}

/** Each team's latest matches, which may reach back over the turn of a season. */
function latestOf(conditions: (string | undefined)[], matches: number): string {
  return `(
  SELECT *, row_number() OVER (PARTITION BY team ORDER BY match_day DESC) AS recency
  FROM team_matches
  WHERE ${allOf(conditions)}
) AS latest
WHERE recency <= ${matches}`;
}

const totals: Topic = {
  name: "totals",
  shapes: [
    `team ${ANY_METRIC} ? howmany times average match lastN rival versus ${SPAN}`,
    `team record ? lastN ${SPAN}`,
    `team home|away doing|did ? ${SPAN}`,
    `team howmany play ? match ${SPAN}`,
  ],
  async plan(asking) {
    const whole = !has(asking, ANY_METRIC.replaceAll("|", " "));
    const metric = whole ? undefined : metricOf(asking);
    const [{ team, where }, rival] = [subjectOf(asking), asking.teams[1]];
    const { terms } = asking;
    const against = rival
      ? terms.indexOf("versus") > terms.indexOf("team") + 1 || /against|对/.test(asking.text)
      : !has(asking, "versus");
    if ((!whole && !metric) || !against) return undefined;
    const scope = await periodScope(asking, {
      otherwise: rival || asking.count ? "ever" : "season",
    });
    const conditions = [...scope.where, ...conditionsOf(asking, metric)];
    const record = ["won", "drew", "lost", "scored", "conceded"].map(
      (term) => `sum(${METRICS[term]!.value}) AS ${METRICS[term]!.column}`,
    );
    const last = asking.count ? words("their last ", "最近") : NOTHING;
    return {
      sql: `SELECT team, ${metric ? sums(metric) : `count(*) AS matches, ${record.join(", ")}`}
FROM ${asking.count ? latestOf(conditions, asking.count) : `team_matches\nWHERE ${allOf(conditions)}`}
GROUP BY team`,
      say([row]) {
        const opening = zh`${scope.name}，${team}${where}${last}${row.matches}场`;
        const closing = en`${last}${matchesOf(row.matches)}${where} ${scope.name}`;
        if (!metric) {
          return words(
            en`${team} won ${row.won}, drew ${row.drawn} and lost ${row.lost} of ${closing}. They scored ${row.scored} and conceded ${row.conceded}.`,
            zh`${opening}${row.won}胜${row.drawn}平${row.lost}负，进${row.scored}球，失${row.conceded}球。`,
          );
        }
        const average = has(asking, "average");
        const figure =
          metric.noun === "match" && !average
            ? `${row[metric.column]} of`
            : `${amount(metric, row, average)} in`;
        return words(
          en`${team} ${metric.verb} ${figure} ${closing}.`,
          zh`${opening}，${average ? "场均" : ""}${metric.zh}数为${average ? row.per_match : row[metric.column]}。`,
        );
      },
      none: noFigures(scope, metric),
      note: notesOn(scope),
    };
  },
};

const leagueTotals: Topic = {
  name: "totals",
  shapes: [
    "league howmany|average goals|scored|corners|cards|yellow_cards|red_cards ? season year days ever now did",
  ],
  async plan(asking) {
    const metric = metricOf(asking);
    if (!metric) return undefined;
    const scope = await periodScope(asking, { otherwise: "season" });
    const { column, value } = metric;
    return {
      sql: `SELECT league, count(*) / 2 AS matches, sum(${value}) AS ${column}, round(2 * avg(${value}), 2) AS per_match
FROM team_matches
WHERE ${allOf([...scope.where, ...conditionsOf(asking, metric)])}
GROUP BY league`,
      say: ([row]) =>
        words(
          en`There were ${amount(metric, row, false)} in ${matchesOf(row.matches)} ${scope.name}: ${row.per_match} a match.`,
          zh`${scope.name}共${row.matches}场，${metric.zh}数为${row[column]}，场均${row.per_match}。`,
        ),
      none: noFigures(scope, metric),
      note: notesOn(scope),
    };
  },
};

/** The teams that share the first row's figure. */
function leaders(rows: Row[], column: string): { teams: Words; shared: boolean } {
  const level = rows.filter((row) => row[column] === rows[0]![column]);
  return { teams: teamsOf(level), shared: level.length > 1 };
}

/** The first rows, and any that are level with the last of them. */
const firstRows = (order: string, rows: number): string =>
  `ORDER BY ${order}\nFETCH FIRST ${rows} ROWS WITH TIES`;

/** "Who scored the most?" may have been about a player. */
function playersNote({ text }: Asking, { column }: Metric): Words | undefined {
  const mayBePlayer =
    /^(scored|clean_sheets|xg|shots.*|.*cards)$/.test(column) && /\bwho|谁/.test(text);
  if (!mayBePlayer || /team|club|side|attack|队|攻/.test(text)) return undefined;
  return words("Touchline has no such figures for players.", "Touchline 没有球员的此类数据。");
}

const ranking: Topic = {
  name: "ranking",
  shapes: [
    `most|fewest ${ANY_METRIC} ? who match times howmany average topN ${SPAN}`,
    `best|worst|strongest|weakest attack|defence|goal_difference ? who record average topN ${SPAN}`,
    `best|worst home|away ? who record form topN ${SPAN}`,
    `best|worst record ? who topN ${SPAN}`,
  ],
  async plan(asking) {
    const ends = asking.terms.filter((term) =>
      /^(most|fewest|best|worst|strongest|weakest)$/.test(term),
    );
    const byPoints = !has(asking, ANY_METRIC.replaceAll("|", " "));
    const metric = byPoints ? METRICS.points : metricOf(asking);
    if (!metric || ends.length > 1 || (has(asking, "most fewest") && has(asking, "attack defence")))
      return undefined;
    const most = has(asking, "most best strongest") !== has(asking, "defence");
    const scope = await periodScope(asking, { otherwise: "season" });
    const average = has(asking, "average");
    const column = average ? "per_match" : metric.column;
    const { there } = venueOf(asking);
    // A whole season's points are its table's, after any deduction or halving.
    const isTable =
      metric === METRICS.points &&
      "seasons" in scope &&
      !hasCups(scope.leagues) &&
      !has(asking, "average home away");
    const figures = isTable
      ? `SELECT team, sum(played) AS matches, sum(points) AS points
FROM standings
WHERE ${allOf([...scope.where, "played > 0"])}
GROUP BY team`
      : `SELECT team, ${sums(metric)}
FROM team_matches
WHERE ${allOf([...scope.where, ...conditionsOf(asking, metric)])}
GROUP BY team`;
    return {
      sql: `${figures}
${firstRows(`${column}${most ? " DESC" : ""}`, asking.count ?? LISTED)}`,
      say(rows) {
        const { teams, shared } = leaders(rows, column);
        const figure = amount(metric, rows[0], average);
        return words(
          en`Of the teams ${scope.name}, ${teams} ${metric.verb} the ${most ? "most" : "fewest"}${there}: ${figure}${shared ? " each" : ` from ${rows[0].matches} played`}.`,
          zh`${scope.name}，${there}${average ? "场均" : ""}${metric.zh}最${most ? "多" : "少"}的球队是${teams}，${metric.zh}数为${rows[0][column]}。`,
        );
      },
      none: noFigures(scope, metric),
      note: passage([playersNote(asking, metric), notesOn(scope)]),
    };
  },
};

const form: Topic = {
  name: "form",
  shapes: [
    "team form ? recent now lastN league home away",
    "form ? who best worst recent now lastN league home away",
  ],
  async plan(asking) {
    const [club] = asking.teams;
    const matches = asking.count ?? FORM_MATCHES;
    const scope = await seasonScope(asking);
    // A promoted club's last matches were in the division below.
    const divisions = club
      ? await leaguesOf(asking)
      : asking.names.stored.filter((each) =>
          scope.leagues.some(
            ({ code, kind, scope: rated }) =>
              code === each.code ||
              (kind === "league" && each.kind === kind && each.scope === rated),
          ),
        );
    const entered = `team IN (SELECT unnest(ARRAY[home_team, away_team]) FROM matches WHERE ${allOf(scope.where)})`;
    const conditions = [
      among("league", codesOf(divisions)),
      `season >= '${startYear([...scope.seasons.values()].sort()[0] ?? "1") - 1}'`,
      club ? undefined : entered,
      ...conditionsOf(asking),
    ];
    const worst = has(asking, "worst");
    const where = hasCups(divisions)
      ? asking.league &&
        words(en` in ${leagueName(asking, asking.league)}`, leagueName(asking, asking.league).zh)
      : words(" in the league", "联赛");
    const { there } = venueOf(asking);
    return {
      sql: `SELECT team, count(*) AS matches, sum(points) AS points,
  string_agg(upper(left(result, 1)), '' ORDER BY match_day) AS form, max(match_day) AS last_match
FROM ${latestOf(conditions, matches)}
GROUP BY team
${firstRows(`points${worst ? "" : " DESC"}`, LISTED)}`,
      say(rows) {
        const [row, { teams }] = [rows[0], leaders(rows, "points")];
        const [day, points] = [dayName(row.last_match), counted(Number(row.points), "point")];
        const run = String(row.form).replace(
          /./g,
          (letter) => ({ W: "胜", D: "平", L: "负" })[letter]!,
        );
        return club
          ? words(
              en`${teams} took ${points} from their last ${matchesOf(row.matches)}${there}${where}, up to ${day}: ${row.form}, oldest first.`,
              zh`截至${day}，${teams}最近${row.matches}场${there}${where}依次为${run}，得${row.points}分。`,
            )
          : words(
              en`${teams} are in the ${worst ? "worst" : "best"} form${there} ${scope.name}, with ${points} from their last ${matchesOf(row.matches)}.`,
              zh`${scope.name}${there}状态最${worst ? "差" : "好"}的是${teams}，最近${row.matches}场得${row.points}分。`,
            );
      },
      none: noResults(scope),
    };
  },
};

const RUNS: Record<string, { test: string; name: Words }> = {
  won: { test: "result = 'win'", name: words("winning", "连胜") },
  lost: { test: "result = 'loss'", name: words("losing", "连败") },
  unbeaten: { test: "result <> 'loss'", name: words("unbeaten", "连续不败") },
  winless: { test: "result <> 'win'", name: words("winless", "连续不胜") },
};

const streak: Topic = {
  name: "streak",
  shapes: [
    "streak longest|most|best|record won|lost|unbeaten|winless ? team who match howmany league season year ever did home away",
  ],
  async plan(asking) {
    const [run, another] = asking.terms.flatMap((term) => RUNS[term] ?? []);
    if (!run || another) return undefined;
    const scope = await periodScope(asking, { otherwise: "ever" });
    const { there } = venueOf(asking);
    // A cup's season has too few matches for a run, and a nation's is only a calendar year.
    const [runsBy, within] = hasCups(scope.leagues)
      ? ["team", NOTHING]
      : ["team, league, season", words(" within one season", "单赛季")];
    return {
      sql: `SELECT ${runsBy}, count(*) AS matches, min(match_day) AS first_match, max(match_day) AS last_match
FROM (
  SELECT team, league, season, match_day, result,
    count(*) FILTER (WHERE NOT ${run.test}) OVER (PARTITION BY ${runsBy} ORDER BY match_day) AS run
  FROM team_matches
  WHERE ${allOf([...scope.where, ...conditionsOf(asking)])}
) AS runs
WHERE ${run.test}
GROUP BY ${runsBy}, run
ORDER BY matches DESC, last_match DESC
LIMIT ${LISTED}`,
      say([row, second]) {
        const [team, first, last] = [
          teamName(row.team),
          dayName(row.first_match),
          dayName(row.last_match),
        ];
        const whose = asking.teams[0] && words(en` of ${team}`, team.zh);
        return passage([
          words(
            en`The longest ${run.name} run${whose}${there}${within} ${scope.name} is ${matchesOf(row.matches)}${whose ? "" : en`, by ${team}`}, from ${first} to ${last}.`,
            zh`${scope.name}，${whose}${within}${there}最长${run.name}是${whose ? "" : zh`${team}的`}${row.matches}场（${first}至${last}）。`,
          ),
          second?.matches === row.matches &&
            words("The table has others as long.", "下表中还有并列的纪录。"),
        ]);
      },
      none: noResults(scope),
      note: notesOn(scope),
    };
  },
};

export const STATISTIC_TOPICS = [totals, leagueTotals, ranking, form, streak];
