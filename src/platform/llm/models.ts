import { z } from "zod";
import { messageOf, Refusal } from "../errors.js";
import { memoised } from "../memoised.js";
import type { Config } from "../settings/config.js";
import { parseYaml, readText } from "../settings/files.js";
import { setting } from "../settings/kinds.js";

const OPENAI = "https://api.openai.com/v1";
/** The `model` of the rule-based analysts, and of the statistical model on its own. */
export const BUILTIN = "builtin";

const price = z.number().min(0);
const listedModel = z.strictObject({
  base_url: setting.url,
  model: z.string().trim().min(1),
  api_key_env: z
    .string()
    .regex(/^[A-Za-z_]\w{0,79}$/, "must name an environment variable, and not be the key itself")
    .optional(),
  prices: z.strictObject({ input: price, output: price }).optional(),
  concurrency: z.int().min(1).max(1000).optional(),
  daily_calls: z.int().min(0).optional(),
  modes: z.array(z.enum(["multi", "single", "blind"])).optional(),
  specialist: z.string().optional(),
  timeout_seconds: z.number().positive().max(3600).optional(),
  max_tokens: z.int().min(16).optional(),
  extra_body: z.record(z.string(), z.json()).optional(),
});
export type ListedModel = z.output<typeof listedModel>;

const modelName = z.string().regex(/^(?!builtin$)[\w.:/-]{1,60}$/);
const modelsFile = z
  .strictObject({ models: z.record(modelName, listedModel) })
  .refine(
    ({ models }) =>
      Object.values(models).every(
        ({ specialist }) => !specialist || Object.hasOwn(models, specialist),
      ),
    "a specialist must be one of the listed models",
  );

const readModels = memoised((path: string): ReadonlyMap<string, ListedModel> => {
  try {
    return new Map(Object.entries(parseYaml(readText(path), modelsFile).models));
  } catch (error) {
    // The later lines quote the file.
    throw new Refusal("invalid", `TOUCHLINE_MODELS, ${path}: ${messageOf(error).split("\n")[0]}`);
  }
});

/** The models of TOUCHLINE_MODELS, by name. The file is read once. */
export function listedModels({ TOUCHLINE_MODELS: path }: Config): ReadonlyMap<string, ListedModel> {
  return path ? readModels(path) : new Map();
}

export interface ModelNames {
  /** The cheap model. */
  specialist: string;
  /** The strong model. */
  aggregator: string;
}

/** A key alone means OpenAI, which is a default address and so out of bounds offline. */
export function modelBaseUrl(config: Config): string | undefined {
  return (
    config.LLM_BASE_URL ?? (config.LLM_API_KEY && !config.TOUCHLINE_OFFLINE ? OPENAI : undefined)
  );
}

/** The models that answer when none is named: those of the LLM_ settings, or else the first listed. */
export function modelNames(config: Config): ModelNames | undefined {
  const listed = listedModels(config);
  const named = config.LLM_AGGREGATOR_MODEL ?? config.LLM_SPECIALIST_MODEL;
  const aggregator =
    named && (modelBaseUrl(config) || listed.has(named)) ? named : [...listed.keys()][0];
  if (aggregator) {
    const specialist = aggregator === named ? config.LLM_SPECIALIST_MODEL : undefined;
    return {
      aggregator,
      specialist: specialist ?? listed.get(aggregator)?.specialist ?? aggregator,
    };
  }
  if (!modelBaseUrl(config)) return undefined;
  throw new Refusal(
    "invalid",
    "A model server is set but no model: set LLM_SPECIALIST_MODEL and LLM_AGGREGATOR_MODEL.",
  );
}

/** The model that writes the reports for a verdict by `name`. */
export function specialistOf(config: Config, name: string): string {
  const [names, listed] = [modelNames(config), listedModels(config).get(name)];
  if (listed && name !== names?.aggregator) return listed.specialist ?? name;
  return names?.specialist ?? name;
}

/** Every model that the operator has named for forecasting, the default first. */
export function offeredModels(config: Config): string[] {
  const { aggregator = [], specialist = [] } = modelNames(config) ?? {};
  return [...new Set([aggregator, specialist, ...listedModels(config).keys()].flat())];
}

/** Whoever runs Touchline may name any model of the default server. Others have those on offer. */
export function requireOffered(
  config: Config,
  name: string | undefined,
  mayNameAny: boolean,
): void {
  const offered = offeredModels(config);
  if (name === undefined || offered.includes(name) || (mayNameAny && modelBaseUrl(config))) return;
  const remedy =
    offered.length > 0
      ? `There is: ${offered.join(", ")}.`
      : "Set LLM_BASE_URL or TOUCHLINE_MODELS.";
  throw new Refusal("invalid", `There is no model "${name}". ${remedy}`);
}

/**
 * The LLM_ settings that hold for one model. A listed one takes none of the default server's key,
 * prices or extra fields, so a key goes only to its own server.
 */
export function settingsOf(config: Config, name: string): Config {
  const listed = listedModels(config).get(name);
  if (!listed) return { ...config, LLM_BASE_URL: modelBaseUrl(config) };
  return {
    ...config,
    LLM_BASE_URL: listed.base_url,
    LLM_API_KEY: (listed.api_key_env && process.env[listed.api_key_env]?.trim()) || undefined,
    LLM_PRICES: listed.prices && new Map([[name, listed.prices]]),
    LLM_EXTRA_BODY: listed.extra_body,
    LLM_CONCURRENCY: listed.concurrency ?? config.LLM_CONCURRENCY,
    LLM_TIMEOUT_SECONDS: listed.timeout_seconds ?? config.LLM_TIMEOUT_SECONDS,
    LLM_MAX_TOKENS: listed.max_tokens ?? config.LLM_MAX_TOKENS,
  };
}

/** Advice that names an LLM_ setting, reworded for a listed model. */
export function adviceFor(config: Config, name: string, advice: string): string {
  const listed = listedModels(config).get(name);
  if (!listed) return advice;
  return advice.replace(/LLM_([A-Z_]+)/g, (_, field: string) =>
    field === "API_KEY"
      ? (listed.api_key_env ?? `${name}'s api_key_env`)
      : `${name}'s ${field.toLowerCase()}`,
  );
}

/** Null if the model has no price. */
export function costOf(
  config: Config,
  name: string,
  used: { prompt_tokens: number; completion_tokens: number; searches?: number },
): number | null {
  const price = settingsOf(config, name).LLM_PRICES?.get(name);
  if (!price) return null;
  const tokens = used.prompt_tokens * price.input + used.completion_tokens * price.output;
  return tokens / 1e6 + (used.searches ?? 0) * config.NEWS_SEARCH_PRICE;
}

/** How long a workflow gives a model call, and where the call waits its turn. */
export interface CallLimits {
  timeoutMs: number;
  /** Each listed model has a lane of its own. The default server's has no name. */
  lane?: string;
}

export function callLimits(config: Config, name = ""): CallLimits {
  return {
    timeoutMs: Math.ceil(settingsOf(config, name).LLM_TIMEOUT_SECONDS * 1000),
    lane: listedModels(config).has(name) ? name : undefined,
  };
}
