import type { ChatCompletionMessageParam, ChatCompletionTool } from "openai/resources";
import { withToolsWritten } from "./written-tools.js";

/** The parts of the chat protocol on which OpenAI-compatible servers and models differ. */
export interface Dialect {
  output: "schema" | "schema_without_lengths" | "json_mode" | "text";
  lengthCap: "max_tokens" | "max_completion_tokens";
  takesTemperature: boolean;
  takesTools: boolean;
  toolsNeedReasoningOff: boolean;
  takesReasoningBack: boolean;
}

export const COMMON_DIALECT: Dialect = {
  output: "schema",
  lengthCap: "max_tokens",
  takesTemperature: true,
  takesTools: true,
  toolsNeedReasoningOff: false,
  takesReasoningBack: true,
};

/** DeepSeek wants an assistant message back with the reasoning that it came with. */
export type Message = ChatCompletionMessageParam & { reasoning_content?: string };

export interface Prompt {
  model: string;
  messages: Message[];
  tools?: ChatCompletionTool[];
  output?: { name: string; schema: object };
}

const TEMPERATURE = 0.2;

function responseFormat({ output }: Prompt, dialect: Dialect): object | undefined {
  if (!output || dialect.output === "text") return undefined;
  if (dialect.output === "json_mode") return { type: "json_object" };
  const keepsLengths = dialect.output === "schema";
  const schema: unknown = JSON.parse(JSON.stringify(output.schema), (key, value: unknown) =>
    key === "maxLength" && !keepsLengths ? undefined : value,
  );
  return { type: "json_schema", json_schema: { name: output.name, strict: true, schema } };
}

export function requestBody(prompt: Prompt, dialect: Dialect, maxTokens: number): object {
  const { messages, tools } =
    prompt.tools && !dialect.takesTools
      ? { messages: withToolsWritten(prompt.messages, prompt.tools), tools: undefined }
      : prompt;
  return {
    model: prompt.model,
    messages: dialect.takesReasoningBack
      ? messages
      : messages.map(({ reasoning_content, ...message }) => message),
    tools,
    response_format: responseFormat(prompt, dialect),
    [dialect.lengthCap]: maxTokens,
    temperature: dialect.takesTemperature ? TEMPERATURE : undefined,
    reasoning_effort: tools && dialect.toolsNeedReasoningOff ? "none" : undefined,
  };
}

/**
 * What to change when a server's `complaint` names something that was sent. Every change goes one
 * way only, so the negotiation ends.
 */
export function concession(
  prompt: Prompt,
  sent: Dialect,
  complaint: string,
): Partial<Dialect> | undefined {
  const names = (pattern: RegExp): boolean => pattern.test(complaint);
  if (prompt.output && sent.output === "schema" && names(/maxLength/)) {
    return { output: "schema_without_lengths" };
  }
  if (prompt.output && sent.output !== "text" && names(/response_format|json_schema|json_object/)) {
    return { output: sent.output === "json_mode" ? "text" : "json_mode" };
  }
  if (
    sent.lengthCap === "max_tokens" &&
    names(/max_tokens/) &&
    names(/max_completion_tokens|unsupported/i)
  ) {
    return { lengthCap: "max_completion_tokens" };
  }
  if (sent.takesTemperature && names(/temperature/)) return { takesTemperature: false };
  if (prompt.tools && sent.takesTools && names(/does not support tools/)) {
    return { takesTools: false };
  }
  if (prompt.tools && !sent.toolsNeedReasoningOff && names(/reasoning_effort/)) {
    return { toolsNeedReasoningOff: true };
  }
  const sentReasoning = prompt.messages.some((message) => message.reasoning_content !== undefined);
  if (sentReasoning && sent.takesReasoningBack && names(/reasoning_content/)) {
    return { takesReasoningBack: false };
  }
  return undefined;
}
