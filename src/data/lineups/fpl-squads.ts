import { group, sort } from "d3-array";
import type { LineupPlayer } from "../../football/matches/lineups.js";
import { ELEVEN, POSITIONS } from "../../maths/ratings/team-news.js";
import { fieldsIn, fieldsOf, type Fields } from "../files/reading/document.js";
import { readLabel } from "../files/reading/values.js";
import { SIDES, type Side } from "../../presentation/sides.js";

/** The game's prices are in tenths of a million. `opening` gives the price at the season's start. */
export function fplPlayer(row: Fields, started: boolean, opening: boolean): LineupPlayer[] {
  const name = readLabel(row.web_name);
  const position = POSITIONS[Number(row.element_type) - 1];
  const tenths = Number(row.now_cost) - (opening ? Number(row.cost_change_start ?? 0) : 0);
  if (!name || !position || !(tenths > 0)) return [];
  const full_name = [row.first_name, row.second_name].map(readLabel).join(" ").trim() || name;
  return [
    { id: String(row.code ?? row.id), name, full_name, position, started, value: tenths / 10 },
  ];
}

/** `starts` sums a double gameweek, so he is taken to have started where he played longest. */
function startedIn(fixture: unknown, { stats, explain }: Fields): boolean {
  const minutes = (match: Fields): number => {
    const lines = fieldsIn(match.stats);
    return Number(lines.find(({ identifier }) => identifier === "minutes")?.value ?? 0);
  };
  return sort(fieldsIn(explain), (match) => -minutes(match))
    .slice(0, Number(fieldsOf(stats).starts ?? 0))
    .some((match) => match.fixture === fixture);
}

/** A played fixture's elevens, from its gameweek's statistics. A side that is not whole is left out. */
export function fplElevens(
  fixture: Fields,
  live: Fields[],
  players: Fields[],
): { side: Side; players: LineupPlayer[] }[] {
  const started = new Set(live.filter((row) => startedIn(fixture.id, row)).map(({ id }) => id));
  const bySide = group(
    players.filter(({ id }) => started.has(id)),
    ({ team }) => (team === fixture.team_h ? "home" : team === fixture.team_a ? "away" : "moved"),
  );
  return SIDES.flatMap((side) => {
    const own = bySide.get(side) ?? [];
    // The feed has a player's present club. Those who have moved belong to the side that is short.
    const rows = own.length < ELEVEN ? [...own, ...(bySide.get("moved") ?? [])] : own;
    // Today's price would tell a backtest how his season went on.
    const eleven = rows.flatMap((row) => fplPlayer(row, true, true));
    return eleven.length === ELEVEN ? { side, players: eleven } : [];
  });
}
