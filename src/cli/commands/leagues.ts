import type { League } from "../../football/competitions/leagues.js";
import { perform, validated } from "../../operations/operation.js";
import { seasonName, typedLeague } from "../../platform/fields.js";
import { newRules, type LeagueRules } from "../../football/competitions/rules.js";
import { withdrawTeam } from "../../operations/results.js";
import type { Store } from "../../threads/tasks.js";
import { onDatabase } from "../action.js";
import { command, commandGroup, parsedBy, type JsonOption } from "../command.js";
import { lines, print, say, table } from "../output.js";
import { renderEntered } from "../render-entered.js";
import {
  addLeague,
  getRules,
  listLeagues,
  removeLeague,
  setRules,
} from "../../operations/leagues.js";
import { withDatabase } from "../with-database.js";

const typedCode = parsedBy(typedLeague);

function render(leagues: League[]): string {
  if (leagues.length === 0) return 'No matches are stored. "touchline import" reads your files.';
  return table(
    ["Code", "Name", "Kind", "Pool", "Country", "Seasons"],
    leagues.map(({ code, name, kind, pool, country, seasons }) => [
      code,
      name,
      kind,
      pool,
      country || null,
      [...new Set([seasons.at(-1), seasons[0]])].join(" to ") || "no matches",
    ]),
  );
}

type RulesOptions = JsonOption &
  Partial<
    Record<"points" | "tieBreaks" | "places", string> & Record<"meetings" | "advance", number>
  >;

function renderRules({ points, tie_breaks, places, meetings, advance }: LeagueRules): string {
  const zones = Object.entries(places).map(([zone, own]) => `${zone} ${own.join(", ")}`);
  const { win, draw, loss } = points;
  return table(
    ["Win", "Draw", "Loss", "Meetings", "Advance", "Tie-breaks", "Places"],
    [[win, draw, loss, meetings, advance, lines(...tie_breaks), lines(...zones)]],
  );
}

async function rules(store: Store, code: string, options: RulesOptions): Promise<void> {
  const listIn = (text?: string): string[] | undefined =>
    text?.split(",").map((each) => each.trim());
  const [win, draw, loss] = listIn(options.points)?.map(Number) ?? [];
  let now = await perform(getRules, store, { code });
  if (Object.keys(options).some((name) => name !== "json")) {
    const places = listIn(options.places)?.map((each) => each.split("="));
    const given = validated(newRules, {
      points: options.points ? { win, draw, loss } : now.points,
      tie_breaks: listIn(options.tieBreaks) ?? now.tie_breaks,
      places: places ? Object.fromEntries(places) : now.places,
      meetings: options.meetings ?? now.meetings ?? undefined,
      advance: options.advance ?? now.advance ?? undefined,
    });
    now = await perform(setRules, store, { ...given, code });
  }
  print(options, now, () => renderRules(now));
}

export default commandGroup("leagues", "list competitions, and add your own", [
  command("list", "the competitions that have matches, and your own")
    .option("--all", "also the listed ones that have no matches yet")
    .action(onDatabase(listLeagues, ({ items }) => render(items))),
  command("add", "add a competition of your own, whose teams stay apart from namesakes")
    .argument("<code>", "such as wsl, sunday-league or is.1", typedCode)
    .requiredOption("--name <name>")
    .option("--pool <name>", "to share teams with other competitions: men, or any name")
    .option("--kind <kind>", "league, cup or international")
    .option("--country <code>", "such as en")
    .option("--tier <number>", "its level in its pool, from 1", Number)
    .option("--time-zone <zone>", "of its kick-off times, such as Europe/London")
    .option("--calendar", "its seasons are calendar years")
    .action(
      onDatabase(addLeague, (league) => render([league]), {
        after: ({ code }) => say(`Add its matches with "touchline import FILE --league ${code}".`),
      }),
    ),
  command("rules", "show or set a competition's points, tie-breaks and zones")
    .argument("<code>", "its code", typedCode)
    .option("--points <win,draw,loss>", "such as 3,1,0")
    .option("--tie-breaks <list>", "such as h2h_points,goal_difference")
    .option("--places <zones>", "such as title=1,promotion=1-2,relegation=9-10")
    .option("--meetings <count>", "how often each two teams meet", Number)
    .option("--advance <count>", "in a cup, how many of each group go through", Number)
    .action((code: string, options: RulesOptions) =>
      withDatabase((store) => rules(store, code, options)),
    ),
  command("withdraw", "strike out a team's results and fixtures")
    .argument("<code>", "its competition", typedCode)
    .argument("<team>")
    .option("--season <season>", "by default, the current one", parsedBy(seasonName))
    .action(onDatabase(withdrawTeam, renderEntered)),
  command("remove", "remove a competition of your own that has no matches")
    .argument("<code>", "its code", typedCode)
    .action(onDatabase(removeLeague, ({ name, code }) => `Removed ${name} (${code}).`)),
]);
