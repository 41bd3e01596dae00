#!/usr/bin/env node
import { isDatabaseOutage } from "../platform/db/outage.js";
import { messageOf, Refusal } from "../platform/errors.js";
import { say } from "./output.js";
import { createProgram } from "./program.js";

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", () => undefined);

try {
  await (await createProgram(process.argv[2])).parseAsync();
} catch (error) {
  process.exitCode = 1;
  if (error instanceof Refusal) say(error.message);
  else if (isDatabaseOutage(error))
    say(`A server did not answer (${messageOf(error)}). "touchline doctor" names the fix.`);
  else console.error(error);
}
