import type { ReactNode } from "react";
import type { Match, Prediction, PricedForecast } from "../../../../src/schemas";
import { Card, Fold, Notice } from "../../components/layout";
import { Advice, MissingResults } from "../../components/missing-results";
import { counted, dateTime, shortDay, teamName, withTeamNames } from "../../format";
import { defineWords, useWords } from "../../language";
import { outcomeChances } from "../../../../src/presentation/figures";
import { outcomeOf } from "../../results";
import { Chances } from "./chances";
import { ForecastFigures } from "./forecast-figures";
import { isLastMatch } from "./tie";
import { LABELS } from "../../../../src/presentation/labels";
import { SIDES } from "../../../../src/presentation/sides";

const WORDS = defineWords({
  en: {
    title: "Forecast",
    before: "Our forecast before the match",
    statistical: "Statistical model",
    withAnalysts: "Statistical model and analysts",
    through: (day: string) => `results up to ${day}`,
    changed: "What changed",
    hindsight: "The chances, worked out afterwards",
    won: (club: string) => `${club} won.`,
    drawn: "It was a draw after 90 minutes.",
    gave: (given: string) => ` We gave that ${given}.`,
    unsaid: ` ${LABELS.unsaid.en}`,
    thin: (club: string, count: number) =>
      `We have ${count === 0 ? "no recent matches" : `only ${counted(count, "recent match", "recent matches")}`} of ${club}.`,
    degraded: "The model did not answer, so this is the statistical forecast.",
    outdated: "This is an earlier prediction, and not the match's forecast now.",
    overtaken:
      "Results or team news have come in since the analysts' prediction, which is listed below.",
    retrospective:
      "This was made after kick-off, from earlier data only. It is scored apart from real forecasts.",
    details: "Technical notes",
  },
  zh: {
    title: "预测",
    before: "赛前预测",
    statistical: "统计模型",
    withAnalysts: "统计模型与分析小组",
    through: (day) => `赛果截至${day}`,
    changed: "有何变化",
    hindsight: "赛后补算的概率",
    won: (club) => `${club}获胜。`,
    drawn: "90分钟内战平。",
    gave: (given) => `我们赛前给出的概率是${given}。`,
    unsaid: LABELS.unsaid.zh,
    thin: (club, count) => `${club}的近期比赛${count === 0 ? "没有记录" : `只有${count}场记录`}。`,
    degraded: "模型没有回应，因此这是统计模型的预测。",
    outdated: "这是较早的预测，不是本场比赛目前的预测。",
    overtaken: "分析小组做出预测之后，又有了新的赛果或阵容消息。那条预测列在下方。",
    retrospective: "这条预测是开球后做出的，只用了赛前的数据，并与真正的赛前预测分开计分。",
    details: "技术说明",
  },
});

interface Props {
  match: Match;
  forecast: PricedForecast | Prediction;
}

function Caveats({ match, forecast }: Props): ReactNode {
  const words = useWords(WORDS);
  const { thin_history, recent_history: recent } = forecast.baseline;
  const stored = "id" in forecast ? forecast : undefined;
  const { prediction_id, overtaken_id } = match.forecast;
  const isOwn = (stored?.id ?? null) === prediction_id;
  const isOld = stored && !stored.retrospective && (!prediction_id || stored.id < prediction_id);
  const thinner = SIDES.filter(
    (side) => thin_history && recent[side] === Math.min(recent.home, recent.away),
  );
  return (
    <>
      {stored?.degraded && <Notice>{words.degraded}</Notice>}
      {stored?.retrospective && <Notice>{words.retrospective}</Notice>}
      {isOwn && overtaken_id !== null && <Notice>{words.overtaken}</Notice>}
      {isOld && <Notice>{words.outdated}</Notice>}
      {thinner.length > 0 && (
        <Notice>
          {thinner.map((side) => words.thin(teamName(match[side]), recent[side])).join(" ")}
        </Notice>
      )}
      <MissingResults missing={(stored ?? match).missing} />
      <Advice advice={match.advice} />
      {Boolean(stored?.warnings.length) && (
        <Fold summary={words.details}>
          {stored!.warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Fold>
      )}
    </>
  );
}

/** Whether these very chances were stored before kick-off. */
function wasSaid(forecast: Props["forecast"]): boolean {
  return "id" in forecast ? !forecast.retrospective : forecast.source === "prediction";
}

function HowItEnded({ match, forecast }: Props): ReactNode {
  const words = useWords(WORDS);
  if (match.status !== "finished" || !match.score || match.awarded) return null;
  const outcome = outcomeOf(match.score);
  const given = outcomeChances(forecast.probabilities)[outcome];
  return (
    <p className="text-base font-bold">
      {outcome === "draw" ? words.drawn : words.won(teamName(match[outcome]))}
      {wasSaid(forecast) ? (
        words.gave(given)
      ) : (
        <span className="note font-normal">{words.unsaid}</span>
      )}
    </p>
  );
}

export function ForecastCard({ match, forecast }: Props): ReactNode {
  const words = useWords(WORDS);
  const stored = "id" in forecast ? forecast : undefined;
  const { data_through } = forecast.baseline;
  const byModel = stored && stored.model !== "builtin" && !stored.degraded;
  const about = [
    byModel ? words.withAnalysts : words.statistical,
    stored && dateTime(stored.created_at),
    data_through && words.through(shortDay(data_through)),
  ];
  return (
    <Card
      title={!match.score ? words.title : wasSaid(forecast) ? words.before : words.hindsight}
      intro={about.filter(Boolean).join(" · ")}
    >
      <div className="grid gap-x-10 gap-y-4 lg:grid-cols-2">
        <div className="min-w-0 space-y-4">
          <Chances sides={match} probabilities={forecast.probabilities} />
          <ForecastFigures
            sides={match}
            forecast={forecast}
            through={forecast.through}
            last={isLastMatch(match)}
          />
        </div>
        <div className="min-w-0 space-y-3">
          <HowItEnded match={match} forecast={forecast} />
          <p className="text-base leading-relaxed">{withTeamNames(forecast.preview, match)}</p>
          {stored?.changes && (
            <div className="border-accent border-l-3 pl-3 text-sm">
              <h3 className="eyebrow">{words.changed}</h3>
              <p>{withTeamNames(stored.changes.text, match)}</p>
            </div>
          )}
        </div>
      </div>
      <Caveats match={match} forecast={forecast} />
    </Card>
  );
}
