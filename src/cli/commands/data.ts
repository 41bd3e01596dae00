import type { Command } from "commander";
import { clubsCommand } from "./clubs.js";
import { importCommand } from "./import.js";

export function dataCommands(): Command[] {
  return [importCommand(), clubsCommand()];
}
