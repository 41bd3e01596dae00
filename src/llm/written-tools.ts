import type { ChatCompletionTool } from "openai/resources";
import type { Message } from "./dialect.js";

function describeTools(tools: ChatCompletionTool[]): string {
  return [
    'To call a tool, reply with only this JSON: {"name": "its name", "arguments": {...}}. The tools:',
    ...tools.flatMap((tool) => (tool.type === "function" ? JSON.stringify(tool.function) : [])),
  ].join("\n");
}

function inWords(message: Message): Message {
  if (message.role === "tool") return { role: "user", content: message.content };
  if (message.role !== "assistant" || !message.tool_calls) return message;
  const calls = message.tool_calls.flatMap((call) =>
    call.type === "function"
      ? `{"name": ${JSON.stringify(call.function.name)}, "arguments": ${call.function.arguments}}`
      : [],
  );
  return { role: "assistant", content: calls.join("\n") };
}

/** The same conversation for a model that takes no tools: they, their calls and results become text. */
export function withToolsWritten(messages: Message[], tools: ChatCompletionTool[]): Message[] {
  return [{ role: "system", content: describeTools(tools) }, ...messages.map(inWords)];
}
