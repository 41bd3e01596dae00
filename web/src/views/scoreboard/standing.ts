import type { Difference } from "../../../../src/schemas";
import { FEWEST_TO_TELL } from "../../../../src/presentation/figures";

/** In RPS. Bookmakers beat guessing from the league's averages by about three times this. */
const LARGE_GAP = 0.01;

export type Standing = "tooFew" | "level" | "littleBetter" | "better" | "littleWorse" | "worse";

/** What a difference in RPS from a rival comes to, for someone who has never heard of RPS. */
export function standingOf({ count, mean, low, high }: Difference): Standing {
  if (count < FEWEST_TO_TELL || low === null || high === null) return "tooFew";
  if (low <= 0 && high >= 0) return "level";
  if (Math.abs(mean) < LARGE_GAP) return mean < 0 ? "littleBetter" : "littleWorse";
  return mean < 0 ? "better" : "worse";
}
