import { systemClock } from "../clock.js";
import type { DatabaseConfig } from "../local/servers.js";
import type { Services } from "../services.js";
import { say } from "./output.js";

/** What a command has that starts no workflow and calls no model. */
export type Store = Pick<Services, "db" | "clock"> & { config: DatabaseConfig };

/** Runs a command against the database of its TOUCHLINE_HOME, started for the call if it is down. */
export async function withDatabase<Result>(
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const [{ loadConfig }, { findDatabase }, { openDatabase }, { createLog }] = await Promise.all([
    import("../config.js"),
    import("../local/servers.js"),
    import("../db/database.js"),
    import("../log.js"),
  ]);
  const { config, stop } = await findDatabase(loadConfig(), say);
  const db = openDatabase(config.DATABASE_URL, createLog(config.LOG_LEVEL ?? "error"));
  try {
    return await work({ config, db, clock: systemClock });
  } finally {
    await db.close();
    await stop();
  }
}
