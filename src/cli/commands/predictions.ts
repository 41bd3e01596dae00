import type { Command } from "commander";
import { pagesOf } from "../../operations/formats.js";
import { validated } from "../../operations/operation.js";
import { listPredictions } from "../../operations/predictions.js";
import { callsOfPrediction } from "../../panel/predictions/calls.js";
import { EDITION } from "../../forecasts/current.js";
import { formatOption, onDatabase } from "../action.js";
import { chanceCells, pairing, renderPage, table } from "../output.js";
import { withDatabase } from "../with-database.js";
import { describeVariant } from "../../panel/variant.js";
import type { Prediction } from "../../panel/predictions/prediction.js";
import { predictionQuery } from "../../panel/predictions/stored.js";
import { typedLeague } from "../../platform/fields.js";
import { command, parsedBy } from "../command.js";

function render(predictions: Prediction[]): string {
  return table(
    ["Id", "Day", "Match", "Home", "Draw", "Away", "From"],
    predictions.map((each) => [
      ...[each.id, each.match.kickoff.slice(0, 10), pairing(each.match)],
      ...chanceCells(each.probabilities),
      describeVariant(each) + (each.settlement?.status === "void" ? ", void" : ""),
    ]),
  );
}

/** With no limit, those of every prediction. One that was weighed again shares the calls of the first. */
function printCalls(options: { limit?: string }): Promise<void> {
  const query = validated(predictionQuery, options);
  return withDatabase(async (store) => {
    for await (const page of pagesOf(listPredictions, store, query)) {
      for (const { id: prediction_id, match_id, variant_id, workflow_id } of page.items) {
        if (workflow_id.includes(EDITION)) continue;
        for (const call of await callsOfPrediction(store.db, prediction_id)) {
          console.log(JSON.stringify({ prediction_id, match_id, variant_id, ...call }));
        }
      }
      if (options.limit) return;
    }
  });
}

const printPage = onDatabase(listPredictions, (page) => renderPage(page, render));

export default command("predictions", "list stored predictions, newest first")
  .option("--league <code>", "as in en.1", parsedBy(typedLeague))
  .option("--mode <mode>", "baseline, single, multi or blind")
  .option("--limit <count>", "how many to show; a CSV has them all")
  .option("--cursor <cursor>", "go on from an earlier page")
  .option("--calls", "print every model call of those predictions instead, as JSON Lines")
  .addOption(formatOption(listPredictions))
  .action((options: { calls?: boolean; limit?: string }, typed: Command) =>
    options.calls ? printCalls(options) : printPage(typed),
  );
