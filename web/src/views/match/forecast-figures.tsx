import type { ReactNode } from "react";
import type { Prediction } from "../../../../src/schemas";
import { Figure } from "../../components/layout";
import { percent, scoreline, teamName } from "../../format";
import { useWords, useLabels } from "../../language";
import { percentages } from "../../../../src/presentation/figures";
import type { Sides } from "../../results";

interface Props {
  sides: Sides;
  forecast: Pick<Prediction, "expected_goals" | "markets">;
  /** In a knockout tie, each side's chance of going through. */
  through?: { home: number; away: number } | null;
  /** It is a final, from which nobody goes through. */
  last?: boolean;
}

export function ForecastFigures({ sides, forecast, through, last }: Props): ReactNode {
  const words = useWords({ en: { goals: "Expected goals" }, zh: { goals: "预期进球" } });
  const labels = useLabels();
  const { expected_goals: goals, markets } = forecast;
  const likeliest = markets.correct_score.grid
    .flatMap((row, home) => row.map(({ probability }, away) => ({ home, away, probability })))
    .sort((a, b) => b.probability - a.probability)
    .slice(0, 3);
  const [home, away] = through ? percentages([through.home, through.away]) : [];
  return (
    <dl className="flex flex-wrap gap-x-8 gap-y-3">
      <Figure label={words.goals}>
        {goals.home.toFixed(1)} – {goals.away.toFixed(1)}
      </Figure>
      <Figure label={labels.scores}>
        <span className="flex gap-4">
          {likeliest.map((score) => (
            <span key={scoreline(score)} className="whitespace-nowrap">
              {scoreline(score)}{" "}
              <span className="note font-normal">{percent(score.probability)}</span>
            </span>
          ))}
        </span>
      </Figure>
      {through && (
        <Figure label={last ? labels.withExtraTime : labels.through}>
          <span className="flex flex-wrap gap-x-4">
            <span>
              {teamName(sides.home)} {home}%
            </span>
            <span>
              {teamName(sides.away)} {away}%
            </span>
          </span>
        </Figure>
      )}
    </dl>
  );
}
