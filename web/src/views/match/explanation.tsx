import type { ReactNode } from "react";
import type { WhatIf } from "../../../../src/schemas";
import { Card, Fold } from "../../components/layout";
import { teamName, withTeamNames } from "../../format";
import { useWords, useLabels } from "../../language";
import type { Sides } from "../../results";

type Term = WhatIf["explanation"][number];

/** Under half a percentage point, which prints as none. */
const NEGLIGIBLE = 0.5;
const LEAST_SCALE = 12;
/** A term's last sentence says what its bar shows. */
const BEFORE_EFFECT = /(?= That adds |这使)/;

function helped({ points }: Term): { side: "home" | "away"; points: number } {
  const side = points.home >= points.away ? "home" : "away";
  return { side, points: points[side] };
}

/** The forecast's own terms, each pulling towards one side. */
export function Explanation({ sides, terms }: { sides: Sides; terms: Term[] }): ReactNode {
  const words = useWords({
    en: { rest: "The starting point, and what made no difference" },
    zh: { rest: "计算起点，以及没有影响的因素" },
  });
  const labels = useLabels();
  const telling = terms
    .filter(
      (term) =>
        term.factor !== "level" && term.factor !== "baseline" && helped(term).points >= NEGLIGIBLE,
    )
    .sort((a, b) => helped(b).points - helped(a).points);
  const scale = Math.max(LEAST_SCALE, ...telling.map((term) => helped(term).points));
  return (
    <Card title={labels.why} intro={labels.whyIntro}>
      <p className="mb-1 flex flex-wrap gap-x-4 text-sm font-semibold" aria-hidden>
        <span className="text-series-0">■ {teamName(sides.home)}</span>
        <span className="text-series-1">■ {teamName(sides.away)}</span>
      </p>
      <ul className="divide-line/70 divide-y">
        {telling.map((term) => {
          const { side, points } = helped(term);
          const [cause, effect] = withTeamNames(term.text, sides).split(BEFORE_EFFECT);
          return (
            <li
              key={term.factor}
              className="grid grid-cols-[5rem_minmax(0,1fr)] items-center gap-3 py-2 sm:grid-cols-[7.5rem_minmax(0,1fr)]"
            >
              <div aria-hidden className="flex items-center gap-1.5 text-xs font-bold">
                <span
                  className={`h-3.5 rounded ${side === "home" ? "bg-home" : "bg-away"}`}
                  style={{ width: `calc(${points / scale} * (100% - 2rem))` }}
                />
                +{Math.round(points)}
              </div>
              <p className="text-sm leading-snug">
                {cause}
                <span className="sr-only">{effect}</span>
              </p>
            </li>
          );
        })}
      </ul>
      <Fold summary={words.rest}>
        {terms
          .filter((term) => !telling.includes(term))
          .map(({ factor, text }) => (
            <p key={factor} className="note">
              {withTeamNames(text, sides)}
            </p>
          ))}
      </Fold>
    </Card>
  );
}
