import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { runCli } from "../support/cli.js";
import { scratchFolder } from "../support/data.js";

const scratch = scratchFolder();
afterAll(scratch.remove);

function written(name: string, text: string) {
  writeFileSync(join(scratch.path, name), text);
  return join(scratch.path, name);
}

const hooks = written(
  "hooks.mjs",
  `import { writeSync } from "node:fs";
  export const resolve = (name, context, next) => (writeSync(2, "loads " + name + "\\n"), next(name, context));`,
);
const tracer = written(
  "tracer.mjs",
  `(await import("node:module")).register("${pathToFileURL(hooks)}");`,
);
const HEAVY = ["@temporalio/client", "@temporalio/worker", "express", "openai", "pg"];

async function heavyModulesOf(args: string[], env = {}) {
  const NODE_OPTIONS = `--import=${pathToFileURL(tracer)}`;
  const { status, stderr } = await runCli(args, { NODE_OPTIONS, ...env });
  expect(status, stderr.replace(/^loads .*\n/gm, "")).toBe(0);
  return HEAVY.filter((name) => stderr.includes(`loads ${name}\n`));
}

test("help loads no server's client", async () => {
  expect(await heavyModulesOf(["--help"])).toEqual([]);
});

test("a backtest of files loads no server's client", async () => {
  const rows = ["Div,Date,HomeTeam,AwayTeam,FTHG,FTAG", "E0,16/08/2024,Arsenal,Chelsea,1,0"];
  const file = written("E0.csv", [...rows, "E0,16/08/2025,Chelsea,Arsenal,2,2"].join("\n"));
  expect(await heavyModulesOf(["backtest", "--data", file])).toEqual([]);
});

test("a command that needs only the database neither loads nor starts Temporal", async () => {
  const TOUCHLINE_HOME = join(scratch.path, "home");
  expect(await heavyModulesOf(["keys", "list"], { TOUCHLINE_HOME })).toEqual(["pg"]);
  expect(existsSync(join(TOUCHLINE_HOME, "temporal.db"))).toBe(false);
});

test("a home that cannot be made is refused with the setting to change", async () => {
  const TOUCHLINE_HOME = join(written("a-file", ""), "home");
  expect(await runCli(["up"], { TOUCHLINE_HOME })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Cannot keep data in .*Set TOUCHLINE_HOME/),
  });
});
