import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import { describeIssues, Refusal } from "../errors.js";
import { askSettings } from "./ask.js";
import { language } from "../language.js";
import { llmSettings } from "./llm.js";
import { setting } from "./kinds.js";
import { sourceSettings } from "./sources.js";

const { path } = setting;

const schema = z.object({
  HOST: setting.text.default("127.0.0.1"),
  PORT: setting.count.max(65535).optional(),
  TOUCHLINE_HOME: path.default(join(homedir(), ".touchline")),
  TOUCHLINE_OFFLINE: setting.flag.default(false),
  TOUCHLINE_POSTGRES: z.enum(["auto", "pglite"]).default("auto"),
  TOUCHLINE_LANGUAGE: language.default("en"),
  TOUCHLINE_PROMPTS: path.optional(),
  TOUCHLINE_FORMATS: path.optional(),
  TOUCHLINE_MAX_RATE_FACTOR: setting.positive.min(1).max(5).optional(),
  TOUCHLINE_REQUESTS_PER_MINUTE: setting.count.min(1).default(6000),
  TOUCHLINE_TRUSTED_PROXIES: setting.count.default(0),
  TOUCHLINE_THREADS: setting.count.min(1).max(64).optional(),
  LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).optional(),
  METRICS_PORT: setting.count.max(65535).optional(),

  DATABASE_URL: z.url({ protocol: /^postgres(ql)?$/, error: "must start postgres://" }).optional(),
  TEMPORAL_ADDRESS: setting.text.optional(),
  TEMPORAL_NAMESPACE: setting.text.default("default"),
  TEMPORAL_TASK_QUEUE: setting.text.default("touchline"),
  TEMPORAL_API_KEY: setting.text.optional(),
  TEMPORAL_TLS: setting.flag.optional(),
  TEMPORAL_TLS_CERT: path.optional(),
  TEMPORAL_TLS_KEY: path.optional(),
  TEMPORAL_UI_URL: setting.url.optional(),

  TOUCHLINE_SCHEDULES: setting.flag.default(true),
  SCHEDULE_INGEST: setting.text.default("6h"),
  SCHEDULE_PREDICT: setting.text.default("1h"),
  SCHEDULE_LINEUPS: setting.text.default("10m"),
  SCHEDULE_SETTLE: setting.text.default("1h"),
  SCHEDULE_PUBLISH: setting.text.default("1h"),
  SCHEDULE_CATALOG: setting.text.default("30 3 * * *"),
  SCHEDULE_LIMIT_MINUTES: setting.positive.default(180),
  RUNS_KEEP_DAYS: setting.positive.max(36_500).default(60),
  ACTIVITY_STALL_SECONDS: setting.positive.max(86_400).optional(),
  PREDICT_DAYS_AHEAD: setting.positive.max(31).default(3),
  PREDICT_MODES: setting.list
    .pipe(z.array(z.enum(["multi", "single", "blind"])))
    .default(["multi"]),
  PREDICT_DAILY_CALLS: setting.count.default(0),
  PREDICT_CONCURRENCY: setting.count.min(1).max(200).optional(),

  PUBLISH_FOLDER: path.optional(),
  PUBLISH_URL: setting.url.optional(),
  PUBLISH_LEAGUES: setting.list.optional(),

  ...llmSettings,
  ...sourceSettings,
  ...askSettings,
});

/** Every setting, under the name that the operator gives it. See docs/configuration.md. */
export type Config = z.output<typeof schema>;

export type Environment = Record<string, string | undefined>;

/** An empty value counts as unset. Messages name the setting but never show its value. */
export function parseConfig(environment: Environment): Config {
  const given = Object.entries(environment).filter(([, value]) => value?.trim());
  const parsed = schema.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  throw new Refusal("invalid", `Fix these settings: ${describeIssues(parsed.error)}`);
}

/** Adds `.env` in the working directory to the process's environment, which takes precedence. */
export function loadConfig(): Config {
  if (existsSync(".env")) {
    const file = parseEnv(legacyHookDecode(readFileSync(".env"))) as Environment;
    Object.assign(process.env, { ...file, ...process.env });
  }
  return parseConfig(process.env);
}
