import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { SingleBar } from "cli-progress";
import { Option } from "commander";
import { z } from "zod";
import {
  checkScope,
  checkSeasonOrder,
  loadPlayed,
  playedSeasons,
  runBacktest,
  seasonSpan,
  type BacktestRequest,
} from "../../forecasts/backtest/backtest.js";
import { backtestCsv } from "../../forecasts/backtest/csv.js";
import { readMatches } from "../../forecasts/backtest/files.js";
import { scoreTables, stakingTable } from "../../forecasts/backtest/scorecard-tables.js";
import { withStoredLineups } from "../../forecasts/situation/stored-team-news.js";
import {
  BACKTEST_INPUTS,
  countWithElevens,
  ratedInputs,
  withTeamNews,
  type BacktestInputs,
} from "../../forecasts/situation/team-news.js";
import { listLeagues } from "../../football/competitions/leagues.js";
import { messageOf, Refusal } from "../../platform/errors.js";
import { seasonName, typedLeague } from "../../platform/fields.js";
import type { PlayedMatch } from "../../maths/ratings/history.js";
import { inScope, type BacktestRow } from "../../maths/scoring/backtest.js";
import { scorecardOf, type Scorecard } from "../../maths/scoring/scorecard.js";
import { unpackWorkbooks } from "../../data/files/files.js";
import { describeProblem } from "../../data/problems.js";
import { command, parsedBy, type JsonOption } from "../command.js";
import { print, say, table } from "../output.js";
import { withDatabase } from "../with-database.js";

interface BacktestOptions extends JsonOption {
  data?: string[];
  league?: string[];
  from?: string;
  to?: string;
  inputs: BacktestInputs;
  out?: string;
  report?: string;
}

interface Prepared {
  matches: PlayedMatch[];
  request: BacktestRequest;
}

const SHOWN_WARNINGS = 3;
const SHOWN_ERRORS = 20;

async function fromFiles(paths: string[], request: BacktestRequest): Promise<Prepared> {
  const workbooks = await unpackWorkbooks(paths);
  const { matches, problems } = readMatches(paths, request.leagues, workbooks, request);
  const warnings = problems.filter((problem) => problem.severity === "warning");
  for (const warning of warnings.slice(0, SHOWN_WARNINGS)) say(describeProblem(warning));
  if (warnings.length > SHOWN_WARNINGS) say(`More warnings: ${warnings.length - SHOWN_WARNINGS}.`);
  const errors = problems.filter((problem) => problem.severity === "error");
  for (const error of errors.slice(0, SHOWN_ERRORS)) say(describeProblem(error));
  if (errors.length > 0) {
    say(`Left out of the backtest: ${errors.length} unusable rows or files.`);
    process.exitCode = 1;
  }
  checkScope(matches, request);
  return { matches, request };
}

function fromDatabase(asked: BacktestRequest, lineups: boolean): Promise<Prepared> {
  return withDatabase(async ({ db, clock }) => {
    const shown = (await listLeagues(db, clock())).map(({ code }) => code);
    const held = await playedSeasons(db, [...shown, ...(asked.leagues ?? [])]);
    checkScope(held, asked);
    const seasons = held.filter((each) => inScope(each, asked));
    const request = { ...asked, leagues: asked.leagues ?? shown };
    const played = await loadPlayed(db, seasons);
    return { matches: lineups ? await withStoredLineups(db, played) : played, request };
  });
}

async function withProgress({ matches, request }: Prepared): Promise<BacktestRow[]> {
  const bar = new SingleBar({
    format: "Forecasting {bar} {value}/{total} matches",
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(matches.filter((match) => inScope(match, request)).length, 0);
  return runBacktest(matches, request, (done) => bar.update(done)).finally(() => bar.stop());
}

function describe({ by_league, by_season, inputs_used, version }: Scorecard): string {
  const used = Object.entries(inputs_used)
    .filter(([, count]) => count > 0)
    .map(([inputs, count]) => `${inputs} for ${count}`);
  return (
    `Baseline ${version} on ${by_league.map(({ league }) => league).join(", ")}, ` +
    `${seasonSpan(by_season)}. Inputs: ${used.join(", ")} matches.`
  );
}

function render(scorecard: Scorecard): string {
  const tables = [...scoreTables(scorecard), stakingTable(scorecard)]
    .filter(({ rows }) => rows.length > 0)
    .map(({ title, head, rows, note }) => [title, table(head, rows), note ?? []].flat().join("\n"));
  return [describe(scorecard), ...tables].join("\n\n");
}

async function save(path: string, content: string): Promise<void> {
  await writeFile(path, content).catch((error: unknown) => {
    throw new Refusal("invalid", `Could not write ${path}: ${messageOf(error)}`);
  });
  say(`Wrote ${path}`);
}

function refuseOverwriting({ data = [], out, report }: BacktestOptions): void {
  const taken = new Set(data.map((path) => resolve(path)));
  for (const path of [out, report]) {
    if (path === undefined) continue;
    if (taken.has(resolve(path))) {
      throw new Refusal("invalid", `${path} is named twice, and would be overwritten.`);
    }
    taken.add(resolve(path));
  }
}

async function backtest(options: BacktestOptions): Promise<void> {
  const { data, league: leagues, from, to, inputs, out, report } = options;
  const request = { leagues, from, to, inputs: ratedInputs(inputs) };
  const lineups = inputs === "lineups";
  // The command is over before V8's usual depth of inlining has repaid its time to compile.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
  checkSeasonOrder(request);
  refuseOverwriting(options);
  const prepared = await (data ? fromFiles(data, request) : fromDatabase(request, lineups));
  if (lineups) prepared.matches = withTeamNews(prepared.matches);
  const rows = await withProgress(prepared);
  const with_lineups = lineups ? countWithElevens(rows) : undefined;
  if (lineups) say(`Starting elevens were read for ${with_lineups} of ${rows.length} matches.`);
  const scorecard = scorecardOf(rows);
  print(options, { inputs, with_lineups, ...scorecard }, () => render(scorecard));
  if (out) await save(out, backtestCsv(rows));
  if (report) {
    const { reportHtml } = await import("../../forecasts/backtest/report/page.js");
    await save(report, reportHtml(scorecard, describe(scorecard)));
  }
}

const leagueList = z
  .string()
  .transform((text) => text.split(","))
  .pipe(z.array(typedLeague));

export default command(
  "backtest",
  "score the baseline on past matches, each forecast from earlier ones",
)
  .option("--data <path...>", "files or folders to read, instead of the database")
  .option(
    "--league <codes>",
    "leagues to score, as in en.1,es.1 (default: all)",
    parsedBy(leagueList),
  )
  .option("--from <season>", "the first season to score, as in 2021-22", parsedBy(seasonName))
  .option("--to <season>", "the last season to score", parsedBy(seasonName))
  .addOption(
    new Option("--inputs <kind>", "goals; also shots and xG; also earlier odds; also the elevens")
      .choices(BACKTEST_INPUTS)
      .default("all"),
  )
  .option("--out <file.csv>", "write every forecast")
  .option("--report <file.html>", "write a page with charts and betting returns")
  .action(backtest);
