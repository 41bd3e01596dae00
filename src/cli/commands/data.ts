import type { Command } from "commander";
import { clubsCommand } from "./clubs.js";
import { importCommand } from "./import.js";
import { ingestCommand, sourcesCommand } from "./ingest.js";

export function dataCommands(): Command[] {
  return [importCommand(), ingestCommand(), sourcesCommand(), clubsCommand()];
}
