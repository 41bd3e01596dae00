import {
  LEAGUES,
  MEN,
  WOMEN_NATIONAL,
  type LeagueInfo,
} from "../../../football/competitions/listed.js";
import { seasonOf } from "../../../football/competitions/seasons.js";
import { zoneOfGround } from "../../../football/teams/time-zones.js";
import { inScope } from "../../../maths/scoring/backtest.js";
import { Refusal } from "../../../platform/errors.js";
import { FOOTBALL_DATA, RESULTS_FILE } from "../../constants.js";
import { stageOf } from "../../../football/competitions/stages.js";
import { memoised } from "../../../platform/memoised.js";
import {
  MAX_NAME_LENGTH,
  newMatch,
  STATISTICS,
  type NormalizedMatch,
} from "../../normalized-match.js";
import { quoted, type DataProblem } from "../../problems.js";
import { readInDateOrder } from "../reading/date-order.js";
import { checkDay, checkWeekday, readKickoff } from "../reading/dates.js";
import type { DateOrder, Document } from "../reading/document.js";
import { readRows, RowFault, warnInto, type Reading, type Warn } from "../reading/rows.js";
import { readResult, type Result } from "../reading/scores.js";
import { onItsGround } from "../reading/ground.js";
import {
  afterExtraTime,
  readStatus,
  remarkedIn,
  resultUnder,
  statedIn,
} from "../reading/outcome.js";
import { cellMeanings, SKIP } from "../reading/read-as.js";
import { isElsewhere, readGroup, readStage } from "../reading/stage.js";
import { isBye, isNoMatch, nameReader } from "../reading/team-names.js";
import { isWomens } from "../reading/competition.js";
import { yesOrNo } from "../reading/words.js";
import { checkClashes } from "./clashes.js";
import { dateFiller, withYear } from "./dates.js";
import { seasonGiven, seasonInCell, seasonInPath } from "./season.js";
import { cellsIn, columnName, filledRows, sampleOf, type Cells } from "../reading/table.js";
import { readClubs, readScore, setStatistic } from "../reading/values.js";
import type { Columns } from "./columns.js";
import { competitionReader, divisionInPath, leftOut } from "./competition.js";
import { findLayout, type Layout } from "./layout.js";
import { readMatchCell } from "./match-cell.js";
import { setPrices } from "./odds.js";

interface OtherScore {
  name: "half_time" | "extra_time" | "shootout";
  both: number;
  home: number;
  away: number;
}

const NUMERIC_DATE_LENGTH = 10;
const SCORE_FIX = '--columns "score=HEADING" or --columns "home_goals=HEADING,away_goals=HEADING"';

const AWAY_FIRST =
  "it lists the away club first, and its scores were read with the home club's goals first. " +
  "If that is wrong, put each side's goals in a column of its own";

function describeColumns({ found, ignored }: Layout): string {
  const read = Object.values(found).join(", ");
  return `Columns read: ${read}. Ignored: ${ignored.slice(0, 30).join(", ") || "none"}`;
}

function checkColumns({ name, hints }: Document, layout: Layout): void {
  const { at } = layout;
  const namesLeague = Math.max(at.division, at.country, at.competition) >= 0;
  if (!namesLeague && !hints.league && !divisionInPath(name)) {
    throw new Refusal("invalid", "it has no Div column, and its name has no league: pass --league");
  }
  const isHalved = at.home_goals < 0 !== at.away_goals < 0;
  if (at.score < 0 && (isHalved || (at.outcome >= 0 && at.home_goals < 0))) {
    const cause = "it needs both score columns, such as FTHG and FTAG";
    throw new Refusal(
      "invalid",
      `${cause}. ${describeColumns(layout)}. Name them with ${SCORE_FIX}`,
    );
  }
}

function readFlag(cell: string, meaning: string): boolean {
  const answer = yesOrNo(cell);
  if (answer !== undefined) return answer;
  const doubt = { cell, choices: ["yes", "no"] };
  throw new RowFault(`${quoted(cell)} does not say whether ${meaning}: write yes or no`, doubt);
}

function scoreOf(cell: Cells, at: Columns, scoreCell: string, warn: Warn): Result {
  const goals = at.away_goals < 0 ? [] : [cell(at.home_goals), cell(at.away_goals)];
  // Letters in the goals' columns say what they would in one cell: P and P, or H and W.
  if (
    goals.some((each) => /^\s*\p{L}/u.test(each) && !/^\s*(n\/?a|nan|null|none)\s*$/i.test(each))
  ) {
    const word = [goals.join("-"), ...goals].find((each) => statedIn(each));
    if (word) return readResult(word, warn);
  }
  const score = readScore(goals[0], goals[1]);
  if (!score) return readResult(scoreCell, warn);
  // Beside the goals, a score with a remark says more.
  return /\d.*[(\p{L}]{2}/u.test(scoreCell) ? readResult(scoreCell, warn) : { score };
}

function resultOf(cell: Cells, at: Columns, scoreCell: string, warn: Warn): Result {
  const [status, remark] = [cell(at.status).trim(), cell(at.remark).trim()];
  const given = status ? readStatus(status) : undefined;
  const read = (): Result => scoreOf(cell, at, scoreCell, warn);
  const hasGoals =
    remark !== "" && /[1-9]/.test(scoreCell + cell(at.home_goals) + cell(at.away_goals));
  const remarked = !given || given === "finished" ? remarkedIn(remark, hasGoals) : undefined;
  const result = resultUnder(remarked ?? given, remarked ? remark : status, read, warn);
  const hasScores = at.score >= 0 || at.home_goals >= 0;
  const isOver = /^[hda]$/i.test(cell(at.outcome)) || (given === "finished" && hasScores);
  if (!result.score && !result.status && isOver) throw new RowFault("it has a result but no score");
  const wentOn =
    at.after_extra_time >= 0 &&
    (statedIn(cell(at.after_extra_time)) === "extra_time" ||
      readFlag(cell(at.after_extra_time), "it went to extra time"));
  return wentOn ? afterExtraTime(result, warn) : result;
}

/** Reads a row's stage, group and round as one label. Null is a match of another competition. */
function roundReader(league: LeagueInfo): (cells: string) => string | null | undefined {
  return memoised((cells: string) => {
    const [stage, group, round] = cells.split("\n") as [string, string, string];
    if (isElsewhere(`${stage} ${round}`, league)) return null;
    const labels = [stage, round].flatMap((each) => readStage(each, league) ?? []);
    const knockout = labels.find((each) => league.kind !== "league" && stageOf(each)?.knockout);
    const inGroup = league.kind === "league" ? undefined : readGroup(group);
    if (inGroup && !(knockout && !/^Round \d/.test(knockout))) return inGroup;
    return knockout ?? (labels.join(", ").slice(0, MAX_NAME_LENGTH) || undefined);
  });
}

/** In the women's own pool, "England Women" is England. */
function withoutGender(name: string): string {
  const words = name.split(" ").filter((word) => !/^\(?W\)?$/.test(word) && !isWomens(word));
  return words.join(" ").replace(/女足$/, "") || name;
}

/** The scores that can have columns of their own, one or two, and where the file has them. */
function otherScoresIn(at: Columns): OtherScore[] {
  const names = {
    half_time: "half_time",
    extra_time: "extra_time",
    penalties: "shootout",
  } as const;
  return (["half_time", "extra_time", "penalties"] as const)
    .map((field) => ({
      name: names[field],
      both: at[field],
      home: at[`home_${field}`],
      away: at[`away_${field}`],
    }))
    .filter(({ both, home }) => both >= 0 || home >= 0);
}

function readTable(document: Document, layout: Layout, order: DateOrder): Reading {
  const { name: file, hints } = document;
  const { table, at, isFootballData } = layout;
  const notes: DataProblem[] = [];
  const { competitionOf, warnOfMixture } = competitionReader(
    document,
    layout,
    warnInto(notes, file),
  );
  const pathSeason = seasonInPath(file);
  const statistics = STATISTICS.map((name) => ({
    name,
    home: at[`home_${name}`],
    away: at[`away_${name}`],
  })).filter(({ home }) => home >= 0 && !hints.goals_for);
  const otherScores = otherScoresIn(at);
  const isUtc = [at.date, at.time].some((column) => /utc|gmt/.test(table.header[column] ?? ""));
  const dateHeading = table.header[at.date]!;
  const meaningOf = cellMeanings(hints.read_as);
  const dateOf = dateFiller(layout);
  const readers = new Map<
    LeagueInfo,
    { names: ReturnType<typeof nameReader>; round: ReturnType<typeof roundReader> }
  >();
  const labelled = [at.stage, at.group, at.round];
  const lines = new Map<NormalizedMatch, number>();
  let labels = labelled.map(() => "");
  let strays = 0;

  const reading = readRows({ file, ...filledRows(table) }, (row, warn) => {
    const [written, line] = [table.cellsOf(row), table.firstLine + row];
    const cell: Cells = meaningOf ? (column) => meaningOf(written(column), line) : written;
    const ownDate = cell(at.date).trim();
    const isRepeatedHeader = !/\d/.test(ownDate) && columnName(ownDate) === dateHeading;
    if (isRepeatedHeader) return undefined;
    const { sides: named, between = "" } =
      at.match < 0 ? { sides: [cell(at.home), cell(at.away)] } : readMatchCell(cell(at.match));
    const given = named.map((name) => (meaningOf?.(name, line) ?? name).trim());
    const scoreCell = cell(at.score) || between;
    const filled = dateOf(ownDate, given);
    labels = labelled.map(
      (column, index) => cell(column).trim() || (ownDate ? "" : labels[index]!),
    );
    if (meaningOf && [...given, ...table.header.map((_, at) => cell(at))].includes(SKIP))
      return undefined;
    const isDayHeading =
      ownDate && !given.some(Boolean) && !scoreCell.trim() && !cell(at.home_goals);
    const isIdle =
      given.some(isBye) || (!given[1] !== !given[0] && [scoreCell, cell(at.status)].some(isBye));
    if (isDayHeading || isIdle) return undefined;

    const league = competitionOf(cell, given, warn);
    if (!league) return undefined;
    if (!readers.has(league)) {
      readers.set(league, {
        names: nameReader(league, at.neutral < 0),
        round: roundReader(league),
      });
    }
    const reader = readers.get(league)!;
    const round = reader.round(labels.join("\n"));
    if (round === null) return void warn(leftOut(labels.filter(Boolean).join(", ")));
    const isPlayed =
      /\d/.test(scoreCell + cell(at.home_goals)) &&
      !/^0\W*0$/.test(scoreCell + cell(at.home_goals) + cell(at.away_goals));
    if (isNoMatch(given, isPlayed, stageOf(round)?.knockout ?? false)) {
      return void warn(`left out ${given.map(quoted).join(" v ")} until its teams are known`);
    }
    const sides = reader.names(league.pool === WOMEN_NATIONAL ? given.map(withoutGender) : given);
    const local = zoneOfGround(league, sides[0]!);
    // football-data gives every league's times as they are in London.
    const isInLondon = isFootballData && league.pool === MEN && !hints.own;
    const zones = { written: isUtc ? "UTC" : isInLondon ? "Europe/London" : local, league: local };
    const stated = at.season < 0 ? undefined : seasonInCell(cell(at.season).trim(), league);
    const date = withYear(filled, stated ?? hints.season ?? pathSeason, order);
    const { day, kickoff } = readKickoff(date, cell(at.time), zones, warn, order);
    if (at.weekday >= 0 || date.length > NUMERIC_DATE_LENGTH)
      checkWeekday(date, cell(at.weekday), order, warn);
    const { home, away } = readClubs(sides[0], sides[1]);
    const result = resultOf(cell, at, scoreCell, warn);
    const { score, status } = result;
    const isLiteral =
      stated?.includes("-") || league.calendar || isInLondon || !LEAGUES.has(league.code);
    const asked = stated ?? (pathSeason ? undefined : hints.season);
    const season = (isLiteral && stated) || (asked && seasonGiven(league, day, asked));
    if (asked && !season) strays++;
    const match = newMatch({
      source: isFootballData ? FOOTBALL_DATA : RESULTS_FILE,
      league: league.code,
      season: season || seasonOf(league, day, pathSeason),
      day,
      kickoff,
      status: score ? "finished" : (status ?? "scheduled"),
      home,
      away,
      score,
    });
    checkDay(match, hints);
    match.half_time = result.half_time;
    match.extra_time = result.extra_time;
    match.shootout = result.shootout;
    match.awarded = result.awarded;
    match.round = round;
    if (result.walkover) match.walkover = result.walkover;
    if (at.neutral >= 0 && readFlag(cell(at.neutral), "the ground was neutral"))
      match.neutral = true;
    for (const each of otherScores) {
      const pair = each.both < 0 ? null : /(\d+)\D+(\d+)/.exec(cell(each.both));
      setStatistic(
        match,
        each.name,
        pair?.[1] ?? cell(each.home),
        pair?.[2] ?? cell(each.away),
        warn,
      );
    }
    for (const each of statistics) {
      setStatistic(match, each.name, cell(each.home), cell(each.away), warn);
    }
    if (!hints.goals_for || inScope(match, hints.goals_for))
      setPrices(match, cell, layout.markets, warn);
    const placed = at.neutral < 0 ? onItsGround(match, cell(at.country).trim()) : match;
    if (league.kind === "international" || (isFootballData && !hints.own)) return placed;
    if (!season && league.kind === "league" && (hints.own || league.calendar))
      placed.season_by_day = true;
    lines.set(placed, line);
    return placed;
  });
  warnOfMixture();
  if (strays > 0) {
    warnInto(
      notes,
      file,
    )(`${strays} of its matches are too far from the season given, and went by their dates`);
  }
  const { items, problems } = checkClashes(file, reading.items, lines);
  return { items, problems: [...notes, ...reading.problems, ...problems] };
}

/** Past matches with no score at all are more often a column missed than a stale fixture list. */
function checkScores({ name, hints }: Document, layout: Layout, reading: Reading): void {
  const { items, problems } = reading;
  if (layout.hasPrices || items.some(({ score }) => score)) return;
  const past = items.filter(
    ({ day, status }) => status === "scheduled" && day < (hints.today ?? ""),
  );
  if (past.length === 0) return;
  const cause = `${past.length} of its matches are in the past, and no score was read`;
  const advice = `${describeColumns(layout)}. Name the score with ${SCORE_FIX}`;
  if (layout.hidesScore) throw new Refusal("invalid", `${cause}. ${advice}`);
  warnInto(problems, name)(`${cause}, so they are fixtures. ${advice}`);
}

/** Reads any table of matches: football-data's, another site's, or one that a person keeps. */
export function readResultsFile(document: Document): Reading | undefined {
  const layout = findLayout(document);
  if (!layout) return undefined;
  checkColumns(document, layout);
  const { table, at, found, ignored } = layout;
  // The site writes 02/11/2024. A spreadsheet that turns it round also drops the zero.
  const isAsPublished =
    layout.isFootballData &&
    sampleOf(table)(at.date).every((date) =>
      /^(0[1-9]|[12]\d|3[01])\/(0\d|1[0-2])\/\d+$/.test(date),
    );
  const reading = readInDateOrder(document, isAsPublished ? [] : cellsIn(table, at.date), (order) =>
    readTable(document, layout, order),
  );
  checkScores(document, layout, reading);
  if (at.score >= 0 && at.home_goals < 0 && at.away < at.home && !document.hints.columns) {
    warnInto(reading.problems, document.name)(AWAY_FIRST);
  }
  return { ...reading, columns: { found, ignored } };
}
