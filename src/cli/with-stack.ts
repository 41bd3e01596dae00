import type { Stack } from "../client/connection.js";
import { loadConfig } from "../config.js";
import type { Servers } from "../local/servers.js";
import { createLog } from "../log.js";
import type { StackConfig } from "../services.js";
import { say } from "./output.js";

// The servers' clients load on demand here, so that commands which need none start quickly.

/** A command goes by the models of a running `up`, unless it names a model server of its own. */
function settingsFor({ config, running }: Servers): { config: StackConfig; served: boolean } {
  const unscheduled = { ...config, TOUCHLINE_SCHEDULES: false };
  if (!running) return { config: unscheduled, served: false };
  if (config.LLM_BASE_URL && config.LLM_BASE_URL !== running.LLM_BASE_URL) {
    const queue = `${config.TEMPORAL_TASK_QUEUE}-${new URL(config.LLM_BASE_URL).host}`;
    return { config: { ...unscheduled, TEMPORAL_TASK_QUEUE: queue }, served: false };
  }
  const inherited = Object.entries(running).filter(
    ([name]) => !config[name as keyof typeof running],
  );
  return { config: { ...unscheduled, ...Object.fromEntries(inherited) }, served: true };
}

/**
 * Runs a command against the stack of its TOUCHLINE_HOME, started for the call if it is down.
 * With `worker`, workflows make progress even when no other worker is running.
 */
export async function withStack<Result>(
  needs: { worker: boolean },
  work: (stack: Stack) => Promise<Result>,
): Promise<Result> {
  const { findServers } = await import("../local/servers.js");
  const [servers, { openStack, closeStack }, { countWorkers }] = await Promise.all([
    findServers(loadConfig(), false, say),
    import("../client/stack.js"),
    import("../runs/workers.js"),
  ]);
  const { config, served } = settingsFor(servers);
  const stack = openStack(
    needs.worker ? config : servers.config,
    createLog(config.LOG_LEVEL ?? "error"),
  );
  try {
    const deployed = async (): Promise<boolean> =>
      servers.external === true && (await countWorkers(stack.db, config.TEMPORAL_TASK_QUEUE)) > 0;
    if (!needs.worker || served || (await deployed())) return await work(stack);
    const { installRuntime, startWorker } = await import("../worker.js");
    installRuntime(stack.log);
    const worker = await startWorker(stack);
    return await work(stack).finally(() => worker.stop());
  } finally {
    await closeStack(stack);
    await servers.stop();
  }
}
