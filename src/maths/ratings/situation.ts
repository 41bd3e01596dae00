import { z } from "zod";
import { daysBetween } from "../../platform/time/local-time.js";
import { STAKES, type ClubStakes, type Race } from "../simulation/stakes.js";
import { SITUATION_WEIGHTS, type SituationWeights } from "./situation-weights.js";
import { TEAM_NEWS_WEIGHTS } from "./team-news-weights.js";

const race = z.object({
  state: z.enum(["certain", "open", "impossible"]),
  margin: z.int().describe("Points clear of the line or, if negative, behind it"),
});

const sideStakes = z.object({
  matches_left: z.int().describe("This one included"),
  races: z.record(z.enum(STAKES), race.nullable()),
  idle: z.number().describe("From 0 to 1, when nothing is left to play for at the very end"),
});
export type SideStakes = z.output<typeof sideStakes>;

export const teamNews = z.object({
  basis: z.enum(["confirmed", "predicted", "absences"]),
  change: z
    .number()
    .describe("The worth of those who play, less that of the club's recent elevens"),
  missing: z.array(z.string()).describe("Regulars who do not play, most valuable first"),
  returning: z.array(z.string()).describe("Valuable players who come in"),
});
export type TeamNews = z.output<typeof teamNews>;

const sideSituation = z.object({
  rest_days: z
    .int()
    .nullable()
    .describe("Since its last match in any competition, if within a month"),
  european: z.boolean().describe("That match was in Europe, at most four days before"),
  stakes: sideStakes.nullable().describe("Null outside the run-in of a league"),
  team_news: teamNews.nullable(),
});
export type SideSituation = z.output<typeof sideSituation>;

/** What is true of two sides on the day, and is not in their ratings. */
export const situation = z
  .object({ home: sideSituation, away: sideSituation })
  .meta({ id: "Situation" });
export type Situation = z.output<typeof situation>;

const ORDINARY: SideSituation = { rest_days: null, european: false, stakes: null, team_news: null };
export const NO_SITUATION: Situation = { home: ORDINARY, away: ORDINARY };

/** With more matches left than this, the table says little of what a match is for. */
export const RUN_IN = 10;
const REST_DAYS = { longest: 30, european: 4, enough: 5 };

/** A side's situation before any team news. Its last match is one that was played or is due first. */
export function sideSituationOn(
  day: string,
  last: { day: string; league: string } | null | undefined,
  stakes: SideStakes | null = null,
): SideSituation {
  const days = last ? daysBetween(last.day, day) : Infinity;
  return {
    rest_days: days > REST_DAYS.longest ? null : days,
    european: days <= REST_DAYS.european && last!.league.startsWith("uefa."),
    stakes,
    team_news: null,
  };
}

/** How live a race is, from 0 to 1: fully while its margin is small beside the luck of the matches left. */
function liveness(race: Race | null, matchesLeft: number, reach: number): number {
  return race?.state === "open" ? Math.exp((-0.5 * (race.margin / reach) ** 2) / matchesLeft) : 0;
}

export function idleness({ matchesLeft, races }: ClubStakes, weights = SITUATION_WEIGHTS): number {
  const live = Object.values(races).map((each) => liveness(each, matchesLeft, weights.reach));
  return (1 - Math.max(...live)) * Math.exp((1 - matchesLeft) / weights.fade);
}

export const MEASURES = ["idle", "urgent", "decided", "shortRest", "european"] as const;
export type Measures = Record<(typeof MEASURES)[number], number>;

/** The title and survival move a side further than a qualifying place does. */
function highStakes(
  stakes: SideStakes | null,
  weights: SituationWeights,
): Pick<Measures, "urgent" | "decided"> {
  if (!stakes) return { urgent: 0, decided: 0 };
  const { matches_left: left, races } = stakes;
  const high = [races.title, races.relegation];
  const live = high.map((each) => liveness(each, left, weights.reach));
  return {
    urgent: Math.max(...live) * Math.exp((1 - left) / weights.fade),
    decided: Number(high.some((each) => each?.state === "certain")),
  };
}

/** Each measure that a weight multiplies, for one side. */
export function measuresOf(
  { stakes, rest_days, european }: SideSituation,
  weights = SITUATION_WEIGHTS,
): Measures {
  return {
    idle: stakes?.idle ?? 0,
    ...highStakes(stakes, weights),
    shortRest: Math.max(0, REST_DAYS.enough - (rest_days ?? REST_DAYS.enough)),
    european: Number(european),
  };
}

/** What a side's stakes add to its supremacy. */
export function motivationOf(side: SideSituation, weights = SITUATION_WEIGHTS): number {
  const { idle, urgent, decided } = measuresOf(side, weights);
  return weights.idle * idle + weights.urgent * urgent + weights.decided * decided;
}

/** What a factor of the day adds to supremacy, and to openness. */
type Effect = (sides: Situation, weights: SituationWeights) => [number, number?];

const changeOf = ({ team_news }: SideSituation): number => team_news?.change ?? 0;

/** The factors of the day, in the order in which they are added. */
export const SITUATION_FACTORS = {
  team_news: ({ home, away }) => [TEAM_NEWS_WEIGHTS.supremacy * (changeOf(home) - changeOf(away))],
  stakes: ({ home, away }, weights) => [
    motivationOf(home, weights) - motivationOf(away, weights),
    weights.idleOpenness * ((home.stakes?.idle ?? 0) + (away.stakes?.idle ?? 0)),
  ],
  rest({ home, away }, weights) {
    const [host, visitor] = [measuresOf(home, weights), measuresOf(away, weights)];
    const lead = (measure: keyof Measures): number =>
      weights[measure] * (host[measure] - visitor[measure]);
    return [lead("shortRest") + lead("european")];
  },
} satisfies Record<string, Effect>;
