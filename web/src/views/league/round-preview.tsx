import type { ReactNode } from "react";
import { Link } from "react-router";
import type { RoundPreview } from "../../../../src/schemas";
import { Club } from "../../components/club";
import { PANEL } from "../../components/layout";
import { OutcomeBar } from "../../components/outcome-bar";
import { Article } from "./article";
import type { Season } from "./season";
import { viewerTimeZone } from "../../format";

export function SeasonPreview({ season }: { season: Season }): ReactNode {
  const time_zone = viewerTimeZone();
  return (
    <Article<RoundPreview> kind="preview" season={season} params={{ time_zone }}>
      {({ matches, note }) => (
        <>
          <ul className="grid gap-3 md:grid-cols-2">
            {matches.map((match) => (
              <li key={match.match_id} className={`${PANEL} space-y-2 p-4 text-sm`}>
                <p className="note">{match.dateline}</p>
                <Link
                  to={`/matches/${match.match_id}`}
                  className="flex justify-between gap-3 font-bold hover:underline"
                >
                  <Club team={match.home} /> <Club team={match.away} />
                </Link>
                <OutcomeBar probabilities={match.probabilities} />
                <p>{match.text}</p>
              </li>
            ))}
          </ul>
          <p className="note">{note}</p>
        </>
      )}
    </Article>
  );
}
