import type { Config } from "../config.js";
import { Refusal } from "../errors.js";
import { findSource, SOURCES } from "./registry.js";
import type { Source } from "./source.js";

const NAMES = SOURCES.map(({ name }) => name).join(", ");

/** Why a source may not be contacted, with the setting that changes that; null if it may be. */
export function offBecause({ name, service }: Source, config: Config): string | null {
  const { urlSetting, keySetting, open } = service;
  const listed = config.TOUCHLINE_SOURCES;
  if (listed.includes(`-${name}`)) return `TOUCHLINE_SOURCES has -${name}.`;
  if (keySetting && !config[keySetting]) return `It needs a key: set ${keySetting}.`;
  if (config[urlSetting]) return null;
  if (!(open || keySetting || listed.includes(name) || listed.includes("all"))) {
    return `Read its terms, then add ${name} to TOUCHLINE_SOURCES.`;
  }
  return config.TOUCHLINE_OFFLINE ? `TOUCHLINE_OFFLINE is set, and ${urlSetting} is not.` : null;
}

export function enabledSources(config: Config): Source[] {
  return SOURCES.filter((source) => offBecause(source, config) === null);
}

export function enabledSource(name: string, config: Config): Source {
  const source = findSource(name);
  if (!source) throw new Refusal("not_found", `There is no source ${name}. There are ${NAMES}.`);
  const cause = offBecause(source, config);
  if (cause) throw new Refusal("conflict", `${name} is off. ${cause}`);
  return source;
}

/** What is wrong with TOUCHLINE_SOURCES, if anything. */
export function misspeltSources(config: Config): string | undefined {
  const unknown = config.TOUCHLINE_SOURCES.filter(
    (entry) => entry !== "all" && !findSource(entry.replace(/^-/, "")),
  );
  if (unknown.length === 0) return undefined;
  return `TOUCHLINE_SOURCES names no source with ${unknown.join(", ")}. The sources are ${NAMES}.`;
}
