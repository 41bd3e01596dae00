import { z } from "zod";
import { INPUTS } from "../forecast/history.js";
import { pair } from "../matches/schemas.js";

export const rating = z
  .object({
    attack: z
      .number()
      .describe("Goals scored against the league's average club, on neutral ground"),
    defence: z.number().describe("Goals conceded in the same match: lower is better"),
  })
  .meta({ id: "Rating" });

export const baseline = z
  .object({
    expected_goals: pair,
    inputs: z.enum(INPUTS).describe("The richest kind of data that recent matches had"),
    data_through: z.iso.date().nullable().describe("The day of the last result used"),
    thin_history: z.boolean().describe("A club has few recent matches, so its prior weighs much"),
    history: pair.describe("The number of matches behind each club's rating"),
    ratings: z.object({ home: rating, away: rating }),
    version: z.string(),
  })
  .meta({ id: "Baseline" });
export type Baseline = z.output<typeof baseline>;
