import { useState, type ReactNode } from "react";
import type { Match } from "../../../../src/schemas";
import { Input, Select } from "../../components/controls";
import { Badge } from "../../components/layout";
import { shortDay, teamName } from "../../format";
import { defineWords, useWords } from "../../language";
import { BLANK, takesScore, type Draft } from "./draft";
import { SIDES } from "../../../../src/presentation/sides";

const WORDS = defineWords({
  en: {
    more: "Postpone, move, walkover…",
    state: "What happened",
    states: {
      "": "Played, or to be played",
      postponed: "Postponed",
      abandoned: "Abandoned",
      cancelled: "Cancelled",
      awarded: "Score awarded",
    },
    walkover: (team: string) => `Walkover for ${team}`,
    day: "Day",
    time: "New kick-off",
    scores: { score: "Goals", extra_time: "After extra time", shootout: "Penalties" },
    disputed: (said: string) => `A source disagrees. ${said}`,
  },
  zh: {
    more: "推迟、改期、弃权…",
    state: "比赛情况",
    states: {
      "": "已赛或待赛",
      postponed: "推迟",
      abandoned: "中止",
      cancelled: "取消",
      awarded: "判定比分",
    },
    walkover: (team) => `${team} 不战而胜`,
    day: "日期",
    time: "新的开球时间",
    scores: { score: "进球", extra_time: "加时赛后", shootout: "点球" },
    disputed: (said) => `数据源的比分不同。${said}`,
  },
});

interface Props {
  match: Match;
  draft: Draft;
  onChange(draft: Draft): void;
}

function Goals({
  match,
  draft,
  onChange,
  field,
}: Props & { field: "score" | "extra_time" | "shootout" }): ReactNode {
  const words = useWords(WORDS);
  const type = (side: "home" | "away", goals: string): void =>
    onChange({
      ...draft,
      state: takesScore(draft) ? draft.state : "",
      [field]: { ...draft[field], [side]: goals.replace(/\D/g, "") },
    });
  return (
    <div className="space-y-1.5">
      {field !== "score" && <p className="eyebrow">{words.scores[field]}</p>}
      {SIDES.map((side) => (
        <label key={side} className="flex items-center justify-between gap-3">
          <span className="min-w-0 font-semibold wrap-anywhere">{teamName(match[side])}</span>
          <input
            className="input h-11 w-14! shrink-0 text-center text-lg! font-bold"
            inputMode="numeric"
            autoComplete="off"
            maxLength={2}
            aria-label={`${words.scores[field]}: ${teamName(match[side])}`}
            value={draft[field][side]}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => type(side, target.value)}
          />
        </label>
      ))}
    </div>
  );
}

export function MatchScores(props: Props): ReactNode {
  const words = useWords(WORDS);
  const [open, setOpen] = useState(false);
  const { match, draft, onChange } = props;
  const states = new Map([
    ...Object.entries(words.states),
    ...SIDES.map((side) => [side, words.walkover(teamName(match[side]))] as const),
  ]);
  const choose = (state: string): void => {
    const next = { ...draft, state: state as Draft["state"] };
    onChange(
      takesScore(next) ? next : { ...next, score: BLANK, extra_time: BLANK, shootout: BLANK },
    );
  };
  // A postponed match that is given a day is on again.
  const move = (day: string): void =>
    onChange({ ...draft, day, state: draft.state === "postponed" ? "" : draft.state });
  const { disputed } = match.sources;
  return (
    <li className="space-y-2 py-2">
      <div className="note flex flex-wrap items-center gap-x-2">
        {shortDay(match.match_day)}
        {draft.state && <Badge tone="warn">{states.get(draft.state)}</Badge>}
        <button
          type="button"
          className="link ml-auto min-h-9"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {words.more}
        </button>
      </div>
      <Goals {...props} field="score" />
      {typeof disputed === "string" && (
        <p className="text-warn text-sm">{words.disputed(disputed)}</p>
      )}
      {open && (
        <div className="bg-sunken space-y-3 rounded-lg p-3">
          <Select label={words.state} value={draft.state} options={[...states]} onChange={choose} />
          <div className="grid grid-cols-2 items-end gap-3">
            <Input
              label={words.day}
              type="date"
              required
              value={draft.day}
              onChange={({ target }) => move(target.value)}
            />
            <Input
              label={words.time}
              type="time"
              value={draft.time}
              onChange={({ target }) => onChange({ ...draft, time: target.value })}
            />
          </div>
          {match.kind !== "league" && takesScore(draft) && (
            <>
              <Goals {...props} field="extra_time" />
              <Goals {...props} field="shootout" />
            </>
          )}
        </div>
      )}
    </li>
  );
}
