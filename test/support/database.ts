import { randomBytes } from "node:crypto";
import getPort from "get-port";
import { inject } from "vitest";
import { openDatabase } from "../../src/platform/db/database.js";
import { migrate } from "../../src/platform/db/migrate.js";
import { startPostgres } from "../../src/local/postgres.js";
import { createLog } from "../../src/platform/log.js";
import { scratchFolder } from "./data.js";

const serverUrl: string | null = inject("postgresUrl") ?? null;
const log = createLog("silent");

/** False on the PGlite fallback, where tests that need logins, locks or time-outs are skipped. */
export const hasRealPostgres = serverUrl !== null;

async function newDatabase(migrations: number) {
  if (!serverUrl) {
    const home = scratchFolder();
    const port = await getPort();
    const server = await startPostgres({ home: home.path, port, engine: "pglite", say() {} });
    if (migrations > 0) await migrate(server.url, migrations);
    return { url: server.url, drop: () => server.stop().then(home.remove) };
  }
  const name = `test_${randomBytes(6).toString("hex")}`;
  const admin = openDatabase(serverUrl, log);
  const template = migrations === Infinity ? "migrated" : "template1";
  await admin.query(`CREATE DATABASE ${name} TEMPLATE ${template}`).finally(admin.close);
  const url = serverUrl.replace(/postgres$/, name);
  if (migrations > 0 && migrations < Infinity) await migrate(url, migrations);
  return { url, drop: async () => {} };
}

/** A database of its own, with every migration or only the first `migrations`. */
export async function createDatabase({ migrations = Infinity } = {}) {
  const { url, drop } = await newDatabase(migrations);
  const db = openDatabase(url, log);
  return { url, db, close: () => db.close().then(drop) };
}
