import {
  inBracketOrder,
  sidesOfTie,
  type CupRound,
  type CupSeason,
  type CupTie,
} from "../football/competitions/cup-season.js";
import type { TableRow } from "../football/competitions/season-table.js";
import { BYE, bracketSeeder, followTies } from "../maths/simulation/bracket.js";
import type { CupPlan } from "./cup-plan.js";

/** A round's places. Neighbours meet, and so do the winners of neighbouring pairs. */
export interface PathRound {
  name: string;
  /** Null where the team is not yet known. */
  places: (number | null)[];
}

/** Below `BYE`, so that a place that is still open is no team, and no other place. */
const openPlace = (at: number): number => BYE - 1 - at;

/** Carries a round's places through the rounds, as far as the stored ties and their winners go. */
function walk(first: number[], names: string[], season: CupSeason, rank: number[]): number[][] {
  let field = [...first];
  return names.map((name) => {
    const ties = season.rounds.find((round) => round.name === name)?.ties ?? [];
    followTies(field, ties.map(sidesOfTie), rank);
    const places = field;
    field = Array.from({ length: places.length / 2 }, (_, at) => {
      const team = places[2 * at]!;
      if (places[2 * at + 1] === BYE) return team;
      return ties.find((tie) => sidesOfTie(tie).includes(team))?.winner ?? openPlace(at);
    });
    return places;
  });
}

/** A bracket that is laid down beforehand, filled from the groups' tables. */
function seeded({ format }: CupPlan, { groups }: CupSeason, rank: number[]): number[] | undefined {
  if (!format || format.bracket.some((label) => /[*/]/.test(label))) return undefined;
  const tables = groups.map(({ teams }) =>
    teams
      .toSorted((a, b) => rank[a]! - rank[b]!)
      .map((team) => ({ team, points: 0, difference: 0, scored: 0 })),
  );
  return bracketSeeder(format.bracket, (items) => items)(tables);
}

/**
 * The way to the final from the last round that is wholly drawn. It is what is simulated, and what
 * is shown. It is empty while any of it is still to be drawn, or is not known.
 */
export function pathOf(season: CupSeason, plan: CupPlan, rows: TableRow[]): PathRound[] {
  const tiesOf = (name: string): CupTie[] =>
    season.rounds.find((round) => round.name === name)?.ties ?? [];
  const from = plan.rounds.findLastIndex(
    (name, at) => tiesOf(name).length === 2 ** (plan.rounds.length - 1 - at),
  );
  if (from < 0) return [];
  const names = plan.rounds.slice(from);
  const rank: number[] = [];
  for (const { club, place } of rows) rank[club] = place;
  const first = seeded(plan, season, rank);
  const drawn =
    names.length <= 2 ? tiesOf(names[0]!).flatMap(sidesOfTie) : season.paths.get(names[0]!);
  const field = first ? walk(first, plan.rounds, season, rank)[from] : drawn;
  if (!field) return [];
  return walk(field, names, season, rank).map((places, at) => ({
    name: names[at]!,
    places: places.map((team) => (team < 0 ? null : team)),
  }));
}

/** The drawn rounds, with each tie where the path, or else its winner's next tie, puts it. */
export function alongPath(rounds: CupRound[], path: PathRound[]): CupRound[] {
  const placed = rounds.map(({ name, ties }) => {
    const places = path.find((round) => round.name === name)?.places ?? [];
    const placeOf = (tie: CupTie): number => places.indexOf(sidesOfTie(tie)[0]);
    return { name, ties: ties.toSorted((a, b) => placeOf(a) - placeOf(b)) };
  });
  const end = 1 + rounds.findIndex(({ name }) => name === path[0]?.name) || rounds.length;
  return [...inBracketOrder(placed.slice(0, end)), ...placed.slice(end)];
}
