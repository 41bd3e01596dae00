// FC Altdorf and SC Altdorf are taken for one club, until they are seen to be two.
import { flatGroup } from "d3-array";
import type { LeagueInfo } from "../../football/competitions/listed.js";
import {
  finderOf,
  listOf,
  pointSpelling,
  resolveClubs,
  storedAliases,
  type Club,
} from "../../football/teams/directory.js";
import { listedName } from "../../football/teams/identity.js";
import { core, fold } from "../../football/teams/spelling.js";
import type { Sql } from "../../platform/db/database.js";
import { Refusal } from "../../platform/errors.js";
import { memoised } from "../../platform/memoised.js";
import { restateMatches } from "./merges.js";
import { isByHand, spellingsIn, type Report } from "./reconcile/report.js";
import { isOff } from "../../football/matches/called-off.js";

/** Pairs of spellings that differ only in a legal form or a year, and that meet or play others at once. */
export function rivalSpellings(reports: Report[], list: string): [string, string][] {
  const own = reports.filter(({ said }) => isByHand(said) && !isOff(said));
  const coreOf = memoised(core);
  const alike = flatGroup(
    spellingsIn(own).filter((each) => !listedName(list, each)),
    coreOf,
  );
  const doubted = new Set(
    alike.flatMap(([, names]) => (new Set(names.map(fold)).size > 1 ? names : [])),
  );
  if (doubted.size === 0) return [];
  const appearances = own.flatMap(({ said: { home, away, day, kickoff } }) =>
    [
      [home, away],
      [away, home],
    ].flatMap(([name, opponent]) =>
      doubted.has(name!) ? { name: name!, opponent: coreOf(opponent!), day, kickoff } : [],
    ),
  );
  const pairs = new Map<string, [string, string]>();
  for (const [, same, [first, ...others]] of flatGroup(
    appearances,
    ({ day }) => day,
    ({ name }) => coreOf(name),
  )) {
    for (const other of others.filter(({ name }) => fold(name) !== fold(first!.name))) {
      const [a, b] = [first!.name, other.name].map((name) => fold(name) !== same);
      // One club can play twice in a day, and "Ashby v Ashby FC" is more likely a slip.
      const isAtOnce = first!.kickoff === other.kickoff && other.opponent !== same;
      const differ = other.opponent !== first!.opponent;
      if ((a && b && (differ || other.opponent === same)) || (isAtOnce && differ)) {
        pairs.set([first!.name, other.name].sort().join("\n"), [first!.name, other.name]);
      }
    }
  }
  return [...pairs.values()];
}

/** Makes one of a club's spellings a club of its own, with the matches that were given under it. */
export async function partSpelling(
  sql: Sql,
  club: Club,
  spelling: string,
  now: Date,
): Promise<number> {
  const others = (await storedAliases(sql, club)).filter(
    (each) => each.id === club.id && fold(each.spelling) !== fold(spelling),
  );
  const name = fold(club.name) === fold(spelling) ? others[0]?.spelling : club.name;
  if (!name) throw new Refusal("conflict", `${club.name} has no other spelling to part it from.`);
  await sql.query("UPDATE teams SET name = $2 WHERE id = $1", [club.id, name]);
  const [parted] = await sql.query<Club>(
    `INSERT INTO teams (pool, country, name, confirmed) VALUES ($1, $2, $3, true)
     RETURNING id, name, pool, country`,
    [club.pool, club.country, spelling],
  );
  await pointSpelling(sql, name, club);
  await pointSpelling(sql, spelling, parted!);
  await restateMatches(sql, club, parted!, now);
  return parted!.id;
}

/** Parts the clubs that some incoming reports show to be two. */
export async function partRivals(
  sql: Sql,
  league: LeagueInfo,
  reports: Report[],
  now: Date,
): Promise<void> {
  for (const pair of rivalSpellings(reports, listOf(league))) {
    await resolveClubs(sql, league, pair);
    const [one, other] = pair.map(await finderOf(sql, league));
    if (!one || one.id !== other?.id) continue;
    const spelling = pair.find((each) => fold(each) !== fold(one.name))!;
    await partSpelling(sql, one, spelling, now);
  }
}
