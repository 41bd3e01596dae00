import { once } from "node:events";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import type { Config } from "../config.js";
import { migrate } from "../db/migrate.js";
import { Refusal } from "../errors.js";
import { modelBaseUrl } from "../llm/models.js";
import type { StackConfig } from "../services.js";
import type { Say } from "./conda.js";
import { enterHome, isStillHeldBy, type Guest, type Holder } from "./home-lock.js";
import { startPostgres } from "./postgres.js";
import type { Server } from "./server.js";
import { startTemporal } from "./temporal.js";

/** PostgreSQL, migrated, and Temporal: the operator's own, or those of TOUCHLINE_HOME. */
export interface Servers {
  config: StackConfig;
  engine: "postgres" | "pglite";
  /** Both servers are the operator's own. */
  external?: boolean;
  /** Set when `up` is running on this home: the settings that its worker goes by. */
  running?: SharedSettings;
  stop(): Promise<void>;
}

const SHARED = [
  "LLM_BASE_URL",
  "LLM_SPECIALIST_MODEL",
  "LLM_AGGREGATOR_MODEL",
  "TOUCHLINE_PROMPTS",
  "TOUCHLINE_MAX_RATE_FACTOR",
] as const;
export type SharedSettings = Partial<Pick<Config, (typeof SHARED)[number]>>;

/** What the holder of a home leaves in it for other commands. */
interface Notice {
  pid: number;
  ports: Record<"postgres" | "temporal" | "ui", number>;
  addresses: Pick<StackConfig, "DATABASE_URL" | "TEMPORAL_ADDRESS" | "TEMPORAL_UI_URL">;
  engine: Servers["engine"];
  settings: SharedSettings;
}

function readNotice(home: string): Notice | undefined {
  const file = join(home, "servers.json");
  return existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Notice) : undefined;
}

function writeNotice(home: string, notice: Notice): void {
  const file = join(home, "servers.json");
  writeFileSync(`${file}.new`, JSON.stringify(notice), { mode: 0o600 });
  renameSync(`${file}.new`, file);
}

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  const connected = await once(socket, "connect").catch(() => undefined);
  socket.destroy();
  return connected !== undefined;
}

/** A home keeps its ports where it can, so that links to the Temporal Web UI stay good. */
async function choosePorts(last: Notice | undefined): Promise<Notice["ports"]> {
  const free = (port?: number): Promise<number> => getPort({ host: "127.0.0.1", port });
  // After a kill -9, the old servers take a moment to see that and stop.
  for (let waits = 0; last && waits < 50 && (await isListening(last.ports.temporal)); waits++) {
    await sleep(100);
  }
  return {
    postgres: await free(last?.ports.postgres),
    temporal: await free(last?.ports.temporal),
    ui: await free(last?.ports.ui),
  };
}

async function hold(holder: Holder, config: Config, lasting: boolean, say: Say): Promise<Servers> {
  const {
    TOUCHLINE_HOME: home,
    TOUCHLINE_OFFLINE: offline,
    TEMPORAL_NAMESPACE: namespace,
  } = config;
  const started: Server[] = [];
  const stop = async (patient: boolean): Promise<void> => {
    await holder.dismissGuests(patient);
    await Promise.all(started.map((server) => server.stop()));
    holder.release();
  };
  try {
    const ports = await choosePorts(readNotice(home));
    const starting = [
      config.DATABASE_URL
        ? undefined
        : startPostgres({ home, port: ports.postgres, engine: config.TOUCHLINE_POSTGRES, say }),
      config.TEMPORAL_ADDRESS
        ? undefined
        : startTemporal({ home, port: ports.temporal, uiPort: ports.ui, namespace, offline, say }),
    ] as const;
    for (const attempt of await Promise.allSettled(starting)) {
      if (attempt.status === "fulfilled" && attempt.value) started.push(attempt.value);
    }
    const [postgres, temporal] = await Promise.all(starting);
    const addresses = {
      DATABASE_URL: postgres?.url ?? config.DATABASE_URL!,
      TEMPORAL_ADDRESS: temporal?.address ?? config.TEMPORAL_ADDRESS!,
      TEMPORAL_UI_URL: temporal?.uiUrl ?? config.TEMPORAL_UI_URL,
    };
    await migrate(addresses.DATABASE_URL);
    const engine = postgres?.engine ?? "postgres";
    const resolved = { ...config, LLM_BASE_URL: modelBaseUrl(config) };
    const settings = Object.fromEntries(SHARED.map((name) => [name, resolved[name]]));
    writeNotice(home, { pid: process.pid, ports, addresses, engine, settings });
    return { config: { ...config, ...addresses }, engine, stop: () => stop(!lasting) };
  } catch (error) {
    await stop(false);
    throw error;
  }
}

/** Undefined if the holder gives up before its servers are ready. */
async function attach(guest: Guest, config: Config): Promise<Servers | undefined> {
  for (; isStillHeldBy(config.TOUCHLINE_HOME, guest.pid); await sleep(100)) {
    const notice = readNotice(config.TOUCHLINE_HOME);
    if (notice?.pid !== guest.pid) continue;
    return {
      config: {
        ...config,
        ...notice.addresses,
        DATABASE_URL: config.DATABASE_URL ?? notice.addresses.DATABASE_URL,
      },
      engine: notice.engine,
      running: guest.lasting ? notice.settings : undefined,
      stop: async () => guest.release(),
    };
  }
  guest.release();
  return undefined;
}

/** Finds the servers, or starts them. A `lasting` caller must be the one to start them. */
export async function findServers(config: Config, lasting: boolean, say: Say): Promise<Servers> {
  const { DATABASE_URL, TEMPORAL_ADDRESS, TOUCHLINE_HOME: home } = config;
  if (DATABASE_URL && TEMPORAL_ADDRESS) {
    await migrate(DATABASE_URL);
    const stop = async (): Promise<void> => undefined;
    return {
      config: { ...config, DATABASE_URL, TEMPORAL_ADDRESS },
      engine: "postgres",
      external: true,
      stop,
    };
  }
  const entry = await enterHome(home, lasting);
  if (entry.role === "holder") return hold(entry, config, lasting, say);
  if (!lasting) return (await attach(entry, config)) ?? findServers(config, lasting, say);
  entry.release();
  throw new Refusal(
    "conflict",
    `Touchline is already running on ${home} (process ${entry.pid}). ` +
      "Stop it, or set TOUCHLINE_HOME to another folder.",
  );
}
