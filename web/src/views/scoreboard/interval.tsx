import type { ReactNode } from "react";
import type { Difference } from "../../../../src/schemas";
import { signed } from "../../format";
import { FEWEST_TO_TELL } from "../../../../src/presentation/figures";

/** The size of the widest interval, so that several can share one scale. */
export function reachOf(differences: Difference[]): number {
  // An interval from fewer matches is so wide that it would shrink all the others to dots.
  const sound = differences.filter(({ count }) => count >= FEWEST_TO_TELL);
  const ends = (sound.length > 0 ? sound : differences).flatMap(({ mean, low, high }) => [
    mean,
    low ?? 0,
    high ?? 0,
  ]);
  return Math.max(0.001, ...ends.map(Math.abs));
}

/** A paired difference in RPS with its 95% interval. Left of the mark is better. */
export function Interval({
  difference: { count, mean, low, high },
  reach,
}: {
  difference: Difference;
  reach: number;
}): ReactNode {
  if (count === 0) return <span className="text-muted">–</span>;
  const at = (value: number): number => 60 + 54 * Math.max(-1, Math.min(1, value / reach));
  const bounded = low !== null && high !== null;
  return (
    <span className="inline-flex flex-col items-center">
      <svg viewBox="0 0 120 14" className="text-series-0 h-3.5 w-30" aria-hidden>
        <path d="M0 7H120" className="stroke-line" />
        <path d="M60 0V14" className="stroke-muted" />
        {bounded && (
          <path d={`M${at(low)} 7H${at(high)}`} stroke="currentColor" strokeWidth="2.5" />
        )}
        <circle cx={at(mean)} cy="7" r="3.5" fill="currentColor" />
      </svg>
      <span className="text-xs">
        <b>{signed(mean, 4)}</b>{" "}
        {bounded && <span className="text-muted">± {(high - mean).toFixed(4)}</span>}
      </span>
    </span>
  );
}
