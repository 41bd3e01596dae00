import { randomLcg, randomPoisson } from "d3-random";
import {
  fitDixonColes,
  fittedRates,
  type DixonColes,
} from "../../src/maths/ratings/dixon-coles.js";
import { OUTCOMES, outcomeProbabilities, scoreGrid } from "../../src/maths/markets/grid.js";
import { dayNumber, type PlayedMatch } from "../../src/maths/ratings/history.js";
import { Pairings } from "../../src/maths/ratings/pairings.js";
import { askPeer, PEER_DECAY } from "./peer.js";
import { costRatio, medianSeconds } from "./timing.js";

/** What both fitters are given. */
interface Row {
  home: string;
  away: string;
  home_goals: number;
  away_goals: number;
  weight: number;
}

interface Fitted {
  fit: DixonColes;
  clubs: Map<string, number>;
}

interface PeerFit {
  version: string;
  seconds: number;
  log_likelihood: number;
  forecasts: [home: string, away: string, probabilities: number[]][];
}

export interface FitComparison {
  peer_version: string;
  matches: number;
  seconds: number;
  peer_seconds: number;
  log_likelihood: number;
  peer_log_likelihood: number;
  largest_probability_gap: number;
  /** The time for ten times the matches, over the time for these. */
  tenfold_cost: number;
}

/** From clubs' names to parameters, with nothing kept from any earlier fit. */
function coldFit(rows: Row[]): Fitted {
  const clubs = new Map<string, number>();
  const numberOf = (club: string): number =>
    clubs.get(club) ?? clubs.set(club, clubs.size).size - 1;
  const results = rows.map((row) => ({
    home: numberOf(row.home),
    away: numberOf(row.away),
    homeGoals: row.home_goals,
    awayGoals: row.away_goals,
  }));
  const pairings = new Pairings(clubs.size, rows.length);
  results.forEach((result, index) => pairings.add(result, rows[index]!.weight));
  return { fit: fitDixonColes(pairings), clubs };
}

function gridOf({ fit, clubs }: Fitted, home: string, away: string): number[][] {
  return scoreGrid(fittedRates(fit, clubs.get(home)!, clubs.get(away)!), fit.rho);
}

/** Further matches between the same clubs, each with a score and a weight of its own. */
function simulated({ fit, clubs }: Fitted, count: number): Row[] {
  const random = randomLcg(1);
  const [names, goals] = [[...clubs.keys()], randomPoisson.source(random)];
  return Array.from({ length: count }, () => {
    const home = Math.floor(random() * names.length);
    const away = (home + 1 + Math.floor(random() * (names.length - 1))) % names.length;
    const rates = fittedRates(fit, home, away);
    return {
      home: names[home]!,
      away: names[away]!,
      home_goals: goals(rates.home)(),
      away_goals: goals(rates.away)(),
      weight: 0.1 + 0.9 * random(),
    };
  });
}

export function compareFits(matches: PlayedMatch[]): FitComparison {
  const last = dayNumber(matches.at(-1)!.day);
  const rows = matches.map(({ home, away, score, day }) => ({
    home: String(home),
    away: String(away),
    home_goals: score.home,
    away_goals: score.away,
    weight: Math.exp(-PEER_DECAY * (last - dayNumber(day))),
  }));
  const peer = askPeer<PeerFit>({ task: "fit", matches: rows, repeats: 31 });
  const seconds = medianSeconds(2001, () => coldFit(rows));
  const ours = coldFit(rows);
  const tenfold = simulated(ours, 10 * rows.length);
  const gaps = peer.forecasts.flatMap(([home, away, theirs]) => {
    const probabilities = outcomeProbabilities(gridOf(ours, home, away));
    return OUTCOMES.map((outcome, index) => Math.abs(probabilities[outcome] - theirs[index]!));
  });
  const logChance = (row: Row): number =>
    Math.log(gridOf(ours, row.home, row.away)[row.home_goals]![row.away_goals]!);
  return {
    peer_version: peer.version,
    matches: rows.length,
    seconds,
    peer_seconds: peer.seconds,
    log_likelihood: rows.reduce((sum, row) => sum + row.weight * logChance(row), 0),
    peer_log_likelihood: peer.log_likelihood,
    largest_probability_gap: Math.max(...gaps),
    tenfold_cost: costRatio(
      201,
      () => coldFit(tenfold),
      () => coldFit(rows),
    ),
  };
}
