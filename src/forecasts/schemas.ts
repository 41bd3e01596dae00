import { z } from "zod";
import { pair, text } from "../platform/fields.js";
import { formatView } from "../football/tables/standings.js";
import type { Noted } from "../football/tables/table-notes.js";
import { dataNotices } from "../football/matches/missing-results.js";
import { tie } from "../football/matches/ties.js";
import { INPUTS } from "../maths/ratings/history.js";
import { situation } from "../maths/ratings/situation.js";
import { FACTORS } from "../maths/ratings/terms.js";
import { scorecard } from "../maths/scoring/scorecard.js";
import { team } from "../football/teams/team.js";
import { BACKTEST_INPUTS } from "./situation/team-news.js";

const rating = z
  .object({
    attack: z
      .number()
      .describe("Goals scored against the league's average club, on neutral ground"),
    defence: z.number().describe("Goals conceded in the same match: lower is better"),
  })
  .meta({ id: "Rating" });

const record = z.object({ won: z.int(), drawn: z.int(), lost: z.int() });

export const baseline = z
  .object({
    expected_goals: pair,
    inputs: z.enum(INPUTS).describe("The richest kind of data that recent matches had"),
    data_through: z.iso.date().nullable().describe("The day of the last result used"),
    thin_history: z.boolean().describe("A club has few recent matches, so its prior weighs much"),
    history: pair.describe("The number of matches behind each club's rating"),
    recent_history: pair.describe("Those of the last 15 months"),
    ratings: z.object({ home: rating, away: rating }),
    terms: z
      .array(z.object({ factor: z.enum(FACTORS), home_goals: z.number(), away_goals: z.number() }))
      .describe("They add up to the logarithms of `expected_goals`"),
    form: z.object({ home: record, away: record }).describe("The results of the last 45 days"),
    situation,
    tie: tie.nullable().optional().describe("How a knockout match stands and is settled"),
    version: z.string(),
  })
  .meta({ id: "Baseline" });
export type Baseline = z.output<typeof baseline>;

const seasonView = {
  league: z.string(),
  season: z.string(),
  as_of: z.iso.date().describe("Only results and deductions from before this day count"),
  missing_results: z.int().describe("Matches still without a result a day after kick-off"),
  ...dataNotices.partial().shape,
  version: z.string(),
  next_cursor: z.null(),
};

const strength = z.number().describe("Attack less defence: goal difference a match");

export const ratings = z
  .object({
    ...seasonView,
    items: z
      .array(
        z
          .object({
            team,
            ...rating.shape,
            strength,
            uncertainty: z.number().describe("The standard deviation of log(attack / defence)"),
            history: z
              .array(z.object({ day: z.iso.date(), ...rating.shape, strength }))
              .describe("Each week of the season, oldest first"),
          })
          .meta({ id: "ClubRating" }),
      )
      .describe("Strongest first"),
  })
  .meta({ id: "Ratings" });
export type Ratings = z.output<typeof ratings>;

export const simulationCount = z.coerce.number().int().min(100).max(100_000);
export const simulationSeed = z.coerce.number().int().min(0).max(2_147_483_647);

export const fixtureCount = z.coerce.number().int().min(0).max(1000);
export const assumedResults = z.array(text(200)).max(100);

const chances = z.object({
  expected_points: z.number(),
  title: z.number().describe("The chance of finishing first"),
  top_four: z.number(),
  relegation: z.number().describe("Directly, or through a play-off"),
  zones: z
    .record(z.string(), z.number())
    .describe("The chance of finishing in each zone. Promotion and relegation include play-offs"),
});

const byStake = z.object({ title: z.number(), qualification: z.number(), relegation: z.number() });
const afterResult = z
  .object({ win: byStake.nullable(), loss: byStake.nullable() })
  .describe("The club's chances if it wins, and if it loses. Null if that is too rare to tell")
  .meta({ id: "ChancesAfter" });

const swings = byStake
  .describe("The club's chance if it wins, less its chance if it loses")
  .meta({ id: "Swings" });

export const projection = z
  .object({
    ...seasonView,
    kind: z.literal("league"),
    ...formatView,
    simulations: z.int(),
    seed: z.int(),
    remaining_matches: z.int().describe("Simulated, those with missing results among them"),
    assumed_matches: z.int().describe("Not stored, but needed to complete the season"),
    fixtures_may_be_missing: z
      .boolean()
      .describe(
        "The league's format does not show how many matches are left; only stored ones count",
      ),
    relegation_places: z.int().describe("Not counting any play-off"),
    too_little: z.boolean().describe("Too little is stored for percentages, so `items` is empty"),
    assumptions: z
      .array(z.object({ home: team, away: team, result: z.string() }))
      .describe("The results taken as given: a score like 2-0, or home, draw or away"),
    fixtures: z
      .array(
        z
          .object({
            match_id: z.int().nullable(),
            day: z.iso.date(),
            home: team,
            away: team,
            importance: z.number().describe("The largest of the swings, from 0 to 1"),
            swings: z.object({ home: swings, away: swings }),
            chances: z.object({ home: afterResult, away: afterResult }),
          })
          .meta({ id: "FixtureImportance" }),
      )
      .describe("The next stored fixtures, in order of day"),
    items: z
      .array(
        z
          .object({
            team,
            position: z.int().describe("In the table so far"),
            played: z.int(),
            points: z.int(),
            deduction: z.int(),
            group: z.string().nullable(),
            ...chances.shape,
            points_range: z
              .object({ low: z.int(), high: z.int() })
              .describe("Nine seasons in ten end within these"),
            certain: z.array(z.string()).describe("The zones that no result can take it out of"),
            expected_position: z.number(),
            before: chances.nullable().describe("Without the assumptions, if there are any"),
            positions: z.array(z.number()).describe("The chance of each place, from first to last"),
          })
          .meta({ id: "ClubProjection" }),
      )
      .describe("By expected position"),
  })
  .meta({ id: "Projection" });
export type ProjectionReply = z.output<typeof projection>;
export type Projection = Noted<ProjectionReply>;

/** The last of a cup's `rounds`. */
export const WINNER = "Winner";

const cupChances = z.object({
  rounds: z.record(z.string(), z.number()).describe("The chance of reaching each round"),
  title: z.number().describe("The chance of the trophy"),
});

const leg = z.object({
  match_id: z.int(),
  day: z.iso.date(),
  home: team,
  away: team,
  score: pair.nullable(),
  extra_time: pair.nullable(),
  shootout: pair.nullable(),
});

const cupProjection = projection
  .pick({
    simulations: true,
    seed: true,
    too_little: true,
    assumptions: true,
    notes: true,
    notes_zh: true,
  })
  .extend({
    ...seasonView,
    kind: z.literal("cup"),
    remaining_matches: z.int().describe("Those whose teams are known"),
    rounds: z.array(z.string()).describe(`In order, and last "${WINNER}"`),
    bracket: z
      .array(
        z.object({
          round: z.string(),
          ties: z.array(
            z.object({ home: team, away: team, winner: team.nullable(), legs: z.array(leg) }),
          ),
        }),
      )
      .describe("The ties that are known, in the order of the bracket"),
    path: z
      .array(z.object({ round: z.string(), places: z.array(team.nullable()) }))
      .describe(
        "The way to the final, as it is simulated. Neighbouring places meet, and then their winners. Empty until it is all drawn",
      ),
    items: z
      .array(
        z
          .object({
            team,
            group: z.string().nullable(),
            ...cupChances.shape,
            positions: z.array(z.number()).describe("The chance of each place in its group"),
            before: cupChances.nullable().describe("Without the assumptions, if there are any"),
          })
          .meta({ id: "TeamProjection" }),
      )
      .describe("Likeliest winner first"),
  })
  .meta({ id: "CupProjection" });
export type CupProjectionReply = z.output<typeof cupProjection>;
export type CupProjection = Noted<CupProjectionReply>;

export const anyProjection = z.union([projection, cupProjection]);
export type AnyProjectionReply = z.output<typeof anyProjection>;
export type AnyProjection = Projection | CupProjection;

export const leagueBacktest = scorecard
  .extend({
    league: z.string(),
    from: z.string(),
    to: z.string(),
    inputs: z.enum(BACKTEST_INPUTS),
    with_lineups: z.int().optional().describe("The forecasts that read a starting eleven"),
  })
  .meta({ id: "LeagueBacktest" });
export type LeagueBacktest = z.output<typeof leagueBacktest>;
