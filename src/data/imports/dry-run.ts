// A dry run is a real import into a copy of the tables. One long transaction, rolled back, would be
// simpler, but would hold PGlite's only connection from its start to its end.
import { randomBytes } from "node:crypto";
import type { Database } from "../../platform/db/database.js";
import { analyzeMatches } from "../store/store.js";
import { HOUR_MS } from "../../platform/time/local-time.js";
import { inBatches } from "../../platform/batches.js";

const PREFIX = "touchline_dry_run";
/** After this long, a copy is one that a killed process left. */
const STALE_MS = HOUR_MS;
const MATCHES_AT_ONCE = 2000;

const COPIED = [
  "leagues",
  "teams",
  "team_aliases",
  "team_merges",
  "removed_teams",
  "imports",
  "replaced_files",
  "own_formats",
  "point_deductions",
];
const EMPTY = [
  "matches",
  "match_reports",
  "match_ids",
  "removed_matches",
  "withdrawn_reports",
  "lineups",
  "outside_forecasts",
  "bookmaker_prices",
  "predictions",
  "season_changes",
];

/** The matches that an import can read or write. */
export interface Reach {
  leagues: string[];
  /** Those of these teams and days too, though only their leagues' are written. */
  teams: number[];
  days: string[];
}

async function dropStale(db: Database): Promise<void> {
  const copies = await db.query<{ name: string }>(
    `SELECT nspname AS name FROM pg_namespace WHERE nspname ~ '^${PREFIX}_\\d+_[0-9a-f]+$'
       AND split_part(nspname, '_', 4)::bigint < $1`,
    [Date.now() - STALE_MS],
  );
  for (const { name } of copies) await db.query(`DROP SCHEMA IF EXISTS ${name} CASCADE`);
}

async function fill(db: Database, copy: string, { leagues, teams, days }: Reach): Promise<void> {
  for (const table of [...COPIED, ...EMPTY]) {
    await db.query(`CREATE UNLOGGED TABLE ${copy}.${table} (LIKE ${table} INCLUDING ALL)`);
  }
  await db.transaction(async (sql) => {
    for (const table of COPIED) {
      await sql.query(
        `INSERT INTO ${copy}.${table} OVERRIDING SYSTEM VALUE SELECT * FROM ${table}`,
      );
    }
  });
  const [found] = await db.query<{ ids: number[] }>(
    `SELECT ARRAY(
       SELECT id FROM matches
       WHERE league = ANY ($1) OR home_id = ANY ($2) OR away_id = ANY ($2) OR match_day = ANY ($3::date[])
     ) AS ids`,
    [leagues, teams, days],
  );
  for (const ids of inBatches(found!.ids, MATCHES_AT_ONCE)) {
    await db.query(
      `WITH copied AS (
         INSERT INTO ${copy}.matches OVERRIDING SYSTEM VALUE SELECT * FROM matches WHERE id = ANY ($1)
         RETURNING id, league
       ), forecasts AS (
         INSERT INTO ${copy}.outside_forecasts OVERRIDING SYSTEM VALUE
         SELECT * FROM outside_forecasts WHERE match_id = ANY ($1)
       ), prices AS (
         INSERT INTO ${copy}.bookmaker_prices OVERRIDING SYSTEM VALUE
         SELECT * FROM bookmaker_prices WHERE match_id = ANY ($1)
       )
       INSERT INTO ${copy}.match_reports
       SELECT r.* FROM match_reports r JOIN copied ON id = match_id WHERE league = ANY ($2)`,
      [ids, leagues],
    );
  }
  for (const table of ["matches", "teams", "imports", "outside_forecasts", "bookmaker_prices"]) {
    await db.query(
      `SELECT setval(pg_get_serial_sequence('${copy}.${table}', 'id'),
         coalesce(pg_sequence_last_value(pg_get_serial_sequence('${table}', 'id')), 1))`,
    );
  }
  // By these it is known which clubs and leagues are unused.
  await db.query(
    `ALTER TABLE ${copy}.matches ADD FOREIGN KEY (home_id) REFERENCES ${copy}.teams NOT VALID,
       ADD FOREIGN KEY (away_id) REFERENCES ${copy}.teams NOT VALID,
       ADD FOREIGN KEY (league) REFERENCES ${copy}.leagues NOT VALID`,
  );
}

/** Runs `work` on a copy, from which it can reach no real table, and drops the copy. */
export async function onCopy<Result>(
  db: Database,
  reach: Reach,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  await dropStale(db);
  const name = `${PREFIX}_${Date.now()}_${randomBytes(4).toString("hex")}`;
  const transaction: Database["transaction"] = (part) =>
    db.transaction(async (sql) => {
      await sql.query(`SET LOCAL search_path = ${name}`);
      return part(sql);
    });
  const copy: Database = {
    transaction,
    query: (text, values) => transaction((sql) => sql.query(text, values)),
    close: db.close,
  };
  await db.query(`CREATE SCHEMA ${name}`);
  try {
    await fill(db, name, reach);
    await analyzeMatches(copy);
    return await work(copy);
  } finally {
    await db.query(`DROP SCHEMA IF EXISTS ${name} CASCADE`);
  }
}
