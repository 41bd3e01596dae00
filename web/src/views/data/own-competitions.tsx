import { useState, type FormEvent, type ReactNode } from "react";
import { Link } from "react-router";
import { post, send } from "../../api/client";
import { useAction } from "../../api/queries";
import { Button, fieldOf, Input, Select, Checkbox } from "../../components/controls";
import { Card } from "../../components/layout";
import { Failure } from "../../components/states";
import { defineWords, useWords } from "../../language";
import { useAllLeagues } from "./season-links";

const WORDS = defineWords({
  en: {
    title: "Your own competitions",
    intro: "Add any league or cup, then upload its results or type them in.",
    name: "Name",
    code: "Short code",
    kind: "Kind",
    kinds: { league: "League", cup: "Cup" },
    pool: "Its teams are",
    pools: {
      "": "Its own",
      men: "Men's clubs already here",
      national: "National teams",
      "national-women": "Women's national teams",
    },
    sameAs: (name: string) => `Those of ${name}`,
    country: "Country code, like en",
    calendar: "Its seasons are calendar years",
    add: "Add the competition",
    upload: "Upload its results",
    enter: "Enter results",
    rules: "Rules",
    remove: "Remove",
  },
  zh: {
    title: "自己的赛事",
    intro: "添加任意联赛或杯赛，然后上传或录入赛果。",
    name: "名称",
    code: "简短代码",
    kind: "类型",
    kinds: { league: "联赛", cup: "杯赛" },
    pool: "参赛球队",
    pools: {
      "": "独立的球队",
      men: "已有的男足俱乐部",
      national: "国家队",
      "national-women": "女足国家队",
    },
    sameAs: (name) => `与 ${name} 相同`,
    country: "国家代码（如 en）",
    calendar: "赛季按自然年计算",
    add: "添加赛事",
    upload: "上传赛果",
    enter: "录入赛果",
    rules: "规则",
    remove: "移除",
  },
});

export function OwnCompetitions(): ReactNode {
  const words = useWords(WORDS);
  const own = useAllLeagues().filter((league) => league.own);
  const [kind, setKind] = useState("league");
  const [pool, setPool] = useState("");
  const add = useAction((league: object) => post("/leagues", league));
  const remove = useAction((code: string) => send(`/leagues/${code}`, { method: "DELETE" }));
  const pools = new Map([
    ...Object.entries(words.pools),
    ...own.flatMap((each) =>
      each.pool in words.pools ? [] : [[each.pool, words.sameAs(each.name)] as const],
    ),
  ]);
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    const fields = new FormData(form);
    const league = {
      name: fieldOf(fields, "name"),
      code: fieldOf(fields, "code").toLowerCase(),
      kind: pool.startsWith("national") ? undefined : kind,
      pool: pool || undefined,
      country: fieldOf(fields, "country").toLowerCase() || undefined,
      calendar: fields.has("calendar") || undefined,
    };
    add.mutate(league, { onSuccess: () => form.reset() });
  };
  return (
    <Card title={words.title} intro={words.intro}>
      <form className="grid items-end gap-3 sm:grid-cols-2 lg:grid-cols-4" onSubmit={submit}>
        <Input label={words.name} name="name" required maxLength={80} placeholder="Sunday League" />
        <Input label={words.code} name="code" required placeholder="sunday" />
        <Select
          label={words.kind}
          value={kind}
          options={Object.entries(words.kinds)}
          onChange={setKind}
        />
        <Select label={words.pool} value={pool} options={[...pools]} onChange={setPool} />
        {pool === "men" && <Input label={words.country} name="country" required maxLength={3} />}
        <Checkbox label={words.calendar} name="calendar" />
        <Button primary type="submit" disabled={add.isPending}>
          {words.add}
        </Button>
      </form>
      <Failure error={add.error ?? remove.error} />
      <ul className="divide-line divide-y empty:hidden">
        {own.map(({ code, name, seasons }) => (
          <li key={code} className="flex flex-wrap items-center gap-x-4 gap-y-1 py-2 text-sm">
            <Link
              className="mr-auto text-base font-semibold hover:underline"
              to={`/leagues/${code}`}
            >
              {name}
            </Link>
            <Link className="link" to={`/data/files?league=${code}`}>
              {words.upload}
            </Link>
            <Link className="link" to={`/results/${code}`}>
              {words.enter}
            </Link>
            <Link className="link" to={`/results/${code}?view=rules`}>
              {words.rules}
            </Link>
            {seasons.length === 0 && (
              <Button aria-label={`${words.remove} ${name}`} onClick={() => remove.mutate(code)}>
                {words.remove}
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
