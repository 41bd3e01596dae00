import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { LOCAL_ADMIN } from "../../platform/access/caller.js";
import type { Stack } from "../../operations/use-cases/connection.js";
import { operationsOf } from "../../operations/index.js";
import { createLog } from "../../platform/log.js";
import { lease } from "../../mcp/lease.js";
import { createMcpServer, isOutage } from "../../mcp/server.js";
import { toolsOf } from "../../mcp/tools.js";
import { callerOf, keyedCommand, type KeyOptions } from "../caller.js";
import { readSettings } from "../settings.js";
import { withStack } from "../with-stack.js";

/** An assistant keeps this process for days. It lets go of its home, so that `up` can come and go. */
const IDLE_MS = 30_000;

async function mcpAction(options: KeyOptions): Promise<void> {
  const config = readSettings();
  const log = createLog(config.LOG_LEVEL ?? "error");
  const stack = lease<Stack>((work) => withStack({ worker: true }, work), IDLE_MS, isOutage);
  const server = createMcpServer(toolsOf(operationsOf(config)), {
    log,
    caller: async (operation) =>
      options.key ? stack.use((open) => callerOf(open, options, operation)) : LOCAL_ADMIN,
    withStack: stack.use,
  });
  const left = new Promise((resolve) => {
    process.stdin.once("end", resolve);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
  });
  await server.connect(new StdioServerTransport());
  await left;
  await stack.end();
  await server.close();
}

export default keyedCommand(
  "mcp",
  "serve an AI assistant over stdio (Model Context Protocol)",
).action(mcpAction);
