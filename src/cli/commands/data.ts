import type { Command } from "commander";

export function dataCommands(): Command[] {
  return [];
}
