import { z } from "zod";
import type { Sql } from "../../platform/db/database.js";
import { pair } from "../../platform/fields.js";
import { team } from "../teams/team.js";
import { pairColumn, storedMatch } from "./matches.js";
import { isoTime } from "../../platform/db/jsonb.js";
import type { Side } from "../../presentation/sides.js";

const RESULTS = 5;
/** Older results are no guide to form. */
const FORM_DAYS = 365;

const results = z.array(
  z
    .object({
      id: z.int(),
      ...storedMatch.pick({ match_day: true, kickoff: true, kickoff_known: true, extra_time: true })
        .shape,
      home: team,
      away: team,
      score: pair,
    })
    .meta({ id: "PastResult" }),
);

export const matchForm = z
  .object({
    match_id: z.int(),
    home: results.describe("The home side's last five results in any competition, newest first"),
    away: results,
    meetings: results.describe("The last five between the two"),
  })
  .meta({ id: "MatchForm" });
export type MatchForm = z.output<typeof matchForm>;

/** The last results before the day of `m` that fit a condition on `p`. */
function resultsColumn(condition: string): string {
  return `(
    SELECT coalesce(json_agg(json_build_object(
      'id', p.id, 'match_day', p.match_day, 'kickoff_known', p.kickoff_known,
      'kickoff', ${isoTime("p.kickoff")},
      'extra_time', ${pairColumn("extra_time_goals", "p")},
      'home', json_build_object('id', h.id, 'name', h.name),
      'away', json_build_object('id', a.id, 'name', a.name),
      'score', json_build_object('home', p.home_goals, 'away', p.away_goals)
    ) ORDER BY p.match_day DESC), '[]')
    FROM (
      SELECT * FROM matches p
      WHERE p.status = 'finished' AND p.walkover IS NULL AND p.match_day < m.match_day AND (${condition})
      ORDER BY p.match_day DESC LIMIT ${RESULTS}
    ) p
    JOIN teams h ON h.id = p.home_id JOIN teams a ON a.id = p.away_id
  )`;
}

function formColumn(side: Side): string {
  return resultsColumn(
    `(p.home_id = m.${side}_id OR p.away_id = m.${side}_id) AND p.match_day >= m.match_day - ${FORM_DAYS}`,
  );
}

const MEETINGS = resultsColumn(
  "p.home_id = m.home_id AND p.away_id = m.away_id OR p.home_id = m.away_id AND p.away_id = m.home_id",
);

/** How the two sides came into each of these matches. */
export function formBefore(sql: Sql, matchIds: number[]): Promise<MatchForm[]> {
  return sql.query(
    `SELECT m.id AS match_id, ${formColumn("home")} AS home, ${formColumn("away")} AS away,
       ${MEETINGS} AS meetings
     FROM matches m WHERE m.id = ANY ($1) ORDER BY m.id`,
    [matchIds],
  );
}
