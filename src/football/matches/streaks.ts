import type { StoredMatch } from "./matches.js";
import { isOn } from "./rounds.js";

/** Runs worth telling, with the shortest that is. Of two as notable, the earlier is told. */
const RUNS = {
  won: { least: 3, holds: (scored, conceded) => scored > conceded },
  lost: { least: 3, holds: (scored, conceded) => scored < conceded },
  unbeaten: { least: 5, holds: (scored, conceded) => scored >= conceded },
  winless: { least: 5, holds: (scored, conceded) => scored <= conceded },
  scoreless: { least: 3, holds: (scored) => scored === 0 },
  unbreached: { least: 3, holds: (_, conceded) => conceded === 0 },
} satisfies Record<string, { least: number; holds(scored: number, conceded: number): boolean }>;

export interface Streak {
  kind: keyof typeof RUNS;
  length: number;
  /** Its length over the shortest that is worth telling. */
  notability: number;
}

/** A team's most notable run in these matches, oldest first. One not played out ends any run. */
export function streakOf(team: number, matches: readonly StoredMatch[]): Streak | undefined {
  const own = matches
    .filter((match) => isOn(match) && (match.home.id === team || match.away.id === team))
    .map(
      ({ home, score, walkover }) =>
        score &&
        !walkover &&
        (home.id === team ? [score.home, score.away] : [score.away, score.home]),
    );
  return Object.entries(RUNS)
    .map(([kind, { least, holds }]) => {
      const length =
        own.length - 1 - own.findLastIndex((goals) => !goals || !holds(goals[0]!, goals[1]!));
      return { kind: kind as Streak["kind"], length, notability: length / least };
    })
    .filter(({ notability }) => notability >= 1)
    .sort((a, b) => b.notability - a.notability)[0];
}
