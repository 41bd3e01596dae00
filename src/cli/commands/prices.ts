import type { BookmakerPrices } from "../../data/opinions/prices.js";
import { findMeeting } from "../../football/matches/meeting.js";
import { findTeams } from "../../football/teams/find.js";
import { perform } from "../../operations/operation.js";
import { addPrices, listPrices } from "../../operations/opinions.js";
import { Refusal } from "../../platform/errors.js";
import { day, moment } from "../../platform/fields.js";
import { command, parsedBy, type JsonOption } from "../command.js";
import { pairing, print, table, utcTime } from "../output.js";
import { withDatabase } from "../with-database.js";

interface PricesOptions extends JsonOption {
  bookmaker: string;
  date?: string;
  takenAt?: string;
}

function render(items: BookmakerPrices[]): string {
  if (items.length === 0) return "Nobody has given prices for it.";
  return table(
    ["Bookmaker", "Taken (UTC)", "Home", "Draw", "Away"],
    items.map(({ bookmaker, taken_at, home, draw, away }) => [
      bookmaker,
      utcTime(taken_at),
      ...[home, draw, away].map((price) => price.toFixed(2)),
    ]),
  );
}

async function prices(
  club: string,
  opponent: string,
  given: string[],
  options: PricesOptions,
): Promise<void> {
  if (given.length > 0 && given.length !== 3) {
    throw new Refusal("invalid", `Give three prices: for ${club}, the draw and ${opponent}.`);
  }
  await withDatabase(async (store) => {
    const match = await findMeeting(store.db, [club, opponent], store.clock(), options.date);
    const { id } = match;
    if (given.length > 0) {
      const isAtHome = (await findTeams(store.db, club)).some((team) => team.id === match.home.id);
      const [home = "", draw = "", away = ""] = isAtHome ? given : given.toReversed();
      const { bookmaker, takenAt: taken_at } = options;
      await perform(addPrices, store, { id, bookmaker, home, draw, away, taken_at });
    }
    const page = await perform(listPrices, store, { id });
    print(options, page, () => `${pairing(match)}, ${match.match_day}\n${render(page.items)}`);
  });
}

export default command("prices", "keep a bookmaker's prices for a match, or list those kept")
  .argument("<club>", "any known spelling")
  .argument("<opponent>")
  .argument("[prices...]", "for the club, the draw and the opponent, like 2.5, 6/4 or +150")
  .option("--bookmaker <name>", "whose they are", "mine")
  .option("--date <day>", "the meeting on this day, instead of the next", parsedBy(day))
  .option("--taken-at <time>", "when they were offered (default: now)", parsedBy(moment))
  .action(prices);
