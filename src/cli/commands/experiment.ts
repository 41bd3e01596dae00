import { z } from "zod";
import { followRun } from "../../operations/use-cases/runs.js";
import { Refusal } from "../../platform/errors.js";
import { estimateExperiment, getExperiment, startExperiment } from "../../operations/eval.js";
import { perform, validated } from "../../operations/operation.js";
import { parsedBy, type JsonOption } from "../command.js";
import { filteredCommand } from "../filtered-command.js";
import { print, say } from "../output.js";
import { describeCalls, renderExperiment } from "../render-scoreboard.js";
import { withStack } from "../with-stack.js";

interface ExperimentOptions extends JsonOption {
  league?: string;
  season?: string;
  from?: string;
  to?: string;
  matches?: number;
  maxCalls?: number;
  showNames?: boolean;
  dryRun?: boolean;
}

/** MODE[:PROMPT_VERSION][@MODEL[+SPECIALIST_MODEL]]. A model's name may itself hold a colon. */
export function parseVariant(spec: string): Record<string, string | undefined> {
  const pattern =
    /^(?<mode>multi|single|blind|baseline)(:(?<prompt_version>[\w.-]+))?(@(?<model>[^+]+)(\+(?<specialist_model>.+))?)?$/;
  const parts = pattern.exec(spec.trim())?.groups;
  if (parts) return { ...parts };
  throw new Refusal(
    "invalid",
    `"${spec}" is not a variant. Write one like multi, single:v2 or multi:v1@strong+cheap.`,
  );
}

async function experiment(specs: string[], options: ExperimentOptions): Promise<void> {
  const { maxCalls: max_calls, showNames: show_names } = options;
  const variants = specs.map(parseVariant);
  const input = validated(startExperiment.input!, { ...options, variants, max_calls, show_names });
  await withStack({ worker: !options.dryRun }, async (stack) => {
    const estimate = await perform(estimateExperiment, stack, input);
    const needs = `On ${estimate.matches} matches, this needs ${describeCalls(estimate)}.`;
    if (options.dryRun) return print(options, estimate, () => needs);
    say(needs);
    const { runId: id, result } = await perform(startExperiment, stack, input);
    say(`Running ${id}. If it is interrupted, the same command picks it up again.`);
    await followRun(stack, id, ({ data }) => {
      const { reached, error } = data as { reached?: number; error?: string };
      say(error ? `  a prediction failed: ${error}` : `  ${reached} matches done`);
    });
    const { out_of_budget } = await result();
    const report = await perform(getExperiment, stack, { id });
    if (out_of_budget) {
      say(
        report.compared === 0 && report.failures.length > 0
          ? "The call budget went on calls that failed. Mend their cause before you run it again."
          : "The call budget ran out. Run it again to go on: what is stored costs nothing.",
      );
    }
    print(options, { workflow_id: id, out_of_budget, ...report }, () => renderExperiment(report));
    if (report.compared === 0) process.exitCode = 1;
  });
}

const count = parsedBy(z.coerce.number().int().min(0));

export default filteredCommand("experiment", "compare variants on the same past matches")
  .argument("<variants...>", "each MODE[:PROMPT_VERSION][@MODEL[+SPECIALIST_MODEL]]")
  .option("--matches <count>", "the latest this many; 100 by default", count)
  .option("--max-calls <count>", "the budget; by default a tenth more than it needs", count)
  .option("--show-names", "let the model see clubs, players and dates")
  .option("--dry-run", "only say how many model calls it needs, and their cost")
  .action(experiment);
