import type { Command } from "commander";
import { matchQuery } from "../../football/matches/matches.js";
import { OUTCOMES } from "../../maths/markets/grid.js";
import { listMatches } from "../../operations/matches.js";
import { validated } from "../../operations/operation.js";
import type { Match } from "../../forecasts/matches.js";
import { typedLeague } from "../../platform/fields.js";
import { command, parsedBy } from "../command.js";
import { formatOption, printAs, type FormatOptions } from "../format-option.js";
import { renderPage, table } from "../output.js";
import { resultOf } from "../render-entered.js";
import { outcomePercentages } from "../../presentation/figures.js";

function render(matches: Match[]): string {
  return table(
    ["Day", "League", "Match", "Result", "Home", "Draw", "Away"],
    matches.map((match) => [
      ...[
        match.match_day,
        match.league,
        `${match.home.name} v ${match.away.name}`,
        resultOf(match),
      ],
      ...OUTCOMES.map((each) => `${outcomePercentages(match.forecast.probabilities)[each]}%`),
    ]),
  );
}

export default function matchesCommand(): Command {
  return command("matches", "list stored matches with their forecasts")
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
    .action((options: FormatOptions) =>
      printAs(
        options,
        listMatches,
        () => validated(matchQuery, options),
        (page) => renderPage(page, render),
      ),
    );
}
