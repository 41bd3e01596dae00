import type { RoundValue } from "../../forecasts/value.js";
import type { Difference } from "../../maths/scoring/scores.js";
import { value } from "../../operations/opinions.js";
import { typedLeague } from "../../platform/fields.js";
import { counted } from "../../platform/language.js";
import { FEWEST_TO_TELL } from "../../presentation/figures.js";
import { onDatabase } from "../action.js";
import { command, parsedBy } from "../command.js";
import { pairing, percent, table } from "../output.js";

const withInterval = ({ count, mean, low, high }: Difference): string =>
  percent(mean, 1) +
  (low === null || count < FEWEST_TO_TELL
    ? ""
    : ` (95% interval ${percent(low, 1)} to ${percent(high, 1)})`);

export function renderRecord({ league, backtest }: RoundValue): string {
  if (!backtest) return `${league} has no past prices to test such edges on.`;
  const { from, to, bets, profit, profit_per_bet, closing_line_value } = backtest;
  const isLuck = bets < FEWEST_TO_TELL || (profit_per_bet.low! <= 0 && profit_per_bet.high! >= 0);
  return (
    `In the backtest of ${league}, ${[...new Set([from, to])].join(" to ")}, ${counted(bets, "such bet")} returned ` +
    `${withInterval(profit_per_bet)}: a ${profit < 0 ? "loss" : "gain"}${isLuck ? " that luck can explain" : ""}.` +
    (closing_line_value.count > 0
      ? ` Their closing-line value was ${withInterval(closing_line_value)}.`
      : "")
  );
}

function render(round: RoundValue): string {
  const rows = round.items.map((each) => [
    pairing(each),
    each.outcome === "draw" ? "Draw" : each[each.outcome].name,
    each.bookmaker,
    each.price.toFixed(2),
    ...[each.market_probability, each.probability, each.edge].map((share) => percent(share, 1)),
  ]);
  const listed =
    rows.length > 0
      ? table(["Match", "Selection", "Bookmaker", "Price", "Theirs", "Ours", "Edge"], rows)
      : 'No coming match of the next round has prices. Add some with "touchline prices".';
  return [listed, renderRecord(round), round.caution].join("\n");
}

export default command("value", "list the next round's prices against our forecasts")
  .argument("<league>", "as in en.1", parsedBy(typedLeague))
  .action(
    onDatabase(value, render, { input: ({ league }: { league: string }) => ({ code: league }) }),
  );
