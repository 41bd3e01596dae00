import type { Standings } from "../football/tables/standings.js";
import { counted, words, type Words } from "../platform/language.js";

/** Who is top of a league's one table, and by how much. */
export function leadersOf(
  { items, ranking }: Standings,
  verb: "are" | "were" | "finish" = "are",
): Words | undefined {
  const [first, second] = items;
  if (!first?.played || !second || ranking !== "points" || first.points < second.points)
    return undefined;
  const [club, rival, gap] = [first.team.name, second.team.name, first.points - second.points];
  const top = { are: "位居榜首", were: "位居当时的榜首", finish: "最终排名第一" }[verb];
  const level = items.filter(({ points }) => points === first.points).length - 1;
  if (level > 1) {
    return words(
      `${club} ${verb} top with ${counted(first.points, "point", "points")}, level with ${level} other clubs.`,
      `${club}以${first.points}分${top}，另有${level}支球队同分。`,
    );
  }
  const lead = gap
    ? words(`${gap} clear of ${rival}`, `领先${rival}${gap}分`)
    : words(`level with ${rival}`, `与${rival}同分`);
  const inHand = first.played - second.played;
  const extra =
    inHand > 0
      ? words(
          `, who ${verb === "were" ? "had" : "have"} ${counted(inHand, "match", "matches")} in hand`,
          `，但多赛${inHand}场`,
        )
      : words("", "");
  return words(
    `${club} ${verb} top with ${counted(first.points, "point")}, ${lead.en}${extra.en}.`,
    `${club}以${first.points}分${top}，${lead.zh}${extra.zh}。`,
  );
}
