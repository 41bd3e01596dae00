import pg from "pg";
import type { Log } from "../log.js";

/** Something that runs SQL: the pool, or one transaction. */
export interface Sql {
  query<Row extends object = Record<string, unknown>>(
    text: string,
    values?: readonly unknown[],
  ): Promise<Row[]>;
}

export interface Database extends Sql {
  /** Inside `work`, use only `sql`: PGlite blocks every other query until a transaction ends. */
  transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

const { INT8, NUMERIC, DATE, TIMESTAMPTZ } = pg.types.builtins;

/** Rows arrive ready for JSON: numbers as numbers, days as YYYY-MM-DD, times as UTC ISO 8601. */
function jsonReadyTypes(): pg.CustomTypesConfig {
  const parseTime = pg.types.getTypeParser(TIMESTAMPTZ) as (text: string) => Date;
  const types = new pg.TypeOverrides();
  types.setTypeParser(INT8, Number);
  types.setTypeParser(NUMERIC, Number);
  types.setTypeParser(DATE, String);
  types.setTypeParser(TIMESTAMPTZ, (text: string) => parseTime(text).toISOString());
  return types;
}

function sqlOn(client: pg.Pool | pg.PoolClient): Sql {
  return {
    query: async (text, values) => (await client.query(text, values as unknown[])).rows,
  };
}

export function openDatabase(url: string, log: Log): Database {
  const pool = new pg.Pool({
    connectionString: url,
    types: jsonReadyTypes(),
    application_name: "touchline",
    // Compiling a short query costs more than it saves.
    options: "-c jit=off",
    connectionTimeoutMillis: 10_000,
    idleTimeoutMillis: 120_000,
    keepAlive: true,
  });
  pool.on("error", (err) => log.debug({ err }, "an idle database connection closed"));
  // A connection that dies between two queries of a transaction fails the next one.
  pool.on("connect", (client) => client.on("error", () => undefined));

  return {
    ...sqlOn(pool),
    async transaction(work) {
      const client = await pool.connect();
      let broken = false;
      try {
        await client.query("BEGIN");
        const result = await work(sqlOn(client));
        await client.query("COMMIT");
        return result;
      } catch (error) {
        await client.query("ROLLBACK").catch(() => (broken = true));
        throw error;
      } finally {
        client.release(broken);
      }
    },
    close: () => pool.end(),
  };
}

/** A value for a jsonb parameter. PostgreSQL can store neither NUL nor half a surrogate pair. */
export function jsonb(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, item: unknown) =>
    typeof item === "string" ? item.replace(/[\0\p{Surrogate}]/gu, "\uFFFD") : item,
  );
}
