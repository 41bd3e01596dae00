import { useState, type ReactNode } from "react";
import type { Markets as AllMarkets, Selection } from "../../../../src/schemas";
import { Segments } from "../../components/controls";
import { Card } from "../../components/layout";
import { Table, type Column } from "../../components/table";
import { signed, teamName } from "../../format";
import { defineWords, useWords } from "../../language";
import { percentages } from "../../../../src/presentation/figures";
import type { Sides } from "../../results";
import { SIDES } from "../../../../src/presentation/sides";
import { OUTCOMES } from "../../components/outcome-bar";

const WORDS = defineWords({
  en: {
    title: "Markets",
    intro: "At fair odds a bet breaks even, if our chances are right.",
    tabs: { main: "Main", totals: "Goals", handicap: "Handicap", teams: "Teams", halves: "Halves" },
    over: (team: string, line: number) => `${team} over ${line} goals`,
    cleanSheet: (team: string) => `${team} clean sheet`,
    by: (team: string, goals: string) => `${team} win by ${goals}`,
    atHalf: (result: string) => `Half time: ${result}`,
    thenFull: (half: string, full: string) => `Half time / full time: ${half} / ${full}`,
    selection: "Selection",
    chance: "Chance",
    odds: "Fair odds",
    draw: "Draw",
    win: (team: string) => `${team} win`,
    orDraw: (team: string) => `${team} or draw`,
    either: "Either side wins",
    noDraw: (team: string) => `${team}, draw no bet`,
    both: "Both teams score",
    notBoth: "Not both",
    totals: { line: "Goals", first: "Over", second: "Under" },
    handicap: { line: "Home line", first: "Home", second: "Away" },
  },
  zh: {
    title: "各类盘口",
    intro: "公平赔率是指：如果我们的概率准确，投注恰好不赔不赚的赔率。",
    tabs: { main: "主要", totals: "总进球", handicap: "让球", teams: "球队", halves: "半场" },
    over: (team, line) => `${team}进球大于${line}`,
    cleanSheet: (team) => `${team}零封`,
    by: (team, goals) => `${team}净胜${goals}球`,
    atHalf: (result) => `半场：${result}`,
    thenFull: (half, full) => `半全场：${half} / ${full}`,
    selection: "选项",
    chance: "概率",
    odds: "公平赔率",
    draw: "平局",
    win: (team) => `${team}胜`,
    orDraw: (team) => `${team}不败`,
    either: "分出胜负",
    noDraw: (team) => `${team}（平局退款）`,
    both: "双方都进球",
    notBoth: "至少一方不进球",
    totals: { line: "进球数", first: "大", second: "小" },
    handicap: { line: "主队让球", first: "主", second: "客" },
  },
});

interface Props {
  sides: Sides;
  markets: AllMarkets;
}

type Row = [name: string, percentage: number, Selection];
type Line = [line: string, Selection, Selection];

function odds({ fair_odds }: Selection): string {
  return fair_odds?.toFixed(2) ?? "–";
}

/** Selections of which exactly one wins. */
function exclusive(...named: [string, Selection][]): Row[] {
  const whole = percentages(named.map(([, { probability }]) => probability));
  return named.map(([name, selection], place) => [name, whole[place]!, selection]);
}

function Main({ sides, markets }: Props): ReactNode {
  const words = useWords(WORDS);
  const { result, double_chance: double, draw_no_bet: noDraw, both_teams_to_score: both } = markets;
  const [home, away] = [teamName(sides.home), teamName(sides.away)];
  const results = exclusive(
    [words.win(home), result.home],
    [words.draw, result.draw],
    [words.win(away), result.away],
  );
  const without = (place: number): number => 100 - results[place]![1];
  const rows: Row[] = [
    ...results,
    [words.orDraw(home), without(2), double.home_or_draw],
    [words.orDraw(away), without(0), double.draw_or_away],
    [words.either, without(1), double.home_or_away],
    ...exclusive([words.noDraw(home), noDraw.home], [words.noDraw(away), noDraw.away]),
    ...exclusive([words.both, both.yes], [words.notBoth, both.no]),
  ];
  return <Selections label={words.tabs.main} rows={rows} />;
}

const alone = (name: string, selection: Selection): Row => [
  name,
  percentages([selection.probability, 1 - selection.probability])[0]!,
  selection,
];

function Teams({ sides, markets }: Props): ReactNode {
  const words = useWords(WORDS);
  const { team_totals, clean_sheet, winning_margin: margins } = markets;
  const rows = SIDES.flatMap((side) => {
    const team = teamName(sides[side]);
    return [
      ...team_totals[side].map(({ line, over }) => alone(words.over(team, line), over)),
      alone(words.cleanSheet(team), clean_sheet[side]),
      ...margins.map((margin) =>
        alone(
          words.by(team, `${margin.goals}${margin === margins.at(-1) ? "+" : ""}`),
          margin[side],
        ),
      ),
    ];
  });
  return <Selections label={words.tabs.teams} rows={rows} />;
}

function Halves({ sides, markets: { half_time, half_time_full_time } }: Props): ReactNode {
  const words = useWords(WORDS);
  if (!half_time || !half_time_full_time) return null;
  const names = { home: teamName(sides.home), draw: words.draw, away: teamName(sides.away) };
  const rows = [
    ...exclusive(
      ...OUTCOMES.map((half): [string, Selection] => [words.atHalf(names[half]), half_time[half]]),
    ),
    ...exclusive(
      ...OUTCOMES.flatMap((half) =>
        OUTCOMES.map((full): [string, Selection] => [
          words.thenFull(names[half], names[full]),
          half_time_full_time[half][full],
        ]),
      ),
    ),
  ];
  return <Selections label={words.tabs.halves} rows={rows} />;
}

function Selections({ label, rows }: { label: string; rows: Row[] }): ReactNode {
  const words = useWords(WORDS);
  const columns: Column<Row>[] = [
    { head: words.selection, kind: "text", cell: ([name]) => name },
    { head: words.chance, cell: ([, percentage]) => <b>{percentage}%</b> },
    { head: words.odds, cell: ([, , selection]) => odds(selection) },
  ];
  return <Table label={label} rows={rows} columns={columns} />;
}

function Lines({
  heads,
  rows,
}: {
  heads: Record<"line" | "first" | "second", string>;
  rows: Line[];
}): ReactNode {
  const words = useWords(WORDS);
  const side = (head: string, place: 1 | 2): Column<Line>[] => [
    {
      head,
      cell: ([, first, second]) => (
        <b>{percentages([first.probability, second.probability])[place - 1]}%</b>
      ),
    },
    { head: words.odds, cell: (row) => odds(row[place]) },
  ];
  return (
    <Table
      label={heads.line}
      rows={rows}
      columns={[
        { head: heads.line, kind: "text", cell: ([line]) => line },
        ...side(heads.first, 1),
        ...side(heads.second, 2),
      ]}
    />
  );
}

export function Markets({ sides, markets }: Props): ReactNode {
  const words = useWords(WORDS);
  const [tab, setTab] = useState("main");
  const totals = markets.totals.map(({ line, over, under }): Line => [String(line), over, under]);
  const handicaps = markets.asian_handicap
    .filter(({ home }) => Math.abs(home.probability - 0.5) < 0.33)
    .map(({ line, home, away }): Line => [signed(line, 2), home, away]);
  return (
    <Card
      title={words.title}
      intro={words.intro}
      actions={
        <Segments
          label={words.title}
          value={tab}
          options={Object.entries(words.tabs)}
          onChange={setTab}
        />
      }
    >
      {tab === "main" && <Main sides={sides} markets={markets} />}
      {tab === "teams" && <Teams sides={sides} markets={markets} />}
      {tab === "halves" && <Halves sides={sides} markets={markets} />}
      {tab === "totals" && <Lines heads={words.totals} rows={totals} />}
      {tab === "handicap" && <Lines heads={words.handicap} rows={handicaps} />}
    </Card>
  );
}
