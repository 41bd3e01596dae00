import { addAbortSignal } from "node:stream";
import {
  ClickHouseError,
  ClickHouseLogLevel,
  createClient,
  type ClickHouseClient,
  type ClickHouseSettings,
} from "@clickhouse/client";
import { messageOf, Refusal } from "../../../platform/errors.js";
import { approximateColumns, cellOf, columnOf } from "../cells.js";
import { parseSelect } from "../../guard/tree.js";
import { QueryError, stoppedFor, type Stop } from "../limits.js";
import type { Cell, Column, Rows } from "../../schemas.js";
import { PROBE_MS, type Session, type Target } from "../session.js";
import { toClickHouse } from "./statement.js";

const GRACE_MS = 1000;
const CATALOG_BYTES = 100_000_000;
const STOP_TYPES: Record<string, Stop> = {
  TIMEOUT_EXCEEDED: "time",
  MEMORY_LIMIT_EXCEEDED: "memory",
};
const WRITES = /^GRANT .*\b(ALL|INSERT|ALTER|CREATE|DROP|TRUNCATE|SYSTEM)\b.* ON /;
const SQL_TYPES = [
  [/^(U?Int(8|16|32)|Int64)$/, "int8"],
  [/^(U?Int\d|Decimal)/, "numeric"],
  [/^Float/, "float8"],
  [/^Bool$/, "bool"],
  [/^DateTime/, "timestamptz"],
  [/^Date/, "date"],
  [/^UUID$/, "uuid"],
] as const;

/** So that a statement means what the query would in PostgreSQL, and figures arrive whole. */
const DIALECT: ClickHouseSettings = {
  join_use_nulls: 1,
  prefer_column_name_to_alias: 1,
  enable_positional_arguments: 1,
  asterisk_include_alias_columns: 1,
  asterisk_include_materialized_columns: 1,
  session_timezone: "UTC",
  date_time_output_format: "iso",
  output_format_json_quote_64bit_integers: 1,
  output_format_json_quote_decimals: 1,
  output_format_json_quote_denormals: 1,
};

function columnFor(name: string, type: string): Column {
  const inner = type.replace(/^(LowCardinality\(|Nullable\()+/, "").replace(/\)+$/, "");
  return columnOf(name, SQL_TYPES.find(([pattern]) => pattern.test(inner))?.[1] ?? "text");
}

function cellFor(value: unknown, column: Column, approximate: () => boolean): Cell {
  if (value === null) return null;
  const text = typeof value === "object" ? JSON.stringify(value) : String(value);
  return cellOf(text, column, approximate);
}

interface Request {
  query: string;
  approximate?(column: number): boolean;
  query_params?: Record<string, unknown>;
  clickhouse_settings?: ClickHouseSettings;
}

/** Reads lines until the byte cap. Leaving the stream closes it, which cancels the query. */
async function readRows(
  client: ClickHouseClient,
  { approximate = () => false, ...request }: Request,
  maxBytes: number,
  abort_signal: AbortSignal,
): Promise<Rows> {
  const query = `${request.query} FORMAT JSONCompactEachRowWithNamesAndTypes`;
  const { stream } = await client.exec({ ...request, query, abort_signal });
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of addAbortSignal(abort_signal, stream) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((bytes += chunk.length) > maxBytes) break;
  }
  const lines = Buffer.concat(chunks).subarray(0, maxBytes).toString().split("\n").slice(0, -1);
  const [names = [], types = [], ...rows] = lines.map((line) => JSON.parse(line) as string[]);
  const columns = names.map((name, at) => columnFor(name, types[at] ?? ""));
  const cells = rows.map((row) =>
    row.map((value, at) => cellFor(value, columns[at]!, () => approximate(at))),
  );
  return { columns, rows: cells, truncated: bytes > maxBytes };
}

function explain(error: unknown, target: Target): Refusal {
  if (!(error instanceof ClickHouseError) || /AUTHENTICATION|PASSWORD/.test(error.type ?? "")) {
    const cause = messageOf(error).split("\n")[0]!.slice(0, 200) || "no answer";
    return new Refusal("unavailable", `Cannot reach ${target.name}: ${cause}. ${target.remedy}.`);
  }
  const type = error.type ?? error.code;
  if (STOP_TYPES[type]) return stoppedFor(STOP_TYPES[type], target);
  const said = error.message.split(/ In scope | in scope /)[0]!.slice(0, 300);
  // ClickHouse runs subqueries while it plans, so any message may quote a value.
  return new QueryError(type, `${said.trim()} (ClickHouse error ${type})`, true);
}

/** The guard's third layer on ClickHouse. Each statement is a request with its own limits. */
export async function withClickHouse<Result>(
  target: Target,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { name, url, timeoutMs, signal } = target;
  const end = performance.now() + timeoutMs - (target.spentMs ?? 0);
  const client = createClient({
    url,
    application: "touchline ask",
    request_timeout: timeoutMs + 2 * GRACE_MS,
    log: { level: ClickHouseLogLevel.OFF },
  });
  let settings: ClickHouseSettings | undefined;

  async function send(request: Request, maxBytes: number, deadline = end): Promise<Rows> {
    const ms = Math.max(1, deadline - performance.now());
    const clickhouse_settings = settings && {
      ...settings,
      max_execution_time: Math.ceil(ms) / 1000,
    };
    const late = AbortSignal.timeout(Math.ceil(ms) + GRACE_MS);
    const over = signal ? AbortSignal.any([signal, late]) : late;
    try {
      return await readRows(client, { ...request, clickhouse_settings }, maxBytes, over);
    } catch (error) {
      if (signal?.aborted) throw stoppedFor("cancelled", target);
      throw performance.now() >= deadline ? stoppedFor("time", target) : explain(error, target);
    }
  }

  async function fetch(sql: string, maxRows: number, deadline = end): Promise<Rows> {
    const statement = toClickHouse(parseSelect(sql), maxRows + 1);
    const read = await send(
      { ...statement, approximate: approximateColumns(sql) },
      target.maxBytes,
      deadline,
    );
    if (read.truncated && read.rows.length === 0) throw stoppedFor("bytes", target);
    const truncated = read.truncated || read.rows.length > maxRows;
    return { ...read, rows: read.rows.slice(0, maxRows), truncated };
  }

  /** Whether the login is already read-only. One that is neither that nor limited is refused. */
  async function checkLogin(): Promise<boolean> {
    const ask = async (query: string): Promise<Cell[]> =>
      (await send({ query }, CATALOG_BYTES)).rows.flat();
    const [readonly] = await ask("SELECT toUInt8(getSetting('readonly'))");
    if (readonly === 1) {
      const why = `The login for ${name} has readonly = 1, so a query cannot be given limits.`;
      throw new Refusal("unavailable", `${why} Give it readonly = 2, or only SELECT rights.`);
    }
    if (readonly === 2 || target.allowPrivileged) return readonly === 2;
    // Before 24.10 there is no FINAL, and a role is listed without what it allows.
    const final = await ask("SHOW GRANTS FINAL").catch(() => undefined);
    const grants = (final ?? (await ask("SHOW GRANTS"))).map(String);
    if (!final && grants.some((grant) => !grant.replace(/`.*?`/g, "").includes(" ON "))) {
      const why = `The login for ${name} has a role, and this ClickHouse cannot show what that allows.`;
      throw new Refusal("unavailable", `${why} Give it readonly = 2, or SELECT rights of its own.`);
    }
    if (!grants.some((grant) => WRITES.test(grant.replace(/\(.*?\)/g, "")))) return false;
    const why = `The login for ${name} can write, so it is not used.`;
    throw new Refusal("unavailable", `${why} ${target.remedy}.`);
  }

  try {
    settings = {
      ...DIALECT,
      ...(!(await checkLogin()) && { readonly: "1" }),
      max_memory_usage: String(target.memoryBytes),
      max_temporary_data_on_disk_size_for_query: String(target.tempBytes),
      timeout_overflow_mode: "throw",
      cancel_http_readonly_queries_on_client_close: 1,
      // Otherwise a failure comes after a success status and some of the rows.
      wait_end_of_query: 1,
    };
    return await work({
      trusted: {
        async query(query, values = []) {
          const query_params = Object.fromEntries(values.map((value, at) => [`p${at}`, value]));
          const { columns, rows } = await send({ query, query_params }, CATALOG_BYTES);
          return rows.map((row) =>
            Object.fromEntries(row.map((cell, at) => [columns[at]!.name, cell])),
          );
        },
      } as Session["trusted"],
      fetch: (sql, maxRows) => fetch(sql, maxRows),
      probe: (sql) =>
        fetch(sql, 1, Math.min(end, performance.now() + PROBE_MS)).then(
          ({ rows }) => rows[0]?.map(Number),
          () => undefined,
        ),
    });
  } finally {
    await client.close();
  }
}
