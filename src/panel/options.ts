import { z } from "zod";
import type { Config } from "../platform/settings/config.js";
import { modelNames, offeredModels, specialistOf } from "../platform/llm/models.js";
import { DEFAULT_VERSIONS, promptVersions, PROMPTED_MODES } from "./prompts.js";
import { AGENTS, agentsOf } from "./specialists/index.js";
import { readsNews } from "./news/search.js";
import { BUILTIN } from "./variant.js";

const promptedMode = z.enum(PROMPTED_MODES);

export const panelOptions = z
  .object({
    model: z.string(),
    specialist_model: z.string(),
    models: z
      .array(z.object({ name: z.string(), specialist: z.string() }))
      .describe("Those that `model` may name, the default first"),
    agents: z.array(z.enum(AGENTS)),
    currency: z.string().describe("Of every cost"),
    default_prompt_versions: z.record(promptedMode, z.string()),
    prompt_versions: z.record(promptedMode, z.array(z.string())),
  })
  .meta({ id: "PanelOptions" });
export type PanelOptions = z.output<typeof panelOptions>;

/** What a caller can choose from, and who will answer. */
export function describePanel(config: Config): PanelOptions {
  const names = modelNames(config);
  const versions = (mode: z.output<typeof promptedMode>): string[] =>
    promptVersions(mode, config.TOUCHLINE_PROMPTS);
  return {
    model: names?.aggregator ?? BUILTIN,
    specialist_model: names?.specialist ?? BUILTIN,
    models: offeredModels(config).map((name) => ({ name, specialist: specialistOf(config, name) })),
    agents: agentsOf({ news: readsNews(config) && names !== undefined }),
    currency: config.LLM_CURRENCY,
    default_prompt_versions: DEFAULT_VERSIONS,
    prompt_versions: {
      multi: versions("multi"),
      single: versions("single"),
      blind: versions("blind"),
    },
  };
}
