import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import getPort from "get-port";
import { openDatabase } from "../../src/platform/db/database.js";
import { migrate } from "../../src/platform/db/migrate.js";
import { createLog } from "../../src/platform/log.js";
import { parseConfig } from "../../src/platform/settings/config.js";
import { startPostgres } from "../../src/local/postgres.js";
import {
  downloadedTo,
  downloadTemporal,
  findTemporal,
  NO_TEMPORAL,
} from "../../src/local/temporal-cli.js";
import { packagePath } from "../../src/platform/paths.js";

/** Tests run offline, so the CLI that Temporal's SDK downloads is fetched first and put on PATH. */
async function provideTemporal(bin: string) {
  const folder = packagePath("node_modules/.cache/temporal");
  const kept = downloadedTo(folder);
  const { TOUCHLINE_OFFLINE } = process.env;
  if (!kept && parseConfig({ TOUCHLINE_OFFLINE }).TOUCHLINE_OFFLINE) throw new Error(NO_TEMPORAL);
  mkdirSync(folder, { recursive: true });
  const name = process.platform === "win32" ? "temporal.exe" : "temporal";
  copyFileSync(kept ?? (await downloadTemporal(folder, console.error)), join(bin, name));
  process.env.PATH += delimiter + bin;
}

/** Makes the database that each test copies. This server's data need not survive a power cut. */
async function prepare(url: string) {
  const admin = openDatabase(url, createLog("silent"));
  await admin.query("ALTER SYSTEM SET fsync = off");
  await admin.query("SELECT pg_reload_conf()");
  await admin.query("CREATE DATABASE migrated").finally(admin.close);
  await migrate(url.replace(/postgres$/, "migrated"));
}

/** One PostgreSQL server for the whole run. Where there is none, or with TOUCHLINE_POSTGRES=pglite, each test file gets a PGlite. */
export default async function setup(project) {
  const home = mkdtempSync(join(tmpdir(), "touchline-test-"));
  const say = console.error;
  if (!(await findTemporal(say))) await provideTemporal(home);
  const engine = parseConfig({
    TOUCHLINE_POSTGRES: process.env.TOUCHLINE_POSTGRES,
  }).TOUCHLINE_POSTGRES;
  if (engine === "pglite") return () => rmSync(home, { recursive: true, force: true });
  const server = await startPostgres({ home, port: await getPort(), engine, say });
  if (server.engine === "pglite") {
    if (process.env.CI) throw new Error("CI needs a real PostgreSQL server.");
    say(
      "No PostgreSQL server was found: tests run on PGlite, and those that need one are skipped.",
    );
  } else await prepare(server.url);
  project.provide("postgresUrl", server.engine === "postgres" ? server.url : null);
  return async () => {
    await server.stop();
    rmSync(home, { recursive: true, force: true });
  };
}
