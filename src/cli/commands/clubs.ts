import type { Command } from "commander";
import { perform, type Operation } from "../../operations/operation.js";
import { WHOLE_LIST } from "../../platform/db/paging.js";
import { Refusal } from "../../platform/errors.js";
import { rowId, typedLeague } from "../../platform/fields.js";
import {
  addAlias,
  confirmClub,
  listClubs,
  mergeClubs,
  partClub,
  renameClub,
  unmergeClub,
} from "../../operations/clubs.js";
import { findTeams, suggestTeams } from "../../football/teams/find.js";
import { fold } from "../../football/teams/spelling.js";
import type { ClubDetail } from "../../football/teams/unsure.js";
import { onDatabase } from "../action.js";
import { command, commandGroup, parsedBy } from "../command.js";
import { table } from "../output.js";
import { doubtsOf } from "../render-clubs.js";
import type { Store } from "../../threads/tasks.js";

function render(clubs: ClubDetail[]): string {
  if (clubs.length === 0) return "No clubs.";
  return table(
    ["Id", "Pool", "Country", "Club", "Matches", "Also written", "Might be"],
    clubs.map((club) => [
      club.id,
      club.pool,
      club.country || null,
      club.name,
      club.matches,
      club.spellings.filter((spelling) => spelling !== club.name).join(", "),
      doubtsOf(club),
    ]),
  );
}

/** A club by its id or by any spelling. */
async function clubId({ db }: Store, given: string, league?: string): Promise<number> {
  const id = rowId.safeParse(given);
  if (id.success) return id.data;
  const found = await findTeams(db, given, league);
  if (found.length === 1) return found[0]!.id;
  const candidates = found.length > 0 ? found : await suggestTeams(db, given);
  const listed = candidates.map(
    (club) => `${club.name} (${club.country || club.pool}, id ${club.id})`,
  );
  const hint = listed.length > 0 ? ` Did you mean ${listed.join(" or ")}?` : "";
  throw new Refusal("not_found", `"${given}" does not name one stored club.${hint}`);
}

/** The club that stays. Where one name of a merge is only in a user's pool, so is the other. */
async function intoId(store: Store, id: number, into: string, league?: string): Promise<number> {
  const [played] = await store.db.query<{ league: string }>(
    "SELECT league FROM matches WHERE home_id = $1 OR away_id = $1 LIMIT 1",
    [id],
  );
  return clubId(store, into, league ?? played?.league);
}

/** A merged club by the name or id that it had, or else the club that it went into. */
async function mergedId(store: Store, given: string, league?: string): Promise<number> {
  const { items } = await perform(listClubs, store, WHOLE_LIST);
  const gone = items
    .flatMap(({ merged }) => merged)
    .filter(({ name }) => fold(name) === fold(given));
  return gone.length === 1 ? gone[0]!.id : clubId(store, given, league);
}

/** A command that changes the club that `find` takes its arguments to mean. */
function edit<Input>(
  name: string,
  description: string,
  operation: Operation<Store, Input, ClubDetail>,
  find = clubId,
): Command {
  async function input(given: Partial<Record<string, string>>, store: Store): Promise<object> {
    const id = await find(store, given.club ?? given.spelling!, given.league);
    return { id, into: given.into && (await intoId(store, id, given.into, given.league)) };
  }
  const help = "names mean the teams of its pool, not men's clubs";
  return command(name, description)
    .option("--league <code>", help, parsedBy(typedLeague))
    .action(onDatabase(operation, (club) => render([club]), { input }));
}

export default commandGroup("clubs", "list clubs, and settle their names", [
  command("list", "the stored clubs and their spellings")
    .option("--pool <name>", "such as men, national or your own")
    .option("--country <code>", "such as en")
    .option("--unsure", "only those that may be another club under a second name")
    .action(onDatabase(listClubs, ({ items }) => render(items))),
  edit("alias", "make a spelling mean a club", addAlias)
    .argument("<spelling>")
    .argument("<club>", "a name or an id"),
  edit(
    "part",
    "make a spelling that was taken for another club a club of its own",
    partClub,
  ).argument("<spelling>"),
  edit(
    "confirm",
    "record that a club with an unsure name is a club of its own",
    confirmClub,
  ).argument("<club>", "a name or an id"),
  edit("merge", "make two clubs one, with all their matches and predictions", mergeClubs)
    .argument("<club>", "the one that goes: a name or an id")
    .argument("<into>", "the one that stays"),
  edit("unmerge", "undo a merge", unmergeClub, mergedId).argument(
    "<club>",
    "the one that went, or the one that stayed",
  ),
  edit("rename", "give a club another name", renameClub)
    .argument("<club>", "a name or an id")
    .argument("<name>", "its new name"),
]);
