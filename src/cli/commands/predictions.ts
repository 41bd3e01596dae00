import type { Command } from "commander";
import { OUTCOMES } from "../../maths/markets/grid.js";
import { perform, validated } from "../../operations/operation.js";
import { listPredictions } from "../../operations/predictions.js";
import { callsOfPrediction } from "../../panel/predictions/calls.js";
import { withDatabase } from "../with-database.js";
import { describeVariant } from "../../panel/variant.js";
import type { Prediction } from "../../panel/predictions/prediction.js";
import { predictionQuery } from "../../panel/predictions/stored.js";
import { typedLeague } from "../../platform/fields.js";
import { command, parsedBy } from "../command.js";
import { formatOption, printAs, type FormatOptions } from "../format-option.js";
import { renderPage, table } from "../output.js";
import { EDITION } from "../../forecasts/current.js";
import { outcomePercentages } from "../../presentation/figures.js";

function render(predictions: Prediction[]): string {
  return table(
    ["Id", "Day", "Match", "Home", "Draw", "Away", "From"],
    predictions.map((each) => [
      ...[
        each.id,
        each.match.kickoff.slice(0, 10),
        `${each.match.home.name} v ${each.match.away.name}`,
      ],
      ...OUTCOMES.map((outcome) => `${outcomePercentages(each.probabilities)[outcome]}%`),
      describeVariant(each) + (each.settlement?.status === "void" ? ", void" : ""),
    ]),
  );
}

/** With no limit, those of every prediction. One that was weighed again shares the calls of the first. */
function printCalls(options: { limit?: string }): Promise<void> {
  const query = validated(predictionQuery, options);
  return withDatabase(async (store) => {
    let { cursor } = query;
    do {
      const page = await perform(listPredictions, store, { ...query, cursor });
      for (const { id: prediction_id, match_id, variant_id, workflow_id } of page.items) {
        if (workflow_id.includes(EDITION)) continue;
        for (const call of await callsOfPrediction(store.db, prediction_id)) {
          console.log(JSON.stringify({ prediction_id, match_id, variant_id, ...call }));
        }
      }
      cursor = page.next_cursor ?? undefined;
    } while (cursor && !options.limit);
  });
}

export default function predictionsCommand(): Command {
  return command("predictions", "list stored predictions, newest first")
    .option("--league <code>", "as in en.1", parsedBy(typedLeague))
    .option("--mode <mode>", "baseline, single, multi or blind")
    .option("--limit <count>", "how many to show; a CSV has them all")
    .option("--cursor <cursor>", "go on from an earlier page")
    .option("--calls", "print every model call of those predictions instead, as JSON Lines")
    .addOption(formatOption(listPredictions))
    .action((options: FormatOptions & { calls?: boolean; limit?: string }) =>
      options.calls
        ? printCalls(options)
        : printAs(
            options,
            listPredictions,
            () => validated(predictionQuery, options),
            (page) => renderPage(page, render),
          ),
    );
}
