import type { ReactNode } from "react";
import { Link } from "react-router";
import type { League, Match, Projection } from "../../../../src/schemas";
import { useGet } from "../../api/queries";
import { Club } from "../../components/club";
import { Card } from "../../components/layout";
import { percent, teamName } from "../../format";
import { useWords } from "../../language";
import { SIDES } from "../../../../src/presentation/sides";

type Fixture = Projection["fixtures"][number];

const MOST = 3;
/** A match that moves no chance by this much is not a big one, even if it is its round's biggest. */
const LEAST_SWING = 0.05;
const RACES = ["title", "qualification", "relegation"] as const;
const NO_QUALIFYING = /^(relegation|europe_play_off$)/;

/** The matches among these on which most depends, and the projection that says so. */
export function useBigMatches(
  league: League,
  season: string,
  matches: Match[] | undefined,
): { big: Fixture[]; projection?: Projection } {
  const wanted = matches && league.kind === "league" && season === league.current_season;
  const projection = useGet<Projection>(wanted ? `/leagues/${league.code}/projection` : undefined, {
    season,
  }).data;
  const big = (projection?.fixtures ?? [])
    .filter(
      ({ match_id, importance }) =>
        importance >= LEAST_SWING && matches?.some(({ id }) => id === match_id),
    )
    .sort((a, b) => b.importance - a.importance)
    .slice(0, MOST);
  return { big, projection };
}

interface Props {
  fixtures: Fixture[];
  zones: Projection["zones"];
}

export function BigMatches({ fixtures, zones }: Props): ReactNode {
  const words = useWords({
    en: {
      title: "Matches that matter most",
      intro: "How far a club's chance swings between a win and a defeat.",
      swing: (size: string) => `${size} swing`,
      races: {
        title: (club: string) => `${club} for the title`,
        qualification: (club: string, places: number) => `${club} for the top ${places}`,
        relegation: (club: string) => `${club} to stay up`,
      },
    },
    zh: {
      title: "最关键的比赛",
      intro: "一胜一负之间，球队的概率相差多少。",
      swing: (size) => `相差${size}`,
      races: {
        title: (club) => `${club}争冠`,
        qualification: (club, places) => `${club}争前${places}名`,
        relegation: (club) => `${club}保级`,
      },
    },
  });
  if (fixtures.length === 0) return null;
  const qualifying = Math.max(
    ...zones.filter(({ zone }) => !NO_QUALIFYING.test(zone)).flatMap(({ places }) => places),
  );
  return (
    <Card title={words.title} intro={words.intro}>
      <ol className="divide-line/70 -my-2 divide-y">
        {fixtures.map((fixture) => {
          const [most] = SIDES.flatMap((side) =>
            RACES.map((race) => ({ side, race, size: Math.abs(fixture.swings[side][race]) })),
          ).sort((a, b) => b.size - a.size);
          const { side, race, size } = most!;
          return (
            <li key={fixture.match_id}>
              <Link
                to={`/matches/${fixture.match_id}`}
                className="group grid gap-1 py-3 text-sm font-semibold"
              >
                <Club team={fixture.home} />
                <Club team={fixture.away} />
                <span className="flex items-baseline justify-between gap-2">
                  <span className="text-muted text-[13px] font-normal group-hover:underline">
                    {words.races[race](teamName(fixture[side]), qualifying)}
                  </span>
                  <b className="whitespace-nowrap">{words.swing(percent(size))}</b>
                </span>
                <span className="bg-sunken h-1 rounded-full">
                  <span
                    className="bg-amber-500 block h-1 rounded-full"
                    style={{ width: percent(size) }}
                  />
                </span>
              </Link>
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
