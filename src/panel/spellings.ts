import type { Fixture } from "../football/matches/fixture.js";
import { listedClubs } from "../football/teams/identity.js";
import { core } from "../football/teams/spelling.js";
import type { MatchContext } from "../forecasts/match-context.js";
import type { Naming } from "../forecasts/words/naming.js";
import type { Spellings } from "./support.js";
import { bySide, SIDES, type Side } from "../presentation/sides.js";

/** Words that end many clubs' names, and that people leave off. */
const SUFFIX = / (city|united|town|county|rovers|wanderers|athletic|albion|hotspur)$/;

/** How a model might name each side, and the other clubs that it could bring in. */
export function spellingsOf(
  fixture: Fixture,
  context: MatchContext | undefined,
  naming: Naming,
): Spellings {
  const sides = [fixture.home.id, fixture.away.id];
  const rivals = [
    ...(context?.table?.items.map(({ team }) => team) ?? []),
    ...SIDES.flatMap((side) => context?.[side].matches.map(({ opponent }) => opponent) ?? []),
  ];
  const others = [
    ...new Set(rivals.filter(({ id }) => !sides.includes(id)).map((team) => naming.club(team))),
  ];
  const all = [...others, naming.club(fixture.home), naming.club(fixture.away)];
  const stem = (name: string): string => core(name).replace(SUFFIX, "");
  const spellings = (side: Side): string[] => {
    const name = naming.club(fixture[side]);
    const listed = listedClubs(fixture.country).find(([first]) => first === name) ?? [];
    // "Manchester" alone is neither club.
    const isOwn =
      name === fixture[side].name && all.filter((each) => stem(each) === stem(name)).length === 1;
    return [...new Set([name, ...listed, ...(isOwn ? [stem(name)] : [])])];
  };
  return { ...bySide(spellings), others };
}
