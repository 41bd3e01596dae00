import { emptyAnswerCache, refreshCatalog } from "../../operations/ask-admin.js";
import { perform } from "../../operations/operation.js";
import { callerOf, keyedCommand, type KeyOptions } from "../caller.js";
import { print, table } from "../output.js";
import { withStack } from "../with-stack.js";

export default keyedCommand(
  "catalog",
  "read each database's tables again, and empty the answer cache",
).action((options: KeyOptions) =>
  withStack({ worker: true }, async (stack) => {
    const call = { caller: await callerOf(stack, options) };
    const report = await perform(refreshCatalog, stack, {}, call);
    await perform(emptyAnswerCache, stack, {}, call);
    const rows = report.databases.map(({ name, tables, error }) => [name, tables, error]);
    print(options, report, () => table(["Database", "Tables", "Problem"], rows));
    if (report.databases.some(({ error }) => error)) process.exitCode = 1;
  }),
);
