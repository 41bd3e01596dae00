import type { ReactNode } from "react";
import type { SourceState } from "../../../../src/schemas";
import { put, start } from "../../api/client";
import { useAction, usePages } from "../../api/queries";
import { useRun } from "../../api/use-run";
import { Button } from "../../components/controls";
import { Badge, Card, Notice } from "../../components/layout";
import { Failure, Listed } from "../../components/states";
import { fromNow } from "../../format";
import { defineWords, useWords } from "../../language";
import { sourceGives, sourceName, sourceTerms } from "./source-names";

const WORDS = defineWords({
  en: {
    title: "Sources",
    states: { off: "off", fetching: "fetching", failing: "failing", on: "on" },
    gives: (what: string) => `Gives ${what}.`,
    fetched: (when: string) => `Last fetched ${when}`,
    never: "Never fetched",
    failed: (when: string) => `Failed ${when}: `,
    terms: "Terms",
    use: (name: string) => `Use ${name}`,
    pinned: "TOUCHLINE_SOURCES holds this switch.",
    needs: (key: string) => `It needs a key: set ${key}.`,
    held: (setting: string) => `It stays off while ${setting} is set.`,
    fetch: "Fetch now",
    fetchFrom: (name: string) => `Fetch now from ${name}`,
  },
  zh: {
    title: "数据源",
    states: { off: "未开启", fetching: "获取中", failing: "出错", on: "已开启" },
    gives: (what) => `提供${what}。`,
    fetched: (when) => `上次获取：${when}`,
    never: "从未获取",
    failed: (when) => `${when}失败：`,
    terms: "使用条款",
    use: (name) => `使用 ${name}`,
    pinned: "此开关由 TOUCHLINE_SOURCES 决定。",
    needs: (key) => `需要密钥：请设置 ${key}。`,
    held: (setting) => `设置了 ${setting} 时不会获取。`,
    fetch: "立即获取",
    fetchFrom: (name) => `立即获取 ${name}`,
  },
});

const TONES = { off: "plain", fetching: "plain", failing: "bad", on: "good" } as const;

function Switch({ source }: { source: SourceState }): ReactNode {
  const words = useWords(WORDS);
  const { name, switched_on: isOn, locked_because: lock, off_because: off } = source;
  const turn = useAction((enabled: boolean) => put(`/sources/${name}`, { enabled }));
  const setting = /[A-Z]+(_[A-Z]+)+/.exec(lock ?? (isOn ? off : null) ?? "")?.[0];
  const why =
    setting === "TOUCHLINE_SOURCES"
      ? words.pinned
      : setting && (setting.endsWith("_KEY") ? words.needs : words.held)(setting);
  return (
    <>
      <label className="flex min-h-11 items-center gap-2 font-semibold">
        <input
          type="checkbox"
          role="switch"
          className="size-5"
          checked={turn.isPending ? turn.variables : isOn}
          disabled={lock !== null}
          onChange={({ target }) => turn.mutate(target.checked)}
        />
        {words.use(sourceName(name))}
      </label>
      {why && <p className="text-muted text-xs">{why}</p>}
      <Failure error={turn.error} />
    </>
  );
}

function Source({ source, admin }: { source: SourceState; admin: boolean }): ReactNode {
  const words = useWords(WORDS);
  const {
    name,
    enabled,
    last_success_at: fetched,
    last_error: error,
    last_error_at: failed,
  } = source;
  const ingest = useAction(() => start(`/ingest/${name}`, {}));
  const { ended } = useRun(ingest.data?.id);
  const busy = source.running || ingest.isPending || (ingest.isSuccess && !ended);
  const state = !enabled ? "off" : busy ? "fetching" : error ? "failing" : "on";
  return (
    <li className="border-line min-w-0 space-y-1.5 rounded-xl border p-3 text-sm">
      <h3 className="flex items-center justify-between gap-2 text-base font-semibold">
        {sourceName(name)}
        <Badge tone={TONES[state]}>{words.states[state]}</Badge>
      </h3>
      <p>{words.gives(sourceGives(source))}</p>
      <p className={fetched ? "font-semibold" : "text-muted"}>
        {fetched ? words.fetched(fromNow(fetched)) : words.never}
      </p>
      {source.credit && <p className="text-muted text-xs">{source.credit}</p>}
      {admin && error && (
        <Notice>
          {failed && words.failed(fromNow(failed))}
          {error}
        </Notice>
      )}
      <p className="text-muted text-xs">
        <b>{words.terms}</b> {sourceTerms(source)}
      </p>
      {admin && <Switch source={source} />}
      {admin && enabled && (
        <Button
          disabled={busy}
          aria-label={words.fetchFrom(sourceName(name))}
          onClick={() => ingest.mutate()}
        >
          {words.fetch}
        </Button>
      )}
      <Failure error={ingest.error} />
    </li>
  );
}

export function Sources({ admin }: { admin: boolean }): ReactNode {
  const words = useWords(WORDS);
  const sources = usePages<SourceState>("/sources", {}, 10_000);
  return (
    <Card title={words.title}>
      <Listed pages={sources} empty={null}>
        {(items) => (
          <ul className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
            {items.map((source) => (
              <Source key={source.name} source={source} admin={admin} />
            ))}
          </ul>
        )}
      </Listed>
    </Card>
  );
}
