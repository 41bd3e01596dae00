import { memoised } from "../platform/memoised.js";
import { fold } from "../football/teams/spelling.js";
import { SIDES, type Side } from "../presentation/sides.js";

/** The names by which a text could mean each side, and those of other clubs. */
export interface Spellings extends Record<Side, string[]> {
  others: string[];
}

/** Something that a model was shown. */
export interface Shown {
  text: string;
  /** The side that it is told of, if one. */
  about?: Side;
}

const NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve".split(" ");
const SPELLED = new RegExp(
  `\\b(${NUMBER_WORDS.filter((word) => word !== "eleven").join("|")})\\b(?! (sides|teams|clubs))`,
  "g",
);
const ROLES: Record<Side, RegExp> = {
  home: /\b(hosts|home (side|team))\b|主队/,
  away: /\b(visitors|away (side|team))\b|客队/,
};
const RESULTS: [RegExp, number][] = [
  [/\b(won|beat|defeated)\b/, 1],
  [/\b(lost)\b/, -1],
];

const folded = memoised(fold);

interface Reading {
  /** The sides that it names, in order. */
  sides: Side[];
  others: string[];
  /** As written, without signs. */
  figures: string[];
  /** In lower case, and without names. */
  rest: string;
}

/** Longer names are read first, so that "Inter Miami" is not also "Inter". */
function read(text: string, spellings: Spellings): Reading {
  let rest = text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/\[?\bf\d+\b\]?/g, " ");
  const found: { side?: Side; name: string; at: number }[] = [];
  const names = [...SIDES, "others" as const]
    .flatMap((group) => spellings[group].map((name) => ({ group, name: folded(name) })))
    .filter(({ name }) => name)
    .sort((a, b) => b.name.length - a.name.length);
  for (const { group, name } of names) {
    if (!rest.includes(name.split(" ")[0]!)) continue;
    const pattern = new RegExp(
      `(?<![a-z\\d])${name.replaceAll(" ", "[^a-z\\d]{0,3}(?:and )?")}(?![a-z\\d])`,
      "g",
    );
    rest = rest.replace(pattern, (written, at: number) => {
      found.push({ side: group === "others" ? undefined : group, name, at });
      return " ".repeat(written.length);
    });
  }
  for (const side of SIDES) {
    const at = rest.search(ROLES[side]);
    if (at >= 0) found.push({ side, name: side, at });
  }
  rest = rest.replace(SPELLED, (word) => String(NUMBER_WORDS.indexOf(word) + 2));
  return {
    sides: [...new Set(found.sort((a, b) => a.at - b.at).flatMap(({ side }) => side ?? []))],
    others: found.filter(({ side }) => !side).map(({ name }) => name),
    figures: rest.match(/\d+(\.\d+)?/g) ?? [],
    rest,
  };
}

/** A figure may be rounded. */
function hasFigure({ figures }: Reading, figure: string): boolean {
  const decimals = figure.split(".")[1]?.length ?? 0;
  // A whole number must be exact: "won 2" is not a rounding of 1.67 points a game.
  const tolerance = decimals === 0 ? 0 : 0.5 * 10 ** -decimals + 1e-9;
  return figures.some((shown) => Math.abs(Number(shown) - Number(figure)) <= tolerance);
}

/** Whether a claim turns the fact's wins into losses, by telling them of the other side or outright. */
function reversesResults(claim: Reading, fact: Reading, sameSubject: boolean): boolean {
  const resultsIn = ({ rest }: Reading): { sign: number; count?: string }[] =>
    RESULTS.flatMap(([verb, sign]) => {
      const match = new RegExp(`${verb.source}(?: (\\d+)(?![-.\\d]))?`).exec(rest);
      return match ? { sign, count: match[2] } : [];
    });
  const stated = resultsIn(fact);
  if (stated.length === 0 && !/\bdrew\b/.test(fact.rest)) return false;
  return resultsIn(claim).some(({ sign, count }) => {
    const same = stated.find((each) => each.sign === (sameSubject ? sign : -sign));
    return !same || (count !== undefined && same.count !== undefined && count !== same.count);
  });
}

/** Whether every figure and club of a claim is in the fact that it cites, and on the right side. */
export function supports(fact: Shown, claim: string, spellings: Spellings): boolean {
  const [said, shown] = [read(claim, spellings), read(fact.text, spellings)];
  const [subject] = said.sides;
  const { about } = fact;
  if (!said.figures.every((figure) => hasFigure(shown, figure))) return false;
  if (!said.others.every((name) => shown.others.includes(name))) return false;
  if (!about) return true;
  if (!said.sides.every((side) => side === about || shown.sides.includes(side))) return false;
  return !reversesResults(said, shown, (subject ?? about) === about);
}

/**
 * A passage without the sentences that state a figure or name a club that the model was not shown,
 * or that give one side a figure of the other's.
 */
export function supportedPart(
  passage: string,
  material: Shown[],
  spellings: Spellings,
): { text: string; dropped: number } {
  const shown = material.map(({ text, about }) => ({ ...read(text, spellings), about }));
  const sentences = passage.split(/(?<=[.!?]\s+(?=\P{Ll})|[。！？])/u);
  const kept = sentences.filter((sentence) => {
    const { sides, others, figures } = read(sentence, spellings);
    const relevant = shown.filter(
      (each) =>
        !each.about ||
        sides.length !== 1 ||
        each.about === sides[0] ||
        each.sides.includes(sides[0]!),
    );
    return (
      figures.every((figure) => relevant.some((each) => hasFigure(each, figure))) &&
      others.every((name) => shown.some((each) => each.others.includes(name)))
    );
  });
  return { text: kept.join("").trim(), dropped: sentences.length - kept.length };
}
