import { getLeagueSeason } from "../../football/competitions/leagues.js";
import { refreshTables } from "../../football/tables/stored-tables.js";
import { findTeams } from "../../football/teams/find.js";
import { listTeams, type Team } from "../../football/teams/team.js";
import { Refusal } from "../../platform/errors.js";
import type { Install } from "../../platform/services.js";
import { settlePredictions } from "../../scoreboard/settle.js";

/** The team that a spelling means among those of a season, by default the current one. */
export async function teamOfSeason(
  { db, clock }: Install,
  code: string,
  name: string,
  wanted?: string,
): Promise<{ season: string; team: Team }> {
  const { season } = await getLeagueSeason(db, clock(), code, wanted);
  const [teams, meant] = [await listTeams(db, code, season), await findTeams(db, name, code)];
  const team = teams.find(({ id }) => meant.some((each) => each.id === id));
  if (team) return { season, team };
  const names = teams.map((each) => each.name).join(", ");
  throw new Refusal("not_found", `${code} ${season} has no "${name}". It has ${names}.`);
}

/** Once results have changed, tables and settlements must not go on showing the old ones. */
export async function settled<Result>({ db, clock }: Install, result: Result): Promise<Result> {
  await refreshTables(db);
  await settlePredictions(db, clock());
  return result;
}
