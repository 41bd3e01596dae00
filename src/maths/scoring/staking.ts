import { groups } from "d3-array";
import { z } from "zod";
import { thinned, type BacktestRow } from "./backtest.js";
import { bestBet, closingLineValue, kellyFraction } from "../markets/prices.js";
import { difference, pairedDifference } from "./scores.js";

export const staking = z
  .object({
    strategy: z.enum(["flat", "quarter_kelly", "kelly"]),
    bets: z.int(),
    won: z.int(),
    staked: z.number(),
    profit: z.number().describe("Flat stakes are 1 a bet. A Kelly bankroll starts at 100"),
    yield: z.number().describe("Profit over the amount staked"),
    worst_drawdown: z.number().describe("The largest fall from a peak"),
    profit_per_bet: difference,
    closing_line_value: difference.describe("A bet's price times its closing probability, less 1"),
    running: z.array(z.object({ day: z.iso.date(), profit: z.number() })),
  })
  .meta({ id: "Staking" });
export type Staking = z.output<typeof staking>;

interface Bet {
  price: number;
  kelly: number;
  won: boolean;
  value?: number;
}

const BANKROLL = 100;

function betOn({ match, probabilities, outcome, closing }: BacktestRow): Bet | undefined {
  const prices = match.preClosingPrices ?? {};
  const bet = bestBet(probabilities, prices);
  if (!bet) return undefined;
  const { pick, price } = bet;
  const value = closingLineValue(probabilities, prices, closing);
  return { price, kelly: kellyFraction(probabilities[pick], price), won: pick === outcome, value };
}

/** A day's bets are all placed in its morning, so together they can stake no more than there is. */
function stakesFor(strategy: Staking["strategy"], bets: Bet[], bankroll: number): number[] {
  if (strategy === "flat") return bets.map(() => 1);
  const shares = bets.map(({ kelly }) => (strategy === "kelly" ? kelly : kelly / 4));
  const asked = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => (Math.max(0, bankroll) * share) / Math.max(1, asked));
}

function play(
  strategy: Staking["strategy"],
  days: { day: string; bets: Bet[] }[],
  all: Bet[],
): Staking {
  const results: number[] = [];
  let [profit, staked, peak, drawdown] = [0, 0, 0, 0];
  const running = days.map(({ day, bets }) => {
    stakesFor(strategy, bets, BANKROLL + profit).forEach((stake, index) => {
      const { won, price } = bets[index]!;
      const result = won ? stake * (price - 1) : -stake;
      results.push(result);
      profit += result;
      staked += stake;
    });
    peak = Math.max(peak, profit);
    drawdown = Math.max(drawdown, peak - profit);
    return { day, profit };
  });
  return {
    strategy,
    bets: results.length,
    won: all.filter((bet) => bet.won).length,
    staked,
    profit,
    yield: profit / staked,
    worst_drawdown: drawdown,
    profit_per_bet: pairedDifference(results),
    closing_line_value: pairedDifference(
      all.map(({ value }) => value).filter((value) => value !== undefined),
    ),
    running: thinned(running),
  };
}

/** What betting on the baseline would have returned. Empty if it never saw an edge. */
export function stakingOf(rows: readonly BacktestRow[]): Staking[] {
  const days = groups(rows, ({ match }) => match.day)
    .map(([day, played]) => ({ day, bets: played.map(betOn).filter((bet) => bet !== undefined) }))
    .filter(({ bets }) => bets.length > 0);
  const all = days.flatMap(({ bets }) => bets);
  return all.length > 0 ? staking.shape.strategy.options.map((each) => play(each, days, all)) : [];
}
