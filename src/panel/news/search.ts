import type { Fixture } from "../../football/matches/fixture.js";
import { realNames } from "../../forecasts/words/naming.js";
import type { CallOptions } from "../../platform/llm/transport.js";
import { ModelError } from "../../platform/llm/errors.js";
import { callLimits, type CallLimits } from "../../platform/llm/models.js";
import type { CallUsage } from "../../platform/llm/usage.js";
import type { Services } from "../../platform/services.js";
import type { Config } from "../../platform/settings/config.js";
import { hitsIn, searchQuestion } from "./cited.js";
import { SEARXNG, searchSearxng } from "./searxng.js";
import type { Hit } from "./story.js";
import { SIDES } from "../../presentation/sides.js";

export function readsNews({ NEWS_MODEL, NEWS_SEARXNG_URL }: Config): boolean {
  return Boolean(NEWS_MODEL ?? NEWS_SEARXNG_URL);
}

export function searchLimits(config: Config): CallLimits {
  return config.NEWS_MODEL
    ? callLimits(config, config.NEWS_MODEL)
    : { lane: SEARXNG.lane, timeoutMs: SEARXNG.timeoutMs };
}

/** One search for a match's news: by NEWS_MODEL's server if that is set, and otherwise by SearXNG. */
export async function searchNews(
  { config, model, clock }: Pick<Services, "config" | "model" | "clock">,
  fixture: Fixture,
  options: CallOptions & { signal: AbortSignal },
): Promise<{ hits: Hit[]; usage: CallUsage }> {
  const { NEWS_MODEL, NEWS_SEARXNG_URL } = config;
  const naming = realNames(fixture);
  if (NEWS_MODEL && model) {
    const today = clock().toISOString().slice(0, 10);
    const question = searchQuestion(naming.heading, today);
    const { found, usage } = await model.search({ model: NEWS_MODEL, question, ...options });
    return { hits: hitsIn(found, today), usage };
  }
  if (!NEWS_SEARXNG_URL) {
    throw new ModelError("This worker cannot search: set NEWS_MODEL or NEWS_SEARXNG_URL.", {
      retryable: false,
    });
  }
  const began = performance.now();
  const searches = await Promise.all(
    SIDES.map((side) => {
      // SearXNG reads a word that starts with ! or : as a command.
      const name = naming.club(fixture[side]).replace(/[^\p{L}\p{N}'.& -]/gu, " ");
      return searchSearxng(NEWS_SEARXNG_URL, `${name} football`, options.signal);
    }),
  );
  options.onExchange?.({
    request: searches.map(({ exchange }) => exchange.request),
    reply: searches.map(({ exchange }) => exchange.reply),
  });
  const latency_ms = Math.round(performance.now() - began);
  const free = { prompt_tokens: 0, completion_tokens: 0, cost: 0, prompt_cut: false };
  return {
    hits: searches.flatMap(({ hits }) => hits),
    usage: { model: "searxng", ...free, latency_ms, searches: searches.length },
  };
}
