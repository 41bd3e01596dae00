import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import getPort from "get-port";
import { startPostgres } from "../../src/local/postgres.js";
import { findTemporal } from "../../src/local/temporal.js";

/** One PostgreSQL server for the whole run. Where there is none, each test file gets a PGlite. */
export default async function setup(project) {
  const home = mkdtempSync(join(tmpdir(), "touchline-test-"));
  const say = console.error;
  await findTemporal(say);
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
