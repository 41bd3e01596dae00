import { group } from "d3-array";
import type { Database, Sql } from "../../platform/db/database.js";
import { unreferenced } from "../../platform/db/references.js";
import {
  clubsWhere,
  IN_REGISTRY,
  listOf,
  lockRegistry,
  registryKey,
  type Club,
  type Registry,
} from "./directory.js";
import { clubIdentity, listedName } from "./identity.js";
import { betterSpelling, fold } from "./spelling.js";
import { inBatches } from "../../platform/batches.js";

const TEAMS_AT_ONCE = 10;

/** After reports were taken out: drops the teams, spellings and names that only they had given. */
export async function forgetUnused(db: Database, ids: number[]): Promise<void> {
  for (const own of group(await clubsWhere(db, "id = ANY ($1)", [ids]), registryKey).values()) {
    for (const some of inBatches(
      own.map(({ id }) => id),
      TEAMS_AT_ONCE,
    )) {
      await db.transaction((sql) => forget(sql, own[0]!, some));
    }
  }
}

async function forget(sql: Sql, registry: Registry, ids: number[]): Promise<void> {
  await lockRegistry(sql, registry);
  await sql.query(
    `WITH gone AS (
       DELETE FROM teams t WHERE id = ANY ($1) AND ${await unreferenced(sql, "teams", "t.id")} RETURNING *
     )
     INSERT INTO removed_teams SELECT id, pool, country, name, confirmed, renamed,
       to_jsonb(ARRAY(SELECT a FROM team_aliases a WHERE team_id = gone.id AND NOT learned)),
       to_jsonb(ARRAY(SELECT m FROM team_merges m WHERE into_id = gone.id))
     FROM gone`,
    [ids],
  );
  const teams = await sql.query<Club & { renamed: boolean; spellings: string[] }>(
    `SELECT id, name, pool, country, renamed, ARRAY(
       SELECT DISTINCT report -> 'said' ->> CASE WHEN m.home_id = t.id THEN 'home' ELSE 'away' END
       FROM matches m JOIN match_reports r ON r.match_id = m.id, jsonb_array_elements(r.reports) report
       WHERE m.home_id = t.id OR m.away_id = t.id
     ) AS spellings
     FROM teams t WHERE id = ANY ($1)`,
    [ids],
  );
  for (const team of teams) {
    const { id, name, pool, country, renamed, spellings } = team;
    await sql.query("DELETE FROM team_aliases WHERE team_id = $1 AND learned AND key <> ALL ($2)", [
      id,
      spellings.map(fold),
    ]);
    const list = listOf(team);
    const own = spellings.filter((each) => clubIdentity(list, each) === clubIdentity(list, name));
    if (renamed || listedName(list, name) || own.length === 0) continue;
    await sql.query(
      `UPDATE teams SET name = $4
       WHERE id = $3 AND NOT EXISTS (SELECT FROM teams t WHERE ${IN_REGISTRY} AND t.name = $4)`,
      [pool, country, id, own.reduce(betterSpelling)],
    );
  }
}
