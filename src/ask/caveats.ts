import type { Guarded } from "./guard/guard.js";
import type { Warning } from "./schemas.js";
import type { Session } from "./session.js";

const BUILT_ON_RESULTS = ["matches", "team_matches", "standings"];
const MAX_SEASONS_NAMED = 6;

async function simulated(session: Session, tables: string[]): Promise<Warning[]> {
  const members = tables.includes("members");
  const demo = "SELECT count(*) FROM football.leagues WHERE simulated";
  if (!members && !(await session.probe(demo))?.[0]) return [];
  const message = `${members ? "The members are" : "This league is"} simulated, not real.`;
  return [{ kind: "simulated", message }];
}

/** Names the seasons, since which of them a query reads cannot be told from its text. */
async function missingResults(session: Session, tables: string[]): Promise<Warning[]> {
  if (!tables.some((name) => BUILT_ON_RESULTS.includes(name))) return [];
  const seasons = await session.trusted
    .query<{ label: string }>(
      `SELECT format('%s %s (%s)', league, season, missing_results) AS label
       FROM football.seasons WHERE missing_results > 0 ORDER BY season DESC, league`,
    )
    // A result that was cut at the byte cap has cost the session its connection.
    .catch(() => []);
  if (seasons.length === 0) return [];
  const named = seasons.slice(0, MAX_SEASONS_NAMED).map(({ label }) => label);
  const more = seasons.length > named.length ? ` and ${seasons.length - named.length} more` : "";
  const message = `Results are missing, so totals are incomplete, in ${named.join(", ")}${more}.`;
  return [{ kind: "missing_results", message }];
}

/** What a reader of Touchline's own views must know about the data behind a query. */
export async function caveatsOf(session: Session, query: Guarded): Promise<Warning[]> {
  const tables = query.tables.map(({ grant }) => grant.table.name);
  if (tables.length === 0) return [];
  return [...(await simulated(session, tables)), ...(await missingResults(session, tables))];
}
