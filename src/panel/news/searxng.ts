import { decodeHTML } from "entities";
import { z } from "zod";
import { messageOf } from "../../platform/errors.js";
import { bodyWithin, fetchOutside } from "../../platform/http.js";
import { ModelError, type ModelFault } from "../../platform/llm/errors.js";
import { parseJson } from "../../platform/llm/messages.js";
import type { Exchange } from "../../platform/llm/usage.js";
import type { Hit } from "./story.js";

/** No listed model can have this lane's name. */
export const SEARXNG = { lane: "~searxng", concurrency: 4, timeoutMs: 20_000 };
const MOST_BYTES = 2_000_000;

const result = z.object({
  url: z.string(),
  title: z.string().catch(""),
  content: z.string().catch(""),
  publishedDate: z.string().catch(""),
});
const reply = z.object({
  results: z.array(result.nullable().catch(null)),
  unresponsive_engines: z.array(z.unknown()).catch([]),
});

function faultOf(status: number): [string, ModelFault] {
  if (status === 403)
    return ['answered 403. Add "json" to search.formats in its settings', { retryable: false }];
  if (status >= 500) return [`answered ${status}`, { retryable: true, kind: "server_error" }];
  if (status !== 429) return [`answered ${status}`, { retryable: false }];
  const cause = "answered 429. Its limiter allows few JSON calls: turn that off";
  return [cause, { retryable: false, kind: "rate_limit" }];
}

/** The week's news on one query. It opens no address but SearXNG's own. */
export async function searchSearxng(
  address: string,
  q: string,
  cancelled: AbortSignal,
): Promise<{ hits: Hit[]; exchange: Exchange }> {
  const request = { q, format: "json", categories: "news", time_range: "week" };
  const url = new URL(address.replace(/(\/search)?\/*$/, "/search"));
  url.search = new URLSearchParams(request).toString();
  const failure = (cause: string, fault: ModelFault): ModelError =>
    new ModelError(`SearXNG ${cause}.`, fault);
  const timeout = AbortSignal.timeout(SEARXNG.timeoutMs);
  let text: string;
  try {
    const response = await fetchOutside(url, {
      redirect: "manual",
      signal: AbortSignal.any([timeout, cancelled]),
    });
    text = String((await bodyWithin(response, MOST_BYTES)) ?? "");
    if (!response.ok) throw failure(...faultOf(response.status));
  } catch (error) {
    if (error instanceof ModelError) throw error;
    if (timeout.aborted)
      throw failure("did not answer in time", { retryable: true, kind: "timeout" });
    const cause =
      (error as { cause?: { code?: string } }).cause?.code ??
      messageOf(error).replace(/\S+:\/\/\S+/g, "");
    throw failure(`cannot be reached (${cause}). Check NEWS_SEARXNG_URL`, {
      retryable: true,
      kind: "unreachable",
    });
  }
  const { data } = reply.safeParse(parseJson(text));
  if (!data)
    throw failure("gave no list of results. Check NEWS_SEARXNG_URL", {
      retryable: false,
      kind: "invalid_reply",
    });
  // No news, and no answer, are different things.
  if (data.results.length === 0 && data.unresponsive_engines.length > 0) {
    throw failure("got no answer from its engines", { retryable: true, kind: "server_error" });
  }
  const results = data.results.filter((each) => each !== null).slice(0, 100);
  const hits = results.map(({ url, title, content, publishedDate }) => ({
    url,
    title: decodeHTML(title),
    text: decodeHTML(content),
    day: z.iso.date().safeParse(publishedDate.slice(0, 10)).data,
  }));
  return { hits, exchange: { request, reply: { results } } };
}
