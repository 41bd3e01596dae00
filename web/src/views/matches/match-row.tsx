import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Match, MatchForm } from "../../../../src/schemas";
import { ClubBadge } from "../../components/club";
import { FormGuide } from "../../components/form-guide";
import { Badge } from "../../components/layout";
import { MatchStatus } from "../../components/match-status";
import { OUTCOMES } from "../../components/outcome-bar";
import { clockTime, leagueName, scoreline, stageName, teamName, whenOf } from "../../format";
import { defineWords, locale, useWords } from "../../language";
import { outcomeChances } from "../../../../src/presentation/figures";
import { finalScore, formOf, outcomeOf } from "../../results";
import { modeName } from "../../variants";
import { FirstLeg, Settled, Through } from "../match/tie";
import "./matches.css";
import { SIDES } from "../../../../src/presentation/sides";

const WORDS = defineWords({
  en: {
    fullTime: "FT",
    home: "home",
    draw: "draw",
    away: "away",
    pick: (score: string) => `Our pick ${score}`,
    right: "Called it",
    hindsight: "Chances worked out afterwards",
    big: "Big match",
    thin: "Few matches to go on",
  },
  zh: {
    fullTime: "完场",
    home: "主胜",
    draw: "平局",
    away: "客胜",
    pick: (score) => `预测 ${score}`,
    right: "命中",
    hindsight: "概率为赛后补算",
    big: "焦点战",
    thin: "参考比赛较少",
  },
});

interface Props {
  match: Match;
  form?: MatchForm;
  big?: boolean;
  withLeague?: boolean;
  withDay?: boolean;
}

function Chances({ match: { forecast, score } }: Props): ReactNode {
  const words = useWords(WORDS);
  const whole = outcomeChances(forecast.probabilities);
  return (
    <span
      role="img"
      aria-label={OUTCOMES.map((outcome) => `${words[outcome]} ${whole[outcome]}`).join(", ")}
      className="chances"
    >
      {OUTCOMES.map((outcome) => (
        <span
          key={outcome}
          data-outcome={outcome}
          data-happened={score && outcomeOf(score) === outcome ? "" : undefined}
          style={{ "--chance": `${70 * forecast.probabilities[outcome]}%` } as object}
        >
          {whole[outcome]}
        </span>
      ))}
    </span>
  );
}

function Tags({ match, big, withLeague }: Props): ReactNode {
  const words = useWords(WORDS);
  const { score, awarded, forecast, stage } = match;
  const wasSaid = forecast.source === "prediction";
  const byModel = forecast.model !== "builtin" && !forecast.degraded;
  return (
    <span className="tags">
      {withLeague && <b>{leagueName(match.league_name)}</b>}
      {stage?.startsWith("Group ") && <span>{stageName(stage)}</span>}
      {score && !wasSaid ? (
        <span>{words.hindsight}</span>
      ) : (
        <span className="max-md:sr-only">{words.pick(scoreline(forecast.favourite.score))}</span>
      )}
      <FirstLeg match={match} />
      {!score && <Through match={match} />}
      <Settled match={match} />
      <MatchStatus match={match} />
      {big && <Badge tone="warn">{words.big}</Badge>}
      {byModel && <Badge>{modeName(forecast.mode)}</Badge>}
      {forecast.thin_history && <span>{words.thin}</span>}
      {score && wasSaid && !awarded && outcomeOf(score) === forecast.favourite.outcome && (
        <Badge tone="good">{words.right}</Badge>
      )}
    </span>
  );
}

export function MatchRow(props: Props): ReactNode {
  const words = useWords(WORDS);
  const { match, form, withDay } = props;
  const { kickoff, kickoff_known } = match;
  const [day, score] = [whenOf(match), finalScore(match)];
  return (
    <Link to={`/matches/${match.id}`} className="match-row">
      <span className="text-muted text-center text-xs font-semibold">
        {withDay && (
          <span className="-mx-1 block whitespace-nowrap">
            {day.toLocaleDateString(locale(), { day: "numeric", month: "short" })}
          </span>
        )}
        {match.status === "finished" ? words.fullTime : kickoff_known && clockTime(kickoff)}
      </span>
      <span className="grid auto-rows-fr gap-1.5 sm:gap-1">
        {SIDES.map((side) => (
          <span key={side} className="flex min-h-9 items-center gap-2 sm:gap-2.5">
            <ClubBadge team={match[side]} size={26} />
            <span className="flex grow gap-x-3 gap-y-0.5 max-sm:flex-col sm:items-center sm:justify-between">
              <span className="leading-tight font-semibold wrap-normal max-sm:text-sm">
                {teamName(match[side])}
              </span>
              <FormGuide small form={formOf(match, side, form)} />
            </span>
            {score && <b className="min-w-4 text-right text-lg">{score[side]}</b>}
          </span>
        ))}
      </span>
      <Chances match={match} />
      <Tags {...props} />
    </Link>
  );
}
