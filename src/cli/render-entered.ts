import type { Entered } from "../data/imports/entries.js";
import { describeProblem } from "../data/problems.js";
import type { StoredMatch } from "../football/matches/matches.js";
import { pairing, table } from "./output.js";

export function resultOf(match: StoredMatch): string {
  const { score, extra_time, shootout, awarded, walkover, status } = match;
  if (walkover) return `walkover for ${match[walkover].name}`;
  if (!score) return status;
  return [
    `${score.home}-${score.away}`,
    extra_time && `${extra_time.home}-${extra_time.away} after extra time`,
    shootout && `${shootout.home}-${shootout.away} on penalties`,
    awarded && "awarded",
  ]
    .filter(Boolean)
    .join(", ");
}

export function renderEntered({ matches, added, problems, import_id }: Entered): string {
  return [
    table(
      ["Id", "Day", added > 0 ? "New match" : "Match", "Result"],
      matches.map((each) => [each.id, each.match_day, pairing(each), resultOf(each)]),
    ),
    ...problems.map(describeProblem),
    `To take it back: touchline imports undo ${import_id}`,
  ].join("\n");
}
