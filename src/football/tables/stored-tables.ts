import { hash } from "node:crypto";
import { shippedFiles } from "../competitions/format-files.js";
import type { Database, Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import { loadOfficialSeason, type OfficialSeason } from "./official-season.js";
import { standingsOf } from "./standings.js";
import { rulesKnown } from "./table-notes.js";

/** Raise this when the same matches and formats come to give another table. */
const ENGINE_VERSION = 3;

interface StaleSeason {
  league: string;
  season: string;
  changes: number;
}

function shippedVersion(): string {
  const texts = shippedFiles().map(({ text }) => text);
  return hash("sha256", [ENGINE_VERSION, ...texts].join("\n"), "base64");
}

function staleSeasons(sql: Sql, version: string): Promise<StaleSeason[]> {
  return sql.query<StaleSeason>(
    `SELECT c.league, c.season, c.changes
     FROM season_changes c
     JOIN leagues l ON l.code = c.league
     LEFT JOIN season_tables t USING (league, season)
     WHERE (t.changes, t.version) IS DISTINCT FROM (c.changes, $1)
       -- A cup has tables only where its matches are labelled.
       AND (l.kind = 'league' OR t.league IS NOT NULL OR EXISTS (
         SELECT FROM matches m WHERE (m.league, m.season) = (c.league, c.season) AND round IS NOT NULL
       ))`,
    [version],
  );
}

/** The matches that the views cannot take as they are stored. */
function specialMatches({ tables, awarded }: OfficialSeason): object[] {
  return tables.flatMap(({ phase, firstPhase, secondPhase, leftOut }) => {
    const counted = [...firstPhase, ...secondPhase].filter(
      (each) => phase ?? awarded.includes(each),
    );
    return [...counted, ...leftOut].flatMap((match) => {
      const score = awarded.includes(match) ? match.score : null;
      const row = { match_id: match.id, phase, in_table: !leftOut.includes(match) };
      return match.id === null ? [] : { ...row, home_goals: score?.home, away_goals: score?.away };
    });
  });
}

/** It is ranked outside the transaction, since on PGlite readers wait for one. */
async function store(
  db: Database,
  { league, season, changes }: StaleSeason,
  version: string,
): Promise<void> {
  const official = await loadOfficialSeason(db, { league, season });
  const rows = official.tables.flatMap((table) =>
    standingsOf(official, table).map(({ team, group, home: _home, away: _away, ...row }) => ({
      ...row,
      team_id: team.id,
      phase: table.phase,
      group_name: group,
      rules: rulesKnown(official, table) ? "known" : "assumed",
    })),
  );
  const { win, draw, loss } = official.format.points;
  await db.transaction(async (sql) => {
    await sql.query("SELECT pg_advisory_xact_lock(hashtext('season tables'))");
    await sql.query("DELETE FROM season_tables WHERE (league, season) = ($1, $2)", [
      league,
      season,
    ]);
    await sql.query(
      `WITH season AS (INSERT INTO season_tables VALUES ($1, $2, $3, $4, $5, $6, $7)),
     ranked AS (
       INSERT INTO table_rows SELECT * FROM jsonb_populate_recordset(NULL::table_rows, $8)
     )
     INSERT INTO table_matches SELECT * FROM jsonb_populate_recordset(NULL::table_matches, $9)`,
      [
        ...[league, season, changes, version, win, draw, loss],
        ...[rows, specialMatches(official)].map((all) =>
          jsonb(all.map((row) => ({ league, season, ...row }))),
        ),
      ],
    );
  });
}

/** Ranks again each season that has changed, for the `football` views to read. */
export async function refreshTables(db: Database): Promise<void> {
  const version = shippedVersion();
  for (const stale of await staleSeasons(db, version)) await store(db, stale, version);
}
