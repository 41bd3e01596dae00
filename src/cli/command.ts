import { Command, InvalidArgumentError } from "commander";
import type { z } from "zod";

export interface JsonOption {
  json?: boolean;
}

/** A command that takes --json, as every one does. */
export function command(name: string, description: string): Command {
  return new Command(name).description(description).option("--json", "print JSON");
}

/** Checks an option or an argument with the schema that the API uses for the same value. */
export function parsedBy<Value>(schema: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const parsed = schema.safeParse(text);
    if (parsed.success) return parsed.data;
    throw new InvalidArgumentError(`(${parsed.error.issues[0]!.message})`);
  };
}
