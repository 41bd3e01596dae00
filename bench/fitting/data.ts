import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** The folder of real matches. They may not be redistributed, so without it the run is skipped. */
export function historyFolder(): string {
  const folder = resolve(process.env.TOUCHLINE_TEST_DATA ?? "../shared/data", "history");
  if (existsSync(folder)) return folder;
  console.error(`Skipped: there are no real matches in ${folder}. Set TOUCHLINE_TEST_DATA.`);
  process.exit(0);
}
