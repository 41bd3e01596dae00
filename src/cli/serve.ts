import { createServer } from "node:http";
import getPort, { portNumbers } from "get-port";
import { listen } from "../api/listen.js";
import type { Stack } from "../operations/use-cases/connection.js";
import { ensureSchedules, followSwitches } from "../operations/use-cases/schedules.js";
import { closeStack, openStack } from "../operations/use-cases/stack.js";
import { storeOwnFormats } from "../football/competitions/own-formats.js";
import { modelNames, requireOffered } from "../platform/llm/models.js";
import { findServers, type Servers } from "../local/servers.js";
import { createLog } from "../platform/log.js";
import { say } from "./output.js";
import { readSettings } from "./settings.js";

const DEFAULT_PORT = 3000;

/** Something that runs until it is stopped. `done` rejects if it fails first. */
interface Part {
  done?: Promise<void>;
  stop(): Promise<void>;
}

export interface Serving {
  stack: Stack;
  servers: Servers;
  /** Has a part stopped at the end, the last one added first. */
  add<Added extends Part>(part: Added): Added;
}

/** Resolves on the first Ctrl-C or SIGTERM. Another, a moment later, ends the process at once. */
function interruption(): Promise<void> {
  return new Promise((resolve) => {
    let first: number | undefined;
    const onSignal = (): void => {
      // npm passes on a Ctrl-C that the terminal has already sent to us.
      if (first !== undefined && Date.now() - first > 1000) process.exit(130);
      first ??= Date.now();
      resolve();
    };
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, onSignal);
  });
}

/** Runs what `start` starts until interrupted, then drains it. With `owner`, it must hold its home. */
export async function serve(
  { owner, logLevel }: { owner: boolean; logLevel: string },
  start: (serving: Serving) => Promise<void>,
): Promise<void> {
  const config = readSettings();
  // A half-set model is refused now, not at the first prediction.
  modelNames(config);
  requireOffered(config, config.NEWS_MODEL, true);
  const servers = await findServers(config, owner, say, true);
  const stack = openStack(servers.config, createLog(config.LOG_LEVEL ?? logLevel));
  const interrupted = interruption();
  const parts: Part[] = [];
  const add: Serving["add"] = (part) => (parts.push(part), part);
  try {
    await storeOwnFormats(stack.db, config.TOUCHLINE_FORMATS);
    await Promise.race([start({ stack, servers, add }), interrupted]);
    await Promise.race([interrupted, ...parts.flatMap((part) => part.done ?? [])]);
    say("Stopping...");
  } finally {
    for (const part of parts.toReversed()) await part.stop().catch(() => undefined);
    await closeStack(stack);
    await servers.stop();
  }
  // An interrupted start can leave a download or a wait behind.
  process.exit();
}

/** Without PORT, the first free one from 3000, so that two homes can run side by side. */
export async function serveApi({ stack, add }: Serving): Promise<string> {
  const port =
    stack.config.PORT ?? (await getPort({ port: portNumbers(DEFAULT_PORT, DEFAULT_PORT + 99) }));
  const { startApi } = await import("../api/app.js");
  return add(await startApi(stack, port)).url;
}

export async function serveWorker({ stack, add }: Serving): Promise<void> {
  const { installRuntime, startWorker } = await import("../worker.js");
  installRuntime(stack.log);
  add(await startWorker(stack));
}

export async function serveSchedules({ stack, add }: Serving): Promise<void> {
  if (!stack.config.TOUCHLINE_SCHEDULES) return;
  add({ stop: await followSwitches(stack) });
  await ensureSchedules(stack);
}

/** A worker has no API, so its metrics get a port of their own. */
export async function serveMetrics({ stack: { config, metrics }, add }: Serving): Promise<void> {
  if (config.METRICS_PORT === undefined) return;
  const server = createServer((_request, response) => {
    response.setHeader("Content-Type", metrics.registry.contentType);
    void metrics.registry.metrics().then((text) => response.end(text));
  });
  await listen(server, { host: config.HOST, port: config.METRICS_PORT, setting: "METRICS_PORT" });
  add({ stop: async () => server.close().closeAllConnections() });
}
