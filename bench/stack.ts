// The whole stack's speed and memory, against a model server that takes 2 s to answer.
// npm run bench -- [--json] [--only latency,memory,scale] [--predictions 2000]
import { parseArgs } from "node:util";
import { print, say, table } from "../src/cli/output.js";
import { runCli } from "../test/support/cli.js";
import { hasRealData, realData } from "../test/support/data.js";
import { startModelServer } from "../test/support/model-server.js";
import { deploy } from "./stack/deployment.js";
import { measureLatency, post } from "./stack/latency.js";
import { measureMemory } from "./stack/memory.js";
import { measureScale } from "./stack/scale.js";

const LEAGUE = "en.1";
const { values: options } = parseArgs({
  options: {
    json: { type: "boolean" },
    only: { type: "string", default: "latency,memory,scale" },
    predictions: { type: "string", default: "2000" },
  },
});

if (!hasRealData) {
  say("Skipped: this benchmark reads real matches from TOUCHLINE_TEST_DATA, which is absent.");
  process.exit(0);
}

/** Measures one part, if it was asked for. */
function part<Result>(name: string, measure: () => Promise<Result>): Promise<Result> | undefined {
  if (!options.only.split(",").includes(name)) return undefined;
  say(`Measuring ${name}...`);
  return measure();
}

const model = await startModelServer(() => {
  model.calls.length = 0;
  return { delayMs: 2000 };
});
const deployment = await deploy({ ...model.env, LLM_CONCURRENCY: "250" });
try {
  say("Importing the history...");
  await runCli(["import", realData("history")], deployment.settings);
  const processes = await Promise.all([deployment.start("api"), deployment.start("worker")]);
  await post(deployment, "/predict", { match_id: 1000 });

  const latency = await part("latency", () => measureLatency(deployment, LEAGUE));
  const memory = await part("memory", () =>
    measureMemory(deployment, processes, LEAGUE, Number(options.predictions)),
  );
  for (const { child } of processes) child.kill();
  await Promise.all(processes.map(({ ended }) => ended));
  const scale = await part("scale", () => measureScale(deployment, LEAGUE));

  const ratio = (name: string, over: number, under: number, target: string): string[] => [
    name,
    `${over.toFixed(1)} / ${under.toFixed(1)}`,
    (over / under).toFixed(3),
    target,
  ];
  const rows = [
    ...(latency
      ? [
          ratio(
            "one prediction / two serial calls, ms",
            latency.prediction_ms,
            latency.two_calls_ms,
            "<= 1.05",
          ),
          ratio(
            "round of 50 / one prediction, ms",
            latency.round_ms,
            latency.prediction_ms,
            "<= 2.2",
          ),
          ratio("fresh / cached, ms", latency.prediction_ms, latency.cached_ms, ">= 200"),
          ["workflows started by cached predictions", "", latency.workflows_started_by_cache, "0"],
        ]
      : []),
    ...(memory
      ? [
          [
            `peak MB over ${memory.predictions} predictions`,
            "",
            memory.peak_mb.toFixed(0),
            "< 600",
          ],
          ratio(
            "last quarter / second quarter, MB",
            memory.quarters_mb[3]!,
            memory.quarters_mb[1]!,
            "about 1",
          ),
        ]
      : []),
    ...(scale?.reads ?? []).map((each) =>
      ratio(`${each.read}: large / normal, ms`, each.large_ms, each.normal_ms, "<= 2"),
    ),
  ];
  print(options, { ...latency, memory, scale }, () =>
    table(["Measure", "Of", "Result", "Target"], rows),
  );
} finally {
  await Promise.all([deployment.stop(), model.close()]);
}
