import type { ReactNode } from "react";
import type { Probabilities } from "../../../../src/schemas";
import { OutcomeBar, OUTCOMES } from "../../components/outcome-bar";
import { teamName } from "../../format";
import { useLabels } from "../../language";
import { outcomeChances } from "../../../../src/presentation/figures";
import type { Sides } from "../../results";

const LOOKS = {
  home: "text-series-0 text-left",
  draw: "text-muted text-center",
  away: "text-series-1 text-right",
};

/** The three chances, large. */
export function Chances({
  sides,
  probabilities,
}: {
  sides: Sides;
  probabilities: Probabilities;
}): ReactNode {
  const labels = useLabels();
  const whole = outcomeChances(probabilities);
  return (
    <div className="space-y-2">
      <dl className="grid grid-cols-[1fr_auto_1fr] items-end gap-2">
        {OUTCOMES.map((outcome) => (
          <div key={outcome} className={LOOKS[outcome]}>
            <dt className="text-xs leading-tight font-semibold wrap-normal sm:text-sm">
              {outcome === "draw" ? labels.draw : teamName(sides[outcome])}
            </dt>
            <dd className="text-3xl font-extrabold tracking-tight sm:text-4xl">{whole[outcome]}</dd>
          </div>
        ))}
      </dl>
      <OutcomeBar thin probabilities={probabilities} />
    </div>
  );
}
