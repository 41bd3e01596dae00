import type { Command } from "commander";

export function forecastCommands(): Command[] {
  return [];
}
