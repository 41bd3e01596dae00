import type { ReactNode } from "react";
import type { Difference, ScoreboardRow, Scorecard } from "../../../../src/schemas";
import { Table, type Column } from "../../components/table";
import { counted, percent } from "../../format";
import { defineWords, useWords } from "../../language";
import { variantName } from "../../variants";
import { standingOf } from "./standing";
import { FEWEST_TO_TELL } from "../../../../src/presentation/figures";

export type Summary = NonNullable<Scorecard["overall"]>;

const WORDS = defineWords({
  en: {
    right: (share: string, count: number) =>
      `The result that we favoured happened in ${share} of ${counted(count, "match", "matches")}.`,
    few: (count: number) =>
      `Only ${counted(count, "match has", "matches have")} been scored so far: too few to judge by.`,
    standings: {
      tooFew: "Too few of them have prices for a comparison with the bookmakers.",
      level: "So far, we cannot tell our accuracy from the bookmakers'.",
      littleBetter: "We were a little more accurate than the bookmakers.",
      better: "We were more accurate than the bookmakers.",
      littleWorse: "We were a little less accurate than the bookmakers.",
      worse: "We were less accurate than the bookmakers.",
    },
    unpriced: "No bookmakers' prices are stored for these matches.",
    same: (count: number) => `On the same ${counted(count, "match", "matches")}`,
    ours: "Touchline",
    bookmakers: "Bookmakers",
    averages: "League averages",
    accuracy: "Result right",
    error: "Error (RPS)",
  },
  zh: {
    right: (share, count) => `在${count}场比赛中，我们最看好的赛果有${share}成真。`,
    few: (count) => `目前只有${count}场比赛计分，还不足以下结论。`,
    standings: {
      tooFew: "有赔率的比赛太少，还无法与博彩公司比较。",
      level: "到目前为止，我们与博彩公司的准确度难分高下。",
      littleBetter: "我们比博彩公司略准一些。",
      better: "我们比博彩公司更准。",
      littleWorse: "我们的准确度略低于博彩公司。",
      worse: "我们的准确度低于博彩公司。",
    },
    unpriced: "这些比赛没有赔率记录。",
    same: (count) => `同样的${count}场比赛`,
    ours: "Touchline",
    bookmakers: "博彩公司",
    averages: "联赛平均",
    accuracy: "赛果命中",
    error: "误差（RPS）",
  },
});

interface Headline {
  count: number;
  accuracy: number;
  market: Difference | undefined;
}

function Sentence({ count, accuracy, market }: Headline): ReactNode {
  const words = useWords(WORDS);
  if (count < FEWEST_TO_TELL)
    return <p className="text-xl leading-snug font-bold">{words.few(count)}</p>;
  return (
    <p className="text-xl leading-snug font-bold">
      {words.right(percent(accuracy), count)}{" "}
      <span className="text-muted">
        {market?.count ? words.standings[standingOf(market)] : words.unpriced}
      </span>
    </p>
  );
}

type Row = [name: string, { rps: number; accuracy?: number }];

function SideBySide({ count, rows }: { count: number; rows: Row[] }): ReactNode {
  const words = useWords(WORDS);
  const columns: Column<Row>[] = [
    { head: words.same(count), kind: "text", cell: ([name]) => <b>{name}</b> },
    { head: words.accuracy, cell: ([, { accuracy }]) => percent(accuracy!, 1) },
    { head: words.error, cell: ([, { rps }]) => rps.toFixed(4) },
  ];
  const shown = columns.filter(
    ({ head }) => head !== words.accuracy || rows[0]![1].accuracy !== undefined,
  );
  return <Table label={words.same(count)} rows={rows} columns={shown} />;
}

export function BacktestSummary({ overall }: { overall: Summary }): ReactNode {
  const words = useWords(WORDS);
  const rival = overall.closing ?? overall.frequencies;
  return (
    <>
      <Sentence {...overall} market={overall.closing?.rps_difference} />
      <SideBySide
        count={rival.count}
        rows={[
          [words.ours, rival.baseline],
          [overall.closing ? words.bookmakers : words.averages, rival],
        ]}
      />
    </>
  );
}

export function LiveSummary({ row }: { row: ScoreboardRow }): ReactNode {
  const words = useWords(WORDS);
  const { vs_market, market_rps } = row;
  // The sentences say "we", which an outsider is not.
  const isOurs = row.mode !== "outside" && row.mode !== "market";
  return (
    <>
      {isOurs && <Sentence {...row} market={vs_market} />}
      {market_rps === null ? (
        <p className="note">{variantName(row)}</p>
      ) : (
        <SideBySide
          count={vs_market.count}
          rows={[
            [variantName(row), { rps: market_rps + vs_market.mean }],
            [words.bookmakers, { rps: market_rps }],
          ]}
        />
      )}
    </>
  );
}
