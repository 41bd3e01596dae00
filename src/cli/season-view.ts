import { Option, type Command } from "commander";
import { WHOLE_LIST } from "../platform/db/paging.js";
import { Refusal } from "../platform/errors.js";
import { day, seasonName, typedLeague } from "../platform/fields.js";
import type { StandingsReply } from "../football/tables/standings.js";
import { listLeagues } from "../operations/leagues.js";
import { perform, type Operation } from "../operations/operation.js";
import { formatOption, onDatabase, type Action } from "./action.js";
import { command, languageOption, parsedBy } from "./command.js";
import type { Store } from "../threads/tasks.js";

/** The league asked for, or else the first that is listed. */
export async function chosenLeague(store: Store, asked?: string): Promise<string> {
  const code = asked ?? (await perform(listLeagues, store, WHOLE_LIST)).items[0]?.code;
  if (code) return code;
  throw new Refusal("not_found", 'No match is stored. Run "touchline up" or "touchline import".');
}

export function seasonCommand(name: string, description: string): Command {
  return command(name, description)
    .option("--league <code>", "as in en.1 (default: the first stored)", parsedBy(typedLeague))
    .option("--season <season>", "as in 2024-25 (default: the current one)", parsedBy(seasonName));
}

/** A command whose league can also be its argument. */
export function leagueCommand(name: string, description: string): Command {
  return seasonCommand(name, description).argument(
    "[league]",
    "the same as --league",
    parsedBy(typedLeague),
  );
}

export const OF_LEAGUE = {
  input: async ({ league }: { league?: string }, store: Store): Promise<{ code: string }> => ({
    code: await chosenLeague(store, league),
  }),
};

type View = Pick<StandingsReply, "league" | "season" | "missing" | "advice" | "credits"> &
  Partial<Pick<StandingsReply, "phase" | "notes">>;

/** Shows a view of a season under its heading, and above its notes. */
export function seasonView<Input, Reply extends View>(
  operation: Operation<Store, Input, Reply>,
  render: (view: Reply) => string[],
): Action {
  const withNotes = (view: Reply): string =>
    [
      [view.league, view.season, view.phase ?? []].flat().join(" "),
      ...render(view),
      ...(view.notes ?? (view.missing ? [view.missing.text.en] : [])),
      ...(view.advice ? [view.advice.en] : []),
      ...(view.credits ?? []),
    ].join("\n");
  return onDatabase(operation, withNotes, OF_LEAGUE);
}

/** A view that counts today's events is that of tomorrow morning, which reads as a mistake. */
export const asOfWords = (day: string): string =>
  `as of ${new Date(`${day}T00:00`) > new Date() ? "now" : day}`;

export const asOfOption = (): Option =>
  new Option("--as-of <date>", "count only what happened before this day").argParser(parsedBy(day));

/** A command that prints an article about a round, by default the `usual` one. */
export function articleCommand<Input, Reply>(
  operation: Operation<Store, Input, Reply>,
  description: string,
  usual: string,
): Command {
  return leagueCommand(operation.name, description)
    .option("--round <round>", `as in 12 or "Round of 16" (default: ${usual})`)
    .addOption(languageOption())
    .addOption(formatOption(operation))
    .action(onDatabase(operation, (reply) => operation.markdown!(reply).trimEnd(), OF_LEAGUE));
}
