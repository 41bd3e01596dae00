import type { Command } from "commander";
import { moment, seasonName, typedLeague } from "../platform/fields.js";
import { command, parsedBy } from "./command.js";

/** A command that takes the scoreboard's filters. */
export function filteredCommand(name: string, description: string): Command {
  return command(name, description)
    .option("--league <code>", "only this league", parsedBy(typedLeague))
    .option("--season <season>", "only this season", parsedBy(seasonName))
    .option("--from <day>", "kick-offs from this day", parsedBy(moment))
    .option("--to <day>", "kick-offs up to this day", parsedBy(moment));
}
