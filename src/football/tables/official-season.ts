import { OWN_RULES, withRules, type OwnRules } from "../competitions/rules.js";
import { formatOf, type Format } from "../competitions/formats.js";
import { repeatsOf, type PointsRuling } from "../competitions/official-deductions.js";
import { byTournament, tournamentOf } from "../competitions/phases.js";
import { seasonTable, type SeasonMatch, type SeasonTable } from "../competitions/season-table.js";
import type { Sql } from "../../platform/db/database.js";
import { Refusal } from "../../platform/errors.js";
import { finderAmong } from "../teams/directory.js";
import type { Kind } from "../competitions/listed.js";
import { tournamentFormatOf } from "../competitions/tournaments.js";
import { withStages } from "../competitions/unlabelled-stages.js";
import { groupTables } from "./group-tables.js";
import { daysBetween } from "../../platform/time/local-time.js";

export interface SeasonAsOf {
  league: string;
  season: string;
  /** Count only the matches and deductions before this day. */
  before?: string;
}

export interface PhaseTable extends SeasonTable {
  /** The tournament's name, where a season has several. */
  phase: string | null;
  deductions: PointsRuling[];
  deciders: { winner: number; loser: number }[];
}

/** A stored season under its format, as of some morning. */
export interface OfficialSeason extends SeasonAsOf {
  kind: Kind;
  format: Format;
  names: Map<number, string>;
  /** With the scores that were awarded. */
  matches: SeasonMatch[];
  tables: PhaseTable[];
  /** Those of `matches` whose scores the format's awards gave. */
  awarded: SeasonMatch[];
  /** The format's own deductions, and those entered by users that repeat them. */
  official: PointsRuling[];
  repeats: PointsRuling[];
  /** Official deductions that are left out, because the stored results end long before them. */
  premature: PointsRuling[];
  /** Clubs with a deduction or an award in the format, and no match in the season. */
  unknownClubs: string[];
}

/** A whole season as it is known, from the database or from files, with nothing yet applied. */
export interface SeasonRecord extends Pick<
  OfficialSeason,
  "league" | "season" | "kind" | "format"
> {
  /** In order of day. */
  matches: SeasonMatch[];
  /** In the order in which to list those that nothing separates. */
  clubs: { id: number; name: string }[];
  /** The deductions that users have recorded. */
  entered: PointsRuling[];
  clubNamed: ClubNamed;
}

interface Stored extends OwnRules {
  kind: Kind;
  clubs: { id: number; name: string }[];
  entered: PointsRuling[];
}

const SEASON = `
  SELECT l.kind, ${OWN_RULES},
    (SELECT coalesce(json_agg(json_build_object('id', id, 'name', name) ORDER BY name, id), '[]')
     FROM teams WHERE id = ANY ($3)) AS clubs,
    (SELECT coalesce(json_agg(json_build_object(
       'team', team_id, 'points', points, 'day', effective_on, 'reason', reason
     ) ORDER BY effective_on, id), '[]')
     FROM point_deductions WHERE league = $1 AND season = $2) AS entered
  FROM leagues l WHERE code = $1`;

async function storedMatches(sql: Sql, { league, season }: SeasonAsOf): Promise<SeasonMatch[]> {
  const rows = await sql.query<SeasonMatch & { scored: number | null; conceded: number }>(
    `SELECT m.id, match_day AS day, home_id AS home, away_id AS away, neutral, status, round, walkover,
       home_goals AS scored, away_goals AS conceded
     FROM matches m JOIN teams host ON host.id = m.home_id
     WHERE league = $1 AND season = $2 AND NOT struck_out
     ORDER BY match_day, host.name COLLATE "C", m.id`,
    [league, season],
  );
  return rows.map(({ id, day, home, away, neutral, status, round, walkover, scored, conceded }) => {
    const score = scored === null ? null : { home: scored, away: conceded };
    return { id, day, home, away, neutral, status, round, walkover, score };
  });
}

type ClubNamed = (spellings: string[]) => number | undefined;

async function clubsByName(sql: Sql, ids: number[], format: Format): Promise<ClubNamed> {
  const { deductions, awards, deciders, conferences } = format;
  if (!conferences && deductions.length + awards.length + deciders.length === 0)
    return () => undefined;
  const find = await finderAmong(sql, ids);
  return (spellings) => spellings.map((spelling) => find(spelling)).find(Boolean)?.id;
}

/** A source may date an awarded match by the day on which it was first due, or last tried. */
const AWARD_WITHIN_DAYS = 21;

/**
 * Gives matches their awarded scores, and returns those changed. A source may leave out a match
 * that was never finished, so one is added where the stored season reaches its day.
 */
function applyAwards(matches: SeasonMatch[], format: Format, clubNamed: ClubNamed): SeasonMatch[] {
  return format.awards.flatMap(({ score, day, ...sides }) => {
    const [home, away] = [clubNamed(sides.home), clubNamed(sides.away)];
    if (home === undefined || away === undefined || home === away) return [];
    const distance = (match: SeasonMatch): number => Math.abs(daysBetween(match.day, day));
    const meetings = matches.filter((match) => match.home === home && match.away === away);
    const [nearest] = meetings.toSorted((a, b) => distance(a) - distance(b));
    if (nearest && (distance(nearest) <= AWARD_WITHIN_DAYS || format.meetings === 2)) {
      if (nearest.score?.home === score.home && nearest.score.away === score.away) return [];
      return (matches[matches.indexOf(nearest)] = { ...nearest, score, status: "finished" });
    }
    const next = matches.findIndex((match) => match.day >= day);
    if (next <= 0) return [];
    const added = {
      id: null,
      day,
      home,
      away,
      neutral: false,
      status: "finished",
      round: null,
      score,
    };
    matches.splice(next, 0, added);
    return added;
  });
}

/** Longer than any wait for a ruling after a season, and than most winter breaks. */
const RULING_WITHIN_DAYS = 60;

/** A table whose results end in September does not carry April's deduction. */
function prematureOf(official: PointsRuling[], matches: SeasonMatch[]): PointsRuling[] {
  const reached = matches.findLast(({ status }) => status === "finished") ?? matches[0];
  return official.filter(
    ({ day }) => day && reached && daysBetween(reached.day, day) > RULING_WITHIN_DAYS,
  );
}

export async function loadSeasonRecord(sql: Sql, request: SeasonAsOf): Promise<SeasonRecord> {
  const { league, season } = request;
  const matches = await storedMatches(sql, request);
  const ids = [...new Set(matches.flatMap(({ home, away }) => [home, away]))];
  const [stored] = await sql.query<Stored>(SEASON, [league, season, ids]);
  if (!stored) throw new Refusal("not_found", `No match of ${league} is stored.`);
  const { kind, clubs, entered } = stored;
  const format = formatOf(league, season, withRules(stored));
  const clubNamed = await clubsByName(sql, ids, format);
  return { league, season, kind, format, matches, clubs, entered, clubNamed };
}

export async function loadOfficialSeason(sql: Sql, request: SeasonAsOf): Promise<OfficialSeason> {
  return officialSeason(await loadSeasonRecord(sql, request), request.before);
}

/** The one definition of a season's tables, on the morning of `before` or else at its latest. */
export function officialSeason(stored: SeasonRecord, before?: string): OfficialSeason {
  const { league, season, kind, format, clubNamed } = stored;
  const matches = [...withStages(stored.matches, stored, stored.clubs)];
  const lastDay = matches.at(-1)?.day ?? "";
  const inForce = ({ day }: { day: string | null }): boolean =>
    !before || (day ?? lastDay) < before;

  const awarded = applyAwards(matches, format, clubNamed).filter(inForce);
  matches.forEach((match, at) => {
    if (!inForce(match)) matches[at] = { ...match, score: null };
  });
  const official = format.deductions.flatMap(
    ({ team: spellings, points, day = null, reason = "" }) => {
      const team = clubNamed(spellings);
      return team === undefined ? [] : { team, points, day, reason };
    },
  );
  const repeats = repeatsOf(stored.entered, official);
  const premature = prematureOf(official, matches).filter(
    ({ team }) => !repeats.some((each) => each.team === team),
  );
  const deductions = [...official, ...stored.entered].filter(
    (each) => !repeats.includes(each) && !premature.includes(each),
  );
  const deciders = format.deciders.filter(inForce).flatMap((each) => {
    const [winner, loser] = [clubNamed(each.winner), clubNamed(each.loser)];
    return winner && loser ? { winner, loser } : [];
  });
  const conferences = new Map(
    Object.entries(format.conferences ?? {}).flatMap(([name, members]) =>
      members.map((spellings) => [clubNamed(spellings) ?? 0, name] as const),
    ),
  );

  const clubs = stored.clubs.map(({ id }) => id);
  const tables = byTournament(matches, format).map(([phase, own]): PhaseTable => {
    const taken = deductions.filter(
      (each) => inForce(each) && tournamentOf({ day: each.day ?? lastDay }, format) === phase,
    );
    const facts = { format, clubs, matches: own, deductions: taken, deciders, conferences };
    const table =
      kind === "league"
        ? seasonTable(facts)
        : groupTables(facts, tournamentFormatOf(league, season));
    return { phase, deductions: taken, deciders, ...table };
  });
  const named = [
    ...format.deductions.map(({ team }) => team),
    ...format.awards.flatMap(({ home, away }) => [home, away]),
  ];
  return {
    ...{ league, season, kind, before, format, matches, tables, awarded, official, repeats },
    premature: premature.filter(inForce),
    names: new Map(stored.clubs.map(({ id, name }) => [id, name])),
    unknownClubs: [...new Set(named.filter((each) => !clubNamed(each)).map(([first]) => first!))],
  };
}

/** The tournament that is named, or else the last to have begun by the day asked for. */
export function chooseTable(season: OfficialSeason, now: Date, phase?: string): PhaseTable {
  const { tables, before = now.toISOString().slice(0, 10) } = season;
  if (phase === undefined) {
    return tables.findLast(({ firstPhase: [first] }) => first && first.day <= before) ?? tables[0]!;
  }
  const named = tables.find((table) => table.phase?.toLowerCase() === phase.toLowerCase());
  if (named) return named;
  const stored = tables.flatMap((table) => table.phase ?? []).join(" and ") || "only one table";
  throw new Refusal(
    "not_found",
    `${season.league} ${season.season} has no ${phase}. It has ${stored}.`,
  );
}
