/** A team at the end of its group. */
export interface Finisher {
  team: number;
  points: number;
  difference: number;
  scored: number;
}

/** Stands in for the opponent of a team that skips a round. */
export const BYE = -1;

/**
 * The first knockout round's places, in pairs. Neighbouring pairs' winners meet, and so on.
 * - `2A` is second in the first group.
 * - `3ABCD` is one of the best third-placed teams, from one of those groups.
 * - `9/10` is ninth or tenth of the only group, by lot; the other takes the label's other place.
 * - `1*` is any group's winner, by lot, and `-` is a bye.
 */
export type Bracket = readonly string[];

type Shuffle = <Item>(items: Item[]) => Item[];

const groupOf = (letter: string): number => letter.charCodeAt(0) - 65;

/** Gives each place one of the groups that it may take, none twice. */
function matchThirds(
  places: number[][],
  free: number[],
  taken: number[] = [],
): number[] | undefined {
  const allowed = places[taken.length];
  if (!allowed) return taken;
  for (const group of free) {
    if (!allowed.includes(group) || taken.includes(group)) continue;
    taken.push(group);
    if (matchThirds(places, free, taken)) return taken;
    taken.pop();
  }
  return undefined;
}

function bestThirds(places: number[][], tables: Finisher[][], shuffle: Shuffle): number[] {
  const third = (group: number): Finisher => tables[group]![2]!;
  const best = shuffle(tables.map((_, group) => group))
    .sort((one, other) => {
      const a = third(one);
      const b = third(other);
      return b.points - a.points || b.difference - a.difference || b.scored - a.scored;
    })
    .slice(0, places.length);
  return (matchThirds(places, shuffle(best)) ?? best).map((group) => third(group).team);
}

/** Gives the teams in a bracket's places, from the final tables of its groups. */
export function bracketSeeder(
  bracket: Bracket,
  shuffle: Shuffle,
): (tables: Finisher[][]) => number[] {
  const slots = bracket.map((label) => ({
    label,
    place: Number.parseInt(label) - 1,
    groups: (label.match(/[A-Z]/g) ?? []).map(groupOf),
  }));
  const forThirds = slots.map(({ groups }) => groups).filter((groups) => groups.length > 1);
  return (tables) => {
    const thirds = forThirds.length > 0 ? bestThirds(forThirds, tables, shuffle) : [];
    const pots = new Map<string, number[]>();
    return slots.map(({ label, place, groups }) => {
      if (label === "-") return BYE;
      if (groups.length > 1) return thirds.shift()!;
      if (groups.length === 1) return tables[groups[0]!]![place]!.team;
      if (!pots.has(label)) {
        const pot = label.endsWith("*")
          ? tables.map((table) => table[place]!.team)
          : label.split("/").map((each) => tables[0]![Number(each) - 1]!.team);
        pots.set(label, shuffle(pot));
      }
      return pots.get(label)!.pop()!;
    });
  };
}

/**
 * Rearranges a round, in place, so that the ties that have really been drawn are in it. The side
 * with the better place in its group keeps its slot. This also mends what a tie-break that is not
 * simulated, such as fair play, decided.
 */
export function followTies(field: number[], ties: [number, number][], places: number[]): void {
  const settled = new Set<number>();
  for (const pair of ties) {
    const [one, other] = pair;
    const ranked = places[one]! <= places[other]! ? [one, other] : [other, one];
    const anchor = ranked.find(
      (team) => field.includes(team) && !settled.has(field.indexOf(team) >> 1),
    );
    const slot =
      anchor === undefined
        ? field.findIndex((_, at) => !settled.has(at >> 1))
        : field.indexOf(anchor);
    const [kept, brought] = anchor === other ? [other, one] : [one, other];
    for (const [at, team] of [
      [slot, kept],
      [slot ^ 1, brought],
    ] as const) {
      const from = field.indexOf(team);
      if (from >= 0) field[from] = field[at]!;
      field[at] = team;
    }
    settled.add(slot >> 1);
  }
}

/** The seeds of a draw from top to bottom, from 0, so that the best two can meet only in the final. */
export function seeding(size: number): number[] {
  return size === 1 ? [0] : seeding(size / 2).flatMap((seed) => [seed, size - 1 - seed]);
}
