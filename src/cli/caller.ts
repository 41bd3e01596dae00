import { Option } from "commander";
import { LOCAL_ADMIN, type Caller, type Permission } from "../access/caller.js";
import { Refusal } from "../errors.js";
import type { Services } from "../services.js";

export interface KeyOption {
  key?: string;
}

export function keyOption(): Option {
  return new Option("--key <key>", "act as this key's user, not as the local admin").env(
    "TOUCHLINE_KEY",
  );
}

/** Whoever can run a command has the database, so without a key they are the local admin. */
export async function callerOf(
  { db, config }: Services,
  { key }: KeyOption,
  needs: Permission,
): Promise<Caller> {
  if (!key) return LOCAL_ADMIN;
  const { callerWithKey } = await import("../access/keys.js");
  const { policyReader } = await import("../access/policy.js");
  const caller = await callerWithKey(db, policyReader(config.ASK_POLICY), key);
  if (caller.permissions.includes(needs)) return caller;
  throw new Refusal("forbidden", `The ${caller.role} role lacks the ${needs} permission.`);
}
