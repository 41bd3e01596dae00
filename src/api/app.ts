import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import compression from "compression";
import express, { type Express, type RequestHandler } from "express";
import { rateLimit } from "express-rate-limit";
import helmet from "helmet";
import type { Stack } from "../operations/use-cases/connection.js";
import { operationsOf } from "../operations/index.js";
import { isLoopback } from "../platform/access/admission.js";
import { once } from "../platform/memoised.js";
import { listen } from "./listen.js";
import { openApiDocument } from "./openapi.js";
import { problemHandler, sendProblem } from "./problem.js";
import { BASE, routesOf } from "./route.js";
import { createRouter } from "./router.js";
import { webApp } from "./web-app.js";

const DRAIN_MS = 20_000;
const MCP_PATH = "/mcp";

const CONTENT_POLICY = {
  useDefaults: false,
  directives: {
    "default-src": ["'self'"],
    "img-src": ["'self'", "data:"],
    "object-src": ["'none'"],
    "base-uri": ["'none'"],
    "form-action": ["'self'"],
    "frame-ancestors": ["'none'"],
  },
};

/** Counts and logs by route, never by address, which can hold what a user typed. */
function observeRequests({ metrics, log }: Stack): RequestHandler {
  return (request, response, next) => {
    const timed = metrics.requests.startTimer();
    response.on("finish", () => {
      const path: unknown = request.route?.path;
      const route = typeof path === "string" ? path : "other";
      const labels = { method: request.method, route, status: response.statusCode };
      log.debug({ ...labels, seconds: timed(labels) }, "request answered");
    });
    next();
  };
}

/** Most servers are never asked, so they do not pay for the SDK at their start. */
function mcpOnDemand(stack: Stack): RequestHandler {
  const router = once(async () => (await import("./mcp.js")).mcpRouter(stack));
  return async (request, response, next) => (await router())(request, response, next);
}

function createApp(stack: Stack, stopping: AbortSignal): Express {
  const { TOUCHLINE_REQUESTS_PER_MINUTE: limit, TOUCHLINE_TRUSTED_PROXIES: proxies } = stack.config;
  const routes = routesOf(operationsOf(stack.config));
  const document = once(() => openApiDocument(routes));
  const app = express();
  app.set("trust proxy", proxies);
  app.use(helmet({ contentSecurityPolicy: CONTENT_POLICY, strictTransportSecurity: false }));
  app.use(observeRequests(stack));
  // Compressing for a caller on the same machine only costs time.
  if (!isLoopback(stack.config.HOST)) app.use(compression());
  app.use(
    [BASE, MCP_PATH],
    rateLimit({
      limit,
      standardHeaders: "draft-7",
      legacyHeaders: false,
      validate: false,
      handler: (_request, response) =>
        sendProblem(response, 429, `More than ${limit} requests in a minute. Wait, and try again.`),
    }),
  );
  app.get(`${BASE}/openapi.json`, (_request, response) => void response.json(document()));
  app.use(BASE, createRouter(routes, stack, stopping));
  app.use(MCP_PATH, mcpOnDemand(stack));
  app.use(webApp());
  app.use((_request, response) => sendProblem(response, 404, "There is nothing at this address."));
  app.use(problemHandler(stack.log));
  return app;
}

export interface RunningApi {
  url: string;
  /** Takes no more connections, ends event streams, and lets other requests finish. */
  stop(): Promise<void>;
}

export async function startApi(stack: Stack, port: number): Promise<RunningApi> {
  const { HOST: host } = stack.config;
  const stopping = new AbortController();
  const server = createServer(createApp(stack, stopping.signal));
  await listen(server, { host, port, setting: "PORT" });
  const name = host.includes(":") ? `[${host}]` : host;
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}`,
    async stop() {
      stopping.abort();
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
