import { USUAL_POINTS, type TableRules, type TieBreak } from "../../maths/simulation/rules.js";
import { shippedRules } from "./format-files.js";
import type { Award, CompetitionRules, Decider, FormatDeduction } from "./format-schema.js";
import type { FormatEntry } from "./format-schema.js";
import { LEAGUES } from "./listed.js";

/** One season's format. */
export interface Format extends Omit<FormatEntry, "season" | "from" | "to"> {
  assumed: boolean;
  points: TableRules["points"];
  tie_breaks: TieBreak[];
  deductions: FormatDeduction[];
  awards: Award[];
  deciders: Decider[];
}

/** For a league that is not listed. */
const USUAL_TIE_BREAKS: TieBreak[] = [
  "goal_difference",
  "goals_for",
  "h2h_points",
  "h2h_goal_difference",
];

function covers({ season, from = season, to = season }: FormatEntry, wanted: string): boolean {
  const year = (name: string): number => Number.parseInt(name);
  return (!from || year(from) <= year(wanted)) && (!to || year(wanted) <= year(to));
}

/**
 * Each entry that covers the season overrides the ones before it, and a user's `own` come last.
 * Their deductions, awards and deciders for a season stand in place of the shipped ones.
 */
export function formatOf(league: string, season: string, own?: CompetitionRules | null): Format {
  const shipped = shippedRules(league);
  const format: Format = {
    assumed: true,
    points: USUAL_POINTS,
    tie_breaks: USUAL_TIE_BREAKS,
    // Nobody goes down from a user's own league until they say so.
    ...(!LEAGUES.has(league) && { places: { title: [1] } }),
    deductions: own?.deductions[season] ?? shipped?.deductions[season] ?? [],
    awards: own?.awards[season] ?? shipped?.awards[season] ?? [],
    deciders: own?.deciders[season] ?? shipped?.deciders[season] ?? [],
  };
  for (const entry of [...(shipped?.formats ?? []), ...(own?.formats ?? [])]) {
    if (covers(entry, season)) Object.assign(format, { assumed: false }, entry);
  }
  return format;
}
