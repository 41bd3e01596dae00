import { randomBytes } from "node:crypto";
import type { ChatCompletionMessageFunctionToolCall } from "openai/resources";
import type { z } from "zod";
import type { Config } from "../config.js";
import type { Completion } from "./completion.js";
import type { Prompt } from "./dialect.js";
import { ModelError } from "./errors.js";
import { modelBaseUrl } from "./models.js";
import { readReply, withoutThinking } from "./reply-text.js";
import { createTransport, type CallOptions } from "./transport.js";
import type { CallUsage } from "./usage.js";

export type { Message } from "./dialect.js";

/** To go on with the conversation, send this back as it is. */
export interface AssistantMessage {
  role: "assistant";
  content: string;
  tool_calls?: ChatCompletionMessageFunctionToolCall[];
  reasoning_content?: string;
}

export type ChatRequest = Prompt & CallOptions;

/** The shape that a reply is asked to have, and the more lenient check that it must pass. */
export interface ReplyFormat<Value> {
  name: string;
  schema: object;
  check: z.ZodType<Value>;
}

/** Each method makes one paid call, and throws ModelError if that gives nothing usable. */
export interface ModelClient {
  chat(request: ChatRequest): Promise<{ message: AssistantMessage; usage: CallUsage }>;
  structured<Value>(
    request: ChatRequest,
    format: ReplyFormat<Value>,
  ): Promise<{ value: Value; usage: CallUsage }>;
}

/** Told of every call: its usage, or undefined if the server gave no reply. */
export type CallObserver = (model: string, usage: CallUsage | undefined) => void;

// Ollama cuts a long prompt without a word. No tokeniser averages six characters a token on facts.
const CUT_CHARS_PER_TOKEN = 6;
const SMALLEST_CONTEXT = 1024;

function usageOf(prompt: Prompt, reply: Completion, latency: number, config: Config): CallUsage {
  const { prompt_tokens: input, completion_tokens: output } = reply.usage;
  const price = config.LLM_PRICES?.get(prompt.model);
  const characters = JSON.stringify(prompt.messages.map((message) => message.content)).length;
  return {
    model: prompt.model,
    ...reply.usage,
    latency_ms: Math.round(latency),
    cost: price ? (input * price.input + output * price.output) / 1e6 : null,
    prompt_cut: input >= SMALLEST_CONTEXT && characters > CUT_CHARS_PER_TOKEN * input,
  };
}

function assistantMessage(
  { choices: [{ message, finish_reason }] }: Completion,
  usage: CallUsage,
): AssistantMessage {
  if (message.refusal || finish_reason === "content_filter") {
    throw new ModelError("The model declined to answer.", { retryable: false, usage });
  }
  if (finish_reason === "length") {
    throw new ModelError("The reply was cut off by LLM_MAX_TOKENS or the model's context.", {
      retryable: true,
      usage,
    });
  }
  if (finish_reason === "insufficient_system_resource" || finish_reason === "aborted") {
    throw new ModelError(`The server broke off its reply: ${finish_reason}.`, {
      retryable: true,
      usage,
    });
  }
  const calls = (message.tool_calls ?? []).map((call) => ({
    id: call.id || `call_${randomBytes(6).toString("hex")}`,
    type: "function" as const,
    function: call.function,
  }));
  return {
    role: "assistant",
    content: withoutThinking(message.content ?? ""),
    tool_calls: calls.length > 0 ? calls : undefined,
    reasoning_content: message.reasoning_content ?? undefined,
  };
}

/** Undefined when no model server is configured. */
export function createModelClient(config: Config, observe?: CallObserver): ModelClient | undefined {
  const baseUrl = modelBaseUrl(config);
  if (!baseUrl) return undefined;
  const send = createTransport(config, baseUrl);

  const chat: ModelClient["chat"] = async ({ signal, timeoutMs, ...prompt }) => {
    const began = performance.now();
    const reply = await send(prompt, { signal, timeoutMs }).catch((error: unknown) => {
      observe?.(prompt.model, undefined);
      throw error;
    });
    const usage = usageOf(prompt, reply, performance.now() - began, config);
    observe?.(prompt.model, usage);
    return { message: assistantMessage(reply, usage), usage };
  };

  return {
    chat,
    async structured(request, { name, schema, check }) {
      const { message, usage } = await chat({ ...request, output: { name, schema } });
      const read = readReply(message.content, check);
      if ("value" in read) return { value: read.value, usage };
      throw new ModelError(`The reply was not valid: ${read.fault}.`, { retryable: true, usage });
    },
  };
}
