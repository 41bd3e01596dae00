import { leagueOrGroup } from "../../football/competitions/listed.js";
import type { Sql } from "../../platform/db/database.js";
import type { Install } from "../../platform/services.js";
import { finderOf } from "../../football/teams/directory.js";
import { createClient } from "../providers/http/client.js";
import type { SeasonRequest, Source, UpcomingMatch } from "../providers/source.js";
import { enabledSource, readSwitches } from "../providers/switches.js";
import { currentSeason, type IngestJob } from "./plan.js";

export async function prepare(
  services: Install,
  job: IngestJob,
  signal: AbortSignal,
): Promise<[Source, SeasonRequest]> {
  const source = enabledSource(job.source, await readSwitches(services));
  const league = leagueOrGroup(job.league);
  const client = createClient(services, source, job, signal);
  const now = services.clock();
  const isCurrent = job.season >= currentSeason(league, now);
  const find = await finderOf(services.db, league);
  const clubId = (spelling: string): number | undefined => find(spelling)?.id;
  async function storedDay(home: string, away: string): Promise<string | undefined> {
    const [match] = await services.db.query<{ match_day: string }>(
      `SELECT match_day FROM matches
       WHERE (league, season, home_id, away_id) = ($1, $2, $3, $4) AND status <> 'finished'`,
      [job.league, job.season, clubId(home), clubId(away)],
    );
    return match?.match_day;
  }
  return [
    source,
    { client, league, season: job.season, isCurrent, now: now.getTime(), clubId, storedDay },
  ];
}

/** The matches that `where` admits, as `m`, by kick-off. Its parameters begin at $2. */
export function matchesFor(
  sql: Sql,
  source: Source,
  where: string,
  values: unknown[],
): Promise<UpcomingMatch[]> {
  return sql.query(
    `SELECT m.id, m.kickoff, m.home_id, m.away_id, m.status = 'finished' AS played, jsonb_path_query_array(
       r.reports, '$[*].said ? (@.source == $name).external_id', jsonb_build_object('name', $1::text)
     ) ->> -1 AS external_id
     FROM matches m LEFT JOIN match_reports r ON r.match_id = m.id
     WHERE ${where} ORDER BY m.kickoff, m.id`,
    [source.name, ...values],
  );
}
