import { useState, type ReactNode } from "react";
import type { AnyProjection, Projection } from "../../../../src/schemas";
import { Club } from "../../components/club";
import { Segments } from "../../components/controls";
import { heat, Table, type Column } from "../../components/table";
import { defineWords, useWords } from "../../language";
import { percentages } from "../../../../src/presentation/figures";
import { ChanceTile } from "./chance-tile";
import { mainRaces, racesOf } from "./races";

const WORDS = defineWords({
  en: {
    label: "Season projection",
    team: "Team",
    now: "Points now",
    end: "Final points",
    range: "Likely range",
    rangeFull: "Nine seasons in ten end within these points",
    show: "Show",
    views: { chances: "Chances", places: "Every position" },
    places: "The chance of each final position, in per cent.",
  },
  zh: {
    label: "赛季预测",
    team: "球队",
    now: "当前积分",
    end: "预计积分",
    range: "可能范围",
    rangeFull: "九成情况下，最终积分在此范围内",
    show: "显示",
    views: { chances: "各项概率", places: "每个名次" },
    places: "获得每个最终名次的概率（%）。",
  },
});

/** The columns of figures that fit beside the what-ifs. */
const ROOM = 8;

type Row = AnyProjection["items"][number];
type LeagueRow = Projection["items"][number];

function raceColumns(projection: AnyProjection): Column<Row>[] {
  const onPhone = mainRaces(projection)
    .filter((_, at, all) => projection.kind === "cup" || at === 0 || at === all.length - 1)
    .map(({ name }) => name);
  // A round that every team has reached or missed says nothing.
  const races = racesOf(projection).filter(
    ({ chances }) =>
      projection.kind !== "cup" ||
      chances.some(({ share, before = share }) => (share + before) % 2 > 0),
  );
  return (projection.kind === "cup" ? races.toReversed() : races).map(
    ({ name, zone, chances }) => ({
      head: name,
      kind: "heat",
      wide: !onPhone.includes(name),
      style: () => ({ width: "4.5rem" }),
      cell: ({ team }) => (
        <ChanceTile zone={zone} {...chances.find((each) => each.team.id === team.id)!} />
      ),
    }),
  );
}

function placeColumns({ items }: Projection): Column<LeagueRow>[] {
  const whole = new Map(items.map((club) => [club, percentages(club.positions)]));
  return items[0]!.positions.map((_, place) => ({
    head: String(place + 1),
    kind: "heat",
    cell: (club) => whole.get(club)![place] || "",
    style: ({ positions }) => heat("home", Math.min(1, 2.5 * positions[place]!) ** 1.5),
  }));
}

export function ProjectionTable({ projection }: { projection: AnyProjection }): ReactNode {
  const words = useWords(WORDS);
  const [view, setView] = useState("chances");
  const team: Column<Row> = {
    head: words.team,
    kind: "pinned",
    cell: (row) => (
      <span className="font-semibold max-sm:text-[13px]">
        <Club team={row.team} link />
      </span>
    ),
  };
  if (projection.kind === "cup") {
    const open = raceColumns(projection);
    const earliest = projection.rounds.at(-open.length)!;
    const alive = projection.items.filter(
      ({ rounds, before }) => (before?.rounds ?? rounds)[earliest]! > 0,
    );
    return <Table label={words.label} rows={alive} columns={[team, ...open]} />;
  }
  const now: Column<LeagueRow> = {
    head: words.now,
    kind: "heat",
    wide: true,
    cell: (club) => club.points,
  };
  const end: Column<LeagueRow> = {
    head: words.end,
    kind: "heat",
    cell: (club) => <b className="text-sm">{club.expected_points.toFixed(0)}</b>,
  };
  const range: Column<LeagueRow> = {
    head: words.range,
    full: words.rangeFull,
    kind: "heat",
    wide: true,
    cell: ({ points_range: { low, high } }) => (
      <span className="text-muted whitespace-nowrap">
        {low}–{high}
      </span>
    ),
  };
  const races = raceColumns(projection);
  // Points give way to chances: first today's, which the league table has too.
  const kept = [end, range, now].slice(0, Math.max(1, ROOM - races.length));
  const points = [now, end, range].filter((column) => kept.includes(column));
  const columns = view === "places" ? placeColumns(projection) : [...points, ...races];
  return (
    <>
      <Segments
        label={words.show}
        value={view}
        options={Object.entries(words.views)}
        onChange={setView}
      />
      {view === "places" && <p className="note">{words.places}</p>}
      <Table<LeagueRow> label={words.label} rows={projection.items} columns={[team, ...columns]} />
    </>
  );
}
