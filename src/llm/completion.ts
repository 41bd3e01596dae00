import { z } from "zod";

const tokens = z.int().min(0).max(100_000_000).catch(0);

const toolCall = z.object({
  id: z.string().nullish(),
  function: z.object({
    name: z.string(),
    // Some servers send the arguments as an object instead of its JSON text.
    arguments: z
      .unknown()
      .transform((given) => (typeof given === "string" ? given : JSON.stringify(given ?? {}))),
  }),
});

const choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.string().nullish(),
    refusal: z.string().nullish(),
    reasoning_content: z.string().nullish(),
    tool_calls: z.array(toolCall).nullish(),
  }),
});

/** As much of a chat completion as Touchline reads. */
export const completion = z.object({
  choices: z.tuple([choice], z.unknown()),
  usage: z
    .object({ prompt_tokens: tokens, completion_tokens: tokens })
    .catch({ prompt_tokens: 0, completion_tokens: 0 }),
});
export type Completion = z.output<typeof completion>;
