import { z } from "zod";
import { LOCAL_ADMIN, type Caller } from "../../platform/access/caller.js";
import type { Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import { Refusal } from "../../platform/errors.js";
import { instant, pair, probabilities } from "../../platform/fields.js";
import { notReplaced } from "../imports/progress.js";
import type { Chances } from "./figures.js";

export const outsideForecast = z
  .object({
    id: z.int(),
    match_id: z.int(),
    forecaster: z.string(),
    author: z.string().describe("The user who sent it"),
    created_at: instant.describe("When it arrived"),
    retrospective: z.boolean().describe("It arrived after kick-off"),
    probabilities,
    expected_goals: pair.nullable(),
  })
  .meta({ id: "OutsideForecast" });
export type OutsideForecast = z.output<typeof outsideForecast>;

/** Of `outside_forecasts f` and `matches m`. */
export const ARRIVED_LATE = "(f.late OR f.created_at >= m.kickoff)";
export const GIVEN_FIGURES = `json_build_object('home', f.p_home, 'draw', f.p_draw, 'away', f.p_away) AS probabilities,
  CASE WHEN f.home_rate IS NOT NULL THEN json_build_object('home', f.home_rate, 'away', f.away_rate) END AS expected_goals`;

/**
 * A name belongs to the user of that name, or else to whoever first wrote under it. The person at
 * the machine may write under any, and an admin under theirs.
 */
export async function checkNames(
  sql: Sql,
  names: string[],
  { user, permissions }: Caller,
): Promise<void> {
  if (user === LOCAL_ADMIN.user || names.length === 0) return;
  const [taken] = await sql.query<{ name: string }>(
    `SELECT given.name FROM unnest($1::text[]) AS given (name)
     WHERE lower(given.name) <> lower($2) AND coalesce(
       (SELECT user_name FROM api_keys WHERE lower(user_name) = lower(given.name) LIMIT 1),
       (SELECT author FROM outside_forecasts WHERE lower(forecaster) = lower(given.name) ORDER BY id LIMIT 1)
     ) <> ALL ($3) LIMIT 1`,
    [names, user, permissions.includes("admin") ? [user, LOCAL_ADMIN.user] : [user]],
  );
  if (taken) {
    throw new Refusal(
      "forbidden",
      `"${taken.name}" is someone else's name. Use your own, ${user}, or a new one.`,
    );
  }
}

/** Who sent some rows, when, and in which import. */
export interface Arrival {
  author: string;
  now: Date;
  importId?: number;
}

/** Stores forecasts under their forecasters' names as those were first spelt, and returns their ids. */
export async function storeForecasts(
  sql: Sql,
  forecasts: (Chances & {
    match_id: number;
    forecaster: string;
    file?: number;
    at?: string;
    late?: boolean;
  })[],
  { author, now, importId }: Arrival,
): Promise<number[]> {
  const rows = forecasts.map(({ probabilities, rates, ...row }, place) => ({
    ...{ ...row, ...probabilities, place, home_rate: rates?.home, away_rate: rates?.away },
  }));
  const stored = await sql.query<{ id: number }>(
    `WITH given AS (
       SELECT * FROM jsonb_to_recordset($1) AS given (match_id integer, forecaster text, file integer,
         at timestamptz, late boolean, place integer,
         home float8, draw float8, away float8, home_rate float8, away_rate float8)
     ), names AS MATERIALIZED (
       SELECT folded, coalesce(
         (SELECT forecaster FROM outside_forecasts WHERE lower(forecaster) = folded ORDER BY id LIMIT 1), spelt
       ) AS name
       FROM (SELECT lower(forecaster) AS folded, min(forecaster) AS spelt FROM given GROUP BY 1) named
     )
     INSERT INTO outside_forecasts (match_id, import_id, file, forecaster, author, created_at, late,
       p_home, p_draw, p_away, home_rate, away_rate)
     SELECT match_id, $2, file, name, $3, coalesce(at, $4),
       coalesce(late, (SELECT status IN ('live', 'finished') FROM matches WHERE id = match_id)),
       home, draw, away, home_rate, away_rate
     FROM given JOIN names ON folded = lower(forecaster) ORDER BY place
     RETURNING id`,
    [jsonb(rows), importId, author, now],
  );
  return stored.map(({ id }) => id);
}

/** Each forecaster's last forecast of a match before kick-off, and their last after it. */
export function forecastsOfMatch(sql: Sql, matchId: number): Promise<OutsideForecast[]> {
  return sql.query<OutsideForecast>(
    `SELECT DISTINCT ON (f.forecaster, retrospective) f.id, f.match_id, f.forecaster, f.author, f.created_at,
       ${ARRIVED_LATE} AS retrospective, ${GIVEN_FIGURES}
     FROM outside_forecasts f JOIN matches m ON m.id = f.match_id
     WHERE m.id = $1 AND ${notReplaced("f")} ORDER BY f.forecaster, retrospective, f.id DESC`,
    [matchId],
  );
}
