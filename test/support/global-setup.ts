import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import getPort from "get-port";
import { parseConfig } from "../../src/config.js";
import { startPostgres } from "../../src/local/postgres.js";
import { findTemporal, NO_TEMPORAL } from "../../src/local/temporal.js";
import { packagePath } from "../../src/paths.js";

/** Tests run offline, so the CLI that Temporal's SDK downloads is fetched first and put on PATH. */
async function downloadTemporal(bin: string) {
  const { TOUCHLINE_OFFLINE } = process.env;
  if (parseConfig({ TOUCHLINE_OFFLINE }).TOUCHLINE_OFFLINE) throw new Error(NO_TEMPORAL);
  const downloadDir = packagePath("node_modules/.cache/temporal");
  mkdirSync(downloadDir, { recursive: true });
  const { TestWorkflowEnvironment } = await import("@temporalio/testing");
  const executable = { type: "cached-download", downloadDir } as const;
  await (await TestWorkflowEnvironment.createLocal({ server: { executable } })).teardown();
  const name = process.platform === "win32" ? "temporal.exe" : "temporal";
  copyFileSync(join(downloadDir, readdirSync(downloadDir).sort().at(-1)!), join(bin, name));
  process.env.PATH += delimiter + bin;
}

/** One PostgreSQL server for the whole run. Where there is none, each test file gets a PGlite. */
export default async function setup(project) {
  const home = mkdtempSync(join(tmpdir(), "touchline-test-"));
  const say = console.error;
  if (!(await findTemporal(say))) await downloadTemporal(home);
  const server = await startPostgres({ home, port: await getPort(), engine: "auto", say });
  if (server.engine === "pglite") {
    if (process.env.CI) throw new Error("CI needs a real PostgreSQL server.");
    say(
      "No PostgreSQL server was found: tests run on PGlite, and those that need one are skipped.",
    );
  }
  project.provide("postgresUrl", server.engine === "postgres" ? server.url : null);
  return async () => {
    await server.stop();
    rmSync(home, { recursive: true, force: true });
  };
}
