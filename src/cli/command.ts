import { Command, InvalidArgumentError, Option } from "commander";
import type { z } from "zod";
import { language } from "../platform/language.js";

export interface JsonOption {
  json?: boolean;
}

/** A command that takes --json, as every one does. */
export function command(name: string, description: string): Command {
  return new Command(name).description(description).option("--json", "print JSON");
}

/** A command of several. Typed alone, it runs the first. */
export function commandGroup(name: string, description: string, members: Command[]): Command {
  const group = new Command(name).description(description);
  members.forEach((member, at) => group.addCommand(member, { isDefault: at === 0 }));
  return group;
}

/** Checks an option or an argument with the schema that the API uses for the same value. */
export function parsedBy<Value>(schema: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const parsed = schema.safeParse(text);
    if (parsed.success) return parsed.data;
    throw new InvalidArgumentError(`(${parsed.error.issues[0]!.message})`);
  };
}

/** For an option that may be given more than once. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export const languageOption = (): Option =>
  new Option("--language <code>", "of the text").choices(language.options);
