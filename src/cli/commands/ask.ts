import type { Command } from "commander";

export function askCommands(): Command[] {
  return [];
}
