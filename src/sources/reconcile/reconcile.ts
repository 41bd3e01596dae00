import { groupBy } from "../group-by.js";
import type { LeagueInfo } from "../leagues.js";
import { isSameScore, type NormalizedMatch } from "../normalized-match.js";
import type { DataProblem } from "../problems.js";
import { pairReports } from "./pairing.js";
import { decide, type Facts } from "./precedence.js";
import { latestCopies, type Report } from "./report.js";

export interface RealMatch<Club> {
  home: Club;
  away: Club;
  facts: Facts;
  reports: Report[];
}

function problemWith(
  { league, home, away, day }: NormalizedMatch,
  severity: DataProblem["severity"],
  cause: string,
): DataProblem {
  return { severity, file: `${league} ${day}`, line: null, message: `${home} v ${away}: ${cause}` };
}

/** A warning for each of `reports` whose score was not the one kept. */
export function overruled(facts: Facts, reports: Report[]): DataProblem[] {
  const kept = facts.score;
  if (!kept || facts.awarded) return [];
  return reports
    .filter(({ said }) => said.score && !isSameScore(said.score, kept))
    .map(({ said }) => {
      const giver = facts.sources.score!;
      const from = giver === said.source ? "its more recent copy" : giver;
      const cause = `${said.source} has ${said.score!.home}-${said.score!.away}; kept ${kept.home}-${kept.away} from ${from}`;
      return problemWith(said, "warning", cause);
    });
}

/**
 * The real matches behind the reports of one league and season. It depends only on which reports
 * there are, so files can be read in any order and any number of times.
 */
export function reconcile<Club extends string | number>(
  reports: Report[],
  league: LeagueInfo,
  clubOf: (spelling: string) => Club,
): { matches: RealMatch<Club>[]; problems: DataProblem[] } {
  const matches: RealMatch<Club>[] = [];
  const problems: DataProblem[] = [];
  for (const [home, atHome] of groupBy(reports, ({ said }) => clubOf(said.home))) {
    for (const [away, pairing] of groupBy(atHome, ({ said }) => clubOf(said.away))) {
      if (home === away) {
        problems.push(
          ...pairing.map(({ said }) => problemWith(said, "error", "both are one club")),
        );
        continue;
      }
      for (const own of pairReports(latestCopies(pairing), league)) {
        matches.push({ home, away, facts: decide(own, league), reports: own });
      }
    }
  }
  return { matches, problems };
}

export function bySeason(reports: Report[]): Report[][] {
  const leagues = groupBy(reports, ({ said }) => said.league);
  return [...leagues.values()].flatMap((own) => [
    ...groupBy(own, ({ said }) => said.season).values(),
  ]);
}
