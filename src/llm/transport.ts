import OpenAI, { APIError } from "openai";
import type { ChatCompletionCreateParamsNonStreaming } from "openai/resources";
import type { Config } from "../config.js";
import { withDeadline } from "../deadline.js";
import { messageOf } from "../errors.js";
import { completion, type Completion } from "./completion.js";
import { COMMON_DIALECT, concession, requestBody, type Dialect, type Prompt } from "./dialect.js";
import { ModelError } from "./errors.js";
import { modelFetch } from "./fetch.js";
import { complaintOf, diagnose } from "./http-faults.js";

export interface CallOptions {
  signal?: AbortSignal;
  /** By default LLM_TIMEOUT_SECONDS. */
  timeoutMs?: number;
}

export type Transport = (prompt: Prompt, options: CallOptions) => Promise<Completion>;

function deepestMessage(error: unknown): string {
  return error instanceof Error && error.cause ? deepestMessage(error.cause) : messageOf(error);
}

/** Sends prompts to one server, in the dialect that each of its models turns out to speak. */
export function createTransport(config: Config, baseURL: string): Transport {
  const { LLM_API_KEY: key, LLM_TIMEOUT_SECONDS: seconds } = config;
  const client = new OpenAI({
    baseURL,
    apiKey: key ?? "none",
    organization: null,
    project: null,
    // Temporal retries, and the deadline below also covers reading the body.
    maxRetries: 0,
    timeout: 2000 * Math.ceil(seconds),
    logLevel: "off",
    fetch: modelFetch,
  });
  const dialects = new Map<string, Dialect>();
  // Servers quote a bad key back, whole or with its middle starred out.
  const redact = (text: string): string =>
    (key ? text.replaceAll(key, "[key]") : text).slice(0, 300).replace(/\S*\*{3,}\S*/g, "[key]");

  async function negotiate(prompt: Prompt, dialect: Dialect, signal: AbortSignal): Promise<string> {
    const body = {
      ...requestBody(prompt, dialect, config.LLM_MAX_TOKENS),
      ...config.LLM_EXTRA_BODY,
    };
    try {
      const response = await client.chat.completions
        .create(body as unknown as ChatCompletionCreateParamsNonStreaming, { signal })
        .asResponse();
      return await response.text();
    } catch (error) {
      const objects = error instanceof APIError && [400, 422].includes(error.status as number);
      const change = objects && concession(prompt, dialect, complaintOf(error));
      if (!change) throw error;
      dialects.set(prompt.model, { ...(dialects.get(prompt.model) ?? dialect), ...change });
      return negotiate(prompt, { ...dialect, ...change }, signal);
    }
  }

  function failureOf(error: unknown): ModelError {
    if (error instanceof APIError && error.status) {
      const { advice = "", ...fault } = diagnose(error);
      return new ModelError(
        `The model server answered ${redact(error.message)} ${advice}`.trim(),
        fault,
      );
    }
    const cause = redact(deepestMessage(error));
    return new ModelError(`The call to the model server failed: ${cause}. Check LLM_BASE_URL.`, {
      retryable: true,
    });
  }

  return async (prompt, { signal: cancelled, timeoutMs = seconds * 1000 }) => {
    const dialect = dialects.get(prompt.model) ?? COMMON_DIALECT;
    const body = await withDeadline(timeoutMs, cancelled, (signal) =>
      negotiate(prompt, dialect, signal).catch((error: unknown) => {
        cancelled?.throwIfAborted();
        if (!signal.aborted) throw failureOf(error);
        const late =
          `The model did not answer within ${timeoutMs / 1000} s. Raise LLM_TIMEOUT_SECONDS or, ` +
          "if the server queues calls, lower LLM_CONCURRENCY.";
        throw new ModelError(late, { retryable: true });
      }),
    );
    try {
      return completion.parse(JSON.parse(body));
    } catch {
      const start = JSON.stringify(redact(body.trim()).slice(0, 80));
      throw new ModelError(`The model server's reply is not a chat completion: ${start}`, {
        retryable: true,
      });
    }
  };
}
