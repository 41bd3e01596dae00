import { useState, type FormEvent, type ReactNode } from "react";
import type { League, LeagueRules } from "../../../../src/schemas";
import { put } from "../../api/client";
import { useAction, useGet } from "../../api/queries";
import { Button, fieldOf, Input, Select } from "../../components/controls";
import { Card, Notice } from "../../components/layout";
import { Failure, Loaded } from "../../components/states";
import { zoneName } from "../../format";
import { defineWords, useWords } from "../../language";

const ZONES = ["title", "promotion", "promotion_play_off", "relegation_play_off", "relegation"];

const WORDS = defineWords({
  en: {
    title: "Points, tie-breaks and zones",
    intro: "They hold for all of this competition's seasons.",
    points: { win: "Win", draw: "Draw", loss: "Loss" },
    tieBreak: (place: number) => (place === 1 ? "Level teams are parted by" : `Then (${place})`),
    tieBreaks: {
      "": "Nothing more",
      goal_difference: "Goal difference",
      goals_for: "Goals scored",
      away_goals_for: "Away goals scored",
      won: "Wins",
      away_won: "Away wins",
      h2h_points: "Head-to-head points",
      h2h_goal_difference: "Head-to-head goal difference",
      h2h_goals_for: "Head-to-head goals",
      h2h_away_goals_for: "Head-to-head away goals",
    },
    places: "Places, like 1, 2-3 or 9-10",
    meetings: "Times that two teams meet",
    advance: "Go through from each group",
    save: "Save the rules",
    saved: "Saved. The table follows them now.",
  },
  zh: {
    title: "积分、同分规则和名次区间",
    intro: "适用于这项赛事的所有赛季。",
    points: { win: "胜", draw: "平", loss: "负" },
    tieBreak: (place) => (place === 1 ? "同分时先比较" : `其次（${place}）`),
    tieBreaks: {
      "": "不再比较",
      goal_difference: "净胜球",
      goals_for: "进球",
      away_goals_for: "客场进球",
      won: "胜场",
      away_won: "客场胜场",
      h2h_points: "相互交锋积分",
      h2h_goal_difference: "相互交锋净胜球",
      h2h_goals_for: "相互交锋进球",
      h2h_away_goals_for: "相互交锋客场进球",
    },
    places: "名次（如 1、2-3、9-10）",
    meetings: "两队交手次数",
    advance: "每组出线队数",
    save: "保存规则",
    saved: "已保存，积分榜已按新规则排列。",
  },
});

/** 9, 10 and 11 as "9-11". */
function rangesOf(places: number[] = []): string {
  const isRun = places.length > 1 && places.at(-1)! - places[0]! === places.length - 1;
  return isRun ? `${places[0]}-${places.at(-1)}` : places.join(", ");
}

function RulesForm({ league, rules }: { league: League; rules: LeagueRules }): ReactNode {
  const words = useWords(WORDS);
  const [tieBreaks, setTieBreaks] = useState<string[]>(rules.tie_breaks);
  const save = useAction((given: object) => put(`/leagues/${league.code}/rules`, given));
  const zones =
    league.kind === "league" ? [...new Set(["title", ...Object.keys(rules.places), ...ZONES])] : [];
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const number = (name: string): number => Number(fieldOf(fields, name));
    const places = zones.map(
      (zone) => [zone, fieldOf(fields, `zone ${zone}`).split(/\s*[,，、]\s*/)] as const,
    );
    save.mutate({
      points: { win: number("win"), draw: number("draw"), loss: number("loss") },
      tie_breaks: tieBreaks,
      places: Object.fromEntries(places.filter(([, [first]]) => first)),
      meetings: number("meetings") || undefined,
      advance: number("advance") || undefined,
    });
  };
  const count = { type: "number", min: 1, max: 8 };
  return (
    <form className="grid gap-3" onSubmit={submit}>
      <div className="grid grid-cols-3 gap-3">
        {(["win", "draw", "loss"] as const).map((result) => (
          <Input
            key={result}
            label={words.points[result]}
            name={result}
            type="number"
            min={0}
            max={100}
            required
            defaultValue={rules.points[result]}
          />
        ))}
      </div>
      {[...tieBreaks, ""].map((chosen, at) => (
        <Select
          key={at}
          label={words.tieBreak(at + 1)}
          value={chosen}
          options={Object.entries(words.tieBreaks)}
          onChange={(next) =>
            setTieBreaks([...new Set(tieBreaks.toSpliced(at, 1, next))].filter(Boolean))
          }
        />
      ))}
      {zones.length > 0 && <p className="font-semibold">{words.places}</p>}
      <div className="grid grid-cols-2 items-end gap-3">
        {zones.map((zone) => (
          <Input
            key={zone}
            label={zoneName(zone)}
            name={`zone ${zone}`}
            defaultValue={rangesOf(rules.places[zone])}
          />
        ))}
        <Input
          label={words.meetings}
          name="meetings"
          {...count}
          defaultValue={rules.meetings ?? ""}
        />
        {league.kind !== "league" && (
          <Input
            label={words.advance}
            name="advance"
            {...count}
            defaultValue={rules.advance ?? ""}
          />
        )}
      </div>
      <Button primary type="submit" disabled={save.isPending}>
        {words.save}
      </Button>
      {save.isSuccess && <Notice tone="good">{words.saved}</Notice>}
      <Failure error={save.error} />
    </form>
  );
}

export function Rules({ league }: { league: League }): ReactNode {
  const words = useWords(WORDS);
  const rules = useGet<LeagueRules>(`/leagues/${league.code}/rules`);
  return (
    <Card title={words.title} intro={words.intro}>
      <Loaded query={rules}>{(stored) => <RulesForm league={league} rules={stored} />}</Loaded>
    </Card>
  );
}
