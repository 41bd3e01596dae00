import { clubIdentity, listedName } from "../../football/teams/identity.js";
import { betterSpelling } from "../../football/teams/spelling.js";
import { startYear } from "../../football/competitions/seasons.js";
import { seasonInPath } from "./results/season.js";
import { findFiles, leagueInPath, portable, readFilesSync, type Workbooks } from "./files.js";
import { flatGroup, group } from "d3-array";
import { EUROPE } from "../../maths/ratings/associations.js";
import { placeClub } from "../../football/teams/abroad.js";
import { leagueInfo, MEN, NATIONAL, type Kind } from "../../football/competitions/listed.js";
import { localDay } from "../../platform/time/local-time.js";
import type { LineupFile } from "../lineups/place.js";
import { quoted, type DataProblem } from "../problems.js";
import type { Hints } from "./reading/document.js";
import type { Facts } from "../store/reconcile/precedence.js";
import { rivalSpellings } from "../store/namesakes.js";
import { settleSeasons } from "./settle-seasons.js";
import { bySeason, overruled, reconcile } from "../store/reconcile/reconcile.js";
import { spellingsIn, type Report } from "../store/reconcile/report.js";

export interface LoadOptions extends Hints {
  /** Only these scopes, as in ["en", "es"]. Files whose paths name another are not opened. */
  scopes?: readonly string[];
  /** Nor are football-data's files of the seasons before this day's. Line-ups before it are left out. */
  since?: string;
  workbooks?: Workbooks;
}

export interface LoadedMatch extends Facts {
  league: string;
  kind: Kind;
  scope: string;
  tier: number;
  /** In a competition of many countries. */
  countries?: { home: string; away: string };
  /** One name for each club of a scope. */
  home: string;
  away: string;
}

export interface Loaded {
  /** By day, league and home club. Unplayed ones are included: look at `status`. */
  matches: LoadedMatch[];
  problems: DataProblem[];
  files: number;
  lineups: LineupFile[];
}

/** A team under its one name. Its country is the list in which that name is its alone. */
interface Named {
  country: string;
  name: string;
}

/** The team that each spelling of each scope stands for. A club abroad is the one at home. */
function nameTeams(byScope: Map<string, Report[]>): Map<string, Map<string, Named>> {
  const spellings = [...byScope].flatMap(([scope, reports]) => {
    const { pool, country } = leagueInfo(reports[0]!.said.league);
    const rivals = new Set(rivalSpellings(reports, country).flat());
    return spellingsIn(reports).map((given) => ({
      scope,
      isRival: rivals.has(given),
      given,
      ...(pool === MEN ? placeClub(given, country) : { country: scope, spelling: given }),
    }));
  });
  const names = new Map([...byScope.keys()].map((scope) => [scope, new Map<string, Named>()]));
  for (const [country, , own] of flatGroup(
    spellings,
    ({ country }) => country,
    ({ country, spelling, isRival }) => (isRival ? spelling : clubIdentity(country, spelling)),
  )) {
    const written = own.map(({ spelling }) => spelling);
    const name = listedName(country, written[0]!) ?? written.reduce(betterSpelling);
    for (const { scope, given } of own) names.get(scope)!.set(given, { country, name });
  }
  return names;
}

/** Nobody plays twice in a day, so two "clubs" with one opponent on one day are likely one. */
function unsureNames(scope: string, matches: LoadedMatch[]): DataProblem[] {
  const doubts = new Set<string>();
  for (const [side, other] of [
    ["home", "away"],
    ["away", "home"],
  ] as const) {
    for (const [, , twins] of flatGroup(
      matches,
      ({ day }) => day,
      (match) => match[other],
    )) {
      const names = [...new Set(twins.map((match) => match[side]))].sort();
      if (names.length > 1 && !names.every((name) => listedName(scope, name))) {
        doubts.add(names.slice(0, 3).map(quoted).join(" and "));
      }
    }
  }
  return [...doubts].map((names) => ({
    severity: "warning",
    file: scope,
    line: null,
    message: `${names} may be one club, whose matches then count twice: spell them alike`,
  }));
}

function compare(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** Reads files and folders in any source's format into one list of real matches, with no server. */
export function loadMatches(
  paths: readonly string[],
  { workbooks, since = "0", ...options }: LoadOptions = {},
): Loaded {
  const isWanted = (league: string | undefined): boolean =>
    !league || (options.scopes?.includes(leagueInfo(league).scope) ?? true);
  const wanted = findFiles(paths).filter((path) => {
    const league = leagueInPath(path);
    const season = league && seasonInPath(portable(path));
    return isWanted(league) && (!season || startYear(season) >= startYear(since));
  });
  const today = localDay("UTC", new Date());
  const { files, problems } = readFilesSync(wanted, { today, ...options }, workbooks);
  const reports = settleSeasons(
    files.flatMap((file) => (file.doubt ? [] : file.reports)),
    [],
  );
  for (const { error } of files.flatMap(({ doubt }) => doubt ?? [])) {
    problems.push({
      ...error,
      message: error.message.replace(/pass --.*/, "write them like 2024-08-16"),
    });
  }
  const matches: LoadedMatch[] = [];
  const byScope = group(
    reports.filter(({ said }) => isWanted(said.league)),
    ({ said }) => leagueInfo(said.league).scope,
  );
  for (const [scope, names] of nameTeams(byScope)) {
    const keys = new Map(
      [...names].map(([given, team]) => [given, `${team.name}\n${team.country}`]),
    );
    const teams = new Map([...names].map(([given, team]) => [keys.get(given)!, team]));
    for (const season of bySeason(byScope.get(scope)!)) {
      const league = leagueInfo(season[0]!.said.league);
      const found = reconcile(season, league, (spelling) => keys.get(spelling)!);
      problems.push(...found.problems);
      for (const { facts, reports: said, ...sides } of found.matches) {
        if (said.length > 1) problems.push(...overruled(facts, said));
        const [home, away] = [teams.get(sides.home)!, teams.get(sides.away)!];
        const { code, kind, tier } = league;
        matches.push(
          Object.assign(facts, {
            league: code,
            kind,
            scope,
            tier,
            home: home.name,
            away: away.name,
            countries: scope === EUROPE ? { home: home.country, away: away.country } : undefined,
          }),
        );
      }
    }
    // Old tournaments had two matches in a day, and a name abroad is checked at home.
    if ([NATIONAL, EUROPE].includes(scope)) continue;
    if ([...names.values()].every(({ country, name }) => listedName(country, name))) continue;
    problems.push(
      ...unsureNames(
        scope,
        matches.filter((match) => match.scope === scope),
      ),
    );
  }
  const days = [...group(matches, ({ day }) => day)].sort(([a], [b]) => compare(a, b));
  const inOrder = (a: LoadedMatch, b: LoadedMatch): number =>
    compare(a.league, b.league) || compare(a.home, b.home) || compare(a.away, b.away);
  return {
    matches: days.flatMap(([, own]) => own.sort(inOrder)),
    problems,
    files: files.length,
    lineups: files.flatMap(({ name, lineups }) =>
      lineups ? { name, lineups: lineups.filter(({ days }) => days[0]! >= since) } : [],
    ),
  };
}
