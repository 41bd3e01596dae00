import { useState, type ReactNode } from "react";
import { percentages } from "../../../../src/presentation/figures";
import type {
  BookmakerPrices,
  Match,
  OutsideForecast,
  Page,
  Probabilities,
} from "../../../../src/schemas";
import { post } from "../../api/client";
import { useAction, useCan, useGet, useMe } from "../../api/queries";
import { Button, Input } from "../../components/controls";
import { Badge, Card } from "../../components/layout";
import { Failure } from "../../components/states";
import { Table, type Column } from "../../components/table";
import { dateTime, signed } from "../../format";
import { defineWords, useWords } from "../../language";
import { OUTCOMES } from "../../components/outcome-bar";

const WORDS = defineWords({
  en: {
    outcomes: { home: "Home", draw: "Draw", away: "Away" },
    forecasts: "Your forecast",
    forecastsAre:
      "Give your chances in percent, and the scoreboard scores them beside ours. The last before kick-off counts. They do not change our forecast.",
    forecaster: "Forecaster",
    late: "after kick-off",
    addForecast: "Add forecast",
    prices: "Your prices",
    pricesAre:
      "Type a bookmaker's prices like 2.5, 6/4 or +150. Under each is its edge, if our chance is right. Backing such edges has lost money in the backtest.",
    bookmaker: "Bookmaker",
    addPrices: "Add prices",
  },
  zh: {
    outcomes: { home: "主胜", draw: "平局", away: "客胜" },
    forecasts: "你的预测",
    forecastsAre:
      "按百分比填写概率，成绩页会把它与我们的预测一同计分。以开球前的最后一次为准，不会改变我们的预测。",
    forecaster: "预测者",
    late: "开球后",
    addForecast: "提交预测",
    prices: "你的赔率",
    pricesAre:
      "可输入2.5、6/4或+150等形式。赔率下方是假定我们的概率准确时的优势。回测中，押注这类优势是亏损的。",
    bookmaker: "博彩公司",
    addPrices: "添加赔率",
  },
});

const BLANK = { home: "", draw: "", away: "" };

interface FormProps {
  nameLabel: string;
  defaultName?: string;
  examples: string[];
  button: string;
  send: (name: string, figures: typeof BLANK) => Promise<unknown>;
}

function ThreeWayForm({
  nameLabel,
  defaultName = "",
  examples,
  button,
  send,
}: FormProps): ReactNode {
  const words = useWords(WORDS);
  const [typedName, setName] = useState<string>();
  const [figures, setFigures] = useState(BLANK);
  const name = typedName ?? defaultName;
  const add = useAction(() => send(name, figures).then(() => setFigures(BLANK)));
  return (
    <form className="space-y-3" action={() => add.mutate()}>
      <Input
        label={nameLabel}
        required
        maxLength={60}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <div className="grid grid-cols-3 gap-2">
        {OUTCOMES.map((outcome, at) => (
          <Input
            key={outcome}
            label={words.outcomes[outcome]}
            placeholder={examples[at]}
            required
            maxLength={30}
            value={figures[outcome]}
            onChange={({ target }) => setFigures({ ...figures, [outcome]: target.value })}
          />
        ))}
      </div>
      <Button type="submit" disabled={add.isPending}>
        {button}
      </Button>
      <Failure error={add.error} />
    </form>
  );
}

export function OutsideForecasts({ match }: { match: Match }): ReactNode {
  const words = useWords(WORDS);
  const rows =
    useGet<Page<OutsideForecast>>(`/matches/${match.id}/outside-forecasts`).data?.items ?? [];
  const user = useMe().data?.user;
  const open = useCan("predict") && match.status === "scheduled";
  if (!open && rows.length === 0) return null;
  const columns: Column<OutsideForecast>[] = [
    {
      head: words.forecaster,
      kind: "text",
      cell: (row) => (
        <>
          <b>{row.forecaster}</b> {row.retrospective && <Badge tone="warn">{words.late}</Badge>}
        </>
      ),
    },
    ...OUTCOMES.map((outcome, at) => ({
      head: words.outcomes[outcome],
      cell: ({ probabilities }: OutsideForecast) =>
        `${percentages(OUTCOMES.map((each) => probabilities[each]))[at]}%`,
    })),
  ];
  return (
    <Card title={words.forecasts} intro={words.forecastsAre}>
      {rows.length > 0 && <Table label={words.forecasts} rows={rows} columns={columns} />}
      {open && (
        <ThreeWayForm
          nameLabel={words.forecaster}
          defaultName={user}
          examples={["45", "30", "25"]}
          button={words.addForecast}
          send={(forecaster, probabilities) =>
            post("/predictions", { match_id: match.id, forecaster, probabilities })
          }
        />
      )}
    </Card>
  );
}

export function OwnPrices({ match, ours }: { match: Match; ours: Probabilities }): ReactNode {
  const words = useWords(WORDS);
  const path = `/matches/${match.id}/prices`;
  const rows = useGet<Page<BookmakerPrices>>(path).data?.items ?? [];
  const open = useCan("predict") && match.status === "scheduled";
  if (!open && rows.length === 0) return null;
  const over = (figure: string, note: string): ReactNode => (
    <>
      <b>{figure}</b>
      <p className="text-muted text-xs">{note}</p>
    </>
  );
  const columns: Column<BookmakerPrices>[] = [
    {
      head: words.bookmaker,
      kind: "text",
      cell: (row) => over(row.bookmaker, dateTime(row.taken_at)),
    },
    ...OUTCOMES.map((outcome) => ({
      head: words.outcomes[outcome],
      cell: (row: BookmakerPrices) =>
        over(row[outcome].toFixed(2), `${signed(100 * (ours[outcome] * row[outcome] - 1))}%`),
    })),
  ];
  return (
    <Card title={words.prices} intro={words.pricesAre}>
      {rows.length > 0 && <Table label={words.prices} rows={rows} columns={columns} />}
      {open && (
        <ThreeWayForm
          nameLabel={words.bookmaker}
          examples={["2.1", "12/5", "3.6"]}
          button={words.addPrices}
          send={(bookmaker, prices) => post(path, { bookmaker, ...prices })}
        />
      )}
    </Card>
  );
}
