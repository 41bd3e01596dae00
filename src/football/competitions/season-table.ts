import { LeagueTable } from "../../maths/simulation/league-table.js";
import type { TableRules } from "../../maths/simulation/rules.js";
import type { Format } from "./formats.js";
import type { PointsRuling } from "./official-deductions.js";
import { fillPhase, guestsAmong, orderAtSplit, phaseLabelled } from "./phases.js";
import type { Quota, Scheduled } from "./phases.js";
import { zonesOf, type Zones } from "./zones.js";

export interface SeasonMatch extends Scheduled {
  /** Null for an awarded match that is not stored. */
  id: number | null;
  neutral: boolean;
  /** The official score. Null if the match had not been played by the day asked for. */
  score: { home: number; away: number } | null;
  /** The winner, where the match was awarded with no goals. */
  walkover?: "home" | "away" | null;
}

/** Above 0 if the home side won a match that has a score, and below 0 if it lost. */
export function leadOf({ score, walkover }: SeasonMatch): number {
  return score!.home - score!.away || (walkover ? (walkover === "home" ? 1 : -1) : 0);
}

/** A season, or one tournament of it, as of some morning. Clubs go by their ids. */
export interface SeasonFacts {
  format: Format;
  /** In the order in which to list clubs that nothing separates. */
  clubs: number[];
  matches: SeasonMatch[];
  /** Those in force. */
  deductions: PointsRuling[];
  /** Matches played to part two clubs that ended level on points. */
  deciders: { winner: number; loser: number }[];
  conferences: ReadonlyMap<number, string>;
}

export interface TableRow {
  club: number;
  position: number;
  points: number;
  deduction: number;
  /** Its group after a split, or its conference. */
  group: string | null;
  groupPosition: number | null;
  /** The position that zones go by: in its conference, if it has one. */
  place: number;
}

export interface SeasonTable {
  /** Whether the stored clubs are as many as the format has, so that its phases can be applied. */
  fits: boolean;
  rules: TableRules;
  zones: Zones;
  /** The members, without guests. `table` numbers them by their index here. */
  clubs: number[];
  table: LeagueTable;
  rows: TableRow[];
  firstPhase: SeasonMatch[];
  /** The groups' matches. Empty until the split has happened. */
  secondPhase: SeasonMatch[];
  /** Play-offs, and whatever else the format has no room for. */
  leftOut: SeasonMatch[];
  guests: number[];
}

/** With this share of the first phase played, a later match shows that the split has happened. */
const NEARLY_ALL = 0.9;

function fitsFormat({ clubs: planned, split = [], assumed }: Format, clubs: number): boolean {
  const inGroups = split.flatMap(({ places }) => places).length;
  return (planned ? planned === clubs : !assumed) && (inGroups === 0 || inGroups === clubs);
}

function rulesOf(format: Format, fits: boolean): TableRules {
  return {
    points: format.points,
    ranking: format.ranking ?? "points",
    tieBreaks: format.tie_breaks,
    playOffTies: fits ? format.play_off_ties : undefined,
    headToHeadAfter: Math.min(2, format.meetings ?? 2),
    split: (fits && format.split) || [],
    splitTieBreaks: format.split_tie_breaks ?? format.tie_breaks,
  };
}

function splitHasHappened(first: SeasonMatch[], later: SeasonMatch[], planned: number): boolean {
  const over = first.filter(({ score, status }) => score ?? status === "cancelled").length;
  const begun = later.filter(({ score }) => score);
  return (
    over >= planned ||
    begun.some(({ round }) => over >= NEARLY_ALL * planned || phaseLabelled(round) === "group")
  );
}

export function deductionOf(club: number, rulings: PointsRuling[]): number {
  return rulings.reduce((sum, each) => sum + (each.team === club ? each.points : 0), 0);
}

/** Adds the results and deductions of the clubs that `indexOf` numbers in the table. */
export function enterResults(
  table: LeagueTable,
  indexOf: ReadonlyMap<number, number>,
  matches: SeasonMatch[],
  rulings: PointsRuling[],
): void {
  for (const match of matches) {
    const { home, away, score } = match;
    if (score && indexOf.has(home))
      table.record(indexOf.get(home)!, indexOf.get(away)!, score.home, score.away, leadOf(match));
  }
  for (const { team, points } of rulings) {
    if (indexOf.has(team)) table.points[indexOf.get(team)!]! -= points;
  }
}

function rowsOf(
  { deductions, deciders, conferences }: SeasonFacts,
  { clubs, table, rules }: Pick<SeasonTable, "clubs" | "table" | "rules">,
): TableRow[] {
  const order = clubs.map((_, index) => index);
  table.rank(order);
  for (const { winner, loser } of deciders) {
    const [above, below] = [clubs.indexOf(winner), clubs.indexOf(loser)];
    const [first, second] = [order.indexOf(below), order.indexOf(above)];
    if (first >= 0 && first < second && table.points[above] === table.points[below]) {
      [order[first], order[second]] = [above, below];
    }
  }
  const groups = order.map(
    (index) => rules.split[table.groups[index]!]?.name ?? conferences.get(clubs[index]!) ?? null,
  );
  return order.map((index, at) => {
    const [club, group] = [clubs[index]!, groups[at]!];
    const inGroup = groups.slice(0, at + 1).filter((each) => each === group).length;
    return {
      club,
      position: at + 1,
      points: table.points[index]!,
      deduction: deductionOf(club, deductions),
      group,
      groupPosition: group === null ? null : inGroup,
      place: conferences.has(club) ? inGroup : at + 1,
    };
  });
}

/** Sorts a season's matches into its phases, and ranks its clubs by its format. */
export function seasonTable(facts: SeasonFacts): SeasonTable {
  const { format, matches, deductions } = facts;
  const guests = guestsAmong(matches, format);
  const present = new Set<number>();
  for (const { home, away } of matches) present.add(home).add(away);
  const clubs = facts.clubs.filter((club) => present.has(club) && !guests.has(club));
  const indexOf = new Map(clubs.map((club, index) => [club, index]));
  const fits = fitsFormat(format, clubs.length);
  const rules = rulesOf(format, fits);
  const table = new LeagueTable(clubs.length, rules);

  const inLeague = matches.filter(
    ({ home, away, round }) =>
      indexOf.has(home) && indexOf.has(away) && phaseLabelled(round) !== "play_off",
  );
  const splits = rules.split.length > 0;
  const { meetings = splits ? 2 : undefined, matches: most } = format;
  const quota: Quota = fits ? { meetings, matches: most } : {};
  const { inside: firstPhase, beyond: later } = fillPhase(inLeague, ({ round }) =>
    splits && phaseLabelled(round) === "group" ? { meetings: 0 } : quota,
  );
  const planned = ((format.meetings ?? 2) * clubs.length * (clubs.length - 1)) / 2;
  let secondPhase: SeasonMatch[] = [];
  if (splits && splitHasHappened(firstPhase, later, planned)) {
    const lastDay = firstPhase.at(-1)?.day ?? "";
    const isEarly = ({ day }: PointsRuling): boolean => day !== null && day <= lastDay;
    enterResults(table, indexOf, firstPhase, deductions.filter(isEarly));
    const ranked = clubs.map((_, index) => index);
    table.rank(ranked);
    const entering = orderAtSplit(
      ranked.map((index) => clubs[index]!),
      later,
      rules.split,
    );
    table.split(entering.map((club) => indexOf.get(club)!));
    const groupOf = (club: number): number => table.groups[indexOf.get(club)!]!;
    secondPhase = fillPhase(later, ({ home, away }) => ({
      meetings: groupOf(home) === groupOf(away) ? rules.split[groupOf(home)]!.meetings : 0,
    })).inside;
    enterResults(
      table,
      indexOf,
      secondPhase,
      deductions.filter((each) => !isEarly(each)),
    );
  } else {
    enterResults(table, indexOf, firstPhase, deductions);
  }

  const counted = firstPhase.length < matches.length && new Set([...firstPhase, ...secondPhase]);
  return {
    ...{ fits, rules, clubs, table, firstPhase, secondPhase },
    zones: zonesOf(format, clubs.length),
    rows: rowsOf(facts, { clubs, table, rules }),
    leftOut: counted ? matches.filter((match) => !counted.has(match)) : [],
    guests: [...guests],
  };
}
