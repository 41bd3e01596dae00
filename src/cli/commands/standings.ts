import { groups } from "d3-array";
import type { Standing, StandingsReply } from "../../football/tables/standings.js";
import { standings } from "../../operations/seasons.js";
import { zoneWords } from "../../presentation/names.js";
import { formatOption } from "../action.js";
import { table } from "../output.js";
import { asOfOption, leagueCommand, seasonView } from "../season-view.js";

function renderRows(items: Standing[], { ranking }: StandingsReply): string {
  const perMatch = ranking === "points_per_match";
  const hasXg = items.some(({ expected_points }) => expected_points);
  // A conference's clubs lie scattered through the overall order, and go by their own numbers.
  const scattered = items.at(-1)!.position - items[0]!.position >= items.length;
  const rows = items.map((row) => [
    scattered ? row.group_position : row.position,
    ...[row.team.name, row.played, row.won, row.drawn, row.lost],
    ...[row.goals_for, row.goals_against, row.goal_difference, row.points],
    ...(perMatch ? [(row.points / (row.played || 1)).toFixed(2)] : []),
    ...(hasXg ? [row.expected_points?.toFixed(1) ?? null] : []),
    ...[row.form.join(""), zoneWords(row.zone ?? "").en],
  ]);
  const head = ["#", "Club", "P", "W", "D", "L", "For", "Against", "GD", "Points"];
  return table(
    [...head, ...(perMatch ? ["A match"] : []), ...(hasXg ? ["xPts"] : []), "Form", "Zone"],
    rows,
  );
}

function renderStandings(view: StandingsReply): string[] {
  return groups(view.items, ({ group }) => group).flatMap(([group, items]) => [
    ...(group ? ["", group] : []),
    renderRows(items, view),
  ]);
}

export default leagueCommand("standings", "show a league's table, or a cup's groups")
  .addOption(asOfOption())
  .addOption(formatOption(standings))
  .option("--phase <name>", "as in Apertura, where a season has two tables")
  .action(seasonView(standings, renderStandings));
