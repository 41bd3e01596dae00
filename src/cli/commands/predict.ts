import { Option } from "commander";
import type { Stack } from "../../operations/use-cases/connection.js";
import type { PredictInput } from "../../operations/use-cases/predict.js";
import type { Estimate } from "../../panel/predictions/estimate.js";
import { followRun } from "../../operations/use-cases/runs.js";
import { getLeagueSeason } from "../../football/competitions/leagues.js";
import { Refusal } from "../../platform/errors.js";
import { day, typedLeague } from "../../platform/fields.js";
import { counted, type Language } from "../../platform/language.js";
import { findMeeting } from "../../football/matches/meeting.js";
import { perform } from "../../operations/operation.js";
import { estimateRound, predict, predictRound } from "../../operations/predictions.js";
import { SEARCH, SECOND_VERDICT, type NewsSearch } from "../../panel/constants.js";
import type { AgentOutput } from "../../panel/schemas.js";
import type { Mode } from "../../panel/variant.js";
import type { Verdict } from "../../panel/verdict.js";
import { nextRound } from "../../forecasts/matches.js";
import type { FailedAttempt } from "../../panel/predictions/store.js";
import type { RunStep } from "../../platform/runs/runs.js";
import { command, languageOption, parsedBy, type JsonOption } from "../command.js";
import { pairing, print, say } from "../output.js";
import { renderPrediction, renderRound, reportHeadline } from "../render-prediction.js";
import { describeCalls } from "../render-scoreboard.js";
import { withStack } from "../with-stack.js";

interface PredictOptions extends JsonOption {
  date?: string;
  league?: string;
  mode?: Mode;
  model?: string;
  promptVersion?: string;
  refresh?: boolean;
  dryRun?: boolean;
  language?: Language;
}

function describeStep({ name, data }: RunStep): string {
  if (name === "brief") return "facts and baseline loaded";
  if (name === SEARCH) {
    const { error, stories } = data as NewsSearch;
    if (error) return `the search for news failed. ${error}`;
    return stories === undefined
      ? "stored news reused"
      : `news searched: ${counted(stories, "story", "stories")} found`;
  }
  if (name === "aggregator" || name === SECOND_VERDICT) {
    if ("error" in (data as object)) return "no verdict";
    return name === "aggregator" && (data as Verdict).objection
      ? "verdict sent back: it moved against every report"
      : "verdict reached";
  }
  if (!name.includes(":")) return reportHeadline(data as AgentOutput);
  const { agent, attempt, error } = data as FailedAttempt;
  return `${agent}: attempt ${attempt} failed. ${error}`;
}

function choicesOf(options: PredictOptions): Omit<PredictInput, "match_id"> {
  const { mode = "multi", model, promptVersion, refresh, language } = options;
  return { mode, model, prompt_version: promptVersion, refresh, language };
}

async function predictMeeting(
  stack: Stack,
  clubs: [string, string],
  options: PredictOptions,
): Promise<void> {
  const fixture = await findMeeting(stack.db, clubs, stack.clock(), options.date, options.league);
  const started = await perform(predict, stack, { ...choicesOf(options), match_id: fixture.id });
  if (!started.cached) {
    say(`Predicting ${pairing(fixture)} on ${fixture.match_day}...`);
    await followRun(stack, started.runId, (step) => say(`  ${describeStep(step)}`));
  }
  const prediction = await started.result();
  print(options, prediction, () => renderPrediction(prediction));
}

function describeEstimate(estimate: Estimate): string {
  const { matches, cached } = estimate;
  return `The round has ${counted(matches, "match", "matches")}, ${cached} already predicted, and needs ${describeCalls(estimate)}.`;
}

/** Only --mode runs the panel, since a whole round of it can cost money. */
async function showRound(stack: Stack, options: PredictOptions): Promise<void> {
  const { league, mode } = options;
  if (league) await getLeagueSeason(stack.db, stack.clock(), league);
  if (mode) {
    const input = { ...choicesOf(options), league: league ?? "all" };
    const estimate = await perform(estimateRound, stack, input);
    if (options.dryRun) return print(options, estimate, () => describeEstimate(estimate));
    say(`${describeEstimate(estimate)} Predicting; "touchline runs" can cancel it.`);
    const { predicted, cached, degraded, failed, errors } = await (
      await perform(predictRound, stack, input)
    ).result();
    say(`${predicted} predicted (${degraded} degraded), ${cached} cached, ${failed} failed.`);
    if (mode === "blind")
      say(
        `The table has the matches' own forecasts. "touchline predictions --mode blind" lists the blind ones.`,
      );
    errors.forEach((error) => say(error));
    if (failed > 0) process.exitCode = 1;
  }
  const items = await nextRound(stack, league);
  print(options, { items, next_cursor: null }, () => renderRound(items));
}

function predictAction(
  first: string | undefined,
  second: string | undefined,
  options: PredictOptions,
): Promise<void> {
  if (options.dryRun && (first || !options.mode))
    throw new Refusal("invalid", "--dry-run is for a round: give --mode, and no clubs.");
  if (options.model && !first && !options.mode)
    throw new Refusal("invalid", "--model needs two clubs or, for a whole round, --mode.");
  if (first && second)
    return withStack({ worker: true }, (stack) => predictMeeting(stack, [first, second], options));
  if (first || options.date)
    throw new Refusal("invalid", 'Name both clubs, as in: touchline predict "Arsenal" "Chelsea"');
  return withStack({ worker: options.mode !== undefined }, (stack) => showRound(stack, options));
}

export default command(
  "predict",
  "predict two clubs' next meeting or, with no clubs, print the next round",
)
  .argument("[club]", "any known spelling")
  .argument("[opponent]")
  .option("--date <day>", "the meeting on this day instead", parsedBy(day))
  .option("--league <code>", "only this league, or the clubs of its pool", parsedBy(typedLeague))
  .addOption(
    new Option(
      "--mode <mode>",
      "multi by default; with no clubs, runs it on the whole round",
    ).choices(["multi", "single", "blind", "baseline"]),
  )
  .option("--model <name>", "one of TOUCHLINE_MODELS, a model of LLM_BASE_URL, or builtin")
  .option("--prompt-version <version>", "v2 by default, and v3 in single mode")
  .addOption(languageOption())
  .option("--refresh", "predict again even if the cache has an answer")
  .option("--dry-run", "with --mode and no clubs: only say how many model calls it needs")
  .action(predictAction);
