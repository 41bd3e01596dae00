import type { ReactNode } from "react";
import { Link } from "react-router";
import type { AuditEntry } from "../../../../src/schemas";
import { usePages } from "../../api/queries";
import { Badge, Card, Code, Fold } from "../../components/layout";
import { Empty, Listed } from "../../components/states";
import { counted, dateTime, viewerTimeZone } from "../../format";
import { defineWords, useLanguage, useWords } from "../../language";
import { useFilters } from "../../use-filters";
import { AuditFilters } from "./audit-filters";
import { AUDIT_STATUSES } from "./audit-statuses";

const WORDS = defineWords({
  en: {
    title: "Audit log",
    intro: "Every attempt, newest first. Open an answer to read it, or to offer it to everyone.",
    none: "No entry fits.",
    took: (rows: number, ms: number) => `${counted(rows, "row")} in ${ms} ms`,
    open: "Open the answer",
    ran: "As it ran:",
    notRun: "It did not run.",
  },
  zh: {
    title: "审计日志",
    intro: "每一次尝试，最新的在前。打开回答即可查看，或推荐给所有人。",
    none: "没有符合的记录。",
    took: (rows, ms) => `${rows} 行，用时 ${ms} 毫秒`,
    open: "打开回答",
    ran: "实际执行的语句：",
    notRun: "未执行。",
  },
});

function Entry({ entry }: { entry: AuditEntry }): ReactNode {
  const words = useWords(WORDS);
  const language = useLanguage();
  const { question, generated_sql, executed_sql, reason, rows, answer_id } = entry;
  const status = AUDIT_STATUSES[entry.status];
  return (
    <li className="grid gap-x-4 gap-y-1 py-3 text-sm md:grid-cols-[11rem_minmax(0,1fr)_auto]">
      <p className="text-muted">
        <time dateTime={entry.at}>{dateTime(entry.at)}</time>{" "}
        <span className="md:block">
          <b className="text-ink">{entry.user}</b> ({entry.role})
        </span>
      </p>
      <div className="min-w-0">
        <p className="font-medium">
          <Badge tone={status.tone}>{status[language]}</Badge>{" "}
          {(question ?? generated_sql)?.slice(0, 200)}
        </p>
        {reason && <p className="note">{reason}</p>}
        {generated_sql && (
          <Fold summary={rows === null ? "SQL" : `SQL · ${words.took(rows, entry.duration_ms)}`}>
            <Code>{generated_sql}</Code>
            {(executed_sql || /^(refused|held|error)$/.test(entry.status)) && (
              <p className="note">{executed_sql ? words.ran : words.notRun}</p>
            )}
            {executed_sql && <Code>{executed_sql}</Code>}
          </Fold>
        )}
      </div>
      {answer_id && (
        <Link className="link h-fit w-fit" to={`/ask/answers/${answer_id}`}>
          {words.open}
        </Link>
      )}
    </li>
  );
}

export function Audit(): ReactNode {
  const words = useWords(WORDS);
  const [filters, change] = useFilters();
  const { q, user, status, from, to } = filters;
  // The days are the viewer's own, as are the times shown.
  const time_zone = viewerTimeZone();
  const entries = usePages<AuditEntry>("/ask/audit", { q, user, status, from, to, time_zone });
  return (
    <Card title={words.title} intro={words.intro}>
      <AuditFilters filters={filters} onChange={change} />
      <Listed pages={entries} empty={<Empty title={words.none} />}>
        {(items) => (
          <ul aria-label={words.title} className="divide-line divide-y">
            {items.map((entry) => (
              <Entry key={entry.id} entry={entry} />
            ))}
          </ul>
        )}
      </Listed>
    </Card>
  );
}
