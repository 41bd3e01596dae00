import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Refusal } from "../../platform/errors.js";
import type { FeedEntry } from "./feed.js";
import { isRunning } from "../../platform/processes.js";

const MARKER = ".touchline-site.json";
const STAGING = ".touchline-staging";
/** No run lasts this long, so one that began earlier was cut off. */
const ABANDONED_MS = 15 * 60_000;

/** What a site remembers from run to run. Its file also marks the folder as ours. */
interface Memory {
  id: string;
  entries: FeedEntry[];
}

export type Files = Map<string, string | Buffer>;

export interface Folder {
  memory: Memory;
  read(path: string): Promise<string | undefined>;
  list(path: string): Promise<string[]>;
  /** Replaces these files in their order, then takes others out. The rest of the folder stays. */
  commit(files: Files, memory: Memory, gone: string[]): Promise<void>;
}

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

/** The staging folder is also the lock, since two runs would each add to an old record. */
async function lock(staging: string): Promise<void> {
  const held = await stat(staging).catch(unlessMissing);
  const pid = Number(await readFile(join(staging, ".pid"), "utf8").catch(unlessMissing));
  if (held && (Date.now() - held.mtimeMs > ABANDONED_MS || (pid && !isRunning(pid)))) {
    await rm(staging, { recursive: true, force: true });
  }
  await mkdir(staging).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EEXIST") throw error;
    throw new Refusal(
      "conflict",
      `Another run is publishing to ${dirname(staging)}. Try again when it has finished.`,
    );
  });
  await writeFile(join(staging, ".pid"), String(process.pid));
}

/** A new or empty folder becomes ours. A bare clone of a repository counts as empty. */
async function claim(root: string): Promise<void> {
  const found = await mkdir(root, { recursive: true })
    .then(() => readdir(root))
    .catch(({ code }: NodeJS.ErrnoException) => {
      throw new Refusal(
        "invalid",
        `${root} cannot be used as a folder (${code}). Name a new or empty one.`,
      );
    });
  if (found.includes(MARKER)) return;
  if (found.some((name) => name !== ".git")) {
    throw new Refusal(
      "conflict",
      `${root} holds files that Touchline did not publish. Name a new or empty folder.`,
    );
  }
  await writeFile(join(root, MARKER), JSON.stringify({ id: randomUUID(), entries: [] }));
}

/** Nothing of the site changes until `work` commits, and then only once every file is written. */
export async function inFolder<Result>(
  root: string,
  work: (folder: Folder) => Promise<Result>,
): Promise<Result> {
  const staging = join(root, STAGING);
  const read: Folder["read"] = (path) => readFile(join(root, path), "utf8").catch(unlessMissing);
  await claim(root);
  await lock(staging);
  try {
    return await work({
      memory: JSON.parse((await read(MARKER))!) as Memory,
      read,
      list: async (path) => (await readdir(join(root, path)).catch(unlessMissing)) ?? [],
      async commit(files, memory, gone) {
        const all = [...files, [MARKER, JSON.stringify(memory)] as const];
        for (const [at, [path, content]] of all.entries()) {
          await writeFile(join(staging, String(at)), content);
          await mkdir(dirname(join(root, path)), { recursive: true });
        }
        for (const [at, [path]] of all.entries())
          await rename(join(staging, String(at)), join(root, path));
        for (const path of gone) await rm(join(root, path), { force: true });
      },
    });
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}
