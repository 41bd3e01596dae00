import { execFile } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { Refusal } from "../errors.js";

/** Tells the person what a slow step is doing. */
export type Say = (message: string) => void;

function toolsFolder(): string {
  // As root, PostgreSQL runs as another user, who cannot reach root's home.
  if (process.getuid?.() === 0) return "/var/cache/touchline";
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "touchline");
}

/**
 * The bin folder of a conda-forge package, installed on first use and shared by every home.
 * Undefined if it is not there yet and no conda client is on PATH.
 */
export async function condaPackage(spec: string, say: Say): Promise<string | undefined> {
  const prefix = join(toolsFolder(), spec.replace("=", "-"));
  const complete = join(prefix, ".complete");
  if (existsSync(complete)) return join(prefix, "bin");

  const client = ["micromamba", "mamba", "conda"].find((name) =>
    which.sync(name, { nothrow: true }),
  );
  if (!client) return undefined;

  say(`Installing ${spec} from conda-forge into ${prefix}...`);
  try {
    mkdirSync(toolsFolder(), { recursive: true, mode: 0o755 });
    // What an interrupted installation left.
    rmSync(prefix, { recursive: true, force: true });
  } catch {
    throw new Refusal(
      "unavailable",
      `Cannot write to ${toolsFolder()}. Set XDG_CACHE_HOME to a folder that you can write to.`,
    );
  }
  const args = [
    "create",
    "-y",
    "-q",
    "-p",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    spec,
  ];
  try {
    await promisify(execFile)(client, args);
  } catch {
    throw new Refusal(
      "unavailable",
      `Could not install ${spec}. Run this to see why: ${client} ${args.join(" ")}`,
    );
  }
  writeFileSync(complete, "");
  return join(prefix, "bin");
}
