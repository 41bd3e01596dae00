import type { ReactNode } from "react";
import type { AnyProjection } from "../../../../src/schemas";
import { Button } from "../../components/controls";
import { Card } from "../../components/layout";
import { SaveCsv } from "../../components/save-csv";
import { Empty, Failure } from "../../components/states";
import { counted, shortDay, teamName } from "../../format";
import { defineWords, useWords } from "../../language";
import { Notes } from "./notes";
import { ProjectionTable } from "./projection-table";
import { mainRaces, Races } from "./races";
import { saveCsv, useAssumed, useWhatIf, type Season } from "./season";
import { WhatIf } from "./what-if";

const WORDS = defineWords({
  en: {
    league: "How the season could end",
    cup: "Who goes how far",
    what: "the projection",
    tooLittle: "There is too little to go on yet.",
    method: (times: string, day: string) =>
      `We played out the rest ${times} times, from the results before ${day}.`,
    left: (count: number) => ` ${counted(count, "match is", "matches are")} left.`,
    assuming: "Assuming",
    home: (home: string, away: string) => `${home} beat ${away}`,
    draw: (home: string, away: string) => `${home} draw with ${away}`,
    away: (home: string, away: string) => `${away} beat ${home}`,
    working: "Playing it out…",
    played: (count: number) =>
      `Left out, as no longer to be played: ${counted(count, "match", "matches")}.`,
    drop: "Stop assuming",
    clear: "Clear the what-ifs",
  },
  zh: {
    league: "赛季可能如何收官",
    cup: "各队能走多远",
    what: "赛季预测",
    tooLittle: "现有数据还不足以给出概率。",
    method: (times, day) => `我们依据${day}之前的赛果，把剩余比赛模拟了${times}次。`,
    left: (count) => `还剩 ${count} 场比赛。`,
    assuming: "假设",
    home: (home, away) => `${home}战胜${away}`,
    draw: (home, away) => `${home}战平${away}`,
    away: (home, away) => `${away}战胜${home}`,
    working: "正在重新模拟…",
    played: (count) => `有${count}场比赛已不在待赛之列，相关假设未计入。`,
    drop: "取消假设",
    clear: "清除全部假设",
  },
});

export function isOpen(projection: AnyProjection): boolean {
  if (projection.kind !== "cup") return projection.remaining_matches > 0;
  return projection.items.every(({ title }) => title < 1);
}

function Assumptions({
  shown,
  kept,
  stale,
}: {
  shown: AnyProjection;
  kept: string[];
  stale: boolean;
}): ReactNode {
  const words = useWords(WORDS);
  const [assumed, setAssumed] = useAssumed();
  if (assumed.length === 0) return null;
  return (
    <div className="flex flex-wrap items-center gap-2 text-sm">
      {shown.assumptions.length > 0 && <b>{words.assuming}</b>}
      {shown.assumptions.map(({ result, ...match }, index) => {
        const [home, away] = [teamName(match.home), teamName(match.away)];
        const isOutcome = result === "home" || result === "draw" || result === "away";
        const text = isOutcome ? words[result](home, away) : `${home} ${result} ${away}`;
        return (
          <button
            key={index}
            type="button"
            aria-label={`${words.drop}: ${text}`}
            disabled={stale}
            className="bg-warn-tint text-warn rounded-full px-3 py-1.5 font-semibold"
            onClick={() => setAssumed(kept.toSpliced(index, 1))}
          >
            {text} ×
          </button>
        );
      })}
      <Button onClick={() => setAssumed([])}>{words.clear}</Button>
      {!stale && kept.length < assumed.length && (
        <span role="status" className="text-muted">
          {words.played(assumed.length - kept.length)}
        </span>
      )}
      {stale && (
        <span role="status" aria-busy className="text-muted">
          {words.working}
        </span>
      )}
    </div>
  );
}

interface Props {
  season: Season;
  base: AnyProjection;
  /** Notes that stand elsewhere on the page. */
  told?: string[];
}

/** A season's chances, under whatever results the viewer assumes. */
export function Outlook({ season, base, told }: Props): ReactNode {
  const words = useWords(WORDS);
  const [assume] = useAssumed();
  const whatIf = useWhatIf(season, assume);
  const shown = (assume.length > 0 && whatIf.data?.projection) || base;
  const kept = (assume.length > 0 && whatIf.data?.kept) || assume;
  if (base.too_little) {
    return (
      <Empty title={words.tooLittle}>
        <Notes told={told} view={base} />
      </Empty>
    );
  }
  if (!isOpen(base)) return null;
  const left = base.kind === "cup" ? "" : words.left(base.remaining_matches);
  const save = (): Promise<void> =>
    saveCsv(season, "projection", kept.length > 0 ? { assume: kept } : undefined);
  return (
    <>
      <Races races={mainRaces(shown)} />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_22rem]">
        <Card title={words[base.kind]} actions={<SaveCsv what={words.what} save={save} />}>
          <Assumptions
            shown={shown}
            kept={kept}
            stale={whatIf.isPending || whatIf.isPlaceholderData}
          />
          {assume.length > 0 && <Failure error={whatIf.error} />}
          <ProjectionTable projection={shown} />
          <Notes
            lead={[words.method(base.simulations.toLocaleString(), shortDay(base.as_of)) + left]}
            told={told}
            view={base}
          />
        </Card>
        <WhatIf past={season.as_of} base={base} shown={shown} />
      </div>
    </>
  );
}
