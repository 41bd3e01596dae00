import { z } from "zod";
import { getLeagueSeason } from "../../football/competitions/leagues.js";
import { teamOfSeason } from "../../operations/use-cases/season.js";
import { Refusal } from "../../platform/errors.js";
import { day, rowId } from "../../platform/fields.js";
import {
  newDeduction,
  type OfficialDeduction,
  type RecordedDeduction,
} from "../../football/tables/deductions.js";
import { addDeduction, deleteDeduction, listDeductions } from "../../operations/deductions.js";
import { perform } from "../../operations/operation.js";
import { parsedBy, type JsonOption } from "../command.js";
import { print, table } from "../output.js";
import { chosenLeague, seasonCommand } from "../season-view.js";
import { withDatabase } from "../with-database.js";
import type { Store } from "../../threads/tasks.js";

interface DeductOptions extends JsonOption {
  league?: string;
  season?: string;
  on?: string;
  reason?: string;
  delete?: number;
}

type Shown = OfficialDeduction & { id: number | string; league: string; season: string };

const REPEATED =
  "This one was already recorded, so nothing was added. For a second, give another --reason.\n";

function render(deductions: Shown[]): string {
  return table(
    ["Id", "League", "Season", "Club", "Points", "From", "Reason"],
    deductions.map(({ id, league, season, team, points, effective_on, reason }) => [
      ...[id, league, season, team.name],
      ...[points, effective_on, reason],
    ]),
  );
}

async function record(
  store: Store,
  club: string,
  points: number,
  options: DeductOptions,
): Promise<RecordedDeduction> {
  const code = await chosenLeague(store, options.league);
  const { season, team } = await teamOfSeason(store, code, club, options.season);
  const { on: effective_on, reason } = options;
  return perform(addDeduction, store, {
    code,
    team_id: team.id,
    points,
    season,
    effective_on,
    reason,
  });
}

async function deduct(
  club: string | undefined,
  points: number | undefined,
  options: DeductOptions,
): Promise<void> {
  if (club !== undefined && (points === undefined || options.delete !== undefined)) {
    throw new Refusal("invalid", "Give a club and its points, or --delete and an id, or neither.");
  }
  await withDatabase(async (store) => {
    const { db, clock } = store;
    if (club !== undefined) {
      const recorded = await record(store, club, points!, options);
      return print(
        options,
        recorded,
        () => (recorded.repeated ? REPEATED : "") + render([recorded]),
      );
    }
    const league = await chosenLeague(store, options.league);
    if (options.delete !== undefined) {
      const deleted = await perform(deleteDeduction, store, { code: league, id: options.delete });
      return print(options, deleted, () => `Deleted:\n${render([deleted])}`);
    }
    const { season } = await getLeagueSeason(db, clock(), league, options.season);
    const page = await perform(listDeductions, store, { code: league, season });
    const all = [
      ...page.official.map((each) => ({ ...each, id: "official", league, season })),
      ...page.items,
    ];
    print(options, page, () =>
      all.length > 0 ? render(all) : `${league} ${season} has no deductions.`,
    );
  });
}

const points = z.coerce.number().pipe(newDeduction.shape.points);

export default seasonCommand("deduct", "take points off a club; with no club, list the deductions")
  .argument("[club]")
  .argument("[points]", "how many to take off", parsedBy(points))
  .option("--on <date>", "the day it took effect (default: today)", parsedBy(day))
  .option("--reason <text>", "why", parsedBy(newDeduction.shape.reason))
  .option("--delete <id>", "give a deduction's points back", parsedBy(rowId))
  .action(deduct);
