import { systemClock, type Clock } from "../clock.js";
import { openDatabase } from "../db/database.js";
import type { Log } from "../log.js";
import type { StackConfig } from "../services.js";
import { temporalClient, type Stack } from "./connection.js";

export function openStack(config: StackConfig, log: Log, clock: Clock = systemClock): Stack {
  const db = openDatabase(config.DATABASE_URL, log);
  return { config, log, clock, db, temporal: temporalClient(config) };
}

export async function closeStack({ db, temporal }: Stack): Promise<void> {
  await Promise.all([db.close(), temporal.connection.close()]);
}
