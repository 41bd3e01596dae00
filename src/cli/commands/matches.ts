import { listMatches } from "../../operations/matches.js";
import type { Match } from "../../forecasts/matches.js";
import { typedLeague } from "../../platform/fields.js";
import { formatOption, onDatabase } from "../action.js";
import { command, parsedBy } from "../command.js";
import { chanceCells, pairing, renderPage, table } from "../output.js";
import { resultOf } from "../render-entered.js";

function render(matches: Match[]): string {
  return table(
    ["Day", "League", "Match", "Result", "Home", "Draw", "Away"],
    matches.map((match) => [
      ...[match.match_day, match.league, pairing(match), resultOf(match)],
      ...chanceCells(match.forecast.probabilities),
    ]),
  );
}

export default command("matches", "list stored matches with their forecasts")
  .option("--league <code>", "as in en.1, or intl", parsedBy(typedLeague))
  .option("--season <season>", "as in 2024-25")
  .option("--team <name>", "a team's name or id")
  .option("--status <status>", "as in scheduled or finished")
  .option("--from <date>", "the first day")
  .option("--to <date>", "the last day")
  .option("--order <order>", "asc or desc, by kick-off")
  .option("--limit <count>", "how many to show; a CSV has them all")
  .option("--cursor <cursor>", "go on from an earlier page")
  .addOption(formatOption(listMatches))
  .action(onDatabase(listMatches, (page) => renderPage(page, render)));
