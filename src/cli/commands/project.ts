import { Option, type Command } from "commander";
import {
  fixtureCount,
  simulationCount,
  simulationSeed,
  type AnyProjectionReply,
  type CupProjectionReply,
  type ProjectionReply,
} from "../../forecasts/schemas.js";
import { projectAssuming, projectHistory } from "../../operations/seasons.js";
import { zoneWords } from "../../presentation/names.js";
import { formatOption, onDatabase } from "../action.js";
import { parsedBy, repeated } from "../command.js";
import { pairing, paragraphs, percent, table } from "../output.js";
import type { ProjectionHistory } from "../../seasons/history.js";
import { raceLines } from "../../presentation/races.js";
import { asOfOption, asOfWords, leagueCommand, OF_LEAGUE, seasonView } from "../season-view.js";

type Chances = NonNullable<ProjectionReply["items"][number]["before"]>;

const MATCHES_SHOWN = 5;
/** Smaller swings than this are within the simulation's own noise. */
const LEAST_IMPORTANCE = 0.03;
const RESULT_WORDS: Record<string, string> = { home: "beat", draw: "draw with", away: "lose to" };

/** Only a certainty in every simulation shows as 0% or 100%. */
function chance(share: number): string {
  return share === 0 ? "-" : percent(share < 1 ? Math.min(0.999, Math.max(0.001, share)) : 1, 1);
}

function renderClubs({ items, zones }: ProjectionReply): string {
  const others = zones.map(({ zone }) => zone).filter((zone) => zone !== "title");
  const columns = (row: Chances): string[] => [
    row.expected_points.toFixed(1),
    ...[row.title, ...others.map((zone) => row.zones[zone]!)].map(chance),
  ];
  const rows = items.map((row) => {
    const before = row.before && columns(row.before);
    const [expected, ...chances] = columns(row).map((cell, index) =>
      before && before[index] !== cell ? `${before[index]} → ${cell}` : cell,
    );
    const range = `${row.points_range.low} to ${row.points_range.high}`;
    return [row.team.name, row.played, row.points, expected!, range, ...chances];
  });
  const first = others.length < zones.length ? "Title" : "First";
  const names = others.map((zone) => zoneWords(zone).en);
  return table(["Club", "P", "Points", "Expected", "90% range", first, ...names], rows);
}

function renderFixtures({ fixtures }: ProjectionReply): string[] {
  const rows = fixtures
    .filter(({ importance }) => importance >= LEAST_IMPORTANCE)
    .sort((a, b) => b.importance - a.importance)
    .slice(0, MATCHES_SHOWN)
    .map((fixture) => {
      const [stake] = (["home", "away"] as const).flatMap((side) =>
        Object.entries(fixture.swings[side])
          .filter(([, swing]) => Math.abs(swing) === fixture.importance)
          .map(([name]) => `${fixture[side].name}: ${name}`),
      );
      return [fixture.day, pairing(fixture), percent(fixture.importance), stake!];
    });
  if (rows.length === 0) return [];
  return [
    "",
    table(["Day", "Matches that matter most", "Win against loss", "Chance moved"], rows),
    "",
  ];
}

function renderCup({ items, rounds }: CupProjectionReply): string {
  const grouped = items.some(({ group }) => group);
  const rows = items.map(({ team, group, rounds: after, before }) => [
    team.name,
    ...(grouped ? [group] : []),
    ...rounds.map((round) => {
      const [was, is] = [before && chance(before.rounds[round]!), chance(after[round]!)];
      return was && was !== is ? `${was} → ${is}` : is;
    }),
  ]);
  return table(["Team", ...(grouped ? ["Group"] : []), ...rounds], rows);
}

function renderProjection(projection: AnyProjectionReply): string[] {
  const { too_little, assumptions, simulations, remaining_matches, as_of } = projection;
  if (too_little) return [];
  return [
    ...assumptions.map(
      ({ home, away, result }) =>
        `Assuming ${home.name} ${RESULT_WORDS[result] ?? result} ${away.name}.`,
    ),
    ...(projection.kind === "cup"
      ? [renderCup(projection), `${simulations} simulations, ${asOfWords(as_of)}.`]
      : [
          renderClubs(projection),
          ...renderFixtures(projection),
          `${simulations} simulations of the ${remaining_matches} matches left, ${asOfWords(as_of)}.`,
        ]),
  ];
}

function renderHistory(history: ProjectionHistory): string {
  const races = raceLines(history).map(({ zone, days, lines }) => {
    const rows = days.map((day, at) => [day, ...lines.map(({ chances }) => chance(chances[at]!))]);
    return table([zoneWords(zone).en, ...lines.map(({ team }) => team.name)], rows);
  });
  const none = "There is too little of this season to give percentages.";
  return paragraphs(`${history.league} ${history.season}`, ...(races[0] ? races : [none]));
}

// A command may take longer than a request, so it allows more simulations.
const input = projectAssuming.input!.extend({ simulations: simulationCount }) as never;
const showProjection = seasonView({ ...projectAssuming, input }, renderProjection);
const showHistory = onDatabase(projectHistory, renderHistory, OF_LEAGUE);
const NOT_IN_HISTORY = ["asOf", "assume", "phase", "fixtures", "simulations", "seed"];

export default leagueCommand("project", "simulate the rest of a season or a cup")
  .addOption(asOfOption())
  .addOption(formatOption(projectAssuming))
  .addOption(new Option("--history", "each race, round by round").conflicts(NOT_IN_HISTORY))
  .option("--phase <name>", "as in Apertura, where a season has two tables")
  .option(
    "--assume <result>",
    'as in "Arsenal 2-0 Chelsea" or "Arsenal draw"; repeat it for more',
    repeated,
  )
  .option("--fixtures <count>", "how many to weigh (default: two rounds)", parsedBy(fixtureCount))
  .option("--simulations <count>", "seasons to play", parsedBy(simulationCount), 10_000)
  .option("--seed <number>", "one seed always gives one answer", parsedBy(simulationSeed), 1)
  .action((_league, { history }: { history?: boolean }, typed: Command) =>
    (history ? showHistory : showProjection)(typed),
  );
