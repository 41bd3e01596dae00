import type { Clock } from "./clock.js";
import type { Config } from "./config.js";
import type { Database } from "./db/database.js";
import type { Log } from "./log.js";

/** The settings once the servers' addresses are known, whether embedded or the operator's. */
export type StackConfig = Config & { DATABASE_URL: string; TEMPORAL_ADDRESS: string };

/** What an entry point opens once and passes inwards. */
export interface Services {
  config: StackConfig;
  db: Database;
  clock: Clock;
  log: Log;
}
