import { group, median, rollups, sum } from "d3-array";
import { formatOf } from "../../football/competitions/formats.js";
import { LEAGUES, type LeagueInfo } from "../../football/competitions/listed.js";
import { findLeague } from "../../football/competitions/own.js";
import { phaseLabelled } from "../../football/competitions/phases.js";
import type { Sql } from "../../platform/db/database.js";
import type { DataProblem } from "../problems.js";
import type { LeagueSeason } from "../store/seasons.js";
import { warnInto } from "../files/reading/rows.js";

const MAX_NAMED = 4;

interface Appearance {
  name: string;
  round: string | null;
  matches: number;
}

type Counts = [club: string, matches: number][];

function listed(counts: Counts): string {
  const named = counts.slice(0, MAX_NAMED).map(([club, matches]) => `${club} (${matches})`);
  return named.join(", ") + (counts.length > MAX_NAMED ? " and others" : "");
}

/** What is impossible in a double round robin. `counts` has the fewest matches first. */
function faultsOfRoundRobin(counts: Counts, clubs: number): string[] {
  const most = 2 * (clubs - 1);
  const busy = counts.filter(([, matches]) => matches > most).reverse();
  const extra = counts.length - clubs;
  return [
    extra > 0 &&
      `it has ${counts.length} clubs in a league of ${clubs}. The fewest matches are those of ` +
        `${listed(counts.slice(0, extra))}: look for a misspelt name, or a row of another league`,
    busy.length > 0 &&
      `too many matches, where a club plays ${most}: ${listed(busy)}. Look for a row given ` +
        "twice, or one of a cup or another season",
  ].filter((fault) => fault !== false);
}

/** With no known format, a club can only be measured against the others. */
function faultsAmong(counts: Counts): string[] {
  const usual = median(counts, ([, matches]) => matches) ?? 0;
  const rare = counts.filter(([, matches]) => matches <= usual / 5);
  const busy = counts.filter(([, matches]) => usual >= 6 && matches > usual * 1.5);
  return [
    rare.length > 0 &&
      `few matches, where most clubs have ${usual}: ${listed(rare)}. Check the names`,
    busy.length > 0 && `too many matches, where most clubs have ${usual}: ${listed(busy)}`,
  ].filter((fault) => fault !== false);
}

function faultsOf(league: LeagueInfo, season: string, counts: Counts): string[] {
  if (!LEAGUES.has(league.code)) return faultsAmong(counts);
  const { clubs } = formatOf(league.code, season);
  return league.roundRobin && clubs ? faultsOfRoundRobin(counts, clubs) : [];
}

/** Warnings of leagues' seasons that now have a club too many, or a club with too many matches. */
export async function checkSeasons(sql: Sql, seasons: LeagueSeason[]): Promise<DataProblem[]> {
  const problems: DataProblem[] = [];
  for (const [code, own] of group(seasons, ({ league }) => league)) {
    const league = await findLeague(sql, code);
    if (league.kind !== "league") continue;
    const rows = await sql.query<Appearance & { season: string }>(
      `SELECT season, t.name, round, matches FROM (
         SELECT season, side, CASE WHEN round !~ '^Matchday \\d+$' THEN round END AS round, count(*) AS matches
         FROM matches, unnest(ARRAY[home_id, away_id]) side
         WHERE league = $1 AND season = ANY ($2) AND status <> 'cancelled' GROUP BY 1, 2, 3
       ) counted JOIN teams t ON t.id = side ORDER BY 1, 2`,
      [code, own.map(({ season }) => season)],
    );
    const regular = rows.filter(({ round }) => !phaseLabelled(round));
    for (const [season, clubs] of group(regular, (row) => row.season)) {
      const total = (each: Appearance[]): number => sum(each, (row) => row.matches);
      const counts = rollups(clubs, total, (row) => row.name).sort((a, b) => a[1] - b[1]);
      faultsOf(league, season, counts).forEach(warnInto(problems, `${code} ${season}`));
    }
  }
  return problems;
}
