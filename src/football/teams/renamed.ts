import { group, median } from "d3-array";
import type { Sql } from "../../platform/db/database.js";
import { core } from "./spelling.js";

/** One club's part in one season of a league. */
interface Stint {
  id: number;
  name: string;
  league: string;
  season: string;
  own: boolean;
  matches: number;
  first: string;
  last: string;
}

export type Succession = [earlier: number, later: number];

/** Words that many clubs share, and so say nothing of which club this is. */
const COMMON = new Set(
  "united city town county rovers wanderers athletic albion real sporting atletico racing deportivo union olympique stade saint women ladies".split(
    " ",
  ),
);

function shareAWord(one: Stint, other: Stint): boolean {
  const words = core(other.name).split(" ");
  return core(one.name)
    .split(" ")
    .some((word) => word.length > 4 && !COMMON.has(word) && words.includes(word));
}

/** One club stops in mid-season and another starts, and together they have a season's matches. */
function withinSeason(stints: Stint[]): Succession[] {
  const usual = median(stints, ({ matches }) => matches)!;
  const partial = stints.filter(({ matches }) => matches <= usual - 2);
  return partial.flatMap((old) =>
    partial
      .filter((next) => old.last < next.first && Math.abs(old.matches + next.matches - usual) <= 1)
      // A play-off's guests come last, and their hosts have nearly all their matches.
      .filter((next) => old.own || old.matches <= 0.8 * usual || shareAWord(old, next))
      .map((next): Succession => [old.id, next.id]),
  );
}

/** A club is last seen in one season, and one never seen before has its place in the next. */
function betweenSeasons(gone: Stint[], come: Stint[]): Succession[] {
  const isOnlySwap = gone.length === 1 && come.length === 1 && gone[0]!.own;
  return gone.flatMap((old) =>
    come
      .filter((next) => isOnlySwap || shareAWord(old, next))
      .map((next): Succession => [old.id, next.id]),
  );
}

/** Pairs of clubs that may be one club before and after a change of name, in the leagues of `ids`. */
export async function successions(sql: Sql, ids: number[]): Promise<Succession[]> {
  if (ids.length === 0) return [];
  const stints = await sql.query<Stint>(
    `SELECT t.id, t.name, counted.* FROM (
       SELECT side, league, season, l.own, count(*) AS matches,
         min(match_day) AS first, max(match_day) AS last
       FROM matches m JOIN leagues l ON l.code = m.league, unnest(ARRAY[home_id, away_id]) side
       WHERE l.kind = 'league' AND l.scope IN (
         SELECT scope FROM matches JOIN leagues ON code = league WHERE home_id = ANY ($1) OR away_id = ANY ($1)
       )
       GROUP BY 1, 2, 3, 4
     ) counted JOIN teams t ON t.id = side ORDER BY season, first`,
    [ids],
  );
  const careers = group(stints, ({ id }) => id);
  const found: Succession[] = [];
  for (const league of group(stints, (each) => each.league).values()) {
    const seasons = [...group(league, (each) => each.season).values()];
    for (const [index, season] of seasons.entries()) {
      const gone =
        seasons[index - 1]?.filter((each) => careers.get(each.id)!.at(-1) === each) ?? [];
      const come = season.filter((each) => careers.get(each.id)![0] === each);
      found.push(...withinSeason(season), ...betweenSeasons(gone, come));
    }
  }
  return found;
}
