import type { Sql } from "../../platform/db/database.js";
import { publish, type Draft } from "./publish.js";
import { trustBefore } from "./trust.js";
import { EDITION } from "../../forecasts/current.js";

/** A smaller change of trust moves no chance by as much as a point. */
const WORTH_REPUBLISHING = 0.03;

/**
 * Publishes again, with no model call, each prediction of a match still to come whose variant is
 * now trusted more or less. Returns how many.
 */
export async function republishByTrust(sql: Sql, now: Date): Promise<number> {
  const standing = await sql.query<Draft & { id: number; trust: number }>(
    `SELECT DISTINCT ON (p.match_id, p.variant_id) p.id, p.trust, p.workflow_id, p.match_id,
       p.variant_id, p.data_version, p.news_through, p.degraded, p.language, p.agent_outputs, p.facts, p.details, p.chinese,
       json_build_object('home', h.name, 'away', a.name) AS clubs,
       json_build_object('home', p.verdict_home_rate, 'away', p.verdict_away_rate) AS verdict
     FROM matches m
     JOIN teams h ON h.id = m.home_id JOIN teams a ON a.id = m.away_id
     JOIN predictions p ON p.match_id = m.id AND NOT p.degraded AND p.chinese IS NOT NULL
     JOIN variants v ON v.id = p.variant_id AND v.model <> 'builtin' AND v.mode <> 'blind'
     WHERE m.status = 'scheduled' AND m.kickoff > $1
     ORDER BY p.match_id, p.variant_id, p.id DESC`,
    [now],
  );
  let count = 0;
  for (const { id, trust: before, ...draft } of standing) {
    const trust = await trustBefore(sql, draft.variant_id, draft.match_id);
    if (Math.abs(trust - before) < WORTH_REPUBLISHING) continue;
    const workflow_id = `${draft.workflow_id.split(EDITION)[0]}${EDITION}${id}`;
    if (await publish(sql, { ...draft, workflow_id, edition_of: id }, trust, now)) count++;
  }
  return count;
}
