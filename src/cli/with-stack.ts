import type { Stack } from "../client/connection.js";
import { loadConfig } from "../config.js";
import { createLog } from "../log.js";
import { say } from "./output.js";

// The servers' clients load on demand here, so that commands which need none start quickly.

/**
 * Runs a command against the stack of its TOUCHLINE_HOME, started for the call if it is down.
 * With `worker`, workflows make progress even when `up` is not running.
 */
export async function withStack<Result>(
  needs: { worker: boolean },
  work: (stack: Stack) => Promise<Result>,
): Promise<Result> {
  const { findServers } = await import("../local/servers.js");
  const { openStack, closeStack } = await import("../client/stack.js");
  const servers = await findServers(loadConfig(), false, say);
  const config = { ...servers.config, TOUCHLINE_SCHEDULES: false };
  const stack = openStack(config, createLog(config.LOG_LEVEL ?? "error"));
  try {
    if (!needs.worker || servers.running) return await work(stack);
    const { installRuntime, startWorker } = await import("../worker.js");
    installRuntime(stack.log);
    const worker = await startWorker(stack);
    return await work(stack).finally(() => worker.stop());
  } finally {
    await closeStack(stack);
    await servers.stop();
  }
}
