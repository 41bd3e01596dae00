import { leagueNamed, loadNames, plainText, type Names } from "../ask/plain/names.js";
import type { Stack } from "../operations/use-cases/connection.js";
import { ownLeagues } from "../football/competitions/own.js";
import { Refusal } from "../platform/errors.js";
import { text } from "../platform/fields.js";
import { validated } from "../operations/operation.js";
import { findTeams, suggestTeams } from "../football/teams/find.js";

interface NameResolver {
  /** The code of a league, given by name or by code. */
  league(given: unknown): Promise<string>;
  /** A spelling that operations know, or an id as it was given. */
  team(given: string, league?: string): Promise<string>;
}

const shortText = text(100);
const isId = (given: string): boolean => /^\d{1,9}$/.test(given);

export function nameResolver({ db, clock }: Stack): NameResolver {
  let loading: Promise<Names> | undefined;
  const names = (): Promise<Names> => (loading ??= loadNames(db, clock()));
  return {
    async league(given) {
      const name = validated(shortText, given);
      const known = [...(await names()).stored, ...(await ownLeagues(db))];
      if (/^(all|intl)$/.test(name) || known.some(({ code }) => code === name)) return name;
      const code = leagueNamed(await names(), name);
      if (code && (code === "demo" || known.some((each) => each.code === code))) return code;
      const stored = new Set(known.map((each) => `${each.name} (${each.code})`));
      const list = [...stored].join(", ") || "none";
      throw new Refusal("not_found", `No league called ${name} is stored. Stored: ${list}.`);
    },

    async team(given, league) {
      validated(shortText, given);
      if (isId(given) || (await findTeams(db, given, league)).length > 0) return given;
      const [club, other] = (await names()).teams.get(plainText(given)) ?? [];
      if (club && !other) return club.name;
      const close = (await suggestTeams(db, given)).map(({ name }) => name).join(", ");
      const hint = close ? `Did you mean: ${close}?` : "list_teams has a league's teams.";
      throw new Refusal("not_found", `No team is called ${given}. ${hint}`);
    },
  };
}

/** 2024/25 and 2024-2025 are 2024-25. */
export function seasonSpelt(given: string): string {
  return given.trim().replace(/^(\d{4})[-/–](?:\d\d)?(\d\d)$/, "$1-$2");
}

interface NamedFixture {
  home: string;
  away: string;
  date?: string;
  league?: string;
}

/** The id of two teams' next match, or of that on a date. The return fixture never stands in. */
export async function fixtureNamed(
  { db, clock }: Stack,
  { home, away, date, league }: NamedFixture,
): Promise<number> {
  const idsOf = async (given: string): Promise<number[]> =>
    isId(given) ? [Number(given)] : (await findTeams(db, given, league)).map(({ id }) => id);
  const meetings = await db.query<{ id: number; match_day: string; as_given: boolean }>(
    `SELECT id, match_day, home_id = ANY ($1) OR neutral AS as_given FROM matches
     WHERE (home_id = ANY ($1) AND away_id = ANY ($2) OR home_id = ANY ($2) AND away_id = ANY ($1))
       AND league = coalesce($3, league)
       AND coalesce(match_day = $4, status IN ('scheduled', 'live') AND kickoff > $5)
     ORDER BY kickoff`,
    [await idsOf(home), await idsOf(away), league, date, clock()],
  );
  const found = meetings.find(({ as_given }) => as_given);
  if (found) return found.id;
  const [other] = meetings;
  const instead = other
    ? `${away} are at home to ${home} on ${other.match_day}: that is match_id ${other.id}.`
    : "forecast takes any two teams, with no fixture.";
  const when = date ? `on ${date}` : "still to play";
  throw new Refusal("not_found", `No match ${home} v ${away} is stored ${when}. ${instead}`);
}
