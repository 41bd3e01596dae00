import { useEffect, useState, type ReactNode } from "react";
import type { Probabilities } from "../../../../src/schemas";
import { Card } from "../../components/layout";
import { Failure } from "../../components/states";
import { teamName } from "../../format";
import { defineWords, useWords } from "../../language";
import { type Sides } from "../../results";
import { Chances } from "./chances";
import { useForecast } from "./use-forecast";
import { SIDES } from "../../../../src/presentation/sides";

const WORDS = defineWords({
  en: {
    title: "What if, during the match?",
    intro:
      "Set the minute, the score and any red cards, to see the statistical model's chances from there.",
    minute: "Minute",
    score: "Goals",
    red_cards: "Red cards",
    more: "one more",
    fewer: "one fewer",
  },
  zh: {
    title: "赛中推演",
    intro: "设定比赛时间、比分和红牌，查看统计模型从此刻起给出的概率。",
    minute: "分钟",
    score: "进球",
    red_cards: "红牌",
    more: "加一",
    fewer: "减一",
  },
});

const KICK_OFF = { minute: 0, score: { home: 0, away: 0 }, red_cards: { home: 0, away: 0 } };
const MOST = { score: 9, red_cards: 4 };
const COUNTS = ["score", "red_cards"] as const;
/** A slider that is dragged asks once, when it rests. */
const SETTLE_MS = 150;

interface StepperProps {
  label: string;
  value: number;
  most: number;
  onChange(value: number): void;
}

function Stepper({ label, value, most, onChange }: StepperProps): ReactNode {
  const words = useWords(WORDS);
  const step = (by: number, name: string, sign: string): ReactNode => (
    <button
      type="button"
      aria-label={`${label}: ${name}`}
      className="bg-sunken size-7 rounded-full font-bold"
      onClick={() => onChange(Math.min(most, Math.max(0, value + by)))}
    >
      {sign}
    </button>
  );
  return (
    <span className="flex items-center gap-1.5">
      {step(-1, words.fewer, "−")}
      <output aria-label={label} className="font-bold">
        {value}
      </output>
      {step(1, words.more, "+")}
    </span>
  );
}

interface Props {
  sides: Sides;
  /** What `POST /forecast` needs to know of the match. */
  fixture: object;
  atKickOff: Probabilities;
}

export function InPlay({ sides, fixture, atKickOff }: Props): ReactNode {
  const words = useWords(WORDS);
  const [state, setState] = useState(KICK_OFF);
  const [asked, setAsked] = useState(KICK_OFF);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(state), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [state]);
  const forecast = useForecast(asked === KICK_OFF ? undefined : { ...fixture, ...asked });
  return (
    <Card title={words.title} intro={words.intro}>
      <label className="flex items-center gap-3 text-sm font-semibold">
        {words.minute}
        <input
          type="range"
          max={90}
          value={state.minute}
          className="accent-pitch h-7 min-w-0 grow"
          onChange={({ target }) => setState({ ...state, minute: target.valueAsNumber })}
        />
        <span className="w-8 text-right text-lg font-bold" aria-hidden>
          {state.minute}′
        </span>
      </label>
      <div className="grid grid-cols-[minmax(0,1fr)_auto_auto] items-center gap-x-3 gap-y-2 text-sm sm:gap-x-6">
        <span />
        {COUNTS.map((count) => (
          <span key={count} className="text-muted text-center text-xs font-semibold">
            {words[count]}
          </span>
        ))}
        {SIDES.map((side) => [
          <span key={side} className="wrap-anywhere max-sm:text-xs">
            {teamName(sides[side])}
          </span>,
          ...COUNTS.map((count) => (
            <Stepper
              key={side + count}
              label={`${words[count]}, ${teamName(sides[side])}`}
              value={state[count][side]}
              most={MOST[count]}
              onChange={(value) =>
                setState({ ...state, [count]: { ...state[count], [side]: value } })
              }
            />
          )),
        ])}
      </div>
      {forecast.error ? (
        <Failure error={forecast.error} retry={forecast.refetch} />
      ) : (
        <div aria-live="polite">
          <Chances sides={sides} probabilities={forecast.data?.probabilities ?? atKickOff} />
        </div>
      )}
    </Card>
  );
}
