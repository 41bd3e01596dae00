import { systemClock as clock } from "../platform/time/clock.js";
import type { DatabaseConfig } from "../local/servers.js";
import { say } from "./output.js";
import type { Store } from "../threads/tasks.js";

/** Runs a command against the database of its TOUCHLINE_HOME, started for the call if it is down. */
export async function withDatabase<Result>(
  work: (store: Store & { config: DatabaseConfig }) => Promise<Result>,
): Promise<Result> {
  // Loaded on demand, so that a command which reads only files starts quickly.
  const [{ readSettings }, { findDatabase }, { openDatabase }, { createLog }, { createTasks }] =
    await Promise.all([
      import("./settings.js"),
      import("../local/servers.js"),
      import("../platform/db/database.js"),
      import("../platform/log.js"),
      import("../threads/tasks.js"),
    ]);
  const { config, stop } = await findDatabase(readSettings(), say);
  const db = openDatabase(config.DATABASE_URL, createLog(config.LOG_LEVEL ?? "error"));
  try {
    return await work({ config, db, clock, ...createTasks({ db, clock }) });
  } finally {
    await db.close();
    await stop();
  }
}
