// Runs schemathesis against a scratch stack on loopback. See docs/api.md.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import which from "which";
import { packagePath } from "../src/paths.js";
import { scratchFolder } from "../test/support/data.js";
import { apiClient } from "../test/support/http.js";
import { startModelServer } from "../test/support/model-server.js";
import { startUp, type RunningUp } from "./running-up.js";

const CHECKS = [
  "not_a_server_error",
  "status_code_conformance",
  "content_type_conformance",
  "response_schema_conformance",
];

const { values: options, positionals: passedOn } = parseArgs({
  options: { data: { type: "string", multiple: true, default: [] } },
  allowPositionals: true,
});

/** Values that exist, by parameter: random ones alone would meet little but 404. */
async function storedValues({
  addresses,
  prediction,
}: RunningUp): Promise<[string[], unknown[]][]> {
  const api = apiClient(addresses.web);
  const items = async (path: string): Promise<Record<string, unknown>[]> =>
    (await api.get(path)).body.items;
  const sql = "SELECT * FROM football.matches LIMIT 3";
  const result = (await api.post("/ask/sql", { sql })).body;
  const answer = (await api.post("/ask", { question: "Who is top?" })).body;
  const variants = [{ mode: "multi" }, { mode: "single" }];
  const { league, season } = prediction.match;
  const experiment = (await api.post("/eval/experiments", { league, variants, matches: 2 })).body;
  const ids = [1, 2, 3, 20, prediction.match_id];
  const names = [prediction.workflow_id, experiment.id, result.id, answer.id];
  const named = (...names: string[]): string[] =>
    names.flatMap((name) => [`query.${name}`, `body.${name}`]);
  return [
    [
      ["path.code", ...named("league")],
      [league, ...(await items("/leagues")).map((it) => it.code)],
    ],
    [named("season"), [season, "2023-24"]],
    [named("match_id", "team_id", "into"), ids],
    [["path.id"], [...ids, ...names, answer.conversation_id]],
    [["body.question_id"], [answer.id]],
    [["body.sql"], [sql, "SELECT 1 / 0", "SELECT 'NaN'::float8, now(), ARRAY[1], '{}'::jsonb"]],
  ];
}

function settingsFile(stored: [string[], unknown[]][]): string {
  const dictionaries = stored.map(
    ([, values], at) => `dictionaries.d${at}.values = ${JSON.stringify(values.filter(Boolean))}`,
  );
  const bindings = stored.flatMap(([names], at) =>
    names.map((name) => `parameters."${name}" = { dictionary = "d${at}", probability = 0.8 }`),
  );
  return [...dictionaries, ...bindings].join("\n");
}

const schemathesis = which.sync("schemathesis", { nothrow: true });
if (!schemathesis) {
  console.error('Put schemathesis on PATH: "pip install schemathesis", in a virtual environment.');
  process.exit(1);
}

const scratch = scratchFolder();
const model = await startModelServer(({ role }) => (role ? undefined : { content: "No idea." }));
const { PATH, HOME, XDG_CACHE_HOME } = process.env;
const env = {
  ...{ PATH, HOME, XDG_CACHE_HOME, ...model.env },
  TOUCHLINE_HOME: join(scratch.path, "home"),
  TOUCHLINE_OFFLINE: "1",
  TOUCHLINE_REQUESTS_PER_MINUTE: "1000000",
};
const main = packagePath("dist/cli/main.js");
const up = await startUp(main, { env, cwd: scratch.path });
try {
  if (options.data.length > 0) {
    const paths = options.data.map((path) => resolve(path));
    execFileSync(process.execPath, [main, "import", ...paths], { env, cwd: scratch.path });
  }
  writeFileSync(join(scratch.path, "schemathesis.toml"), settingsFile(await storedValues(up)));
  const flags = [`--checks=${CHECKS.join(",")}`, "--request-timeout=120", "--max-redirects=0"];
  const args = ["run", `${up.addresses.api}/openapi.json`, ...flags, ...passedOn];
  const run = spawn(schemathesis, args, { cwd: scratch.path, stdio: "inherit" });
  process.exitCode = (await once(run, "exit"))[0] ?? 1;
  if (process.exitCode !== 0) console.error(`The server's log:\n${up.stderr()}`);
} finally {
  await up.stop();
  await model.close();
  scratch.remove();
}
