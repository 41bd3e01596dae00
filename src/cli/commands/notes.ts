import { day, moment, rowId } from "../../platform/fields.js";
import { findMeeting } from "../../football/matches/meeting.js";
import { newNote, type Note } from "../../football/matches/notes.js";
import { addNote, deleteNote, listNotes } from "../../operations/notes.js";
import { perform } from "../../operations/operation.js";
import { command, parsedBy, type JsonOption } from "../command.js";
import { print, table, utcTime } from "../output.js";
import { withDatabase } from "../with-database.js";

interface NotesOptions extends JsonOption {
  date?: string;
  dated?: string;
  delete?: number;
}

function render(notes: Note[]): string {
  if (notes.length === 0) return "The match has no notes.";
  const rows = notes.map(({ id, dated, author, text }) => [id, utcTime(dated), author, text]);
  return table(["Id", "Dated (UTC)", "By", "Note"], rows);
}

export default command(
  "notes",
  "tell the panel what no feed knows about a match, or list its notes",
)
  .argument("<club>", "any known spelling")
  .argument("<opponent>")
  .argument("[text]", "a note to add", parsedBy(newNote.shape.text))
  .option("--date <day>", "the meeting on this day, instead of the next", parsedBy(day))
  .option("--dated <time>", "when the news became known (default: now)", parsedBy(moment))
  .option("--delete <id>", "delete a note", parsedBy(rowId))
  .action((club: string, opponent: string, text: string | undefined, options: NotesOptions) =>
    withDatabase(async (store) => {
      const { id } = await findMeeting(store.db, [club, opponent], store.clock(), options.date);
      if (options.delete) await perform(deleteNote, store, { id, note_id: options.delete });
      if (text) await perform(addNote, store, { id, text, dated: options.dated });
      const page = await perform(listNotes, store, { id });
      print(options, page, () => render(page.items));
    }),
  );
