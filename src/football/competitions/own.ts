import { z } from "zod";
import type { Database, Sql } from "../../platform/db/database.js";
import { Refusal } from "../../platform/errors.js";
import { leagueCode, text, timeZone } from "../../platform/fields.js";
import {
  COUNTRY_CODES,
  DEMO_LEAGUE,
  KINDS,
  isOfNations,
  LEAGUES,
  MEN,
  NO_COUNTRY,
  noSuchLeague,
  type LeagueInfo,
} from "./listed.js";

/** Codes that stand for a group of listed competitions, or are kept for them. */
const RESERVED = /^(w?intl|uefa)(\.|$)|^en\.(fa|efl)$/;

export const newLeague = z.object({
  code: leagueCode.meta({ example: "wsl" }),
  name: text(80)
    .trim()
    .min(1)
    .refine((name) => !/\p{Cc}/u.test(name), "must not contain a control character")
    .meta({ example: "Women's Super League" }),
  pool: leagueCode
    .optional()
    .describe(
      "Whose teams play in it: `men`, `national`, `national-women` or any name. By default, its own code",
    )
    .meta({ example: "women" }),
  kind: z.enum(KINDS).optional().describe("By default, a league"),
  country: z
    .string()
    .regex(/^[a-z]{2,3}$/, "must be a country's code, like en or is")
    .optional()
    .describe("Needed in the pool `men`, unless the code begins with it"),
  tier: z.int().min(1).max(30).optional().describe("By default, the code's last number, or 1"),
  time_zone: timeZone
    .optional()
    .describe("Of its kick-off times. By default its country's, or UTC"),
  calendar: z.boolean().optional().describe("Its seasons are calendar years"),
});
export type NewLeague = z.output<typeof newLeague>;

/** Nothing says how often a user's clubs meet, so a second meeting is taken as a second match. */
const OWN_LEAGUES = `
  SELECT code, name, kind, pool, scope, country, tier, time_zone, simulated, calendar,
    false AS "roundRobin"
  FROM leagues WHERE own`;

export function ownLeagues(sql: Sql): Promise<LeagueInfo[]> {
  return sql.query<LeagueInfo>(`${OWN_LEAGUES} ORDER BY code`);
}

/** A listed competition, or a user's own. */
export async function findLeague(sql: Sql, code: string): Promise<LeagueInfo> {
  const [own] = await sql.query<LeagueInfo>(`${OWN_LEAGUES} AND code = $1`, [code]);
  const league = own ?? LEAGUES.get(code);
  if (!league) throw noSuchLeague(code, await ownLeagues(sql));
  return league;
}

/** Returns false if its code is taken. */
export async function storeLeague(sql: Sql, league: LeagueInfo, own = false): Promise<boolean> {
  const { code, name, kind, pool, scope, country, tier, time_zone, simulated, calendar } = league;
  const stored = await sql.query(
    `INSERT INTO leagues
       (code, name, kind, pool, scope, country, tier, time_zone, simulated, calendar, own)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT DO NOTHING RETURNING code`,
    [code, name, kind, pool, scope, country, tier, time_zone, simulated, calendar, own],
  );
  return stored.length > 0;
}

function scopeFor(pool: string, country: string): string {
  if (pool === MEN) return country;
  return isOfNations(pool) ? pool : `own:${pool}`;
}

/** A user's competition, with defaults for all that they left unsaid. */
export function defineLeague({ code, name, ...given }: NewLeague): LeagueInfo {
  const pool = given.pool ?? code;
  const prefix = /^([a-z]{2,3})\./.exec(code)?.[1];
  const number = /\D([1-9])$/.exec(code)?.[1];
  const isCountry = pool === MEN || COUNTRY_CODES.includes(prefix ?? "");
  const country = given.country ?? (isCountry ? prefix : undefined) ?? NO_COUNTRY;
  if (pool === DEMO_LEAGUE.pool || (!given.pool && (pool === MEN || isOfNations(pool)))) {
    throw new Refusal("invalid", `"${pool}" names a pool of listed teams. Choose another name.`);
  }
  if (pool === MEN && country === NO_COUNTRY) {
    throw new Refusal("invalid", "A competition of men's clubs needs a country, such as en.");
  }
  return {
    code,
    name,
    kind: given.kind ?? (isOfNations(pool) ? "international" : "league"),
    pool,
    scope: scopeFor(pool, country),
    country,
    tier: given.tier ?? Number(prefix ? (number ?? 1) : 1),
    time_zone: given.time_zone ?? LEAGUES.get(`${country}.1`)?.time_zone ?? "UTC",
    simulated: false,
    calendar: given.calendar ?? isOfNations(pool),
    roundRobin: false,
  };
}

export async function addLeague(sql: Sql, given: NewLeague): Promise<void> {
  const { code } = given;
  const listed = LEAGUES.get(code);
  if (listed || RESERVED.test(code)) {
    const holder = listed?.name ?? "listed competitions";
    throw new Refusal("conflict", `The code ${code} is taken by ${holder}. Choose another.`);
  }
  if (!(await storeLeague(sql, defineLeague(given), true))) {
    throw new Refusal("conflict", `There is a competition ${code} already.`);
  }
}

/** Removes a user's competition, once nothing is stored in it. */
export function removeLeague(db: Database, code: string): Promise<void> {
  return db.transaction(async (sql) => {
    const [found] = await sql.query<{ own: boolean; matches: number }>(
      `SELECT own, (SELECT count(*) FROM matches WHERE league = code) AS matches
       FROM leagues WHERE code = $1 FOR UPDATE`,
      [code],
    );
    if (!found?.own) {
      if (LEAGUES.has(code)) throw new Refusal("conflict", `${code} is listed, and stays.`);
      throw new Refusal("not_found", `There is no competition ${code}.`);
    }
    if (found.matches > 0) {
      const fix = `Take them out first: "touchline imports undo --league ${code}".`;
      throw new Refusal("conflict", `${code} has ${found.matches} matches. ${fix}`);
    }
    await sql.query("DELETE FROM point_deductions WHERE league = $1", [code]);
    await sql.query("DELETE FROM leagues WHERE code = $1", [code]);
  });
}
