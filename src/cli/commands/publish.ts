import type { Publication } from "../../articles/site/schemas.js";
import { publish } from "../../operations/articles.js";
import { counted } from "../../platform/language.js";
import { onDatabase } from "../action.js";
import { command, languageOption, repeated } from "../command.js";

const render = ({ leagues, folder, pages, cards, recorded }: Publication): string =>
  `Published ${leagues.join(", ")} to ${folder}: ${counted(pages, "page")} and ${counted(cards, "card")}. ` +
  `Added ${counted(recorded, "forecast")} to record.csv.`;

const input = ({ league }: { league?: string[] }): object => ({
  leagues: league?.flatMap((codes) => codes.split(",")).map((code) => code.trim().toLowerCase()),
});

export default command("publish", "write a static site that any file host can serve")
  .argument("<folder>", "new, empty, or one that was published to before")
  .option("--league <codes>", "as in en.1,es.1 (default: those in season)", repeated)
  .option("--url <address>", "where it will be served, for shared links' cards")
  .addOption(languageOption())
  .action(onDatabase(publish, render, { input }));
