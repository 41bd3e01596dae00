import { Option, type Command } from "commander";
import { LOCAL_ADMIN, type Caller } from "../platform/access/caller.js";
import { callerWithKey } from "../platform/access/keys.js";
import { policyReader } from "../platform/access/policy.js";
import { denialLog } from "../ask/governance/denials.js";
import type { Stack } from "../operations/use-cases/connection.js";
import { checkPermission, type Operation } from "../operations/operation.js";
import { performTyped, type Action, type Fitting } from "./action.js";
import { command, type JsonOption } from "./command.js";
import { withStack } from "./with-stack.js";
import type { Store } from "../threads/tasks.js";

export interface KeyOptions extends JsonOption {
  key?: string;
}

/** A command that takes --key. */
export function keyedCommand(name: string, description: string): Command {
  const key = new Option("--key <key>", "act as this key's user, not as the local admin");
  return command(name, description).addOption(key.env("TOUCHLINE_KEY"));
}

/** Whoever can run a command has the database, so without a key they are the local admin. */
export async function callerOf(
  { db, config, clock }: Store,
  { key }: KeyOptions,
  operation?: Pick<Operation, "name" | "permission">,
): Promise<Caller> {
  let caller: Caller | undefined;
  try {
    caller = key
      ? await callerWithKey(db, policyReader(config.ASK_POLICY), key, clock())
      : LOCAL_ADMIN;
    if (operation) checkPermission(operation, caller);
    return caller;
  } catch (error) {
    await denialLog(db, clock)(
      error,
      `${operation?.name ?? "a command"} at the command line`,
      caller,
    );
    throw error;
  }
}

/** The action of a command that runs as the user of --key. With `worker`, it waits on a workflow. */
export function asCaller<Input, Given, Reply>(
  operation: Operation<Stack, Input, Reply>,
  render: (reply: Reply, input: Input) => string,
  { worker = false, ...fitting }: Fitting<Stack, Given, Reply> & { worker?: boolean } = {},
): Action {
  return (...args) =>
    withStack({ worker }, async (stack) => {
      const typed = args.at(-1) as Command;
      const caller = await callerOf(stack, typed.opts(), operation);
      return performTyped(typed, operation, render, fitting, stack, { caller });
    });
}
