import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../errors.js";
import { packagePath } from "../paths.js";
import { AGGREGATOR_REPLY, SINGLE_REPLY, SPECIALIST_REPLY } from "./replies.js";
import { AGENTS, type Agent } from "./specialists/index.js";

export type PromptedMode = "multi" | "single";
export type Seat = Agent | "aggregator" | "single";
/** The system prompt of each seat that a mode fills. */
export type Prompts = Partial<Record<Seat, string>>;

export const FIRST_VERSION = "v1";
const MAX_PROMPT_BYTES = 32_768;
const SEATS: Record<PromptedMode, Seat[]> = {
  multi: [...AGENTS, "aggregator"],
  single: ["single"],
};

/** The file of each version of a seat's prompt. The user's folder overrides the shipped one. */
function filesOf(seat: Seat, userFolder: string | undefined): Map<string, string> {
  if (userFolder && !existsSync(userFolder)) {
    throw new Refusal("invalid", "TOUCHLINE_PROMPTS names a folder that does not exist.");
  }
  const stem = seat === "single" ? "match_prediction" : seat;
  const pattern = new RegExp(`^${stem}_([\\w.-]+)\\.md$`, "i");
  const files = new Map<string, string>();
  for (const root of [packagePath("prompts"), ...(userFolder ? [userFolder] : [])]) {
    for (const folder of [root, join(root, "agents")].filter((each) => existsSync(each))) {
      for (const name of readdirSync(folder)) {
        const version = pattern.exec(name)?.[1];
        if (version) files.set(version.toLowerCase(), join(folder, name));
      }
    }
  }
  return files;
}

export function promptVersions(mode: PromptedMode, userFolder: string | undefined): string[] {
  const versions = SEATS[mode].flatMap((seat) => [...filesOf(seat, userFolder).keys()]);
  return [...new Set(versions)].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

function readPrompt(file: string): string {
  if (statSync(file).size > MAX_PROMPT_BYTES) {
    throw new Refusal("too_large", `${file} is larger than ${MAX_PROMPT_BYTES / 1024} kB.`);
  }
  const text = new TextDecoder().decode(readFileSync(file)).replaceAll("\r\n", "\n").trim();
  if (text && !text.includes("\0")) return text;
  throw new Refusal("invalid", `${file} is empty, or is not saved as UTF-8.`);
}

/** Read afresh each time, so an edit needs no restart. A seat with no file of its own keeps v1. */
export function loadPrompts(
  mode: PromptedMode,
  version: string,
  userFolder: string | undefined,
): Prompts {
  const seats = SEATS[mode].map((seat) => ({ seat, files: filesOf(seat, userFolder) }));
  if (!seats.some(({ files }) => files.has(version))) {
    const known = promptVersions(mode, userFolder).join(", ");
    throw new Refusal(
      "invalid",
      `Mode ${mode} has no prompt version "${version}". It has: ${known}.`,
    );
  }
  const entries = seats.map(({ seat, files }) => {
    const format =
      seat === "single"
        ? SINGLE_REPLY
        : seat === "aggregator"
          ? AGGREGATOR_REPLY
          : SPECIALIST_REPLY;
    const text = readPrompt(files.get(version) ?? files.get(FIRST_VERSION)!);
    return [seat, `${text}\n\n${format.instructions}`];
  });
  return Object.fromEntries(entries) as Prompts;
}
