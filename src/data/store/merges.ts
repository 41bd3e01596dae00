import { group } from "d3-array";
import { findLeague } from "../../football/competitions/own.js";
import type { Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import { referencesTo } from "../../platform/db/references.js";
import { Refusal } from "../../platform/errors.js";
import {
  pointSpelling,
  registryKey,
  resolveClubs,
  type Club,
} from "../../football/teams/directory.js";
import { opponentsOf } from "../../football/teams/unsure.js";
import { MAX_MOVE_DAYS } from "./reconcile/pairing.js";
import { spellingsIn } from "./reconcile/report.js";
import { reportedMatches, rewriteMatches } from "./rewrite.js";
import { reinstatePredictions, voidPredictions } from "./void-predictions.js";

/** A prediction, with what finds its match again once ids have moved. */
interface Placed {
  id: number;
  league: string;
  home_id: number;
  away_id: number;
  match_day: string;
}

export interface Merge {
  id: number;
  into_id: number;
  team: Club;
  alias_keys: string[];
  deduction_ids: number[];
  predictions: Placed[];
}

function theyHaveMet(one: Club, other: Club): Refusal {
  return new Refusal("conflict", `${one.name} and ${other.name} have met, so they are two clubs.`);
}

/** Decides two clubs' matches again from what the sources said, now that spellings have moved. */
export async function restateMatches(sql: Sql, one: Club, other: Club, now: Date): Promise<void> {
  const stored = await reportedMatches(sql, "m.home_id = ANY ($1) OR m.away_id = ANY ($1)", [
    [one.id, other.id],
  ]);
  for (const [code, own] of group(stored, (match) => match.league)) {
    const league = await findLeague(sql, code);
    const spellings = spellingsIn(own.flatMap(({ reports }) => reports));
    const clubs = await resolveClubs(sql, league, spellings);
    const clubOf = (name: string): number => clubs.get(name)!;
    const { problems } = await rewriteMatches(sql, league, own, [], clubOf, now);
    if (problems.length > 0) throw theyHaveMet(one, other);
  }
}

/** Of two clubs that are one, the name with fewer matches was forecast without the club's history. */
async function rarerOf(sql: Sql, from: Club, into: Club): Promise<number> {
  const [rarer] = await sql.query<{ id: number }>(
    `SELECT id FROM unnest($1::integer[]) WITH ORDINALITY AS club (id, place)
     ORDER BY (SELECT count(*) FROM matches WHERE home_id = club.id OR away_id = club.id), place`,
    [[from.id, into.id]],
  );
  return rarer!.id;
}

export async function merge(sql: Sql, from: Club, into: Club, now: Date): Promise<void> {
  if (from.id === into.id) throw new Refusal("conflict", `${into.name} is one club already.`);
  if (registryKey(from) !== registryKey(into)) {
    const apart = from.pool === into.pool ? "countries" : `pools, ${from.pool} and ${into.pool}`;
    throw new Refusal("conflict", `${from.name} and ${into.name} are of different ${apart}.`);
  }
  if ((await opponentsOf(sql, [from.id])).get(from.id)!.has(into.id)) throw theyHaveMet(from, into);
  const rarer = await rarerOf(sql, from, into);
  const predictions = await sql.query<Placed>(
    `SELECT p.id, league, home_id, away_id, match_day FROM predictions p JOIN matches m ON m.id = match_id
     WHERE home_id = ANY ($1) OR away_id = ANY ($1)`,
    [[from.id, into.id]],
  );
  await pointSpelling(sql, from.name, from);
  await sql.query(
    `INSERT INTO team_merges (into_id, team, alias_keys, deduction_ids, predictions)
     SELECT $2, to_jsonb(t), ARRAY(SELECT key FROM team_aliases WHERE team_id = t.id),
       ARRAY(SELECT id FROM point_deductions WHERE team_id = t.id), $3
     FROM teams t WHERE id = $1`,
    [from.id, into.id, jsonb(predictions)],
  );
  await sql.query("UPDATE team_aliases SET team_id = $2 WHERE team_id = $1", [from.id, into.id]);
  await restateMatches(sql, from, into, now);
  const ofRarer = predictions.filter((each) => [each.home_id, each.away_id].includes(rarer));
  const [doubled] = await sql.query<{ ids: number[] }>(
    `SELECT ARRAY(SELECT id FROM predictions p WHERE id = ANY ($1)
       AND EXISTS (SELECT FROM predictions WHERE match_id = p.match_id AND id <> ALL ($1))) AS ids`,
    [ofRarer.map(({ id }) => id)],
  );
  await voidPredictions(sql, doubled!.ids, now);
  const removed = ["home_id", "away_id"].map((field) => ({ holder: "removed_matches", field }));
  for (const { holder, field } of [...(await referencesTo(sql, "teams")), ...removed]) {
    await sql.query(`UPDATE ${holder} SET ${field} = $2 WHERE ${field} = $1`, [from.id, into.id]);
  }
  await sql.query("DELETE FROM teams WHERE id = $1", [from.id]);
}

/** The merge that took the club `id` or, if that club is still there, the last merge into it. */
export async function findMerge(sql: Sql, id: number): Promise<Merge> {
  const [found] = await sql.query<Merge>(
    "SELECT * FROM team_merges WHERE $1 IN (into_id, (team ->> 'id')::integer) ORDER BY id DESC",
    [id],
  );
  if (!found) throw new Refusal("not_found", `Club ${id} has been in no merge.`);
  return found;
}

/** Brings back a merged club under its old id, with its spellings, matches and predictions. */
export async function unmerge(sql: Sql, made: Merge, into: Club, now: Date): Promise<void> {
  const { team } = made;
  const restored = await sql.query(
    `INSERT INTO teams OVERRIDING SYSTEM VALUE SELECT * FROM jsonb_populate_record(NULL::teams, $1)
     ON CONFLICT DO NOTHING RETURNING id`,
    [jsonb(team)],
  );
  if (restored.length === 0) {
    throw new Refusal(
      "conflict",
      `Another club is now called ${team.name}. Rename that one first.`,
    );
  }
  await sql.query("DELETE FROM team_merges WHERE id = $1", [made.id]);
  await sql.query("UPDATE team_aliases SET team_id = $1 WHERE team_id = $2 AND key = ANY ($3)", [
    team.id,
    into.id,
    made.alias_keys,
  ]);
  await sql.query("UPDATE point_deductions SET team_id = $1 WHERE id = ANY ($2)", [
    team.id,
    made.deduction_ids,
  ]);
  await restateMatches(sql, team, into, now);
  const placed = await sql.query<{ id: number; match_id: number }>(
    `SELECT DISTINCT ON (was.id) was.id, m.id AS match_id
     FROM jsonb_to_recordset($1)
       AS was (id integer, league text, home_id integer, away_id integer, match_day date)
     JOIN matches m USING (league, home_id, away_id)
     WHERE abs(m.match_day - was.match_day) <= ${MAX_MOVE_DAYS}
       AND NOT EXISTS (SELECT FROM removed_matches WHERE was.id = ANY (predictions) AND league = was.league
         AND match_day = was.match_day AND match_day <> m.match_day)
     ORDER BY was.id, abs(m.match_day - was.match_day)`,
    [jsonb(made.predictions)],
  );
  await reinstatePredictions(sql, placed);
}
