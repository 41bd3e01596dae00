import type { Stack } from "../../operations/use-cases/connection.js";
import { describeInputs, ensureData, fetchLateResults } from "../../local/first-data.js";
import { askYesOrNo, hasTerminal, offerBestSource } from "../../local/first-choice.js";
import { listLeagues } from "../../football/competitions/leagues.js";
import { whyKeyIsNeeded } from "../../platform/access/admission.js";
import { keysAreRequired } from "../../platform/access/keys.js";
import { OWN_DATABASE, policyReader } from "../../platform/access/policy.js";
import { modelNames } from "../../platform/llm/models.js";
import { INSTALL_POSTGRES } from "../../local/postgres.js";
import { serveShortcut } from "../../local/shortcut.js";
import { readingOf } from "../../operations/readings.js";
import { readSettings } from "../settings.js";
import { perform } from "../../operations/operation.js";
import { predict } from "../../operations/predictions.js";
import { BUILTIN } from "../../panel/variant.js";
import { nextRound, type Match } from "../../forecasts/matches.js";
import type { Prediction } from "../../panel/predictions/prediction.js";
import { command, type JsonOption } from "../command.js";
import { plain, print, say } from "../output.js";
import { renderPrediction, renderRound } from "../render-prediction.js";
import {
  serve,
  serveApi,
  serveMetrics,
  serveSchedules,
  serveWorker,
  type Serving,
} from "../serve.js";

interface Opening {
  round: Match[];
  prediction: Prediction | null;
}

/** The next round of the first of `leagues` that has fixtures ahead, with its first match predicted. */
async function openingOf(stack: Stack, leagues: string[]): Promise<Opening | undefined> {
  for (const league of leagues) {
    let round = await nextRound(stack, league);
    if (round[0]?.missing) {
      await fetchLateResults(stack, round[0], say);
      round = await nextRound(stack, league);
    }
    if (!round[0]) continue;
    // Nobody asked for this prediction, so it must cost nothing.
    const free = { mode: "multi", model: BUILTIN } as const;
    const featured = await perform(predict, stack, { match_id: round[0].id, ...free });
    return { round, prediction: await featured.result() };
  }
  return undefined;
}

function renderOpening({ round, prediction }: Opening): string {
  return [renderRound(round), ...(prediction ? [renderPrediction(prediction)] : [])].join("\n\n");
}

function describeModels({ config }: Stack): string {
  const names = modelNames(config);
  return names
    ? `Analysts: ${names.specialist}, with ${names.aggregator} for the verdict. They are called when you ask; the prediction shown here is by the built-in ones.`
    : "Analysts: built-in and rule-based. LLM_BASE_URL and LLM_SPECIALIST_MODEL bring in a language model.";
}

/** Where nobody can get in yet, how to make the first key. */
async function adviseKey({ config, db }: Stack): Promise<void> {
  const why = whyKeyIsNeeded(config, policyReader(config.ASK_POLICY));
  if (!why || (await keysAreRequired(db))) return;
  say(
    `The web app and the API need a key, because ${why}. Make one in another terminal:\n` +
      "  touchline keys create NAME --role admin",
  );
}

/** Says what is running and where. `told` is `reply` in words. */
async function announce(
  stack: Stack,
  url: string,
  options: JsonOption,
  reply: object,
  told: string[],
): Promise<void> {
  const addresses = {
    web: url,
    api: `${url}/api/v1`,
    temporal_ui: stack.config.TEMPORAL_UI_URL ?? null,
  };
  const where = [
    `Web app      ${addresses.web}`,
    `API          ${addresses.api}/openapi.json`,
    ...(addresses.temporal_ui ? [`Temporal UI  ${addresses.temporal_ui}`] : []),
    "Touchline is running. Ctrl-C stops it.",
  ];
  print(options, { ...reply, addresses }, () => [...told, where.join("\n")].join("\n\n"));
  await adviseKey(stack);
}

async function upForAsk(serving: Serving, options: JsonOption): Promise<void> {
  const { stack } = serving;
  await serveWorker(serving);
  const url = await serveApi(serving);
  await serveMetrics(serving);
  await serveSchedules(serving);
  const databases = [...stack.databases.policy().databases.keys()].filter(
    (name) => name !== OWN_DATABASE,
  );
  const told = [
    databases[0]
      ? `Ask alone, on ${databases.join(", ")}.`
      : "Ask alone, with no database yet. Name yours in the file of ASK_POLICY: see docs/databases.md.",
  ];
  await announce(stack, url, options, { databases }, told);
}

async function up(options: JsonOption): Promise<void> {
  await serve({ owner: true, logLevel: "warn" }, async (serving) => {
    const { stack, servers } = serving;
    if (servers.engine === "pglite") {
      say(
        `Running on PGlite, which does one thing at a time. For many users, ${INSTALL_POSTGRES}, with a new TOUCHLINE_HOME.`,
      );
    }
    if (stack.config.ASK_ALONE) return upForAsk(serving, options);
    if (!options.json && hasTerminal()) await offerBestSource(stack, askYesOrNo);
    // An empty request starts the forecasts' thread.
    await Promise.all([serveWorker(serving), stack.baselines.forecast([])]);
    let early: Opening | undefined;
    await ensureData(stack, say, async (league) => {
      early = await openingOf(stack, [league]);
      if (early && !options.json) console.log(plain(`${renderOpening(early)}\n`));
    });
    // The API starts after the first data is in, so that a healthy install is never an empty one.
    const url = await serveApi(serving);
    await serveMetrics(serving);
    serving.add(
      await serveShortcut(readSettings(), (name, input) => readingOf(name, input)(stack)),
    );

    const inputs = [...(await describeInputs(stack)), describeModels(stack)];
    const leagues = (await listLeagues(stack.db, stack.clock())).map(({ code }) => code);
    const opening = early ?? (await openingOf(stack, leagues)) ?? { round: [], prediction: null };
    // Last, since the schedule begins at once to fetch the cups.
    await serveSchedules(serving);
    const told = [inputs.join("\n"), ...(early ? [] : [renderOpening(opening)])];
    await announce(stack, url, options, { inputs, ...opening }, told);
  });
}

export default command("up", "run everything: servers, worker, schedules, API and web app").action(
  up,
);
