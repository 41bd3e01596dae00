import { hash } from "node:crypto";
import { z } from "zod";
import type { Config } from "../platform/settings/config.js";
import type { Sql } from "../platform/db/database.js";
import { jsonb } from "../platform/db/jsonb.js";
import { Refusal } from "../platform/errors.js";
import { language, type Language } from "../platform/language.js";
import {
  BUILTIN,
  listedModels,
  modelNames,
  requireOffered,
  specialistOf,
} from "../platform/llm/models.js";
import { BASELINE_VERSION } from "../maths/ratings/version.js";
import { readsNews } from "./news/search.js";
import { AGENTS } from "./specialists/index.js";
import { DEFAULT_VERSIONS, IN_CHINESE, loadPrompts, type Prompts } from "./prompts.js";

export { BUILTIN };
export const DEFAULT_RATE_FACTOR = 1.5;
/**
 * Raised, to the next of "3", "4" and so on, when models are told something else, or their replies are used in another way. That starts
 * a new record on the scoreboard. test/panel/method.test.ts fails until it is raised.
 */
export const PANEL_METHOD = "cb7ae4c706ef";
/** With no language model, only the baseline's version counts. These keep the ids that are stored. */
const WITHOUT_MODEL = { baseline: "7831c9328829", analysts: "cb7ae4c706ef" };

export const mode = z.enum(["multi", "single", "blind", "baseline"]);
export type Mode = z.output<typeof mode>;

export const promptVersion = z.string().regex(/^[\w.-]{1,60}$/, "must be a version, like v2");

export const variantLabel = z.object({
  variant_id: z.string(),
  mode,
  model: z.string().describe("The model that gave the verdict; `builtin` if no language model did"),
  specialist_model: z.string().nullable(),
  prompt_version: z.string().nullable(),
  prompt_hash: z.string().nullable(),
  baseline_version: z.string(),
  anonymous: z.boolean().describe("Names and dates were hidden from the model"),
  news: z.boolean().describe("It read stories from the web, and so could have seen odds"),
  model_language: language.nullable().describe("What the model was asked to write in"),
});
export type VariantLabel = z.output<typeof variantLabel>;

/** The columns of a VariantLabel, from `variants v`. */
export const VARIANT_COLUMNS = `v.id AS variant_id, v.mode, v.model, v.specialist_model,
  v.prompt_version, v.prompt_hash, v.baseline_version, v.anonymous, v.news, v.model_language`;

export interface Variant extends VariantLabel {
  max_rate_factor: number | null;
  panel_method: string | null;
  /** For each listed model, its server's name for it. Another model under the same name is another variant. */
  served_as: Record<string, string> | null;
  prompts: Prompts;
}

/** What a caller may choose. The settings supply the rest. */
export interface VariantChoice {
  mode: Mode;
  prompt_version?: string;
  model?: string;
  specialist_model?: string;
  anonymous?: boolean;
  /** False where a search could find the result. */
  news?: boolean;
  language?: Language;
}

export function shortHash(value: unknown): string {
  return hash("sha256", JSON.stringify(value)).slice(0, 12);
}

/** In the order in which they are hashed into a variant's id. */
const CHOICES =
  "mode model specialist_model prompt_version prompt_hash anonymous max_rate_factor".split(
    " ",
  ) as (keyof Variant)[];

/** Completes a variant with this code, and names it after everything that it is. */
function identify(
  parts: Omit<Variant, "variant_id" | "baseline_version" | "panel_method">,
): Variant {
  const { mode, model } = parts;
  const identity = CHOICES.map((choice) => (parts as Variant)[choice]);
  const extras = [
    parts.news && "news",
    ...Object.entries(parts.served_as ?? {})
      .map(String)
      .sort(),
  ].filter(Boolean);
  const panel_method =
    model === BUILTIN ? WITHOUT_MODEL[mode === "baseline" ? mode : "analysts"] : PANEL_METHOD;
  return {
    ...parts,
    panel_method,
    baseline_version: BASELINE_VERSION,
    // A blind model is told nothing of the baseline.
    variant_id: shortHash([
      ...identity,
      mode === "blind" ? null : BASELINE_VERSION,
      panel_method,
      ...extras,
    ]),
  };
}

export function chooseVariant(config: Config, choice: VariantChoice): Variant {
  const { mode, language = config.TOUCHLINE_LANGUAGE } = choice;
  const ruleBased = {
    mode,
    model: BUILTIN,
    specialist_model: mode === "multi" ? BUILTIN : null,
    prompt_version: null,
    prompt_hash: null,
    anonymous: false,
    news: false,
    served_as: null,
    model_language: null,
    max_rate_factor: null,
    prompts: {},
  };
  if (mode === "baseline") return identify(ruleBased);

  const prompt_version = (choice.prompt_version ?? DEFAULT_VERSIONS[mode]).toLowerCase();
  const names = modelNames(config);
  const model = choice.model ?? names?.aggregator ?? BUILTIN;
  const news = model !== BUILTIN && readsNews(config) && choice.news !== false;
  const prompts = loadPrompts(mode, prompt_version, config.TOUCHLINE_PROMPTS, { language, news });
  if (model === BUILTIN) {
    if (mode !== "blind") return identify({ ...ruleBased, prompt_version });
    throw new Refusal(
      "invalid",
      "Mode blind needs a language model: set LLM_BASE_URL or TOUCHLINE_MODELS.",
    );
  }
  const listed = listedModels(config);
  const specialist_model =
    mode === "multi" ? (choice.specialist_model ?? specialistOf(config, model)) : null;
  const used = [...new Set([model, specialist_model ?? model])];
  for (const name of used) requireOffered(config, name, true);
  const served = used.flatMap((name) =>
    listed.has(name) ? [[name, listed.get(name)!.model]] : [],
  );
  return identify({
    ...{ mode, model, specialist_model, prompt_version, news, prompts },
    prompt_hash: shortHash(prompts),
    anonymous: choice.anonymous ?? false,
    model_language: language,
    max_rate_factor:
      mode === "blind" ? null : (config.TOUCHLINE_MAX_RATE_FACTOR ?? DEFAULT_RATE_FACTOR),
    served_as: served.length > 0 ? (Object.fromEntries(served) as Record<string, string>) : null,
  });
}

/** A variant's id, and then that of the same one writing in the other language. */
export function inAnyLanguage(variant: Variant): string[] {
  if (variant.model === BUILTIN) return [variant.variant_id];
  const turned = (prompt: string): string =>
    variant.model_language === "zh" ? prompt.slice(0, -IN_CHINESE.length) : prompt + IN_CHINESE;
  // The database returns them in another order than that which they were hashed in.
  const agents = [...AGENTS, "aggregator", "single", "blind"] as const;
  const prompts = Object.fromEntries(
    agents.flatMap((agent) =>
      variant.prompts[agent] ? [[agent, turned(variant.prompts[agent])]] : [],
    ),
  );
  return [variant.variant_id, identify({ ...variant, prompt_hash: shortHash(prompts) }).variant_id];
}

export async function saveVariant(
  sql: Sql,
  { variant_id: id, ...variant }: Variant,
): Promise<void> {
  await sql.query(
    "INSERT INTO variants SELECT * FROM jsonb_populate_record(NULL::variants, $1) ON CONFLICT DO NOTHING",
    [jsonb({ id, ...variant })],
  );
}

export async function getVariant(sql: Sql, id: string): Promise<Variant> {
  const [variant] = await sql.query<Variant>(
    `SELECT ${VARIANT_COLUMNS}, v.max_rate_factor, v.panel_method, v.served_as, v.prompts FROM variants v WHERE v.id = $1`,
    [id],
  );
  if (!variant) throw new Refusal("not_found", `There is no variant ${id}.`);
  return variant;
}

/** A variant as this code makes it: itself or, if it is from before an upgrade, its successor. */
export async function currentVariant(sql: Sql, id: string): Promise<Variant> {
  const variant = identify(await getVariant(sql, id));
  if (variant.variant_id !== id) await saveVariant(sql, variant);
  return variant;
}

/** What a variant's successors share with it, as a row of the table aliased `alias`. */
export function choicesOf(alias: string): string {
  return `(${[...CHOICES, "news", "served_as"].map((column) => `${alias}.${column}`).join(", ")})`;
}

/** As in "multi v1, gpt-5-mini + gpt-5". */
export function describeVariant(variant: VariantLabel): string {
  if (variant.mode === "baseline") return "baseline";
  const models = new Set([variant.specialist_model ?? variant.model, variant.model]);
  return `${variant.mode} ${variant.prompt_version}, ${[...models].join(" + ")}${variant.anonymous ? ", anonymous" : ""}${variant.news ? ", with news" : ""}${variant.model_language === "zh" ? ", in Chinese" : ""}`;
}
