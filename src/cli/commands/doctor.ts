import type { Check } from "../../local/doctor/check.js";
import { checkStack, DATABASE_FIX } from "../../local/doctor/checks.js";
import { checkPanel } from "../../local/doctor/models.js";
import { messageOf, Refusal } from "../../platform/errors.js";
import { command, type JsonOption } from "../command.js";
import { print } from "../output.js";
import { readSettings } from "../settings.js";
import { withStack } from "../with-stack.js";

async function doctor(options: JsonOption): Promise<void> {
  const config = readSettings();
  const workerExpected = Boolean(config.DATABASE_URL && config.TEMPORAL_ADDRESS);
  const servers = await withStack({ worker: false }, (stack) =>
    checkStack(stack, workerExpected),
  ).catch(
    // A Refusal's own message names its fix.
    (error: unknown): Check[] => [
      {
        name: "Servers",
        ok: false,
        detail: messageOf(error),
        fix: error instanceof Refusal ? null : DATABASE_FIX,
      },
    ],
  );
  const checks = [...servers, ...(await checkPanel(config))];
  const ok = checks.every((each) => each.ok);
  const width = Math.max(...checks.map(({ name }) => name.length));
  const line = ({ name, ok, detail, fix }: Check): string =>
    `${ok ? "ok   " : "FAULT"}  ${name.padEnd(width)}  ${detail}${fix ? `\n${" ".repeat(width + 9)}${ok ? "Note" : "Fix"}: ${fix}` : ""}`;
  print(options, { ok, checks }, () => checks.map(line).join("\n"));
  if (!ok) process.exitCode = 1;
}

export default command(
  "doctor",
  "check the servers, the sources and the models, and name the fix for each fault",
).action(doctor);
