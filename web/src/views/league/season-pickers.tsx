import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import type { League } from "../../../../src/schemas";
import { withParams } from "../../api/client";
import { DayInput, Select } from "../../components/controls";
import { leagueOptions } from "../../components/leagues";
import { useWords } from "../../language";
import { useFilters } from "../../use-filters";

const UNDATED_VIEWS = ["preview", "review", "value"];

export function SeasonPickers({
  league,
  leagues,
}: {
  league: League;
  leagues: League[];
}): ReactNode {
  const words = useWords({
    en: { league: "Competition", season: "Season", asOf: "As it stood on" },
    zh: { league: "赛事", season: "赛季", asOf: "回看某一天" },
  });
  const navigate = useNavigate();
  const [{ view, season = league.current_season, as_of = "" }, change] = useFilters();
  return (
    <div className="grid grid-cols-[3fr_2fr] gap-3 max-sm:w-full sm:grid-cols-[13rem_auto_auto]">
      <Select
        label={words.league}
        value={league.code}
        options={leagueOptions(leagues)}
        onChange={(code) => void navigate(withParams(`/leagues/${code}`, { view }))}
      />
      {view !== "value" && (
        <Select
          label={words.season}
          value={season}
          options={league.seasons.map((each) => [each, each])}
          onChange={(chosen) => change({ season: chosen, as_of: "", phase: "", assume: "" })}
        />
      )}
      <div className={view && UNDATED_VIEWS.includes(view) ? "hidden" : "max-sm:col-span-2"}>
        <DayInput
          label={words.asOf}
          value={as_of}
          onChange={(day) => change({ season, as_of: day, assume: "" })}
        />
      </div>
    </div>
  );
}
