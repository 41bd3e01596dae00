import { Argument, type Command } from "commander";
import { perform } from "../../operations/operation.js";
import { Refusal } from "../../platform/errors.js";
import { WHOLE_LIST } from "../../platform/db/paging.js";
import { listSources, switchSource } from "../../operations/sources.js";
import { sourceNamed } from "../../data/providers/switches.js";
import type { SourceState } from "../../data/providers/state.js";
import { onDatabase } from "../action.js";
import { command, type JsonOption } from "../command.js";
import { lines, print, tableOf } from "../output.js";
import { withDatabase } from "../with-database.js";

function render(items: SourceState[]): string {
  return lines(
    tableOf(items, {
      Source: (source) => source.name,
      On: (source) => (source.enabled ? "yes" : "no"),
      "Last fetched": (source) => source.last_success_at,
      Gives: (source) => source.provides,
      Note: (source) => source.off_because ?? source.last_error,
    }),
    ...items.map((source) => source.last_success_at && source.credit),
    '"touchline sources show NAME" gives a source\'s terms.',
  );
}

function describe({ name, enabled, off_because, provides, terms, credit }: SourceState): string[] {
  return [
    enabled ? `${name} is on.` : `${name} is off. ${off_because!}`,
    `It gives ${provides}.`,
    `Terms: ${terms}`,
    ...(credit ? [`Credit: ${credit}`] : []),
  ];
}

async function sourcesAction(
  action: "list" | "show" | "enable" | "disable",
  typed: string | undefined,
  options: JsonOption,
  self: Command,
): Promise<void> {
  if (action === "list") return onDatabase(listSources, ({ items }) => render(items))(self);
  if (!typed)
    throw new Refusal(
      "invalid",
      `Name the source, as in "touchline sources ${action} football-data".`,
    );
  const { name } = sourceNamed(typed.toLowerCase());
  const state = await withDatabase(async (store) =>
    action === "show"
      ? (await perform(listSources, store, WHOLE_LIST)).items.find((each) => each.name === name)!
      : perform(switchSource, store, { name, enabled: action === "enable" }),
  );
  const next = state.enabled
    ? `A running "touchline up" fetches it in the background. To wait for it, run "touchline ingest ${name}".`
    : "Your choice is stored, and counts once that is changed.";
  print(options, state, () =>
    action === "disable"
      ? `${name} is off. What it has given stays stored.`
      : [...describe(state), ...(action === "enable" ? [next] : [])].join("\n"),
  );
}

export default command("sources", "list the sources, show one's terms, or turn one on or off")
  .addArgument(
    new Argument("[action]").choices(["list", "show", "enable", "disable"]).default("list"),
  )
  .argument("[name]", "as in football-data")
  .action(sourcesAction);
