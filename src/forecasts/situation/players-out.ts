import type { Sql } from "../../platform/db/database.js";
import { Refusal } from "../../platform/errors.js";
import type { Fixture } from "../../football/matches/fixture.js";
import { situationTerms, ratesAfter } from "../../maths/ratings/terms.js";
import type { Baseline } from "../schemas.js";
import { sheetsOf } from "./stored-team-news.js";
import type { Team } from "../../football/teams/team.js";
import { bySide, SIDES } from "../../presentation/sides.js";
import { selectionOf } from "./team-news.js";
import { teamNewsOf } from "../../maths/ratings/team-news.js";

/** A fixture's baseline with these players missing, each from whichever side has him. */
export async function withPlayersOut(
  sql: Sql,
  fixture: Fixture,
  baseline: Baseline,
  out: readonly string[],
): Promise<{ baseline: Baseline; out: { name: string; team: Team }[] }> {
  if (out.length === 0) return { baseline, out: [] };
  const [sheets] = await sheetsOf(sql, [fixture], true);
  const selections = bySide((side) => selectionOf(sheets![side], out));
  const situation = bySide((side) => ({
    ...baseline.situation[side],
    team_news: teamNewsOf(selections[side]),
  }));
  const teams = `${fixture.home.name} and ${fixture.away.name}`;
  const placed = out.map((name) => {
    const [side, other] = SIDES.filter((each) => selections[each].found.includes(name));
    if (other) {
      throw new Refusal("invalid", `${teams} both have a "${name}". Give more of the name.`);
    }
    if (side && situation[side].team_news) return { name, team: fixture[side] };
    throw new Refusal(
      "not_found",
      `The stored line-ups of ${teams} do not show what "${name}" is worth. Check the name, or ` +
        'add line-ups with "touchline import" or a source that has them.',
    );
  });
  const news = situationTerms(situation).find(({ factor }) => factor === "team_news")!;
  const terms = baseline.terms.map((term) => (term.factor === "team_news" ? news : term));
  const expected_goals = ratesAfter({ home: 1, away: 1 }, ...terms);
  return { baseline: { ...baseline, situation, terms, expected_goals }, out: placed };
}
