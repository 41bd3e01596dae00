import pg from "pg";
import type { Sql } from "../db/database.js";
import { messageOf, Refusal } from "../errors.js";
import { quoted } from "./guard/tree.js";
import type { Cell, Column, Rows } from "./schemas.js";

/** A database to read, and the limits on reading it. */
export interface Target {
  name: string;
  url: string;
  extensionSchemas: string[];
  allowPrivileged: boolean;
  /** What to tell the operator when the login fails or has too many rights. */
  remedy: string;
  timeoutMs: number;
  maxBytes: number;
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

/** What the server said of a query: its code and message, without detail, hint or context. */
export class QueryError extends Refusal {
  constructor(
    readonly code: string,
    message: string,
    /** Whether it arose while rows were being read, so that its message may quote one. */
    readonly onRows = false,
  ) {
    super("invalid", message);
  }
}

const BATCH_ROWS = 2000;
const PROBE_MS = 2000;
const ALL_PROBES_MS = 10_000;
const GRACE_MS = 2000;
const { builtins } = pg.types;
const NUMBERS: number[] = [
  ...[builtins.INT2, builtins.INT4, builtins.INT8],
  ...[builtins.FLOAT4, builtins.FLOAT8, builtins.NUMERIC],
];

const PRIVILEGED = `
  SELECT EXISTS (
    SELECT FROM pg_roles
    WHERE pg_has_role(oid, 'MEMBER')
      AND (rolsuper OR rolbypassrls OR rolcreaterole OR rolname ~ '^pg_.*_server_')
  ) OR EXISTS (
    SELECT FROM pg_class
    WHERE relkind IN ('r', 'p', 'v', 'f') AND relnamespace <> 'pg_catalog'::regnamespace
      AND has_table_privilege(oid, 'INSERT, UPDATE, DELETE, TRUNCATE')
  ) AS privileged`;

function kindOf(type: number): Column["type"] {
  if (NUMBERS.includes(type)) return "number";
  if (type === builtins.BOOL) return "boolean";
  if (type === builtins.DATE) return "date";
  return type === builtins.TIMESTAMPTZ || type === builtins.TIMESTAMP ? "time" : "text";
}

/** A figure that JSON cannot hold exactly, such as a 19-digit id or NaN, stays text. */
function cellOf(text: string | null, type: number): Cell {
  if (text === null) return null;
  const kind = kindOf(type);
  if (kind === "number") return Math.abs(Number(text)) < 2 ** 53 ? Number(text) : text;
  if (kind === "time") return text.replace(/^(\S+) (\d)/, "$1T$2").replace(/\+00$/, "Z");
  return kind === "boolean" ? text === "t" : text;
}

type TextRow = (string | null)[];

/** Hands over rows as they arrive, so that those before a cut are kept. */
function stream(client: pg.Client, text: string, into: Rows): Promise<number> {
  const types = { getTypeParser: () => String };
  const query = new pg.Query<TextRow>({ text, rowMode: "array", types } as pg.QueryConfig);
  const describe = ({ fields }: pg.QueryResultBase): Column[] =>
    fields.map(({ name, dataTypeID }) => ({ name, type: kindOf(dataTypeID) }));
  return new Promise((resolve, reject) => {
    query.on("row", (row, result) => {
      if (into.rows.length === 0) into.columns = describe(result!);
      into.rows.push(row.map((cell, at) => cellOf(cell, result!.fields[at]!.dataTypeID)));
    });
    query.on("end", (result) => {
      into.columns = describe(result);
      resolve(result.rowCount ?? 0);
    });
    query.on("error", reject);
    client.query(query);
  });
}

function sessionOn(client: pg.Client, target: Target): Session {
  const socket = client.connection.stream;
  let bytes = 0;
  let budget = Infinity;
  let probedMs = 0;
  // Counted on the socket, because one value or one error message can be of any size.
  socket.on("data", (chunk: Buffer) => void ((bytes += chunk.length) > budget && socket.destroy()));

  async function read(sql: string, maxRows: number, timeoutMs: number): Promise<Rows> {
    const result: Rows = { columns: [], rows: [], truncated: false };
    const deadline = performance.now() + timeoutMs;
    // The server's time-out starts again at each statement.
    const allowWhatIsLeft = (): Promise<unknown> =>
      client.query(
        `SET LOCAL statement_timeout = ${Math.max(1, Math.ceil(deadline - performance.now()))}`,
      );
    const silent = setTimeout(() => socket.destroy(), timeoutMs + GRACE_MS);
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
        full = (await stream(client, `FETCH ${wanted} FROM answer`, result)) === wanted;
      }
      await client.query("CLOSE answer");
    } catch (error) {
      if (bytes <= budget) throw explain(error, target, performance.now() >= deadline, planned);
      if (result.rows.length === 0) {
        const limit = `${target.maxBytes.toLocaleString("en")} bytes`;
        throw new Refusal("too_large", `One row is over the limit of ${limit}. Select less.`);
      }
      result.truncated = true;
    } finally {
      clearTimeout(silent);
    }
    result.truncated ||= result.rows.length > maxRows;
    return { ...result, rows: result.rows.slice(0, maxRows) };
  }

  return {
    trusted: {
      query: async (text, values) => (await client.query(text, values as unknown[])).rows,
    },
    fetch: (sql, maxRows) => read(sql, maxRows, target.timeoutMs),
    async probe(sql) {
      if (probedMs > ALL_PROBES_MS) return undefined;
      const began = performance.now();
      try {
        await client.query("SAVEPOINT probe");
        const { rows } = await read(sql, 1, Math.min(PROBE_MS, target.timeoutMs));
        return rows[0]?.map(Number);
      } catch {
        await client.query("ROLLBACK TO probe").catch(() => undefined);
        return undefined;
      } finally {
        probedMs += performance.now() - began;
      }
    },
  };
}

function explain(
  error: unknown,
  { name, timeoutMs }: Target,
  late: boolean,
  onRows: boolean,
): Refusal {
  const code = error instanceof pg.DatabaseError ? (error.code ?? "") : undefined;
  if (code === "57014" || late) {
    return new QueryError("57014", `The query was stopped at the ${timeoutMs / 1000} s time-out.`);
  }
  if (code === undefined || /^(08|57P)/.test(code)) {
    return new Refusal("unavailable", `The connection to ${name} was lost. Try again shortly.`);
  }
  return new QueryError(
    code,
    `${messageOf(error).slice(0, 300)} (PostgreSQL error ${code})`,
    onRows,
  );
}

async function begin(client: pg.Client, target: Target): Promise<void> {
  const path = ["pg_catalog", ...target.extensionSchemas].map(quoted).join(", ");
  try {
    await client.connect();
    // One snapshot and one now(), so that the checks on a query see what the query sees.
    await client.query(
      `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
       SET LOCAL search_path = ${path};
       SET LOCAL standard_conforming_strings = on;
       SET LOCAL statement_timeout = ${Math.ceil(target.timeoutMs) + GRACE_MS};
       SET LOCAL lock_timeout = '5s';
       SET LOCAL idle_in_transaction_session_timeout = '1min';
       SET LOCAL TimeZone = 'UTC';
       SET LOCAL DateStyle = 'ISO';
       SET LOCAL cursor_tuple_fraction = 1;
       SET LOCAL jit = off`,
    );
  } catch (error) {
    const cause = messageOf(error) || "no answer";
    throw new Refusal("unavailable", `Cannot reach ${target.name}: ${cause}. ${target.remedy}.`);
  }
  if (target.allowPrivileged) return;
  const { rows } = await client.query<{ privileged: boolean }>(PRIVILEGED);
  if (rows[0]!.privileged) {
    throw new Refusal(
      "unavailable",
      `The login for ${target.name} is a superuser or can write, so it is not used. ${target.remedy}.`,
    );
  }
}

/** The guard's third layer. Closing the connection rolls back, and leaves no state or lock. */
export async function withSession<Result>(
  target: Target,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client({
    connectionString: target.url,
    application_name: "touchline ask",
    connectionTimeoutMillis: 10_000,
  });
  // A lost connection also fails the query in progress, which is where it is reported.
  client.on("error", () => undefined);
  try {
    await begin(client, target);
    return await work(sessionOn(client, target));
  } finally {
    await client.end();
  }
}
