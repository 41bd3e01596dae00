export const SIDES = ["home", "away"] as const;
export type Side = (typeof SIDES)[number];

export const otherSide = (side: Side): Side => (side === "home" ? "away" : "home");

export function bySide<Value>(of: (side: Side, index: number) => Value): Record<Side, Value> {
  return { home: of("home", 0), away: of("away", 1) };
}
