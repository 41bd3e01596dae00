import { useState, type ReactNode } from "react";
import type { Team } from "../../../../src/schemas";
import { Button, fieldOf, Input, Select } from "../../components/controls";
import { Fold } from "../../components/layout";
import { teamName } from "../../format";
import { useWords } from "../../language";
import { SIDES } from "../../../../src/presentation/sides";

/** Any score of any match that is left. */
export function ScoreForm({
  teams,
  onAssume,
}: {
  teams: Team[];
  onAssume(home: string, away: string, score: string): void;
}): ReactNode {
  const words = useWords({
    en: {
      open: "Any other match, or an exact score",
      team: { home: "Home team", away: "Away team" },
      goals: { home: "Home goals", away: "Away goals" },
      add: "Assume this score",
    },
    zh: {
      open: "其他比赛，或指定比分",
      team: { home: "主队", away: "客队" },
      goals: { home: "主队进球", away: "客队进球" },
      add: "假设这个比分",
    },
  });
  const options = teams
    .map((team) => [team.name, teamName(team)] as const)
    .sort((a, b) => a[1].localeCompare(b[1]));
  const [names, setNames] = useState({ home: options[0]![0], away: options[1]![0] });
  return (
    <Fold summary={words.open}>
      <form
        className="space-y-2"
        action={(form) =>
          onAssume(names.home, names.away, SIDES.map((side) => fieldOf(form, side)).join("-"))
        }
      >
        {SIDES.map((side) => (
          <div key={side} className="grid grid-cols-[minmax(0,1fr)_6rem] gap-2">
            <Select
              label={words.team[side]}
              value={names[side]}
              options={options}
              onChange={(name) => setNames({ ...names, [side]: name })}
            />
            <Input label={words.goals[side]} name={side} type="number" min={0} max={20} required />
          </div>
        ))}
        <Button type="submit" disabled={names.home === names.away}>
          {words.add}
        </Button>
      </form>
    </Fold>
  );
}
