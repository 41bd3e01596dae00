import type { Database, Sql } from "../../platform/db/database.js";
import { Refusal } from "../../platform/errors.js";
import {
  finderOf,
  getClub,
  lockRegistry,
  pointSpelling,
  type Club,
} from "../../football/teams/directory.js";
import { fold } from "../../football/teams/spelling.js";
import { listClubs, type ClubDetail } from "../../football/teams/unsure.js";
import { refusing } from "../files/reading/rows.js";
import { readClub } from "../files/reading/values.js";
import { findMerge, merge, restateMatches, unmerge } from "./merges.js";
import { partSpelling } from "./namesakes.js";

async function describeClub(sql: Sql, id: number): Promise<ClubDetail> {
  const { pool, country } = await getClub(sql, id);
  return (await listClubs(sql, { pool, country })).find((each) => each.id === id)!;
}

/** Changes a club while nobody else writes to its registry, and returns it as it then is. */
async function editClub(
  db: Database,
  id: number,
  edit: (sql: Sql, club: Club) => Promise<unknown>,
): Promise<ClubDetail> {
  await db.transaction(async (sql) => {
    await lockRegistry(sql, await getClub(sql, id));
    await edit(sql, await getClub(sql, id));
  });
  return describeClub(db, id);
}

/** Makes two clubs one, under the second's name. Matches stored under both become one each. */
export function mergeClubs(
  db: Database,
  fromId: number,
  intoId: number,
  now: Date,
): Promise<ClubDetail> {
  return editClub(db, intoId, async (sql, into) =>
    merge(sql, await getClub(sql, fromId), into, now),
  );
}

/** Undoes the merge that took the club `id`, or the last one into it. Returns the club brought back. */
export async function unmergeClub(db: Database, id: number, now: Date): Promise<ClubDetail> {
  const back = await db.transaction(async (sql) => {
    await lockRegistry(sql, (await findMerge(sql, id)).team);
    const made = await findMerge(sql, id);
    await unmerge(sql, made, await getClub(sql, made.into_id), now);
    return made.team.id;
  });
  return describeClub(db, back);
}

const checkedSpelling = (spelling: string): string =>
  refusing("spelling", () => readClub(spelling, "given"));

/** Makes a spelling mean this club. Matches already stored under it move here. */
export function addAlias(db: Database, id: number, given: string, now: Date): Promise<ClubDetail> {
  return editClub(db, id, async (sql, club) => {
    const spelling = checkedSpelling(given);
    const holder = (await finderOf(sql, club))(spelling);
    const elsewhere = holder?.id === id ? undefined : holder;
    if (elsewhere && fold(elsewhere.name) === fold(spelling)) {
      const fix = `To make them one, merge club ${elsewhere.id} into club ${id}.`;
      throw new Refusal("conflict", `${elsewhere.name} is the name of another club. ${fix}`);
    }
    await pointSpelling(sql, spelling, club);
    if (elsewhere) await restateMatches(sql, elsewhere, club, now);
  });
}

/** Makes a spelling that was taken for this club a club of its own, and returns that one. */
export async function partClub(
  db: Database,
  id: number,
  given: string,
  now: Date,
): Promise<ClubDetail> {
  let parted = id;
  await editClub(db, id, async (sql, club) => {
    const spelling = checkedSpelling(given);
    if ((await finderOf(sql, club))(spelling)?.id !== id) {
      throw new Refusal("not_found", `${spelling} is no spelling of ${club.name}.`);
    }
    parted = await partSpelling(sql, club, spelling, now);
  });
  return describeClub(db, parted);
}

/** Records that a club with an unsure name is a club of its own. */
export function confirmClub(db: Database, id: number): Promise<ClubDetail> {
  return editClub(db, id, (sql) =>
    sql.query("UPDATE teams SET confirmed = true WHERE id = $1", [id]),
  );
}

/** Gives a club another name. Its old name goes on meaning it. */
export function renameClub(db: Database, id: number, given: string): Promise<ClubDetail> {
  return editClub(db, id, async (sql, club) => {
    const name = checkedSpelling(given);
    const holder = (await finderOf(sql, club))(name);
    if (holder && holder.id !== id) {
      const fix = `To make them one, merge club ${id} into club ${holder.id}.`;
      throw new Refusal("conflict", `${name} already means ${holder.name}. ${fix}`);
    }
    await pointSpelling(sql, club.name, club);
    await pointSpelling(sql, name, club);
    await sql.query("UPDATE teams SET name = $2, renamed = true WHERE id = $1", [id, name]);
  });
}
