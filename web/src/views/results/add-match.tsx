import { useId, type FormEvent, type ReactNode } from "react";
import type { Entered, League, NewMatchEntry, Page, Team } from "../../../../src/schemas";
import { post } from "../../api/client";
import { useAction, useGet } from "../../api/queries";
import { Button, fieldOf, Input, Checkbox } from "../../components/controls";
import { Card } from "../../components/layout";
import { defineWords, useWords } from "../../language";
import { Saved } from "./saved";
import { SIDES } from "../../../../src/presentation/sides";

const WORDS = defineWords({
  en: {
    title: "Add a match",
    intro: "Leave the goals empty for a match still to come.",
    home: "Home team",
    away: "Away team",
    goals: "Goals",
    day: "Day",
    time: "Kick-off",
    round: "Round, like 5, Group A or Final",
    isNew: "A name here is a new team's",
    add: "Add the match",
  },
  zh: {
    title: "添加比赛",
    intro: "尚未进行的比赛不用填进球数。",
    home: "主队",
    away: "客队",
    goals: "进球",
    day: "日期",
    time: "开球时间",
    round: "轮次（如 5、A组、决赛）",
    isNew: "其中有新加入的球队",
    add: "添加比赛",
  },
});

export function useTeams({ code, seasons }: League): Team[] {
  const path = seasons.length > 0 ? `/leagues/${code}/teams` : undefined;
  return useGet<Page<Team>>(path, { limit: 200 }).data?.items ?? [];
}

export function AddMatch({ league }: { league: League }): ReactNode {
  const words = useWords(WORDS);
  const list = useId();
  const teams = useTeams(league);
  const add = useAction((match: NewMatchEntry) => post<Entered>("/matches", match));
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const [home, away] = SIDES.map((side) => Number.parseInt(fieldOf(fields, `${side} goals`)));
    add.mutate({
      league: league.code,
      home: fieldOf(fields, "home"),
      away: fieldOf(fields, "away"),
      day: fieldOf(fields, "day"),
      time: fieldOf(fields, "time") || undefined,
      round: fieldOf(fields, "round") || undefined,
      score: [home, away].every(Number.isNaN) ? undefined : { home: home!, away: away! },
      new_teams: fields.has("new"),
    });
  };
  return (
    <Card title={words.title} intro={words.intro}>
      <form className="grid gap-3" onSubmit={submit}>
        <datalist id={list}>
          {teams.map(({ id, name }) => (
            <option key={id} value={name} />
          ))}
        </datalist>
        {SIDES.map((side) => (
          <div key={side} className="grid grid-cols-[1fr_4rem] gap-3">
            <Input label={words[side]} name={side} list={list} required maxLength={80} />
            <Input label={words.goals} name={`${side} goals`} type="number" min={0} max={40} />
          </div>
        ))}
        <div className="grid grid-cols-2 gap-3">
          <Input label={words.day} name="day" type="date" required />
          <Input label={words.time} name="time" type="time" />
        </div>
        <Input label={words.round} name="round" maxLength={80} />
        <Checkbox label={words.isNew} name="new" />
        <Button primary type="submit" disabled={add.isPending}>
          {words.add}
        </Button>
        <Saved action={add} />
      </form>
    </Card>
  );
}
