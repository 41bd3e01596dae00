import type { ReactNode } from "react";
import type { Match, MatchLineups } from "../../../../src/schemas";
import { useGet } from "../../api/queries";
import { Club, ClubBadge } from "../../components/club";
import { Badge, Card, Fold } from "../../components/layout";
import { Failure } from "../../components/states";
import { defineWords, locale, useWords } from "../../language";
import "./match.css";
import { SIDES } from "../../../../src/presentation/sides";

const WORDS = defineWords({
  en: {
    title: "Line-ups",
    unknown: "No line-up is known.",
    layout:
      "Players are grouped by their listed positions, which may not be where they play on the day.",
    confirmed: "Confirmed",
    expected: "Expected",
    bench: "Substitutes",
    absent: "Out or in doubt:",
    missing: "Regulars not starting:",
    returning: "Coming in:",
  },
  zh: {
    title: "阵容",
    unknown: "暂无阵容信息。",
    layout: "球员按登记位置分组，未必是本场的实际站位。",
    confirmed: "已确认",
    expected: "预计",
    bench: "替补",
    absent: "缺阵或存疑：",
    missing: "未首发的主力：",
    returning: "进入首发：",
  },
});

type Sheet = MatchLineups["home"];

/** From attack at the top to goal at the bottom. Players of unknown position stand in midfield. */
const LINES = ["F", "M", "D", "G"];
const WIDEST_LINE = 5;

function Eleven({
  team,
  lineup,
}: Pick<Sheet, "team"> & { lineup: NonNullable<Sheet["lineup"]> }): ReactNode {
  const starters = lineup.players.filter(({ started }) => started);
  const lines = LINES.flatMap((line) => {
    const players = starters.filter(({ position }) => (position ?? "M") === line);
    const half = players.length > WIDEST_LINE ? players.length / 2 : 0;
    return [players.slice(0, half), players.slice(half)];
  });
  return (
    <div className="half-pitch">
      {lines
        .filter((players) => players.length > 0)
        .map((players, line) => (
          <ul key={line} className="flex flex-wrap justify-evenly gap-y-2">
            {players.map(({ name }, place) => (
              <li
                key={place}
                className="flex min-w-14 max-sm:w-min flex-col items-center text-center text-xs leading-tight font-medium wrap-normal"
              >
                <ClubBadge team={team} size={30} />
                {name}
              </li>
            ))}
          </ul>
        ))}
    </div>
  );
}

function Names({ label, names = [] }: { label?: string; names?: string[] }): ReactNode {
  if (names.length === 0) return null;
  return (
    <p className="text-sm">
      <b>{label}</b> {new Intl.ListFormat(locale(), { style: "narrow" }).format(names)}
    </p>
  );
}

function Side({ sheet: { team, lineup, absences, team_news } }: { sheet: Sheet }): ReactNode {
  const words = useWords(WORDS);
  const bench = lineup?.players.filter(({ started }) => !started).map(({ name }) => name) ?? [];
  const confirmed = lineup?.status === "confirmed";
  return (
    <div className="min-w-0 space-y-2">
      <h3 className="flex flex-wrap items-center gap-2 font-semibold">
        <Club team={team} />
        <span className="note">{lineup?.formation}</span>
        {lineup && (
          <Badge tone={confirmed ? "good" : "plain"}>
            {confirmed ? words.confirmed : words.expected}
          </Badge>
        )}
      </h3>
      {lineup ? <Eleven team={team} lineup={lineup} /> : <p className="note">{words.unknown}</p>}
      <Names label={words.absent} names={absences?.map(({ name }) => name)} />
      <Names label={words.missing} names={team_news?.missing} />
      <Names label={words.returning} names={team_news?.returning} />
      {bench.length > 0 && (
        <Fold summary={words.bench}>
          <Names names={bench} />
        </Fold>
      )}
    </div>
  );
}

export function Lineups({ match }: { match: Match }): ReactNode {
  const words = useWords(WORDS);
  const lineups = useGet<MatchLineups>(`/matches/${match.id}/lineups`);
  const sheets = lineups.data;
  if (!sheets) return <Failure error={lineups.error} retry={lineups.refetch} />;
  if (!SIDES.some((side) => sheets[side].lineup ?? sheets[side].absences?.length)) return null;
  return (
    <Card title={words.title} intro={(sheets.home.lineup ?? sheets.away.lineup) && words.layout}>
      <div className="grid gap-5 md:grid-cols-2">
        {SIDES.map((side) => (
          <Side key={side} sheet={sheets[side]} />
        ))}
      </div>
    </Card>
  );
}
