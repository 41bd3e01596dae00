import { group, min } from "d3-array";
import { expandCodes } from "../../football/competitions/listed.js";
import type { Sql } from "../../platform/db/database.js";
import { memoised } from "../../platform/memoised.js";
import { RowFault } from "../files/reading/rows.js";
import type { Chances } from "./figures.js";
import { daysNear } from "../lineups/place.js";
import { meetingsOn, namesakeFinder, type StoredMeeting } from "../lineups/store.js";
import { quoted, type DataProblem } from "../problems.js";
import type { FileOpinion } from "./file.js";

export interface OpinionFile {
  name: string;
  opinions?: FileOpinion[];
}

export interface PlacedOpinion {
  /** The place of its file among those given. */
  file: number;
  match: StoredMeeting;
  /** With the sides as the match has them. */
  opinion: FileOpinion;
  /** Of a row that says only what is stored already: when that arrived, and whether after the match began. */
  repeats?: { at: string; late: boolean };
}

function turned<Sides extends { home: number; away: number }>(sides: Sides): Sides {
  return { ...sides, home: sides.away, away: sides.home };
}

function turnedChances({ probabilities, rates }: Chances): Chances {
  return { probabilities: turned(probabilities), rates: rates && turned(rates) };
}

/** The days on which these files' matches could be stored. */
export function opinionDays(files: OpinionFile[]): string[] {
  const days = new Set(files.flatMap(({ opinions = [] }) => opinions.flatMap(({ days }) => days)));
  return [...new Set(daysNear({ days: [...days] }))];
}

/** Finds each row's stored match, by its day and its two clubs in either order. */
export async function placeOpinions(
  sql: Sql,
  files: OpinionFile[],
): Promise<{ placed: PlacedOpinion[]; problems: DataProblem[] }> {
  const placed: PlacedOpinion[] = [];
  const problems: DataProblem[] = [];
  const days = opinionDays(files);
  if (days.length === 0) return { placed, problems };
  const byPair = group(await meetingsOn(sql, days), ({ home, away }) => `${home} ${away}`);
  const namesakes = await namesakeFinder(sql);
  const near = memoised((days: string) => daysNear({ days: days.split(",") }));
  const codesOf = memoised((league: string) => expandCodes([league]));

  function matchOf({ home, away, days, league, competition }: FileOpinion): StoredMeeting {
    const unknown = [home, away].find((club) => namesakes(club).length === 0);
    if (unknown)
      throw new RowFault(`no club is known as ${quoted(unknown)}. "touchline clubs" lists them`);
    const meetings = namesakes(home)
      .flatMap((first) =>
        namesakes(away).flatMap((second) => [`${first} ${second}`, `${second} ${first}`]),
      )
      .flatMap((pair) => byPair.get(pair) ?? [])
      .filter(
        (each) =>
          near(days.join()).includes(each.day) &&
          (!league || codesOf(league).includes(each.league)),
      );
    const doubt = (each: StoredMeeting): number =>
      4 * Number(each.league !== competition) +
      2 * Number(!days.includes(each.day)) +
      Number(!namesakes(home).includes(each.home));
    const least = min(meetings, doubt);
    const [match, other] = meetings.filter((each) => doubt(each) === least);
    const named = `${home} v ${away} on ${days.join(" or ")}`;
    if (!match)
      throw new RowFault(
        `no match ${named} is stored. Check the date, or import the fixture first`,
      );
    if (other) {
      const order = other.day !== match.day ? ": pass --day-first or --month-first" : "";
      const remedy = other.league !== match.league ? ": pass --league" : order;
      throw new RowFault(`${named} could be two matches${remedy}`);
    }
    return match;
  }

  files.forEach(({ name, opinions = [] }, file) => {
    for (const given of opinions) {
      try {
        const match = matchOf(given);
        const { chances, odds } = given;
        const opinion = namesakes(given.home).includes(match.home)
          ? given
          : { ...given, chances: chances && turnedChances(chances), odds: odds && turned(odds) };
        placed.push({ file, match, opinion });
      } catch (error) {
        if (!(error instanceof RowFault)) throw error;
        problems.push({ severity: "error", file: name, line: given.line, message: error.message });
      }
    }
  });
  return { placed, problems };
}
