import type { Ratings } from "../../forecasts/schemas.js";
import { ratings } from "../../operations/seasons.js";
import { formatOption } from "../action.js";
import { table } from "../output.js";
import { asOfOption, asOfWords, leagueCommand, seasonView } from "../season-view.js";

function renderRatings({ items, as_of }: Ratings): string[] {
  const rows = items.map(({ team, attack, defence, strength, history }, index) => [
    index + 1,
    team.name,
    ...[attack, defence, strength, strength - history[0]!.strength].map((each) => each.toFixed(2)),
  ]);
  return [
    table(["#", "Club", "Attack", "Defence", "Strength", "This season"], rows),
    `Goals scored and conceded against an average club on neutral ground, ${asOfWords(as_of)}.`,
  ];
}

export default leagueCommand("ratings", "show each club's attack and defence")
  .addOption(asOfOption())
  .addOption(formatOption(ratings))
  .action(seasonView(ratings, renderRatings));
