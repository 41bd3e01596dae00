import { group } from "d3-array";
import { z } from "zod";
import { isOfNations } from "../competitions/listed.js";
import type { Sql } from "../../platform/db/database.js";
import { slicePage, WHOLE_LIST, type Page, type PageQuery } from "../../platform/db/paging.js";
import { listOf, NAMES_DIGEST, registryKey, storedAliases, type Registry } from "./directory.js";
import { listedClubs, listedName } from "./identity.js";
import { isSlip, looksLike } from "./likeness.js";
import { successions } from "./renamed.js";
import { core, fold } from "./spelling.js";
import { team } from "./team.js";
import { inBatches } from "../../platform/batches.js";

export const club = z
  .object({
    id: z.int(),
    name: z.string(),
    pool: z.string(),
    country: z.string(),
    spellings: z.array(z.string()).describe("As sources and users have written it"),
    matches: z.int(),
    confirmed: z.boolean(),
    merged: z.array(team).describe("Clubs that were merged into it, and can be brought back"),
    might_be: z
      .array(team.extend({ reason: z.string() }))
      .describe("Clubs of which this may be a second name. With any, the name is unsure."),
  })
  .meta({ id: "Club" });
export type ClubDetail = z.output<typeof club>;

const MAX_CANDIDATES = 5;
const CLUBS_AT_ONCE = 50;
/** A national team with more matches than this is no slip of the hand. */
const RARE = 2;

const SAME_FIXTURE = "same opponent on the same day";
const SIMILAR = "similar name, and they never met";
const RENAMED = "one's matches start where the other's stop, as after a change of name";
const REASONS = [SAME_FIXTURE, SIMILAR, RENAMED];

/** Clubs that have played each other are surely two. */
export async function opponentsOf(sql: Sql, ids: number[]): Promise<Map<number, Set<number>>> {
  const rows = await sql.query<{ id: number; opponents: number[] }>(
    `SELECT id, ARRAY(
       SELECT away_id FROM matches WHERE home_id = given.id
       UNION SELECT home_id FROM matches WHERE away_id = given.id
     ) AS opponents
     FROM unnest($1::integer[]) AS given (id)`,
    [ids],
  );
  return new Map(rows.map(({ id, opponents }) => [id, new Set(opponents)]));
}

/** Nobody plays twice in a day, so two "clubs" with one opponent on one day are likely one. */
async function sharedFixtures(sql: Sql, ids: number[]): Promise<{ id: number; other: number }[]> {
  return sql.query(
    `SELECT a.home_id AS id, b.home_id AS other FROM matches a
     JOIN matches b ON b.away_id = a.away_id AND b.match_day = a.match_day AND b.id <> a.id
     WHERE a.home_id = ANY($1)
     UNION
     SELECT a.away_id, b.away_id FROM matches a
     JOIN matches b ON b.home_id = a.home_id AND b.match_day = a.match_day AND b.id <> a.id
     WHERE a.away_id = ANY($1)`,
    [ids],
  );
}

/** The cores of the listed spellings of a club, which people mistype too. */
function listedCores(each: ClubDetail): string[] {
  const name = each.spellings.map((spelling) => listedName(listOf(each), spelling)).find(Boolean);
  return (listedClubs(listOf(each)).find(([listed]) => listed === name) ?? []).map(core);
}

const isOpen = (each: ClubDetail): boolean =>
  !each.confirmed && !each.spellings.some((spelling) => listedName(listOf(each), spelling));

/** A merge is offered one way only: into a name that is sure, or else the commoner or older one. */
function yieldsTo(doubted: ClubDetail, other: ClubDetail): boolean {
  return !isOpen(other) || (doubted.matches - other.matches || other.id - doubted.id) < 0;
}

async function inParts<Row>(
  ids: number[],
  ask: (some: number[]) => Promise<Row[]>,
): Promise<Row[]> {
  const parts: Row[][] = [];
  for (const some of inBatches(ids, CLUBS_AT_ONCE)) parts.push(await ask(some));
  return parts.flat();
}

/** `clubs` are all those of one registry. */
async function addDoubts(sql: Sql, clubs: ClubDetail[]): Promise<void> {
  const open = clubs.filter(isOpen);
  if (open.length === 0) return;
  const cores = new Map(clubs.map(({ id, spellings }) => [id, [...new Set(spellings.map(core))]]));
  const ids = open.map(({ id }) => id);
  // Nations have fielded two sides on one day, and many have a part of another's name.
  const ofClubs = isOfNations(clubs[0]!.pool) ? [] : ids;
  const opponents = new Map(
    await inParts(ids, async (some) => [...(await opponentsOf(sql, some))]),
  );
  const shared = group(await inParts(ofClubs, (some) => sharedFixtures(sql, some)), ({ id }) => id);
  const renamed = new Set((await successions(sql, ofClubs)).map((pair) => pair.sort().join()));
  const listed = new Map(clubs.map((each) => [each.id, listedCores(each)]));
  for (const doubted of open) {
    const twins = new Set(shared.get(doubted.id)?.map(({ other }) => other));
    const ownCore = core(doubted.name);
    const isMistyped = (each: string): boolean => isSlip(ownCore, each);
    const reasonFor = ({ id }: ClubDetail): string | undefined => {
      if (isOfNations(doubted.pool)) {
        return doubted.matches <= RARE && cores.get(id)!.some(isMistyped) ? SIMILAR : undefined;
      }
      if (twins.has(id)) return SAME_FIXTURE;
      if (cores.get(id)!.some((each) => looksLike(ownCore, each))) return SIMILAR;
      if (listed.get(id)!.some(isMistyped)) return SIMILAR;
      return renamed.has([id, doubted.id].sort().join()) ? RENAMED : undefined;
    };
    doubted.might_be = clubs
      .filter(({ id }) => id !== doubted.id && !opponents.get(doubted.id)!.has(id))
      .flatMap((other) => {
        const reason = reasonFor(other);
        return reason && yieldsTo(doubted, other) ? { id: other.id, name: other.name, reason } : [];
      })
      .sort((a, b) => REASONS.indexOf(a.reason) - REASONS.indexOf(b.reason))
      .slice(0, MAX_CANDIDATES);
  }
}

export interface ClubFilter {
  pool?: string;
  country?: string;
  among?: Registry[];
  unsure?: boolean;
  merged?: boolean;
  /** Part of any of a club's spellings. */
  q?: string;
}

/** The clubs as last read. A registry's counts and doubts are worked out when first needed. */
interface Listing {
  version: string;
  clubs: ClubDetail[];
  completed: Map<string, Promise<void>>;
}

const listings = new WeakMap<Sql, Listing>();

async function currentListing(sql: Sql): Promise<Listing> {
  const [stored] = await sql.query<{ version: string }>(
    `SELECT concat_ws(' ', ${NAMES_DIGEST}, (SELECT sum(id) FROM team_merges),
       (SELECT sum(changes) FROM season_changes)) AS version`,
  );
  const { version } = stored!;
  const kept = listings.get(sql);
  if (kept?.version === version) return kept;
  const rows = await sql.query<Omit<ClubDetail, "spellings" | "matches" | "might_be">>(
    `SELECT id, name, pool, country, confirmed,
       ARRAY(
         SELECT jsonb_build_object('id', team -> 'id', 'name', team -> 'name')
         FROM team_merges WHERE into_id = t.id ORDER BY id
       ) AS merged
     FROM teams t ORDER BY pool <> 'men', pool, country, name`,
  );
  const aliases = group(await storedAliases(sql), ({ id }) => id);
  const clubs = rows
    .filter(({ id }) => aliases.has(id))
    .map((row): ClubDetail => {
      const spellings = [...new Set(aliases.get(row.id)!.map(({ spelling }) => spelling))];
      return { ...row, spellings, matches: 0, might_be: [] };
    });
  const listing = { version, clubs, completed: new Map() };
  listings.set(sql, listing);
  return listing;
}

async function completeRegistry(sql: Sql, clubs: ClubDetail[]): Promise<void> {
  const counts = await inParts(
    clubs.map(({ id }) => id),
    (some) =>
      sql.query<{ matches: number }>(
        `SELECT (SELECT count(*) FROM matches WHERE home_id = given.id)
           + (SELECT count(*) FROM matches WHERE away_id = given.id) AS matches
         FROM unnest($1::integer[]) WITH ORDINALITY AS given (id, place) ORDER BY place`,
        [some],
      ),
  );
  clubs.forEach((each, index) => (each.matches = counts[index]!.matches));
  await addDoubts(sql, clubs);
}

async function complete(sql: Sql, listing: Listing, wanted: ClubDetail[]): Promise<void> {
  const { clubs, completed } = listing;
  for (const key of new Set(wanted.map(registryKey))) {
    if (!completed.has(key)) {
      const own = clubs.filter((each) => registryKey(each) === key);
      completed.set(key, completeRegistry(sql, own));
    }
    await completed.get(key)!.catch((error: unknown) => {
      completed.delete(key);
      throw error;
    });
  }
}

/** One page of the stored clubs, by country and name. */
export async function pageOfClubs(
  sql: Sql,
  { pool, country, among, unsure, merged, q, ...query }: ClubFilter & PageQuery,
): Promise<Page<ClubDetail>> {
  const listing = await currentListing(sql);
  const [registries, typed] = [among?.map(registryKey), fold(q ?? "")];
  const wanted = listing.clubs.filter(
    (each) =>
      each.pool === (pool ?? each.pool) &&
      each.country === (country ?? each.country) &&
      (registries?.includes(registryKey(each)) ?? true) &&
      (!merged || each.merged.length > 0) &&
      (!typed || each.spellings.some((spelling) => fold(spelling).includes(typed))),
  );
  if (unsure) await complete(sql, listing, wanted.filter(isOpen));
  const page = slicePage(
    wanted.filter(({ might_be }) => !unsure || might_be.length > 0),
    query,
  );
  await complete(sql, listing, page.items);
  return page;
}

export async function listClubs(sql: Sql, filter: ClubFilter): Promise<ClubDetail[]> {
  return (await pageOfClubs(sql, { ...filter, ...WHOLE_LIST })).items;
}
