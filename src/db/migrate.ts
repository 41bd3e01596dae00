import { runner } from "node-pg-migrate";
import { packagePath } from "../paths.js";

/** Applies the pending migrations, or the first `count` of them, and returns their names. */
export async function migrate(databaseUrl: string, count = Infinity): Promise<string[]> {
  const quiet = (): void => undefined;
  const applied = await runner({
    databaseUrl: { connectionString: databaseUrl, connectionTimeoutMillis: 10_000 },
    dir: packagePath("sql"),
    direction: "up",
    count,
    migrationsTable: "migrations",
    advisoryLockMode: "wait",
    singleTransaction: true,
    logger: { info: quiet, warn: quiet, error: quiet },
  });
  return applied.map((migration) => migration.name);
}
