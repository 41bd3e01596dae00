import type { Duplex } from "node:stream";
import pg from "pg";
import type { Sql } from "../../platform/db/database.js";
import { messageOf, Refusal } from "../../platform/errors.js";
import { BACKEND, endBackend, watchBackend, type Backend } from "./backend.js";
import { approximateColumns, cellOf, columnOfField } from "./cells.js";
import { loadParser, quoted } from "../guard/tree.js";
import { QueryError, stoppedFor, type Limits, type Stop } from "./limits.js";
import type { Rows } from "../schemas.js";

/** A database to read, and the limits on reading it. */
export interface Target extends Limits {
  name: string;
  url: string;
  /** Reaches a sandbox in place of `url`. It has no time-outs, and ends when this is destroyed. */
  socket?: () => Duplex;
  extensionSchemas: string[];
  allowPrivileged: boolean;
  /** What to tell the operator when the login fails or has too many rights. */
  remedy: string;
  signal?: AbortSignal;
  spentMs?: number;
  /** Told of a query that was stopped, with a promise of the end of its server process. */
  onStop?(gone: Promise<void>): void;
}

/** One read-only transaction, on a connection that is used for nothing else. */
export interface Session {
  /** For Touchline's own statements. */
  trusted: Sql;
  /** Runs guarded SQL. A database error arrives as a QueryError. */
  fetch(sql: string, maxRows: number): Promise<Rows>;
  /** The one row of figures that a guarded check returns, or undefined if it fails or is slow. */
  probe(sql: string): Promise<number[] | undefined>;
}

export const PROBE_MS = 2000;
const BATCH_ROWS = 2000;
const ALL_PROBES_MS = 10_000;
/** In the planner's units: what PGlite does in a few seconds. */
const MAX_SANDBOX_COST = 100_000;
const GRACE_MS = 1000;
const STOP_CODES: Record<string, Stop> = { "57014": "time", "53200": "memory", "53400": "temp" };

const PRIVILEGED = `
  EXISTS (
    SELECT FROM pg_roles
    WHERE pg_has_role(oid, 'MEMBER')
      AND (rolsuper OR rolbypassrls OR rolcreaterole OR rolname ~ '^pg_.*_server_')
  ) OR EXISTS (
    SELECT FROM pg_class
    WHERE relkind IN ('r', 'p', 'v', 'f') AND relnamespace <> 'pg_catalog'::regnamespace
      AND has_table_privilege(oid, 'INSERT, UPDATE, DELETE, TRUNCATE')
  ) AS privileged`;

/** Settings that some servers lack, or keep from some logins. */
const whereAllowed = (setting: string): string =>
  `BEGIN SET LOCAL ${setting}; EXCEPTION WHEN OTHERS THEN END;`;

type TextRow = (string | null)[];

/** Hands over rows as they arrive, so that those before a cut are kept. */
function stream(
  client: pg.Client,
  text: string,
  into: Rows,
  approximate: (column: number) => boolean,
): Promise<number> {
  const types = { getTypeParser: () => String };
  const query = new pg.Query<TextRow>({ text, rowMode: "array", types } as pg.QueryConfig);
  return new Promise((resolve, reject) => {
    query.on("row", (row, result) => {
      const { fields } = result!;
      if (into.rows.length === 0) into.columns = fields.map(columnOfField);
      into.rows.push(
        row.map((cell, at) =>
          cellOf(cell, into.columns[at]!, () => fields[at]!.tableID === 0 && approximate(at)),
        ),
      );
    });
    query.on("end", (result) => {
      into.columns = result.fields.map(columnOfField);
      resolve(result.rowCount ?? 0);
    });
    query.on("error", reject);
    client.query(query);
  });
}

async function costOf(client: pg.Client, sql: string): Promise<number> {
  const explain = { text: `EXPLAIN (FORMAT JSON) ${sql}`, queryMode: "extended" } as pg.QueryConfig;
  const { rows } = await client.query<{ "QUERY PLAN": [{ Plan: { "Total Cost": number } }] }>(
    explain,
  );
  return rows[0]!["QUERY PLAN"][0].Plan["Total Cost"];
}

/** Drops the connection and ends its server process. The first reason stands. */
interface Stopper {
  why?: Stop;
  stop(why: Stop): void;
}

function sessionOn(client: pg.Client, target: Target, stopper: Stopper): Session {
  const end = performance.now() + target.timeoutMs - (target.spentMs ?? 0);
  let bytes = 0;
  let budget = Infinity;
  let probedMs = 0;
  // Counted on the socket, because one value or one error message can be of any size.
  client.connection.stream.on("data", (chunk: Buffer) => {
    if ((bytes += chunk.length) > budget) stopper.stop("bytes");
  });

  async function read(sql: string, maxRows: number, deadline: number): Promise<Rows> {
    if (stopper.why) throw stoppedFor(stopper.why, target);
    const result: Rows = { columns: [], rows: [], truncated: false };
    const left = (): number => Math.max(1, Math.ceil(deadline - performance.now()));
    // The server's time-out starts again at each statement.
    const allowWhatIsLeft = (): Promise<unknown> =>
      client.query(`SET LOCAL statement_timeout = ${left()}`);
    const late = setTimeout(() => stopper.stop("time"), left() + (target.socket ? 0 : GRACE_MS));
    const approximate = approximateColumns(sql);
    budget = bytes + target.maxBytes;
    let planned = false;
    try {
      await allowWhatIsLeft();
      // The extended protocol takes one statement only.
      const text = `DECLARE answer NO SCROLL CURSOR FOR ${sql}`;
      await client.query({ text, queryMode: "extended" } as pg.QueryConfig);
      planned = true;
      for (let full = true; full && result.rows.length <= maxRows;) {
        const wanted = Math.min(BATCH_ROWS, maxRows + 1 - result.rows.length);
        await allowWhatIsLeft();
        full =
          (await stream(client, `FETCH ${wanted} FROM answer`, result, approximate)) === wanted;
      }
      await client.query(`CLOSE answer; SET LOCAL statement_timeout = ${PROBE_MS}`);
    } catch (error) {
      if (stopper.why !== "bytes" || result.rows.length === 0) {
        throw stopper.why ? stoppedFor(stopper.why, target) : explain(error, target, planned);
      }
      result.truncated = true;
    } finally {
      clearTimeout(late);
      budget = Infinity;
    }
    result.truncated ||= result.rows.length > maxRows;
    return { ...result, rows: result.rows.slice(0, maxRows) };
  }

  return {
    trusted: {
      query: async (text, values) => (await client.query(text, values as unknown[])).rows,
    },
    fetch: (sql, maxRows) => read(sql, maxRows, end),
    async probe(sql) {
      const began = performance.now();
      if (probedMs > ALL_PROBES_MS || began >= end) return undefined;
      // Stopping a check ends a sandbox and its copies. So there a costly one is not begun.
      const deadline = Math.min(end, began + (target.socket ? ALL_PROBES_MS : PROBE_MS));
      try {
        await client.query("SAVEPOINT probe");
        if (target.socket && (await costOf(client, sql)) > MAX_SANDBOX_COST) return undefined;
        return (await read(sql, 1, deadline)).rows[0]?.map(Number);
      } catch {
        await client.query("ROLLBACK TO probe").catch(() => undefined);
        return undefined;
      } finally {
        probedMs += performance.now() - began;
      }
    },
  };
}

function explain(error: unknown, target: Target, onRows: boolean): Refusal {
  const code = error instanceof pg.DatabaseError ? (error.code ?? "") : undefined;
  if (code === undefined || /^(08|57P)/.test(code)) {
    const lost = `The connection to ${target.name} was lost. Try again shortly.`;
    return new Refusal("unavailable", lost);
  }
  const message = `${messageOf(error).slice(0, 300)} (PostgreSQL error ${code})`;
  const why = STOP_CODES[code];
  return why ? stoppedFor(why, target) : new QueryError(code, message, onRows);
}

async function begin(client: pg.Client, target: Target): Promise<Backend> {
  const { timeoutMs, tempBytes } = target;
  const path = ["pg_catalog", ...target.extensionSchemas].map(quoted).join(", ");
  const optional = [
    `temp_file_limit = ${Math.ceil(tempBytes / 1024)}`,
    "client_connection_check_interval = '1s'",
  ];
  let found: Backend & { privileged?: boolean };
  try {
    await client.connect();
    // One snapshot and one now(), so that the checks on a query see what the query sees.
    await client.query(
      `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
       SET LOCAL search_path = ${path};
       SET LOCAL standard_conforming_strings = on;
       SET LOCAL statement_timeout = ${Math.ceil(timeoutMs) + GRACE_MS};
       SET LOCAL lock_timeout = '5s';
       SET LOCAL idle_in_transaction_session_timeout = ${target.socket ? 0 : "'1min'"};
       SET LOCAL TimeZone = 'UTC';
       SET LOCAL DateStyle = 'ISO';
       SET LOCAL cursor_tuple_fraction = 1;
       SET LOCAL work_mem = '8MB';
       SET LOCAL max_parallel_workers_per_gather = 0;
       SET LOCAL jit = off;
       ${target.socket ? "" : `DO $$ BEGIN ${optional.map(whereAllowed).join(" ")} END $$`}`,
    );
    const checks = target.allowPrivileged ? [BACKEND] : [BACKEND, PRIVILEGED];
    found = (await client.query<typeof found>(`SELECT ${checks.join(", ")}`)).rows[0]!;
  } catch (error) {
    const cause = messageOf(error) || "no answer";
    throw new Refusal("unavailable", `Cannot reach ${target.name}: ${cause}. ${target.remedy}.`);
  }
  if (!found.privileged) return found;
  throw new Refusal(
    "unavailable",
    `The login for ${target.name} is a superuser or can write, so it is not used. ${target.remedy}.`,
  );
}

/** The guard's third layer. Closing the connection rolls back, and leaves no state or lock. */
export async function withSession<Result>(
  target: Target,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { url, socket, signal } = target;
  await loadParser();
  const client = new pg.Client({
    ...(socket ? { stream: socket, user: "reader", ssl: false } : { connectionString: url }),
    application_name: "touchline ask",
    connectionTimeoutMillis: 10_000,
  });
  // A lost connection also fails the query in progress, which is where it is reported.
  client.on("error", () => undefined);
  const over = new AbortController();
  let overdue: NodeJS.Timeout | undefined;
  try {
    const backend = await begin(client, target);
    const stopper: Stopper = {
      stop(why) {
        if (stopper.why || over.signal.aborted) return;
        stopper.why = why;
        client.connection.stream.destroy();
        if (socket) return;
        const gone = endBackend(url, backend);
        target.onStop?.(gone);
      },
    };
    overdue = setTimeout(() => stopper.stop("time"), target.timeoutMs + 2 * PROBE_MS);
    if (signal?.aborted) throw stoppedFor("cancelled", target);
    signal?.addEventListener("abort", () => stopper.stop("cancelled"), { signal: over.signal });
    if (!socket) {
      void watchBackend(backend, target, over.signal).then((why) => why && stopper.stop(why));
    }
    return await work(sessionOn(client, target, stopper)).catch((error: unknown) => {
      throw stopper.why ? stoppedFor(stopper.why, target) : error;
    });
  } finally {
    over.abort();
    clearTimeout(overdue);
    // PgBouncer closes a server connection that is left in a transaction.
    if (!socket && overdue) await client.query("ROLLBACK").catch(() => undefined);
    await client.end();
  }
}
