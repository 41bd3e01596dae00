import { range, sum } from "d3-array";
import { remainingOf, type Pairing } from "../football/competitions/remaining.js";
import { stakePlaces } from "../football/competitions/zones.js";
import { isOff } from "../football/matches/called-off.js";
import type { Sql } from "../platform/db/database.js";
import type { Rates } from "../maths/markets/grid.js";
import { playSeason, type SeasonProspects, type SeasonToPlay } from "../maths/simulation/season.js";
import { strengthSpread } from "../maths/simulation/spread.js";
import { placesInReach } from "../maths/simulation/stakes.js";
import { loadAssumptions } from "./assumptions.js";
import { words } from "../platform/language.js";
import { playOffNotes, playOffsOf } from "./play-offs.js";
import { projectionNotes, whyTooLittle } from "./projection-notes.js";
import type { Projection } from "../forecasts/schemas.js";
import { seasonView, type StoredSeason } from "./stored-season.js";
import type { Forecaster } from "../maths/ratings/forecaster.js";

export interface SimulationOptions {
  simulations: number;
  seed: number;
  /** Results to take as given, such as "Arsenal 2-0 Chelsea". */
  assume?: string[];
  /** How many of the next fixtures get an importance. By default, two rounds. */
  fixtures?: number;
}

type Item = Projection["items"][number];
type Prospects = SeasonProspects["clubs"][number];

/** For each club, the zones that hold every position which it can still reach, by points alone. */
function certainZones({ table }: StoredSeason, remaining: Pairing[]): Map<number, string[]> {
  const { rows, rules, zones } = table;
  if (rules.split.length > 0 || rules.ranking !== "points" || rows.some(({ group }) => group))
    return new Map();
  const inReach = placesInReach({ table: rows, remaining, pointsForWin: rules.points.win });
  return new Map(
    inReach.map(({ club, best, worst }) => [
      club,
      Object.keys(zones).filter((zone) =>
        range(best, worst + 1).every((place) => zones[zone]!.includes(place)),
      ),
    ]),
  );
}

function chancesOf({ table }: StoredSeason, prospects: Prospects): NonNullable<Item["before"]> {
  const { expectedPoints, positions, places, up, down } = prospects;
  const chance = (of: number[], wanted: readonly number[] = [], more = 0): number =>
    Math.min(1, more + sum(wanted, (place) => of[place - 1]));
  const byPlayOff = (zone: string): number =>
    zone === "promotion" ? up : zone === "relegation" ? down : 0;
  return {
    expected_points: expectedPoints,
    title: positions[0]!,
    top_four: chance(positions, [1, 2, 3, 4]),
    relegation: chance(places, table.zones.relegation, down),
    zones: Object.fromEntries(
      Object.entries(table.zones).map(([zone, wanted]) => [
        zone,
        chance(places, wanted, byPlayOff(zone)),
      ]),
    ),
  };
}

function itemsOf(
  stored: StoredSeason,
  after: SeasonProspects,
  before?: SeasonProspects,
): Omit<Item, "certain">[] {
  const items = stored.standings.items.map(
    ({ team, position, played, points, deduction, group }) => {
      const club = stored.table.clubs.indexOf(team.id);
      const prospects = after.clubs[club]!;
      return {
        ...{ team, position, played, points, deduction, group },
        ...chancesOf(stored, prospects),
        points_range: prospects.pointsRange,
        expected_position: sum(prospects.positions, (chance, place) => chance * (place + 1)),
        positions: prospects.positions,
        before: before ? chancesOf(stored, before.clubs[club]!) : null,
      };
    },
  );
  return items.sort((a, b) => a.expected_position - b.expected_position);
}

export async function projectSeason(
  sql: Sql,
  stored: StoredSeason,
  { simulations, seed, assume = [], fixtures = stored.table.clubs.length }: SimulationOptions,
  forecaster: Forecaster,
): Promise<Projection> {
  const { league, moment, official, standings, table, teamOf } = stored;
  const { clubs, rules, rows } = table;
  const left = remainingOf(official.format, table, moment.season === league.seasons[0]);
  const remaining: Pairing[] = [...left.stored, ...left.unlisted];
  const assumptions = await loadAssumptions(sql, stored, assume, remaining);
  const ratesOf = ({ home, away, neutral }: Pairing): Rates =>
    forecaster.forecast({ home, away, neutral, ...moment }).expectedGoals;
  const willSplit = rules.split.length > 0 && !table.table.hasSplit;
  const afterSplit = willSplit
    ? sum(
        rules.split,
        ({ places, meetings }) => (meetings * places.length * (places.length - 1)) / 2,
      )
    : 0;
  const toPlay = remaining.length + afterSplit;
  const history = clubs.map(
    (home, index) =>
      forecaster.forecast({ home, away: clubs.at(index - 1)!, ...moment }).history.home,
  );
  const tooLittle = whyTooLittle(stored, left, history);
  const view = {
    ...seasonView(stored),
    kind: "league" as const,
    ...{
      simulations,
      seed,
      phase: standings.phase,
      rules: standings.rules,
      zones: standings.zones,
    },
    remaining_matches: toPlay,
    assumed_matches: left.unlisted.length + afterSplit,
    fixtures_may_be_missing: left.mayBeMissing,
    relegation_places: table.zones.relegation?.length ?? 0,
    too_little: tooLittle !== undefined,
    assumptions: assumptions.map(({ shown }) => shown),
  };
  if (tooLittle) {
    const note = words(
      `There is too little of this season to give percentages: ${tooLittle.en}`,
      `本赛季的数据太少，无法给出概率：${tooLittle.zh}`,
    );
    return { ...view, notes: [note, ...standings.notes], fixtures: [], items: [] };
  }

  const conferences = [...new Set(rows.map(({ group }) => group))];
  const playOffs = await playOffsOf(sql, stored, forecaster);
  const season: SeasonToPlay = {
    playOffs,
    // With nothing left to play, the table is the answer, down to what a deciding match settled.
    finalOrder: toPlay === 0 ? rows.map(({ club }) => clubs.indexOf(club)) : undefined,
    table: table.table,
    clubs: clubs.map((club) => ({
      uncertainty: strengthSpread(
        forecaster.rate(club, moment, clubs).uncertainty,
        (2 * toPlay) / clubs.length,
      ),
      conference: table.table.hasSplit
        ? 0
        : conferences.indexOf(rows.find((row) => row.club === club)!.group),
    })),
    remaining: remaining.map((match) => ({
      home: clubs.indexOf(match.home),
      away: clubs.indexOf(match.away),
      rates: ratesOf(match),
    })),
    ratesAfterSplit:
      willSplit && toPlay > 0
        ? (home, away) => ratesOf({ home: clubs[home]!, away: clubs[away]!, neutral: false })
        : undefined,
  };
  const play = (changes: Partial<SeasonToPlay>): SeasonProspects =>
    playSeason(
      { ...season, ...changes },
      { simulations: toPlay > 0 || playOffs ? simulations : 1, seed },
    );
  const results = new Map(assumptions.map(({ match, result }) => [match, result]));
  const watched = left.stored.filter((match) => !isOff(match)).slice(0, fixtures);
  const certain = left.mayBeMissing ? undefined : certainZones(stored, remaining);
  const after = play({
    remaining: season.remaining.map((match, index) => ({
      ...match,
      result: results.get(remaining[index]!),
    })),
    watched: { matches: watched.length, places: stakePlaces(table.zones) },
  });
  return {
    ...view,
    notes: [
      ...standings.notes,
      ...(toPlay > 0 || left.mayBeMissing ? projectionNotes(stored, left, afterSplit) : []),
      ...(playOffs ? playOffNotes(playOffs) : []),
    ],
    fixtures: watched.flatMap((match, index) => {
      if (results.has(match)) return [];
      const { id, day, home, away } = match;
      const { importance, after: chances, ...swings } = after.importance[index]!;
      const sides = { home: teamOf(home), away: teamOf(away) };
      return { match_id: id, day, ...sides, importance, swings, chances };
    }),
    items: itemsOf(stored, after, assumptions.length > 0 ? play({}) : undefined).map((item) => ({
      ...item,
      certain:
        toPlay === 0
          ? Object.keys(item.zones).filter((zone) => item.zones[zone] === 1)
          : (certain?.get(item.team.id) ?? []),
    })),
  };
}
