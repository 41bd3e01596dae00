/** What a club can play for. `qualification` is Europe, promotion or a play-off for either. */
export const STAKES = ["title", "qualification", "relegation"] as const;
export type Stake = (typeof STAKES)[number];

/** The places, from 1, that each stake means. One with no places is not played for. */
export type StakePlaces = Record<Stake, readonly number[]>;

export interface Race {
  /** `certain` and `impossible` hold whatever the remaining results. Level points are `open`. */
  state: "certain" | "open" | "impossible";
  /** Points clear of the first club outside the places or, if negative, behind the last inside. */
  margin: number;
}

export interface ClubStakes {
  matchesLeft: number;
  /** Null where the league has no such places. */
  races: Record<Stake, Race | null>;
}

export interface TableSoFar<Club> {
  /** From first to last. After a split, clubs of different groups cannot pass each other. */
  table: readonly { club: Club; points: number; group?: string | null }[];
  remaining: readonly { home: Club; away: Club }[];
  places: StakePlaces;
  pointsForWin?: number;
}

/**
 * What each club still plays for, by points alone. Each rival is supposed able to win or lose all
 * its matches, so a race may be called open a round after rivals' meetings have really closed it.
 */
export function stakesOf<Club>({
  table,
  remaining,
  places,
  pointsForWin = 3,
}: TableSoFar<Club>): Map<Club, ClubStakes> {
  const left = new Map<Club, number>();
  for (const { home, away } of remaining) {
    for (const club of [home, away]) left.set(club, (left.get(club) ?? 0) + 1);
  }
  const rows = table.map(({ club, points, group }, index) => {
    const matchesLeft = left.get(club) ?? 0;
    const most = points + pointsForWin * matchesLeft;
    return { club, points, group, place: index + 1, matchesLeft, most };
  });
  type Row = (typeof rows)[number];
  const staysAbove = (upper: Row, lower: Row): boolean =>
    upper.place < lower.place &&
    (upper.group !== lower.group ||
      upper.points > lower.most ||
      upper.matchesLeft + lower.matchesLeft === 0);

  function raceOf(row: Row, best: number, worst: number, stake: Stake): Race | null {
    const wanted = places[stake].filter((place) => place <= rows.length);
    if (wanted.length === 0 || wanted.length === rows.length) return null;
    const reachable = wanted.filter((place) => place >= best && place <= worst).length;
    const state = reachable === 0 ? "impossible" : reachable > worst - best ? "certain" : "open";
    // The line lies below the last of the good places: for relegation, the last safe one.
    const line = stake === "relegation" ? Math.min(...wanted) - 1 : Math.max(...wanted);
    const across = rows[row.place <= line ? line : line - 1];
    return { state, margin: row.points - (across ?? row).points };
  }

  const all = new Map<Club, ClubStakes>();
  for (const row of rows) {
    let [best, worst] = [1, rows.length];
    for (const rival of rows) {
      if (staysAbove(rival, row)) best++;
      if (staysAbove(row, rival)) worst--;
    }
    const races = {
      title: raceOf(row, best, worst, "title"),
      qualification: raceOf(row, best, worst, "qualification"),
      relegation: raceOf(row, best, worst, "relegation"),
    };
    all.set(row.club, { matchesLeft: row.matchesLeft, races });
  }
  return all;
}
