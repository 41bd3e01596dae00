import type { ReactNode } from "react";
import type { League, Match } from "../../../../src/schemas";
import { useCan } from "../../api/queries";
import { Notice } from "../../components/layout";
import { MissingResults } from "../../components/missing-results";
import { leagueName, timeZoneName } from "../../format";
import { useWords, useLabels } from "../../language";
import { PredictRound } from "./predict-round";

/** Each competition's missing results, added up. */
function missingAround(matches: Match[]): { missing?: Match["missing"]; names: string[] } {
  const lacking = new Map(
    matches.flatMap(({ league_name, missing }) => (missing ? [[league_name, missing]] : [])),
  );
  const each = [...lacking.values()].sort((a, b) => a.since.localeCompare(b.since));
  return {
    missing: each[0] && { ...each[0], count: each.reduce((sum, { count }) => sum + count, 0) },
    names: [...lacking.keys()].map(leagueName),
  };
}

interface Props {
  league?: League;
  matches: Match[];
  wholeRound?: boolean;
  children: ReactNode;
}

/** What goes with any list of matches: its caveats, predicting it, and its sources' credits. */
export function AroundMatches({ league, matches, wholeRound, children }: Props): ReactNode {
  const words = useWords({
    en: {
      zone: (zone: string) => `Chances are for 90 minutes. Kick-offs are in ${zone}.`,
    },
    zh: {
      zone: (zone) => `概率针对90分钟内的赛果。时间为${zone}。`,
    },
  });
  const labels = useLabels();
  const canPredict = useCan("predict");
  const credits = new Set(matches.flatMap((match) => match.credits));
  const ahead = matches.filter(({ status }) => status === "scheduled");
  const { missing, names } = missingAround(ahead);
  return (
    <div className="space-y-3">
      {league?.simulated && <Notice>{labels.simulated}</Notice>}
      <MissingResults missing={missing} of={league ? undefined : names} />
      {children}
      {canPredict && (
        <PredictRound league={league?.code ?? "all"} matches={ahead} wholeRound={wholeRound} />
      )}
      <p className="text-muted text-xs">
        {words.zone(timeZoneName())} {[...credits].join(" ")}
      </p>
    </div>
  );
}
