import { settle } from "../../operations/eval.js";
import { perform } from "../../operations/operation.js";
import { command, type JsonOption } from "../command.js";
import { print } from "../output.js";
import { withStack } from "../with-stack.js";

async function settleAction(options: JsonOption): Promise<void> {
  const { workflow_id, ...result } = await withStack({ worker: true }, async (stack) =>
    (await perform(settle, stack, {})).result(),
  );
  const counts = Object.entries(result).map(([what, number]) => `${number} ${what}`);
  print(options, result, () => `Predictions: ${counts.join(", ")}.`);
}

export default command("settle", "score predictions against the results stored").action(
  settleAction,
);
