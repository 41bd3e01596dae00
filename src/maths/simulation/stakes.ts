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

type Placed<Club> = TableSoFar<Club>["table"][number] &
  Record<"place" | "matchesLeft" | "best" | "worst", number>;

/**
 * The best and the worst place in which each club can finish, by points alone. Each rival is supposed able to
 * win or lose all its matches, so a place may stay in reach a round after rivals' meetings have really closed it.
 */
export function placesInReach<Club>({
  table,
  remaining,
  pointsForWin = 3,
}: Omit<TableSoFar<Club>, "places">): Placed<Club>[] {
  const left = new Map<Club, number>();
  for (const { home, away } of remaining) {
    for (const club of [home, away]) left.set(club, (left.get(club) ?? 0) + 1);
  }
  const rows = table.map(({ club, points, group }, index) => {
    const matchesLeft = left.get(club) ?? 0;
    return { club, points, group, place: index + 1, matchesLeft, best: 1, worst: table.length };
  });
  for (const upper of rows) {
    for (const lower of rows.slice(upper.place)) {
      const staysAbove =
        upper.group !== lower.group ||
        upper.points > lower.points + pointsForWin * lower.matchesLeft ||
        upper.matchesLeft + lower.matchesLeft === 0;
      if (!staysAbove) continue;
      upper.worst--;
      lower.best++;
    }
  }
  return rows;
}

/** What each club still plays for. */
export function stakesOf<Club>(soFar: TableSoFar<Club>): Map<Club, ClubStakes> {
  const rows = placesInReach(soFar);

  function raceOf({ best, worst, place: own, points }: Placed<Club>, stake: Stake): Race | null {
    const wanted = soFar.places[stake].filter((place) => place <= rows.length);
    if (wanted.length === 0 || wanted.length === rows.length) return null;
    const reachable = wanted.filter((place) => place >= best && place <= worst).length;
    const state = reachable === 0 ? "impossible" : reachable > worst - best ? "certain" : "open";
    // The line lies below the last of the good places: for relegation, the last safe one.
    const line = stake === "relegation" ? Math.min(...wanted) - 1 : Math.max(...wanted);
    const across = rows[own <= line ? line : line - 1];
    return { state, margin: points - (across?.points ?? points) };
  }

  const all = new Map<Club, ClubStakes>();
  for (const row of rows) {
    const races = {
      title: raceOf(row, "title"),
      qualification: raceOf(row, "qualification"),
      relegation: raceOf(row, "relegation"),
    };
    all.set(row.club, { matchesLeft: row.matchesLeft, races });
  }
  return all;
}
