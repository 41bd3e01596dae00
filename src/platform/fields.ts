import { IANAZone } from "luxon";
import { z } from "zod";

/** Text that PostgreSQL can store. */
export function text(maxLength: number): z.ZodString {
  // eslint-disable-next-line no-control-regex -- OpenAPI clients in other languages cannot read \0.
  const withoutNul = /^[^\x00]*$/;
  return z.string().max(maxLength).regex(withoutNul, "must not contain a NUL character");
}

export const rowId = z.coerce.number().int().min(1).max(2_147_483_647);
export const leagueCode = z
  .string()
  .max(40)
  .regex(/^[a-z][a-z\d]+([._-][a-z\d]+)*$/, "must be a league code, like en.1 or sunday-league")
  .meta({ example: "en.1" });
/** A league's code as a person types it. */
export const typedLeague = z.string().trim().toLowerCase().pipe(leagueCode);
export const seasonName = z
  .string()
  .regex(/^\d{4}(-\d{2})?$/, "must be a season, like 2024-25 or 2025")
  .meta({ example: "2024-25" });
export const day = z.iso
  .date("must be a date, like 2025-08-15")
  .regex(/^(19|2\d)/, "is out of range")
  .meta({ format: "date" });
export const timeZone = text(60)
  .refine((zone) => IANAZone.isValidZone(zone), "must be a time zone, like Europe/London")
  .meta({ example: "Europe/London" });
/** A query string and a form spell it as text. */
export const flag = z.preprocess(
  (given) => (given === "true" || given === "false" ? given === "true" : given),
  z.boolean("must be true or false"),
);
export const instant = z.iso.datetime();

export const pair = z.object({ home: z.number(), away: z.number() }).meta({ id: "HomeAndAway" });
export const probabilities = z
  .object({ home: z.number(), draw: z.number(), away: z.number() })
  .meta({ id: "Probabilities" });

/** A day, or a time with its zone. */
export const moment = z.union(
  [
    day,
    z.iso
      .datetime({ offset: true })
      .regex(/^(19|2\d)/)
      .meta({ format: "date-time" }),
  ],
  {
    error: "must be like 2025-08-15 or 2025-08-15T19:00:00Z",
  },
);
