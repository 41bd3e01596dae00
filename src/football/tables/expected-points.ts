import { rollup, sum } from "d3-array";
import { z } from "zod";
import { scoreGrid, type Score } from "../../maths/markets/grid.js";
import { pointsFor } from "../../maths/simulation/rules.js";
import type { Sql } from "../../platform/db/database.js";
import { pairColumn } from "../matches/matches.js";
import type { PhaseTable } from "./official-season.js";
import { otherSide, SIDES } from "../../presentation/sides.js";
import { leadOf } from "../competitions/season-table.js";

/** A club's season by the chances in its matches. */
export const underlying = z.object({
  played: z.int(),
  earned: z.number().describe("Points won, before any deduction or halving"),
  expected_points: z.number().describe("A match without xG counts as it ended"),
  xg_matches: z.int(),
  xg_for: z.number(),
  xg_against: z.number(),
});

/**
 * Each side's xG is taken as its goal rate. Only clubs with xG for at least half their matches are
 * given. With `sources`, other sources' xG is not read.
 */
export async function underlyingOf(
  sql: Sql,
  { firstPhase, secondPhase, rules }: PhaseTable,
  sources?: readonly string[],
): Promise<Map<number, z.output<typeof underlying>>> {
  const played = [...firstPhase, ...secondPhase].filter(({ score }) => score);
  const rows = await sql.query<{ id: number | null; xg: Score | null }>(
    `SELECT id, ${pairColumn("xg")} AS xg FROM matches m
     WHERE id = ANY ($1) AND NOT awarded AND ($2::text[] IS NULL OR sources ->> 'xg' = ANY ($2))`,
    [played.map(({ id }) => id), sources],
  );
  const xgOf = new Map(rows.map(({ id, xg }) => [id, xg]));
  const sides = played.flatMap((match) => {
    const xg = xgOf.get(match.id);
    const grid = xg && scoreGrid(xg, 0);
    return SIDES.map((side) => {
      const other = otherSide(side);
      const points = (score: Score): number => pointsFor(rules.points, score[side], score[other]);
      const earned = points({ home: leadOf(match), away: 0 });
      const expected = grid
        ? sum(grid, (row, home) => sum(row, (chance, away) => chance * points({ home, away })))
        : earned;
      return { club: match[side], earned, expected, for: xg?.[side], against: xg?.[other] };
    });
  });
  const clubs = rollup(
    sides,
    (own) => ({
      played: own.length,
      earned: sum(own, ({ earned }) => earned),
      expected_points: sum(own, ({ expected }) => expected),
      xg_matches: own.filter((each) => each.for !== undefined).length,
      xg_for: sum(own, (each) => each.for),
      xg_against: sum(own, ({ against }) => against),
    }),
    ({ club }) => club,
  );
  return new Map([...clubs].filter(([, own]) => 2 * own.xg_matches >= own.played));
}
