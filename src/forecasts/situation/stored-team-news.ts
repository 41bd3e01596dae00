import { z } from "zod";
import type { Sql } from "../../platform/db/database.js";
import { absence, lastAbsencesSql } from "../../football/matches/absences.js";
import { noSuchMatch, type Fixture } from "../../football/matches/fixture.js";
import {
  lineupsColumn,
  lineupSnapshot,
  recentElevens,
  type Lineup,
  type LineupSnapshot,
} from "../../football/matches/lineups.js";
import { teamNews, type TeamNews } from "../../maths/ratings/situation.js";
import { teamNewsOf } from "../../maths/ratings/team-news.js";
import { team } from "../../football/teams/team.js";
import { selectionOf, type MatchWithLineups, type SideSheets } from "./team-news.js";
import { bySide, SIDES, type Side } from "../../presentation/sides.js";

/** What is stored of each fixture's players. `always` reads earlier elevens even where there is no news. */
export async function sheetsOf(
  sql: Sql,
  fixtures: Fixture[],
  always = false,
): Promise<Record<Side, SideSheets>[]> {
  const asked = fixtures.flatMap((fixture) =>
    SIDES.map((side) => ({ team: fixture[side].id, day: fixture.match_day, match: fixture.id })),
  );
  const own = await sql.query<Omit<SideSheets, "recent">>(
    `SELECT ${lineupsColumn("m", "its.side", true)} AS lineups,
       (SELECT players FROM (${lastAbsencesSql("m.id", "its.side", "m.kickoff")}) last) AS absences
     FROM unnest($1::integer[], $2::integer[]) WITH ORDINALITY AS asked (match_id, team, place)
     LEFT JOIN matches m ON m.id = asked.match_id,
       LATERAL (SELECT CASE WHEN m.home_id = team THEN 'home' ELSE 'away' END AS side) its
     ORDER BY place`,
    [asked.map(({ match }) => match), asked.map(({ team }) => team)],
  );
  const wanted = asked.filter((_, at) => always || own[at]!.lineups[0] || own[at]!.absences);
  const recent = wanted.length > 0 ? await recentElevens(sql, wanted) : [];
  const sheets = asked.map((side, at) => ({
    ...own[at]!,
    recent: recent[wanted.indexOf(side)] ?? [],
  }));
  return fixtures.map((_, at) => bySide((_side, index) => sheets[2 * at + index]!));
}

export async function storedTeamNews(
  sql: Sql,
  fixtures: Fixture[],
): Promise<Record<Side, TeamNews | null>[]> {
  const all = await sheetsOf(sql, fixtures);
  return all.map((sheets) => bySide((side) => teamNewsOf(selectionOf(sheets[side]))));
}

const sideLineups = z
  .object({
    team,
    lineup: lineupSnapshot.nullable().describe("The confirmed eleven, else the last predicted"),
    snapshots: z.array(lineupSnapshot).describe("All that were stored, newest first"),
    absences: z.array(absence).nullable().describe("Null if unknown"),
    team_news: teamNews.nullable().describe("What the forecast makes of them"),
  })
  .meta({ id: "SideLineups" });

export const matchLineups = z
  .object({ match_id: z.int(), home: sideLineups, away: sideLineups })
  .meta({ id: "MatchLineups" });
export type MatchLineups = z.output<typeof matchLineups>;

export async function getMatchLineups(sql: Sql, fixture: Fixture): Promise<MatchLineups> {
  const [[all], [sheets]] = await Promise.all([
    sql.query<Record<Side, LineupSnapshot[]>>(
      `SELECT ${SIDES.map((side) => `${lineupsColumn("m", `'${side}'`, false)} AS ${side}`).join()}
       FROM matches m WHERE id = $1`,
      [fixture.id],
    ),
    sheetsOf(sql, [fixture]),
  ]);
  if (!all) throw noSuchMatch(fixture.id);
  const sides = bySide((side) => ({
    team: fixture[side],
    lineup: all[side].find(({ status }) => status !== "squad") ?? null,
    snapshots: all[side].toSorted((a, b) => b.taken_at.localeCompare(a.taken_at)),
    absences: sheets![side].absences ?? null,
    team_news: teamNewsOf(selectionOf(sheets![side])),
  }));
  return { match_id: fixture.id, ...sides };
}

/** Gives stored matches, whose clubs go by name, their confirmed elevens. */
export async function withStoredLineups(
  sql: Sql,
  matches: MatchWithLineups[],
): Promise<MatchWithLineups[]> {
  const rows = await sql.query<Lineup & { match: string; side: Side }>(
    `SELECT DISTINCT ON (s.match_id, s.side) s.side, s.source, s.status, s.formation, s.players,
       concat_ws(' ', m.league, to_char(m.match_day, 'YYYY-MM-DD'), h.name) AS match
     FROM standing_lineups s JOIN matches m ON m.id = s.match_id JOIN teams h ON h.id = m.home_id
     WHERE s.status = 'confirmed' AND m.league = ANY ($1)
     ORDER BY s.match_id, s.side, s.taken_at DESC, s.id DESC`,
    [[...new Set(matches.map(({ league }) => league))]],
  );
  const found = new Map<string, MatchWithLineups["lineups"]>();
  for (const { match, side, ...lineup } of rows)
    found.set(match, { ...found.get(match), [side]: lineup });
  return matches.map((match) => ({
    ...match,
    lineups: found.get(`${match.league} ${match.day} ${match.home}`),
  }));
}
