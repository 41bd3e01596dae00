import { group, groups, sort } from "d3-array";
import { isOfNations, MEN, NO_COUNTRY } from "../competitions/listed.js";
import type { Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import { Refusal } from "../../platform/errors.js";
import { placeClub } from "./abroad.js";
import { clubIdentity, listedName, NATIONS } from "./identity.js";
import { betterSpelling, fold } from "./spelling.js";

/**
 * Where a name means one team: a pool or, among men's clubs, one country of it. A competition and
 * a team each stand for their own.
 */
export interface Registry {
  pool: string;
  country: string;
}

export interface Club extends Registry {
  id: number;
  name: string;
}

export interface Alias extends Club {
  spelling: string;
}

/** Equal for the teams of one registry. */
export function registryKey({ pool, country }: Registry): string {
  return pool === MEN ? country : `pool ${pool}`;
}

/** The key of the listed spellings that hold in a registry. Users' own pools have none. */
export function listOf({ pool, country }: Registry): string {
  if (isOfNations(pool)) return NATIONS;
  return pool === MEN ? country : NO_COUNTRY;
}

/** A condition on `t`, whose first two parameters are a registry's pool and country. */
export const IN_REGISTRY = `t.pool = $1 AND (t.pool <> '${MEN}' OR t.country = $2)`;

/** The clubs that `where` admits, as `t`. */
export function clubsWhere(sql: Sql, where: string, values: unknown[] = []): Promise<Club[]> {
  return sql.query(
    `SELECT id, name, pool, country FROM teams t WHERE ${where} ORDER BY name`,
    values,
  );
}

export async function getClub(sql: Sql, id: number): Promise<Club> {
  const [found] = await clubsWhere(sql, "id = $1", [id]);
  if (!found) throw new Refusal("not_found", `There is no team ${id}.`);
  return found;
}

const aliasesWhere = (where: string): string => `
  SELECT t.id, t.name, t.pool, t.country, known.spelling
  FROM teams t, LATERAL (
    SELECT spelling, 1 AS rank FROM team_aliases WHERE team_id = t.id
    UNION ALL SELECT t.name, 2
  ) known
  WHERE ${where}
  ORDER BY known.rank, t.id, known.spelling`;

/** Every stored spelling of every team, or of one registry's. A team's name is one of them. */
export function storedAliases(sql: Sql, registry?: Registry): Promise<Alias[]> {
  return sql.query(aliasesWhere(`${IN_REGISTRY} OR $1 IS NULL`), [
    registry?.pool,
    registry?.country,
  ]);
}

export type ClubFinder = (spelling: string) => Club | undefined;

/** Finds a spelling's team among one registry's aliases: as written, or else by identity. */
function clubFinder(registry: Registry, aliases: Alias[]): ClubFinder {
  const list = listOf(registry);
  const exact = group(aliases, ({ spelling }) => fold(spelling));
  const same = group(aliases, ({ spelling }) => clubIdentity(list, spelling));
  return (spelling) => (exact.get(fold(spelling)) ?? same.get(clubIdentity(list, spelling)))?.[0];
}

export async function finderOf(sql: Sql, registry: Registry): Promise<ClubFinder> {
  return clubFinder(registry, await storedAliases(sql, registry));
}

/** Finds any of these teams, which may be of many countries, by any of its spellings. */
export async function finderAmong(sql: Sql, ids: number[]): Promise<ClubFinder> {
  const directories = directoriesOf(await sql.query<Alias>(aliasesWhere("t.id = ANY ($1)"), [ids]));
  return (spelling) => directories.map(({ find }) => find(spelling)).find(Boolean);
}

/** Changes with any team or spelling. */
export const NAMES_DIGEST = `concat(
  (SELECT sum(hashtextextended(t::text, 0)) FROM teams t), ' ',
  (SELECT sum(hashtextextended(spelling, team_id)) FROM team_aliases)
)`;

/** One registry's spellings, and the finder of its teams. */
export interface Directory {
  aliases: Alias[];
  find: ClubFinder;
}

function directoriesOf(aliases: Alias[]): Directory[] {
  return groups(aliases, registryKey).map(([, own]) => ({
    aliases: own,
    find: clubFinder(own[0]!, own),
  }));
}

const lastRead = new WeakMap<Sql, { digest: string; directories: Directory[] }>();

/** Each stored registry's. The spellings are read again only when their digest differs. */
export async function storedDirectories(sql: Sql): Promise<Directory[]> {
  const kept = lastRead.get(sql);
  const [stored] = await sql.query<{ digest: string; aliases: Alias[] | null }>(
    `WITH stored AS MATERIALIZED (SELECT ${NAMES_DIGEST} AS digest)
     SELECT digest, CASE WHEN digest IS DISTINCT FROM $1 THEN (SELECT json_agg(a) FROM (${aliasesWhere("true")}) a) END
       AS aliases
     FROM stored`,
    [kept?.digest],
  );
  const { digest, aliases } = stored!;
  if (digest === kept?.digest) return kept.directories;
  const directories = directoriesOf(aliases ?? []);
  lastRead.set(sql, { digest, directories });
  return directories;
}

/** Writers of one registry's teams and matches take turns, until their transactions end. */
export async function lockRegistry(sql: Sql, registry: Registry): Promise<void> {
  await sql.query("SELECT pg_advisory_xact_lock(hashtext('matches of ' || $1))", [
    registryKey(registry),
  ]);
}

/** Brings back removed clubs that go by these spellings, with all that people had said of them. */
async function restoreClubs(sql: Sql, registry: Registry, spellings: string[]): Promise<boolean> {
  const removed = await sql.query<Alias>(
    `SELECT id, name, pool, country, spelling FROM removed_teams t, LATERAL (
       SELECT alias ->> 'spelling' AS spelling FROM jsonb_array_elements(aliases) alias UNION SELECT name
     ) known WHERE ${IN_REGISTRY} ORDER BY id DESC`,
    [registry.pool, registry.country],
  );
  const find = clubFinder(registry, removed);
  const list = listOf(registry);
  const back = [...group(spellings, (spelling) => find(spelling))].flatMap(([club, own]) => {
    if (!club) return [];
    // Its name was the best of spellings that have gone, unless a person gave it this one.
    const same = own.filter((each) => clubIdentity(list, each) === clubIdentity(list, club.name));
    return { id: club.id, name: same.length > 0 ? nameAmong(list, same) : club.name };
  });
  if (back.length === 0) return false;
  await sql.query(
    `WITH gone AS (
       DELETE FROM removed_teams t USING jsonb_to_recordset($1) AS given (id integer, name text)
       WHERE t.id = given.id RETURNING t.*, CASE WHEN renamed THEN t.name ELSE given.name END AS called
     ), back AS (
       INSERT INTO teams (id, pool, country, name, confirmed, renamed) OVERRIDING SYSTEM VALUE
       SELECT id, pool, country, called, confirmed, renamed FROM gone ON CONFLICT DO NOTHING RETURNING id
     ), spelt AS (
       INSERT INTO team_aliases
       SELECT a.* FROM back JOIN gone USING (id), jsonb_populate_recordset(NULL::team_aliases, aliases) a
       ON CONFLICT DO NOTHING
     )
     INSERT INTO team_merges OVERRIDING SYSTEM VALUE
     SELECT m.* FROM back JOIN gone USING (id), jsonb_populate_recordset(NULL::team_merges, merges) m`,
    [jsonb(back)],
  );
  return true;
}

function nameAmong(list: string, spellings: string[]): string {
  return listedName(list, spellings[0]!) ?? spellings.reduce(betterSpelling);
}

async function createClubs(sql: Sql, registry: Registry, spellings: string[]): Promise<Alias[]> {
  const list = listOf(registry);
  const clubs = [...group(spellings, (each) => clubIdentity(list, each)).values()];
  return sql.query<Alias>(
    `INSERT INTO teams (pool, country, name) SELECT $1, $2, unnest($3::text[])
     RETURNING id, name, pool, country, name AS spelling`,
    [registry.pool, registry.country, clubs.map((own) => nameAmong(list, own)).sort()],
  );
}

/** An unlisted club goes by its best spelling so far, whichever came first. */
async function improveName(sql: Sql, club: Club, spelling: string): Promise<void> {
  const [list, { name }] = [listOf(club), club];
  if (listedName(list, name) || betterSpelling(spelling, name) === name) return;
  if (clubIdentity(list, spelling) !== clubIdentity(list, name)) return;
  await sql.query(
    `UPDATE teams SET name = $4 WHERE id = $3 AND name = $5 AND NOT renamed
       AND NOT EXISTS (SELECT FROM teams t WHERE ${IN_REGISTRY} AND t.name = $4)`,
    [club.pool, club.country, club.id, spelling, name],
  );
}

async function resolveWithin(
  sql: Sql,
  registry: Registry,
  spellings: string[],
): Promise<Map<string, number>> {
  const aliases = await storedAliases(sql, registry);
  let find = clubFinder(registry, aliases);
  const unknown = spellings.filter((spelling) => !find(spelling));
  if (unknown.length > 0) {
    if (await restoreClubs(sql, registry, unknown)) return resolveWithin(sql, registry, spellings);
    find = clubFinder(registry, [...aliases, ...(await createClubs(sql, registry, unknown))]);
  }
  const ids = new Map(spellings.map((spelling) => [spelling, find(spelling)!.id]));
  for (const own of group(spellings, (spelling) => ids.get(spelling)).values()) {
    await improveName(sql, find(own[0]!)!, own.reduce(betterSpelling));
  }
  await sql.query(
    `INSERT INTO team_aliases (pool, country, key, spelling, team_id, learned)
     SELECT t.pool, t.country, given.*, true
     FROM unnest($1::text[], $2::text[], $3::integer[]) AS given (key, spelling, id)
     JOIN teams t USING (id)
     ON CONFLICT DO NOTHING`,
    [[...ids.keys()].map(fold), [...ids.keys()], [...ids.values()]],
  );
  return ids;
}

/** The team id of each spelling in a competition. Teams and spellings not met before are stored. */
export async function resolveClubs(
  sql: Sql,
  competition: Registry,
  spellings: string[],
): Promise<Map<string, number>> {
  const { pool } = competition;
  if (pool !== MEN) return resolveWithin(sql, competition, spellings);
  const placed = spellings.map((given) => ({ given, ...placeClub(given, competition.country) }));
  const ids = new Map<string, number>();
  for (const [country, own] of sort(
    group(placed, ({ country }) => country),
    ([each]) => each,
  )) {
    if (country !== competition.country) await lockRegistry(sql, { pool, country });
    const names = [...new Set(own.map(({ spelling }) => spelling))];
    const found = await resolveWithin(sql, { pool, country }, names);
    for (const { given, spelling } of own) ids.set(given, found.get(spelling)!);
  }
  return ids;
}

/** Makes a spelling mean a team, for as long as the team is stored. */
export async function pointSpelling(sql: Sql, spelling: string, club: Club): Promise<void> {
  await sql.query(
    `DELETE FROM team_aliases a USING teams t WHERE t.id = a.team_id AND ${IN_REGISTRY} AND key = $3`,
    [club.pool, club.country, fold(spelling)],
  );
  await sql.query(
    "INSERT INTO team_aliases (pool, country, key, spelling, team_id) VALUES ($1, $2, $3, $4, $5)",
    [club.pool, club.country, fold(spelling), spelling, club.id],
  );
}
