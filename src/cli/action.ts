// Most commands only name an operation and say how to show its reply.
import { Option, type Command } from "commander";
import { formatsOf, performAsText, type Format } from "../operations/formats.js";
import { perform, validated, type Call, type Operation } from "../operations/operation.js";
import { WHOLE_LIST } from "../platform/db/paging.js";
import type { Store } from "../threads/tasks.js";
import type { JsonOption } from "./command.js";
import { plain, print } from "./output.js";
import { withDatabase } from "./with-database.js";

export interface Fitting<Services, Given, Reply> {
  /** The part of the input that is not an argument or an option of the same name. */
  input?(given: Given, services: Services): object | Promise<object>;
  /** What --json prints, if not the reply. */
  json?(reply: Reply): unknown;
  /** Advice, warnings and the exit code, which --json gets too. */
  after?(reply: Reply): void;
}

/** Commander passes the command last. */
export type Action = (...args: unknown[]) => Promise<void>;

export function formatOption(operation: Pick<Operation, "csv" | "markdown">): Option {
  return new Option("--format <format>", "how to print it").choices(formatsOf(operation));
}

/** A command's arguments and options as an operation names them: --as-of is `as_of`. */
function givenTo(command: Command): Record<string, unknown> {
  const values: unknown[] = command.processedArgs;
  const args = command.registeredArguments.map((each, at) => [each.name(), values[at]] as const);
  const named = [...args, ...Object.entries(command.opts<object>())].map(([name, value]) => [
    name.replace(/-|(?=[A-Z])/g, "_").toLowerCase(),
    value,
  ]);
  return Object.fromEntries(named) as Record<string, unknown>;
}

/** Performs an operation on what was typed, and prints its reply. With no --limit, a list is whole. */
export async function performTyped<Services, Input, Given, Reply>(
  command: Command,
  operation: Operation<Services, Input, Reply>,
  render: (reply: Reply, input: Input) => string,
  { input: complete, json, after }: Fitting<Services, Given, Reply>,
  services: Services,
  call?: Partial<Call>,
): Promise<void> {
  const typed = givenTo(command);
  const given = { ...typed, ...(await complete?.(typed as Given, services)) };
  const fields = Object.entries(given).filter(([name]) => name in (operation.input?.shape ?? {}));
  const isWhole = !("limit" in given) && !command.options.some(({ long }) => long === "--limit");
  const input = {
    ...(operation.input && validated(operation.input, Object.fromEntries(fields))),
    ...(isWhole && operation.input?.shape.limit && WHOLE_LIST),
  } as Input;
  const options = command.opts<JsonOption & { format?: Format }>();
  const format = options.json ? "json" : options.format;
  if (format === "csv" || format === "md") {
    const { text } = await performAsText(format, operation, services, input, call);
    return console.log(plain(text.trimEnd()));
  }
  const reply = await perform(operation, services, input, call);
  print({ json: format === "json" }, json ? json(reply) : reply, () => render(reply, input));
  after?.(reply);
}

/** The action of a command whose operation needs only the database. */
export function onDatabase<Input, Given, Reply>(
  operation: Operation<Store, Input, Reply>,
  render: (reply: Reply, input: Input) => string,
  fitting: Fitting<Store, Given, Reply> = {},
): Action {
  return (...args) =>
    withDatabase((store) =>
      performTyped(args.at(-1) as Command, operation, render, fitting, store),
    );
}
