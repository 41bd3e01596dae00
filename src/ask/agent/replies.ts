import { z } from "zod";
import type { AssistantMessage } from "../../llm/client.js";
import { jsonObjectsIn } from "../../llm/reply-text.js";
import type { StoredResult } from "../results.js";
import { TOOLS } from "./tools.js";

const MAX_CALLS = 8;

const writtenCall = z.object({
  name: z.string().refine((name) => TOOLS.has(name)),
  arguments: z.unknown().optional(),
  parameters: z.unknown().optional(),
});
const bareQuery = z.object({ sql: z.string() });

export function callMessage(id: string, name: string, given: unknown): AssistantMessage {
  const json = typeof given === "string" ? given : JSON.stringify(given ?? {});
  const call = { id, type: "function" as const, function: { name, arguments: json } };
  return { role: "assistant", content: "", tool_calls: [call] };
}

function callWrittenIn(text: string, hasResult: boolean): [string, unknown] | undefined {
  const objects = [...jsonObjectsIn(text)];
  const call = objects.map((each) => writtenCall.safeParse(each).data).find(Boolean);
  if (call) return [call.name, call.arguments ?? call.parameters];
  // Once there is a result, SQL in a reply is more likely the answer showing its working.
  if (hasResult) return undefined;
  const sql =
    objects.map((each) => bareQuery.safeParse(each).data?.sql).find(Boolean) ??
    /```(?:sql|postgresql)?\s*((?:select|with)\b[^`]+)```/i.exec(text)?.[1] ??
    /^(?:SELECT|WITH)\s[^]*/.exec(text)?.[0];
  return sql === undefined ? undefined : ["execute_sql", { sql: sql.trim() }];
}

/** Small models print a tool call, or just the SQL, as text. That is taken as the call. */
export function withCallsRead(
  message: AssistantMessage,
  turn: number,
  hasResult: boolean,
): AssistantMessage {
  if (message.tool_calls) return { ...message, tool_calls: message.tool_calls.slice(0, MAX_CALLS) };
  const written = callWrittenIn(message.content, hasResult);
  return written ? { ...message, ...callMessage(`call_${turn}`, ...written) } : message;
}

const bare = (sql: string): string => sql.toLowerCase().replace(/[\s;]/g, "");

/** A reply that proposes some other query is no answer, though one may quote a query that was run. */
export function offersUnrunQuery(reply: string, results: StoredResult[]): boolean {
  const start = reply.search(/\bSELECT\s/);
  if (start < 0 || !/\sFROM\s/.test(reply.slice(start))) return false;
  return !results.some(({ shown }) => bare(reply).includes(bare(shown.sql)));
}
