/**
 * Shares of a whole as percentages that add up to exactly 100, by the largest remainder method.
 * `digits` is the number of decimal places.
 */
export function percentages(shares: readonly number[], digits = 0): number[] {
  const total = shares.reduce((sum, share) => sum + share, 0);
  if (!(total > 0)) return shares.map(() => 0);
  const unit = 10 ** digits;
  const exact = shares.map((share) => 100 * unit * (share / total));
  const rounded = exact.map(Math.floor);
  const spare = 100 * unit - rounded.reduce((sum, each) => sum + each, 0);
  const byRemainder = [...exact.keys()].sort((a, b) => (exact[b]! % 1) - (exact[a]! % 1));
  for (const index of byRemainder.slice(0, spare)) rounded[index]! += 1;
  return rounded.map((each) => each / unit);
}

type Outcomes = Record<"home" | "draw" | "away", number>;

export function outcomePercentages({ home, draw, away }: Outcomes): Outcomes {
  const rounded = percentages([home, draw, away]);
  return { home: rounded[0]!, draw: rounded[1]!, away: rounded[2]! };
}

/** Whole percentages as they are printed. No result is certain, and none is impossible. */
export function outcomeChances(probabilities: Outcomes): Record<keyof Outcomes, string> {
  const { home, draw, away } = outcomePercentages(probabilities);
  const shown = (whole: number): string =>
    whole === 0 ? "<1%" : whole === 100 ? ">99%" : `${whole}%`;
  return { home: shown(home), draw: shown(draw), away: shown(away) };
}

/** Never rounds a possibility to 0%, or a doubt to 100%. */
export function chance(share: number): string {
  if (share === 0) return "–";
  if (share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;
}

/** A league's simulations do not prove that a club is there, even if it is in all of them. */
export function shortOfSure(share: number): number {
  return Math.min(share, 0.999);
}

export function signed(value: number, digits = 0): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };

export function ordinal(place: number): string {
  return place + (SUFFIXES[new Intl.PluralRules("en", { type: "ordinal" }).select(place)] ?? "th");
}

/** Score differences and returns are skewed, so an interval from fewer is not to be believed. */
export const FEWEST_TO_TELL = 30;

/** A cost, with more decimals where it is small. */
export function money(amount: number, currency: string, locale = "en"): string {
  const minimumFractionDigits = amount > 0 && amount < 0.1 ? 4 : 2;
  return amount.toLocaleString(locale, { style: "currency", currency, minimumFractionDigits });
}
