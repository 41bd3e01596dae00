import { z } from "zod";
import type { Database, Sql } from "../../platform/db/database.js";
import { Refusal } from "../../platform/errors.js";
import { instant, moment, text } from "../../platform/fields.js";
import { getFixture, type Fixture } from "./fixture.js";

export const MAX_NOTE_LENGTH = 300;
const MOST_NOTES = 5;

export const note = z
  .object({ id: z.int(), match_id: z.int(), text: z.string(), dated: instant, author: z.string() })
  .meta({ id: "Note" });
export type Note = z.output<typeof note>;

export const newNote = z.object({
  text: text(MAX_NOTE_LENGTH)
    .trim()
    .min(1, "A note needs some words")
    .describe("What no feed knows, as in: the manager was sacked today"),
  dated: moment.optional().describe("When it became known; by default now"),
});

const COLUMNS = "id, match_id, text, dated, author";

export function listNotes(sql: Sql, matchId: number): Promise<Note[]> {
  return sql.query(`SELECT ${COLUMNS} FROM match_notes WHERE match_id = $1 ORDER BY dated, id`, [
    matchId,
  ]);
}

export async function notesBeforeKickoff(sql: Sql, { id, kickoff }: Fixture): Promise<Note[]> {
  return (await listNotes(sql, id)).filter(({ dated }) => dated < kickoff);
}

/** The same words again, as from a retried request, give the note that is already there. */
export function addNote(
  db: Database,
  matchId: number,
  given: z.output<typeof newNote>,
  author: string,
  now: Date,
): Promise<Note> {
  return db.transaction(async (sql) => {
    await sql.query("SELECT pg_advisory_xact_lock(hashtext('match notes'), $1)", [matchId]);

    const [{ kickoff }, notes] = [
      await getFixture(sql, matchId, now),
      await listNotes(sql, matchId),
    ];
    const same = notes.find((each) => each.text === given.text);
    if (same) return same;
    const dated = given.dated ? new Date(given.dated) : now;
    if (dated > now) throw new Refusal("invalid", "A note cannot be dated in the future.");
    if (dated >= new Date(kickoff)) {
      throw new Refusal(
        "invalid",
        `The panel reads only what was known before kick-off, ${kickoff}. Date the note earlier.`,
      );
    }
    if (notes.length >= MOST_NOTES) {
      throw new Refusal("conflict", `A match takes at most ${MOST_NOTES} notes. Delete one first.`);
    }
    const [added] = await sql.query<Note>(
      `INSERT INTO match_notes (match_id, text, dated, author) VALUES ($1, $2, $3, $4) RETURNING ${COLUMNS}`,
      [matchId, given.text, dated, author],
    );
    return added!;
  });
}

/** With an `author`, only a note of theirs. */
export async function deleteNote(
  sql: Sql,
  matchId: number,
  id: number,
  author?: string,
): Promise<Note> {
  const [deleted] = await sql.query<Note>(
    `DELETE FROM match_notes WHERE match_id = $1 AND id = $2 AND author = coalesce($3, author)
     RETURNING ${COLUMNS}`,
    [matchId, id, author],
  );
  if (deleted) return deleted;
  throw new Refusal("not_found", `Match ${matchId} has no note ${id}${author ? " of yours" : ""}.`);
}
