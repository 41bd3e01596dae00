import type { ReactNode } from "react";
import { Link } from "react-router";
import type { WhatIf } from "../../../../src/schemas";
import { Button, Checkbox } from "../../components/controls";
import { Card, Page, PANEL } from "../../components/layout";
import { Advice, MissingResults } from "../../components/missing-results";
import { Empty, Loaded } from "../../components/states";
import { shortDay, teamName, withTeamNames } from "../../format";
import { defineWords, useWords } from "../../language";
import { useFilters } from "../../use-filters";
import { Chances } from "../match/chances";
import { Explanation } from "../match/explanation";
import { ForecastFigures } from "../match/forecast-figures";
import { InPlay } from "../match/in-play";
import { Markets } from "../match/markets";
import { ScoreMap } from "../match/score-map";
import { sideColours } from "../match/side-colours";
import { useForecast } from "../match/use-forecast";
import { Versus } from "../match/versus";
import { TeamPicker } from "./team-picker";
import { SIDES } from "../../../../src/presentation/sides";

const WORDS = defineWords({
  en: {
    title: "Compare two teams",
    intro: "What the statistical model would expect if they were to meet.",
    home: "Home team",
    away: "Away team",
    neutral: "Neutral ground",
    swap: "Swap sides",
    choose: "Choose two teams, from any competitions.",
    versus: "v",
    forecast: "Forecast",
    due: (day: string) => `They meet on ${day}`,
  },
  zh: {
    title: "球队对比",
    intro: "如果两队交手，统计模型会如何预测。",
    home: "主队",
    away: "客队",
    neutral: "中立场地",
    swap: "交换主客",
    choose: "请选择两支球队，不限赛事。",
    versus: "对",
    forecast: "预测",
    due: (day) => `两队将于${day}交手`,
  },
});

function Comparison({ forecast, fixture }: { forecast: WhatIf; fixture: object }): ReactNode {
  const words = useWords(WORDS);
  return (
    <div className={`space-y-5 ${sideColours(forecast)}`}>
      <Versus sides={forecast} between={words.versus} />
      <Card
        title={words.forecast}
        actions={
          forecast.match_id && (
            <Link className="link text-sm" to={`/matches/${forecast.match_id}`}>
              {words.due(shortDay(forecast.date))}
            </Link>
          )
        }
      >
        <div className="grid gap-x-10 gap-y-4 lg:grid-cols-2">
          <div className="min-w-0 space-y-4">
            <Chances sides={forecast} probabilities={forecast.probabilities} />
            <ForecastFigures sides={forecast} forecast={forecast} through={forecast.through} />
          </div>
          <p className="text-base leading-relaxed">{withTeamNames(forecast.preview, forecast)}</p>
        </div>
        <MissingResults missing={forecast.missing} />
        <Advice advice={forecast.advice} />
      </Card>
      <div className="grid gap-5 lg:grid-cols-2">
        <Explanation sides={forecast} terms={forecast.explanation} />
        <ScoreMap sides={forecast} markets={forecast.markets} />
        <InPlay
          key={JSON.stringify(fixture)}
          sides={forecast}
          fixture={fixture}
          atKickOff={forecast.probabilities}
        />
        <Markets sides={forecast} markets={forecast.markets} />
      </div>
    </div>
  );
}

export default function CompareView(): ReactNode {
  const words = useWords(WORDS);
  const [{ home, away, neutral }, change] = useFilters();
  const fixture =
    home && away
      ? { home: Number(home), away: Number(away), neutral: Boolean(neutral) }
      : undefined;
  const forecast = useForecast(fixture);
  return (
    <Page title={words.title} intro={words.intro}>
      <div className={`${PANEL} grid gap-x-5 gap-y-3 p-4 sm:grid-cols-2`}>
        {SIDES.map((side) => (
          <TeamPicker
            key={side}
            label={words[side]}
            chosen={forecast.data && teamName(forecast.data[side])}
            onPick={(id) => change({ [side]: String(id) })}
          />
        ))}
        <div className="flex items-center gap-5 sm:col-span-2">
          <Button disabled={!forecast.data} onClick={() => change({ home: away, away: home })}>
            {words.swap}
          </Button>
          <Checkbox
            label={words.neutral}
            checked={Boolean(neutral)}
            onChange={({ target }) => change({ neutral: target.checked ? "1" : "" })}
          />
        </div>
      </div>
      {fixture ? (
        <Loaded query={forecast}>
          {(found) => <Comparison forecast={found} fixture={fixture} />}
        </Loaded>
      ) : (
        <Empty title={words.choose} />
      )}
    </Page>
  );
}
