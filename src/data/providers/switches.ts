import type { Config } from "../../platform/settings/config.js";
import type { Sql } from "../../platform/db/database.js";
import { Refusal } from "../../platform/errors.js";
import { words, type Words } from "../../platform/language.js";
import { findSource, SOURCES } from "./registry.js";
import type { Source } from "./source.js";

const NAMES = SOURCES.map(({ name }) => name).join(", ");

/** A setting that stands in the way, and what to do with it. */
export interface Obstacle {
  setting: string;
  fix: Words;
}

/** What turns sources on and off. It is read afresh for each use, so no change needs a restart. */
export interface Switches {
  config: Config;
  /** By source, what a person last chose. */
  choices: ReadonlyMap<string, boolean>;
}

export interface SwitchStore {
  db: Sql;
  config: Config;
}

export async function readSwitches({ db, config }: SwitchStore): Promise<Switches> {
  const rows = await db.query<{ source: string; enabled: boolean }>(
    "SELECT source, enabled FROM source_choices",
  );
  return { config, choices: new Map(rows.map(({ source, enabled }) => [source, enabled])) };
}

/** What TOUCHLINE_SOURCES says of a source, if anything. */
export function pinned({ name }: Source, config: Config): boolean | undefined {
  const listed = config.TOUCHLINE_SOURCES;
  if (listed.includes(`-${name}`)) return false;
  return listed.includes(name) || listed.includes("all") || undefined;
}

/** Whether someone has said that they want a source, or that they do not. */
export function decided(source: Source, { config, choices }: Switches): boolean | undefined {
  return pinned(source, config) ?? choices.get(source.name);
}

/** Where its switch stands. One that is on can still lack a key, or the network. */
export function isSwitchedOn(source: Source, switches: Switches): boolean {
  const { open, keySetting, urlSetting } = source.service;
  return decided(source, switches) ?? Boolean(open ?? switches.config[keySetting ?? urlSetting]);
}

/** All that keeps a source from being contacted. */
export function obstaclesTo(source: Source, switches: Switches): (Obstacle & { cause: string })[] {
  const { name } = source;
  const { config } = switches;
  const { urlSetting, keySetting, keyFrom } = source.service;
  const hasAddress = config[urlSetting] !== undefined;
  const isPinnedOff = pinned(source, config) === false;
  const needsSwitch = keySetting
    ? decided(source, switches) === false
    : !isSwitchedOn(source, switches);
  const enable = `touchline sources enable ${name}`;
  return [
    config.ASK_ALONE && {
      setting: "ASK_ALONE",
      cause: "ASK_ALONE is set.",
      fix: words("unset ASK_ALONE", "取消 ASK_ALONE"),
    },
    isPinnedOff && {
      setting: "TOUCHLINE_SOURCES",
      cause: `TOUCHLINE_SOURCES has -${name}.`,
      fix: words(`take -${name} out of TOUCHLINE_SOURCES`, `从 TOUCHLINE_SOURCES 中去掉 -${name}`),
    },
    keySetting &&
      !config[keySetting] && {
        setting: keySetting,
        cause: `It needs a key: set ${keySetting}.`,
        fix: words(
          `set ${keySetting} to a free key from ${keyFrom ?? name}`,
          `把 ${keySetting} 设为 ${keyFrom ?? name} 的免费密钥`,
        ),
      },
    needsSwitch &&
      !isPinnedOff && {
        setting: "TOUCHLINE_SOURCES",
        cause: `If its terms suit you, run "${enable}".`,
        fix: words(
          `turn on ${name} if its terms suit you, on the Data page or with "${enable}"`,
          `在接受其条款后开启 ${name}（在“数据”页面，或运行“${enable}”）`,
        ),
      },
    !hasAddress &&
      config.TOUCHLINE_OFFLINE && {
        setting: "TOUCHLINE_OFFLINE",
        cause: `TOUCHLINE_OFFLINE is set, and ${urlSetting} is not.`,
        fix: words("unset TOUCHLINE_OFFLINE", "取消 TOUCHLINE_OFFLINE"),
      },
  ].filter((obstacle) => !!obstacle);
}

/** Why a source may not be contacted, with the setting that changes that; null if it may be. */
export function offBecause(source: Source, switches: Switches): string | null {
  return obstaclesTo(source, switches)[0]?.cause ?? null;
}

export function enabledSources(switches: Switches): Source[] {
  return SOURCES.filter((source) => offBecause(source, switches) === null);
}

export function sourceNamed(name: string): Source {
  const source = findSource(name);
  if (!source) throw new Refusal("not_found", `There is no source ${name}. There are ${NAMES}.`);
  return source;
}

export function enabledSource(name: string, switches: Switches): Source {
  const source = sourceNamed(name);
  const cause = offBecause(source, switches);
  if (cause) throw new Refusal("conflict", `${name} is off. ${cause}`);
  return source;
}

/** Why a source's switch cannot be moved, if it cannot. */
export function lockedBecause(source: Source, config: Config): string | null {
  const pin = pinned(source, config);
  if (pin !== undefined)
    return `TOUCHLINE_SOURCES turns it ${pin ? "on" : "off"}, and a setting wins.`;
  const { keySetting } = source.service;
  return keySetting && !config[keySetting] ? `It needs a key: set ${keySetting}.` : null;
}

/** Stores a person's choice, unless the settings would give the opposite. */
export async function chooseSource(
  store: SwitchStore,
  name: string,
  enabled: boolean,
): Promise<void> {
  const source = sourceNamed(name);
  const lock = lockedBecause(source, store.config);
  if (lock && enabled !== (pinned(source, store.config) ?? false)) {
    throw new Refusal("conflict", `${name} stays ${enabled ? "off" : "on"}. ${lock}`);
  }
  await store.db.query(
    "INSERT INTO source_choices VALUES ($1, $2) ON CONFLICT (source) DO UPDATE SET enabled = $2",
    [name, enabled],
  );
}

/** What is wrong with TOUCHLINE_SOURCES, if anything. */
export function misspeltSources(config: Config): string | undefined {
  const unknown = config.TOUCHLINE_SOURCES.filter(
    (entry) => entry !== "all" && !findSource(entry.replace(/^-/, "")),
  );
  if (unknown.length === 0) return undefined;
  return `TOUCHLINE_SOURCES names no source with ${unknown.join(", ")}. The sources are ${NAMES}.`;
}
