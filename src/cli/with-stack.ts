import type { Stack } from "../client/connection.js";
import type { Servers } from "../local/servers.js";
import type { StackConfig } from "../services.js";
import { say } from "./output.js";

// The servers' clients load on demand here, so that commands which need none start quickly.

/** A command goes by the models of a running `up`, unless it names a model server of its own. */
function settingsFor(
  { config: given, running }: Servers,
  needs: { worker: boolean },
): { config: StackConfig; served: boolean } {
  const config = needs.worker ? { ...given, TOUCHLINE_SCHEDULES: false } : given;
  if (!running) return { config, served: false };
  if (config.LLM_BASE_URL && config.LLM_BASE_URL !== running.LLM_BASE_URL) {
    if (!needs.worker) return { config, served: false };
    const queue = `${config.TEMPORAL_TASK_QUEUE}-${new URL(config.LLM_BASE_URL).host}`;
    return { config: { ...config, TEMPORAL_TASK_QUEUE: queue }, served: false };
  }
  const inherited = Object.entries(running).filter(
    ([name]) => !config[name as keyof typeof running],
  );
  return { config: { ...config, ...Object.fromEntries(inherited) }, served: true };
}

/**
 * Runs a command against the stack of its TOUCHLINE_HOME, started for the call if it is down.
 * With `worker`, workflows make progress even when no other worker is running.
 */
export async function withStack<Result>(
  needs: { worker: boolean },
  work: (stack: Stack) => Promise<Result>,
): Promise<Result> {
  const { loadConfig } = await import("../config.js");
  const { findServers } = await import("../local/servers.js");
  const [servers, { openStack, closeStack }, { countWorkers }, { createLog }] = await Promise.all([
    findServers(loadConfig(), false, say),
    import("../client/stack.js"),
    import("../runs/workers.js"),
    import("../log.js"),
  ]);
  const { config, served } = settingsFor(servers, needs);
  const stack = openStack(config, createLog(config.LOG_LEVEL ?? "error"));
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
