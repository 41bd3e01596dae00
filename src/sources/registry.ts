import { footballData } from "./football-data.js";
import { openfootball } from "./openfootball.js";
import type { Source } from "./source.js";
import { understat } from "./understat.js";

/** In order of precedence: where sources disagree on a result, the earlier one is believed. */
export const SOURCES: readonly Source[] = [footballData, openfootball, understat];

export function findSource(name: string): Source | undefined {
  return SOURCES.find((source) => source.name === name);
}
