import { z } from "zod";
import { instant, pair, probabilities } from "../../platform/fields.js";
import { language } from "../../platform/language.js";
import { callUsage, usageTotals } from "../../platform/llm/usage.js";
import { dataNotices } from "../../football/matches/missing-results.js";
import { marketComparison } from "../../maths/markets/prices.js";
import { agent, agentOutput, fact, verdictDetails } from "../schemas.js";
import { variantLabel } from "../variant.js";
import { team } from "../../football/teams/team.js";
import { changes } from "./changes.js";
import { chances, fullForecast } from "../../forecasts/forecast.js";

/** What a prediction shows beside its numbers. */
const predictionDetails = z.object({
  ...fullForecast.omit({ probabilities: true, expected_goals: true, through: true }).shape,
  data_through: z.string().nullable().describe("The day of the last result that it used"),
  thin_history: z.boolean(),
  missing_results: z.int().describe("Earlier matches of the season whose results were overdue"),
  unread_note: z.string().optional().describe("A note that no model was there to read"),
  changes: changes.nullable().describe("Since the match's last prediction, if it had one"),
  ...verdictDetails.shape,
  usage: usageTotals.extend({
    latency_ms: z.int().describe("From the start of the workflow to the verdict"),
    calls: z.array(
      callUsage.extend({
        agent: z.string(),
        valid: z.boolean(),
      }),
    ),
  }),
  warnings: z.array(z.string()),
});
export type PredictionDetails = z.output<typeof predictionDetails>;

export const prediction = z
  .object({
    id: z.int(),
    match_id: z.int(),
    match: z.object({
      league: z.string(),
      season: z.string(),
      kickoff: instant,
      home: team,
      away: team,
    }),
    ...variantLabel.shape,
    ...chances.shape,
    score: pair.describe("The likeliest score"),
    verdict: z
      .object({ expected_goals: pair, probabilities })
      .describe("The model's own forecast, within the clamp; with no model, the baseline"),
    trust: z
      .number()
      .min(0)
      .max(1)
      .describe("How far the published rates lie from the baseline's towards the verdict's"),
    language: language.describe(
      "Of the built-in text. A model's own words are in `model_language`.",
    ),
    ...predictionDetails.shape,
    ...dataNotices.shape,
    market: marketComparison.nullable().describe("Against the last prices before kick-off"),
    agent_outputs: z.array(agentOutput),
    facts: z.partialRecord(agent, z.array(fact)),
    retrospective: z.boolean(),
    degraded: z.boolean(),
    simulated: z.boolean(),
    cached: z.boolean(),
    currency: z.string().describe("Of its costs"),
    data_version: z.number(),
    workflow_id: z.string(),
    temporal_url: z.string().nullable(),
    created_at: instant,
    settlement: z
      .object({
        status: z.enum(["scored", "void"]),
        outcome_hit: z.boolean().nullable(),
        rps: z.number().nullable(),
        score: pair.nullable().describe("After 90 minutes"),
      })
      .nullable(),
  })
  .meta({ id: "Prediction" });
export type Prediction = z.output<typeof prediction>;
