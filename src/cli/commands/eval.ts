import type { Page } from "../../platform/db/paging.js";
import type { ScoreboardFilter, LeaderboardRow } from "../../scoreboard/schemas.js";
import { getScoreboard } from "../../operations/eval.js";
import { onDatabase } from "../action.js";
import { repeated } from "../command.js";
import { filteredCommand } from "../filtered-command.js";
import { renderScoreboard } from "../render-scoreboard.js";
import { readSettings } from "../settings.js";

function render({ items }: Page<LeaderboardRow>, { common }: ScoreboardFilter): string {
  if (items.length > 0) return renderScoreboard(items, readSettings().LLM_CURRENCY);
  return common
    ? "No played match was forecast by all. Choose some with --forecaster NAME, or try --retrospective."
    : 'No forecast of a played match fits. --retrospective shows those that came after kick-off, and "touchline backtest" tests the baseline on the past.';
}

const input = ({ forecaster }: { forecaster?: string[] }): object => ({
  forecasters: forecaster?.join("|"),
});

export default filteredCommand("eval", "print the scoreboard: one row for each forecaster")
  .option("--common", "compare on the matches that all forecast")
  .option("--forecaster <name>", "only this one; repeat it for more", repeated)
  .option("--retrospective", "predictions made after kick-off instead")
  .option("--degraded", "predictions whose verdict failed instead")
  .action(onDatabase(getScoreboard, render, { input }));
