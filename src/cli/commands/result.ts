import { entry, newMatchEntry, type Entered } from "../../data/imports/entries.js";
import { matchMeant, readTyped } from "../../data/imports/typed-result.js";
import { findLeague } from "../../football/competitions/own.js";
import { perform, validated } from "../../operations/operation.js";
import { addMatch, enterResult } from "../../operations/results.js";
import { day, rowId, seasonName, typedLeague } from "../../platform/fields.js";
import { daysBetween, localDay } from "../../platform/time/local-time.js";
import type { Store } from "../../threads/tasks.js";
import { command, parsedBy, type JsonOption } from "../command.js";
import { print, say } from "../output.js";
import { renderEntered } from "../render-entered.js";
import { withDatabase } from "../with-database.js";

interface ResultOptions extends JsonOption {
  league: string;
  date?: string;
  match?: number;
  add?: boolean;
  moveTo?: string;
  time?: string;
  status?: string;
  walkover?: string;
  round?: string;
  season?: string;
  newTeams?: boolean;
}

async function enter(store: Store, line: string, options: ResultOptions): Promise<Entered> {
  const { db, clock } = store;
  const { league, date, moveTo, status, walkover, time, round, season } = options;
  const typed = readTyped(line);
  const given = validated(entry, {
    ...typed.entry,
    status: status ?? typed.entry.status,
    walkover: walkover ?? typed.entry.walkover,
    time,
    round,
  });
  const today = localDay((await findLeague(db, league)).time_zone, clock());
  const found =
    options.add || options.match
      ? undefined
      : await matchMeant(db, { ...typed, entry: given }, { league, day: date }, clock());
  const id = options.match ?? found?.id;
  if (!id) {
    const { home, away } = typed;
    const match = {
      ...given,
      league,
      home,
      away,
      season,
      day: moveTo ?? date ?? today,
      new_teams: options.newTeams,
    };
    return perform(addMatch, store, validated(newMatchEntry, match));
  }
  // A fixture that has its score before its day was played early.
  const isEarly = found && given.score && !given.awarded && daysBetween(today, found.match_day) > 0;
  const moved =
    moveTo ?? (date === found?.match_day ? undefined : date) ?? (isEarly ? today : undefined);
  const entered = await perform(enterResult, store, { ...given, id, day: moved });
  if (found?.score && entered.changed > 0) {
    say(
      `On ${found.match_day} it was ${found.score.home}-${found.score.away}. If this is another match, undo it and pass --add.`,
    );
  }
  return entered;
}

export default command("result", "enter or correct a score, or postpone, move or add a match")
  .argument("<match>", 'as in "Ashby 2-1 Birchall", or "Ashby v Birchall"')
  .requiredOption("--league <code>", "its competition", parsedBy(typedLeague))
  .option("--date <day>", "its day, where it could be one of several", parsedBy(day))
  .option("--match <id>", "or its id", parsedBy(rowId))
  .option("--add", "it is another match than any that is stored")
  .option("--move-to <day>", "its new day", parsedBy(day))
  .option("--time <time>", "its kick-off, at the ground")
  .option("--status <status>", "postponed, cancelled, abandoned or, to clear a score, scheduled")
  .option("--walkover <side>", "home or away: who wins it, with no goals")
  .option("--round <round>", 'such as 5, "Group A" or Final')
  .option("--season <season>", "of a new match", parsedBy(seasonName))
  .option("--new-teams", "a name that is like a known team's is another team")
  .action(async (line: string, options: ResultOptions) => {
    const result = await withDatabase((store) => enter(store, line, options));
    print(options, result, () => renderEntered(result));
  });
