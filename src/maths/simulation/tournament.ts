import type { Rates } from "../markets/grid.js";
import type { TieRules } from "../markets/tie.js";
import { bracketSeeder, BYE, followTies, type Bracket, type Finisher } from "./bracket.js";
import { GoalSampler, LEVELS_PER_LOG } from "./goal-sampler.js";
import { freshTie, Pitch, type DrawnTie, type TournamentMatch } from "./pitch.js";
import { LeagueTable } from "./league-table.js";
import { USUAL_POINTS, type TieBreak } from "./rules.js";

interface KnockoutRound {
  rules: TieRules;
  /** Its ties come from an open draw, not from the bracket. */
  drawn?: boolean;
  /** Its teams in their places, where they are all known. Neighbours meet. */
  field?: number[];
  /** Teams that play this round at home. Without any, a single match is at the first side's. */
  hosts?: number[];
  ties: DrawnTie[];
}

export interface TournamentSoFar {
  /** The standard deviation of each team's strength, in log goals. */
  uncertainty: number[];
  ratesOf(home: number, away: number, neutral: boolean): Rates;
  /** With none, the first round's ties are all drawn. */
  groups?: {
    members: number[][];
    matches: TournamentMatch[];
    tieBreaks: TieBreak[];
    bracket: Bracket;
  };
  rounds: KnockoutRound[];
}

export interface TeamProspects {
  /** The chance of reaching each round, then of the trophy. */
  rounds: number[];
  /** The chance of each place in its group. */
  places: number[];
}

/** Plays out the groups, and gives each one's teams from first to last. */
function groupPlayer(
  groups: NonNullable<TournamentSoFar["groups"]>,
  pitch: Pitch,
  through: ReadonlyMap<number, unknown>,
): () => Finisher[][] {
  const rules = {
    ...{ points: USUAL_POINTS, ranking: "points" as const, headToHeadAfter: 1, split: [] },
    ...{ tieBreaks: groups.tieBreaks, splitTieBreaks: [] },
  };
  const all = groups.members.map((members) => ({
    members,
    empty: new LeagueTable(members.length, rules),
    table: new LeagueTable(members.length, rules),
    matches: groups.matches
      .filter(({ home }) => members.includes(home))
      .map((match) => ({
        match,
        home: members.indexOf(match.home),
        away: members.indexOf(match.away),
      })),
  }));
  return () =>
    all.map(({ members, empty, table, matches }) => {
      table.copy(empty);
      const finishers = members.map((team) => ({ team, points: 0, difference: 0, scored: 0 }));
      for (const { match, home, away } of matches) {
        const score = pitch.score(match);
        table.record(home, away, score.home, score.away);
        finishers[home]!.scored += score.home;
        finishers[away]!.scored += score.away;
        finishers[home]!.difference += score.home - score.away;
        finishers[away]!.difference += score.away - score.home;
      }
      finishers.forEach((finisher, index) => (finisher.points = table.points[index]!));
      // Where nothing else parts two teams, the one that plays on is above, or else lots are drawn.
      const order = pitch.sampler.shuffle(members.map((_, index) => index));
      if (through.size > 0)
        order.sort((a, b) => +through.has(members[b]!) - +through.has(members[a]!));
      table.rank(order);
      return order.map((index) => finishers[index]!);
    });
}

/** Plays the rest of a tournament many times. The same seed always gives the same answer. */
export function simulateTournament(
  tournament: TournamentSoFar,
  { simulations = 10_000, seed = 1 }: { simulations?: number; seed?: number } = {},
): TeamProspects[] {
  const { groups, rounds, uncertainty } = tournament;
  const errors = new Float64Array(uncertainty.length);
  const pitch = new Pitch(errors, tournament.ratesOf, new GoalSampler(seed));
  const counts = uncertainty.map((_, team) => ({
    rounds: new Array<number>(rounds.length + 1).fill(0),
    places: groups?.members.find((members) => members.includes(team))?.map(() => 0) ?? [],
  }));
  const sidesOf = ({ legs: [first] }: DrawnTie): [number, number] => [first!.home, first!.away];
  const drawn = rounds.map(({ ties }) => ({
    pairs: ties.map(sidesOf),
    byTeam: new Map(ties.flatMap((tie) => sidesOf(tie).map((team) => [team, tie] as const))),
  }));
  const playGroups = groups && groupPlayer(groups, pitch, drawn[0]?.byTeam ?? new Map());
  const seedField = groups && bracketSeeder(groups.bracket, pitch.sampler.shuffle);
  const places = uncertainty.map(() => 0);
  for (let run = 0; run < simulations; run++) {
    for (let team = 0; team < errors.length; team++)
      errors[team] = (uncertainty[team]! * pitch.sampler.normal() * LEVELS_PER_LOG) / 2;
    const tables = playGroups?.() ?? [];
    for (const table of tables) {
      table.forEach(({ team }, place) => counts[team]!.places[(places[team] = place)]!++);
    }
    let field = seedField?.(tables) ?? drawn[0]!.pairs.flat();
    for (let index = 0; index < rounds.length; index++) {
      const round = rounds[index]!;
      if (round.field) field = [...round.field];
      else if (round.drawn) pitch.sampler.shuffle(field);
      followTies(field, drawn[index]!.pairs, places);
      for (const team of field) if (team !== BYE) counts[team]!.rounds[index]!++;
      const winners: number[] = [];
      for (let at = 0; at < field.length; at += 2) {
        const one = field[at]!;
        const other = field[at + 1]!;
        const tie =
          other === BYE
            ? undefined
            : (drawn[index]!.byTeam.get(one) ?? freshTie(one, other, round));
        winners.push(tie ? pitch.winner(tie, round.rules) : one);
      }
      field = winners;
    }
    counts[field[0]!]!.rounds[rounds.length]!++;
  }
  const share = (count: number): number => count / simulations;
  return counts.map((own) => ({ rounds: own.rounds.map(share), places: own.places.map(share) }));
}
