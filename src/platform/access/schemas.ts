import { DateTime } from "luxon";
import { z } from "zod";
import { Refusal } from "../errors.js";

const label = (maxLength: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(maxLength)
    .regex(/^\P{Cc}*$/u, "must not contain control characters");

export const userName = label(100);

/** As typed at the command line: `region=north`, which fills `{user_region}` in a row filter. */
export const attribute = label(500)
  .regex(/^[a-z]\w{0,39}=./i, "must be like region=north")
  .transform((text) => text.split(/=(.*)/, 2) as [name: string, value: string]);

/** When a key ends: after a span such as `90d` or `12h`, or at the end of a day on this machine. */
export function expiryOf(text: string, now: Date): Date {
  const [, count, unit] = /^([1-9]\d{0,4}) ?([dh])$/i.exec(text.trim()) ?? [];
  const end = unit
    ? DateTime.fromJSDate(now).plus({ [/d/i.test(unit) ? "days" : "hours"]: Number(count) })
    : DateTime.fromFormat(text.trim(), "yyyy-MM-dd").plus({ days: 1 });
  if (end.isValid) return end.toJSDate();
  throw new Refusal("invalid", "expires: must be like 90d, 12h or 2030-06-30.");
}

export interface ApiKey {
  id: number;
  /** The key's first characters, to tell keys apart. */
  prefix: string;
  user: string;
  role: string;
  attributes: Record<string, string>;
  created_at: string;
  expires_at: string | null;
  revoked_at: string | null;
}

/** As they are typed. */
export const attributesOf = (key: ApiKey): string[] =>
  Object.entries(key.attributes).map((pair) => pair.join("="));
