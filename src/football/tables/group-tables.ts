import { LeagueTable } from "../../maths/simulation/league-table.js";
import { groupsAmong, sidesOf } from "../competitions/cup-season.js";
import {
  deductionOf,
  enterResults,
  type SeasonFacts,
  type SeasonTable,
} from "../competitions/season-table.js";
import { stageOf } from "../competitions/stages.js";
import { groupZones, type TournamentFormat } from "../competitions/tournaments.js";

/** A cup's groups, or its league phase, one after another. Its knockout ties count in no table. */
export function groupTables(
  { format, clubs: all, matches, deductions }: SeasonFacts,
  tournament: TournamentFormat | undefined,
): SeasonTable {
  const firstPhase = matches.filter(
    ({ round, status }) => stageOf(round)?.knockout === false && status !== "cancelled",
  );
  const groups = groupsAmong(firstPhase);
  const clubs = all.filter((club) => groups.some(({ teams }) => teams.includes(club)));
  const rules = {
    ...{ points: format.points, ranking: "points" as const, headToHeadAfter: 1, split: [] },
    ...{ tieBreaks: tournament?.tieBreaks ?? format.tie_breaks, splitTieBreaks: [] },
  };
  const playOn = new Set(matches.filter(({ round }) => stageOf(round)?.knockout).flatMap(sidesOf));
  const advancing = Array.from({ length: format.advance ?? 0 }, (_, at) => at + 1);
  const zones = tournament ? groupZones(tournament) : format.advance ? { through: advancing } : {};
  const rows = groups.flatMap(({ letter, teams }, number) => {
    const members = clubs.filter((club) => teams.includes(club));
    const table = new LeagueTable(members.length, rules);
    const indexOf = new Map(members.map((club, index) => [club, index]));
    enterResults(table, indexOf, firstPhase, deductions);
    const order = [...members.keys()];
    // Fair play and lots are not stored, but who played on shows what they decided.
    if (firstPhase.every(({ home, score }) => score ?? !members.includes(home)))
      order.sort((a, b) => +playOn.has(members[b]!) - +playOn.has(members[a]!));
    table.rank(order);
    const group = letter || groups.length > 1 ? `Group ${letter ?? number + 1}` : null;
    return order.map((index, at) => ({
      club: members[index]!,
      points: table.points[index]!,
      deduction: deductionOf(members[index]!, deductions),
      position: at + 1,
      place: at + 1,
      group,
      groupPosition: group ? at + 1 : null,
    }));
  });
  return {
    ...{ fits: true, rules, zones, clubs, rows, firstPhase },
    ...{ table: new LeagueTable(0, rules), secondPhase: [], leftOut: [], guests: [] },
  };
}
