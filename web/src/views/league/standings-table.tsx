import type { ReactNode } from "react";
import type { Standings } from "../../../../src/schemas";
import { Club } from "../../components/club";
import { Segments } from "../../components/controls";
import { FormGuide } from "../../components/form-guide";
import { Badge } from "../../components/layout";
import { Table, type Column } from "../../components/table";
import { signed, stageName, zoneName } from "../../format";
import { currentLanguage, defineWords, useWords, wordsOf } from "../../language";
import { labelsIn } from "../../../../src/presentation/labels";
import { venueTable } from "../../../../src/presentation/venue-table";
import { useFilters } from "../../use-filters";
import { ChanceTile } from "./chance-tile";

type Standing = Standings["items"][number];
export type TableRow = Standing["home"] &
  Pick<Standing, "team" | "position" | "group"> &
  Partial<Pick<Standing, "zone" | "deduction" | "form" | "group_position" | "expected_points">> & {
    through?: number;
  };

const WORDS = defineWords({
  en: {
    label: "League table",
    full: {
      played: "Played",
      won: "Won",
      drawn: "Drawn",
      lost: "Lost",
      difference: "Goal difference",
      points: "Points",
    },
    position: "Position",
    goals: "Goals",
    through: "Through",
    throughFull: "The chance of reaching the knockout rounds",
    form: "Last five",
    adjusted: (points: string) => `${points} pts`,
    venue: "Matches",
    venues: { all: "All", home: "Home", away: "Away" },
  },
  zh: {
    label: "积分榜",
    full: {
      played: "场次",
      won: "胜",
      drawn: "平",
      lost: "负",
      difference: "净胜球",
      points: "积分",
    },
    position: "名次",
    goals: "进失球",
    through: "出线",
    throughFull: "进入淘汰赛的概率",
    form: "近五场",
    adjusted: (points) => `${points} 分`,
    venue: "场地",
    venues: { all: "全部", home: "主场", away: "客场" },
  },
});

const difference = (row: Standing["home"]): number => row.goals_for - row.goals_against;

function columnsOf(withForm: boolean, withXg: boolean): Column<TableRow>[] {
  const words = wordsOf(WORDS);
  const labels = labelsIn(currentLanguage());
  const figure = (
    key: keyof typeof words.full,
    cell: (row: TableRow) => ReactNode,
    wide = false,
  ): Column<TableRow> => ({
    head: labels[key],
    full: words.full[key],
    wide,
    cell,
  });
  return [
    {
      head: "#",
      full: words.position,
      kind: "heat",
      style: () => ({ width: "2.25rem" }),
      cell: ({ position, group_position, zone }) => (
        <span
          className="zone-place"
          data-zone={zone ?? undefined}
          title={zone ? zoneName(zone) : undefined}
        >
          {group_position ?? position}
          {zone && <span className="sr-only">, {zoneName(zone)}</span>}
        </span>
      ),
    },
    {
      head: labels.team,
      kind: "text",
      style: () => ({ width: "45%" }),
      cell: ({ team, deduction }) => (
        <span className="font-semibold">
          <Club team={team} link />{" "}
          {!!deduction && (
            <Badge tone={deduction > 0 ? "bad" : "good"}>
              {words.adjusted(signed(-deduction))}
            </Badge>
          )}
        </span>
      ),
    },
    figure("played", (row) => row.played),
    ...(["won", "drawn", "lost"] as const).map((key) => figure(key, (row) => row[key], true)),
    { head: words.goals, wide: true, cell: (row) => `${row.goals_for}–${row.goals_against}` },
    figure("difference", (row) => signed(difference(row))),
    figure("points", (row) => <b>{row.points}</b>),
    ...(withXg
      ? [
          {
            head: labels.expectedPoints,
            full: labels.expectedPointsAre,
            cell: (row: TableRow) => (
              <span className="text-muted">{row.expected_points?.toFixed(1) ?? "–"}</span>
            ),
          },
        ]
      : []),
    ...(withForm
      ? [
          {
            head: words.form,
            wide: true,
            cell: (row: TableRow) => <FormGuide form={row.form!.join("")} />,
          },
        ]
      : []),
  ];
}

/** One table, or one for each group. */
export function GroupedTables({ rows }: { rows: TableRow[] }): ReactNode {
  const words = useWords(WORDS);
  const withChances = rows.some(({ through }) => through !== undefined);
  const columns = columnsOf(
    !withChances && rows.some(({ form }) => form?.length),
    rows.some((row) => row.expected_points),
  );
  if (withChances) {
    columns.push({
      head: words.through,
      full: words.throughFull,
      kind: "heat",
      cell: ({ through = 0 }) => <ChanceTile zone="through" share={through} />,
    });
  }
  return [...new Set(rows.map(({ group }) => group))].map((group) => (
    <div key={group} className="min-w-0">
      {group && <h3 className="mb-1 font-bold">{stageName(group)}</h3>}
      <Table
        label={group ? `${words.label}: ${stageName(group)}` : words.label}
        rows={rows.filter((row) => row.group === group)}
        columns={columns}
      />
    </div>
  ));
}

export function ZoneKey({ rows }: { rows: TableRow[] }): ReactNode {
  return (
    <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs empty:hidden">
      {[...new Set(rows.flatMap(({ zone }) => zone ?? []))].map((zone) => (
        <li key={zone} data-zone={zone} className="flex items-center gap-1.5">
          <span className="size-2.5 rounded-full bg-(--zone)" />
          {zoneName(zone)}
        </li>
      ))}
    </ul>
  );
}

/** Home matches or away matches, if the viewer has chosen either. */
export function useVenue(): "home" | "away" | undefined {
  const [{ venue }] = useFilters();
  return venue === "home" || venue === "away" ? venue : undefined;
}

export function StandingsTable({ standings: { items } }: { standings: Standings }): ReactNode {
  const words = useWords(WORDS);
  const [, change] = useFilters();
  const venue = useVenue();
  const rows = venue ? venueTable(items, venue) : items;
  return (
    <>
      <Segments
        label={words.venue}
        value={venue ?? "all"}
        options={Object.entries(words.venues)}
        onChange={(chosen) => change({ venue: chosen === "all" ? "" : chosen })}
      />
      <GroupedTables rows={rows} />
      <ZoneKey rows={rows} />
    </>
  );
}
