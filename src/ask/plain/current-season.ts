// What the topics about a league's current season share.
import { group } from "d3-array";
import type { League } from "../../football/competitions/leagues.js";
import { passage, words, type Words } from "../../platform/language.js";
import { allOf, among, codesOf, entriesOf, leaguesName, leaguesOf, literal } from "./scope.js";
import { en, seasonName, teamName, zh } from "./sentences.js";
import type { Asking, Plan, Row, Topic } from "./topic.js";

const MOST_LEAGUES_TOLD = 6;

/** The leagues whose current season a question is about, or undefined if it is about another. */
export async function currentLeagues(asking: Asking, cups = false): Promise<League[] | undefined> {
  const { season, teams, league } = asking;
  const all = await leaguesOf(asking);
  const own =
    teams[0] && !league && (await entriesOf(asking)).find((each) => all.includes(each.league));
  const leagues = own ? [own.league] : all;
  const isMeant = ({ kind, current_season: current }: League): boolean => {
    if (kind !== "league" && !(cups && league)) return false;
    if (!season) return true;
    if ("ago" in season) return season.ago === 0;
    return "starts" in season
      ? current.startsWith(`${season.starts}-`)
      : current.endsWith(String(season.ends).slice(2));
  };
  return leagues.length > 0 && leagues.every(isMeant) ? leagues : undefined;
}

export function notKnown(asking: Asking, leagues: League[], what: Words): Words {
  const [name, team] = [
    leaguesName(asking, leagues),
    asking.teams[0] && teamName(asking.teams[0].name),
  ];
  const season = leagues.length === 1 ? ` ${leagues[0]!.current_season}` : "";
  return words(
    en`There is no ${what}${team && en` of ${team}`} in ${name}${season}. "touchline project" says what is stored.`,
    zh`${name}${season} 没有${team && zh`${team}的`}${what}。可用 touchline project 查看原因。`,
  );
}

type Where = (...more: string[]) => string;

/** A topic about the current season of some leagues. `where` keeps to them, and to any club named. */
export function current(
  name: string,
  shapes: string[],
  plan: (asking: Asking, where: Where, leagues: League[]) => Plan | undefined | Promise<Plan>,
): Topic {
  return {
    name,
    shapes,
    async plan(asking) {
      const [[club], leagues] = [asking.teams, await currentLeagues(asking)];
      // In Chinese, "the last round" is read as the last one of several.
      if (!leagues || (asking.count ?? 1) > 1) return undefined;
      const own = [among("league", codesOf(leagues)), club && `team = ${literal(club.name)}`];
      return plan(asking, (...more) => allOf([...own, ...more]), leagues);
    },
  };
}

/** A league's first row, with its team and its season in words. */
type Telling = (first: Row, names: { team: Words; season: Words }, all: Row[]) => Words;

/** A sentence for each league in the rows. */
export function eachLeague(asking: Asking, say: Telling): Plan["say"] {
  const tell = (all: Row[]): Words =>
    say(all[0]!, { team: teamName(all[0]!.team), season: seasonName(asking, all[0]!) }, all);
  return (rows) =>
    passage(
      [...group(rows, ({ league }) => league).values()].slice(0, MOST_LEAGUES_TOLD).map(tell),
    );
}
