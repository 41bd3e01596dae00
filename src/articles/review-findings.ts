import { z } from "zod";
import { team } from "../football/teams/team.js";
import { judgedMatch, tally } from "./said.js";
import { underlying } from "../football/tables/expected-points.js";

/** What a round changed, as figures. */
export const findings = z.object({
  season_over: z.boolean().describe("A league has no match left, or a cup has had its final"),
  results: z.array(judgedMatch),
  upsets: z
    .array(z.object({ ...judgedMatch.shape, winner: team, chance: z.number() }))
    .describe("The least likely first"),
  races: z.array(
    z.object({
      zone: z.string(),
      movers: z
        .array(z.object({ team, before: z.number(), after: z.number() }))
        .describe("The largest move first"),
    }),
  ),
  deductions: z
    .array(z.object({ team, points: z.int() }))
    .describe("Points taken off since the round before, which the races' moves include"),
  xg: z
    .array(z.object({ team, ...underlying.shape }))
    .describe("The furthest above its expected points first"),
  run_ins: z
    .array(
      z.object({
        team,
        matches_left: z.int(),
        at_home: z.int(),
        opponents_points: z.number().describe("Its remaining opponents' mean points a match"),
      }),
    )
    .describe("The hardest first"),
  forecasts: z.object({
    all: tally.nullable().describe("Those that were stored before kick-off"),
    priced: tally.nullable().describe("Those of them whose match has prices"),
    bookmakers: tally.nullable().describe("On the same matches as `priced`"),
  }),
});
export type Findings = z.output<typeof findings>;
