import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Team } from "../../../src/schemas";
import { kitOf, PATTERNS, SHIRT } from "../../../src/presentation/kits";
import { teamName } from "../format";

/** A team's home shirt. It is decoration: the name goes beside it. */
export function ClubBadge({
  team,
  size = 22,
}: {
  team: Pick<Team, "name">;
  size?: number;
}): ReactNode {
  const { pattern, first, second } = kitOf(team.name);
  return (
    <svg viewBox="0 0 24 24" width={size} height={size} className="shrink-0" aria-hidden>
      <path d={SHIRT} fill={first} />
      <path d={PATTERNS[pattern]} fill={second} />
      <path d={SHIRT} fill="none" strokeWidth=".7" className="stroke-muted/70" />
    </svg>
  );
}

/** A team's shirt and name, which with `link` lead to its page. */
export function Club({ team, link }: { team: Team; link?: boolean }): ReactNode {
  // In a table on a phone, a long word is cut short before it can push the figures out of sight.
  const look =
    "inline-flex items-center gap-2 align-middle wrap-normal max-sm:in-[td]:inline-grid max-sm:in-[td]:grid-cols-[auto_minmax(5rem,max-content)]";
  const content = (
    <>
      <ClubBadge team={team} />
      <span className="text-ellipsis max-sm:in-[td]:overflow-hidden">{teamName(team)}</span>
    </>
  );
  return link ? (
    <Link to={`/teams/${team.id}`} className={`${look} hover:underline`}>
      {content}
    </Link>
  ) : (
    <span className={look}>{content}</span>
  );
}
