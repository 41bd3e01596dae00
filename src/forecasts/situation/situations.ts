import { bisector, group } from "d3-array";
import { formatOf } from "../../football/competitions/formats.js";
import {
  kindOf,
  scopeOf,
  type Club,
  type Meeting,
  type PlayedMatch,
} from "../../maths/ratings/history.js";
import { inPlayingOrder } from "../../maths/ratings/observation.js";
import { countriesOf } from "../../maths/ratings/scale-history.js";
import { memoised } from "../../platform/memoised.js";
import { clubIdentity } from "../../football/teams/identity.js";
import type { SeasonRecord } from "../../football/tables/official-season.js";
import { sideSituationOn, type Situation } from "../../maths/ratings/situation.js";
import { seasonStakes } from "./stakes.js";
import { bySide, SIDES, type Side } from "../../presentation/sides.js";

const byDay = bisector(({ day }: Meeting) => day);

/** A season of played matches in the form in which the database gives one. */
function recordOf(played: PlayedMatch[], ids: Map<Club, number>): SeasonRecord {
  const [first] = played as [PlayedMatch];
  const { league, season } = first;
  const clubs = [...ids].map(([club, id]) => ({ id, name: String(club) }));
  const identity = (name: string): string => clubIdentity(scopeOf(first), name);
  const known = new Map(clubs.map(({ id, name }) => [identity(name), id]));
  return {
    ...{ league, season, kind: kindOf(first), format: formatOf(league, season), entered: [] },
    clubs: clubs.sort((a, b) => a.name.localeCompare(b.name)),
    matches: played.map(({ day, home, away, neutral = false, score }) => ({
      id: null,
      day,
      home: ids.get(home)!,
      away: ids.get(away)!,
      neutral,
      round: null,
      status: "finished",
      score,
    })),
    clubNamed: (spellings) => spellings.map((each) => known.get(identity(each))).find(Boolean),
  };
}

/** Gives any meeting its situation, from the matches played before its day. */
export function situationsIn(played: readonly PlayedMatch[]): (meeting: Meeting) => Situation {
  const inOrder = played.toSorted(inPlayingOrder);
  const seasons = group(inOrder, ({ league, season }) => `${league} ${season}`);
  const diaries = new Map<string, Map<Club, PlayedMatch[]>>();
  const diaryOf = (match: Meeting, side: Side): PlayedMatch[] => {
    const country = countriesOf(match)[side];
    const clubs = diaries.get(country) ?? diaries.set(country, new Map()).get(country)!;
    return clubs.get(match[side]) ?? clubs.set(match[side], []).get(match[side])!;
  };
  for (const match of inOrder) for (const side of SIDES) diaryOf(match, side).push(match);
  const stakesIn = memoised((key: string) => {
    const season = seasons.get(key);
    if (!season || kindOf(season[0]!) !== "league") return undefined;
    const clubs = new Set(season.flatMap(({ home, away }) => [home, away]));
    const ids = new Map([...clubs].map((club, index) => [club, index + 1]));
    return { ids, on: seasonStakes(recordOf(season, ids)) };
  }, 200);

  return (meeting) => {
    const season = stakesIn(`${meeting.league} ${meeting.season}`);
    const stakes = season?.on(meeting.day);
    return bySide((side) => {
      const diary = diaryOf(meeting, side);
      const last = diary[byDay.left(diary, meeting.day) - 1];
      return sideSituationOn(meeting.day, last, stakes?.get(season!.ids.get(meeting[side])!));
    });
  };
}
