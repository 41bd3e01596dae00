import type { Lineup, LineupPlayer } from "../../football/matches/lineups.js";
import { ELEVEN, POSITIONS, type Position } from "../../maths/ratings/team-news.js";
import type { Fields } from "../files/reading/document.js";
import { RowFault } from "../files/reading/rows.js";
import { readLabel } from "../files/reading/values.js";
import { meaningBy, mentions } from "../files/reading/words.js";
import type { Side } from "../../presentation/sides.js";

/** A line-up that a source gave for one side of a stored match. */
export interface MatchLineup extends Omit<Lineup, "source"> {
  match_id: number;
  side: Side;
}

const positionIn = meaningBy<Position>("positions");

/** As in G, CB, Centre-Back or Defensive Midfield. Of several, as in "DF,MF", the first counts. */
export function readPosition(value: unknown): Position | null {
  const [text = ""] = typeof value === "string" ? value.split(/[,/;]/) : [];
  const isIn = (position: Position): boolean => mentions(text, "positions", position);
  return text ? (positionIn(text) ?? POSITIONS.find(isIn) ?? null) : null;
}

/** A service's starters and substitutes. Anything but a whole eleven is refused. */
export function readPlayers(starters: Fields[], substitutes: Fields[]): LineupPlayer[] {
  if (starters.length !== ELEVEN) throw new RowFault(`a side has ${starters.length} starters`);
  return [...starters, ...substitutes].flatMap((row, index) => {
    const [name, started] = [readLabel(row.name) ?? readLabel(row.short_name), index < ELEVEN];
    if (!name && started) throw new RowFault("a starter has no name");
    const id = typeof row.id === "number" ? String(row.id) : null;
    const position = readPosition(row.position ?? row.pos);
    return name ? { id, name, position, started, value: null } : [];
  });
}
