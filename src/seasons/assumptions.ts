import type { Pairing } from "../football/competitions/remaining.js";
import { finderAmong } from "../football/teams/directory.js";
import type { Projection } from "../forecasts/schemas.js";
import type { Sql } from "../platform/db/database.js";
import type { StoredSeason } from "./stored-season.js";
import { Refusal } from "../platform/errors.js";
import type { Outcome, Score } from "../maths/markets/grid.js";

/** A result that a what-if fixes. */
export interface Assumption {
  match: Pairing;
  result: Score | Outcome;
}

const SCORE = String.raw`\d{1,2} ?[-–—:] ?\d{1,2}`;
const WORD = "wins?|beats?|draws?|loses?|loss|w|d|l";
const RESULT = `(?<result>${SCORE}|${WORD})`;
const FORMS = [
  `(?<first>.+?) (?:v|vs|-)\\.? (?<second>.+?):? ${RESULT}`,
  `(?<first>.+?) ${RESULT} (?:(?:with|to|against|over|at|v|vs) )?(?<second>.+)`,
  `(?<first>.+?) ${RESULT}`,
].map((form) => new RegExp(`^${form}$`, "i"));

/** The result as the first-named club has it, turned round if that club is away. */
function resultOf(text: string, atHome: boolean): Score | Outcome {
  const [own, other] = text.split(/\D+/).filter(Boolean).map(Number);
  if (own !== undefined) return atHome ? { home: own, away: other! } : { home: other!, away: own };
  if (/^d/i.test(text)) return "draw";
  return /^l/i.test(text) === atHome ? "away" : "home";
}

/**
 * Reads "Arsenal 2-0 Chelsea", "Arsenal beat Chelsea" or "Arsenal draw". Each takes the next match
 * that fits and is not yet taken: with two clubs, one at the first's ground if there is one.
 */
function readAssumptions(
  texts: readonly string[],
  remaining: readonly Pairing[],
  clubNamed: (spelling: string) => number,
): Assumption[] {
  const open = new Set(remaining);
  return texts.map((text) => {
    const words = text.trim().replace(/\s+/g, " ");
    const parts = FORMS.map((form) => form.exec(words)).find(Boolean)?.groups;
    if (!parts) {
      throw new Refusal(
        "invalid",
        `"${words}" is not a result. Write "Arsenal 2-0 Chelsea", or put win, draw or loss for the score.`,
      );
    }
    const first = clubNamed(parts.first!);
    const second = parts.second === undefined ? undefined : clubNamed(parts.second);
    const [atHome, away] = [
      [first, second],
      [second, first],
    ].map(
      ([host, visitor]) =>
        (match: Pairing): boolean =>
          match.home === (host ?? match.home) && match.away === (visitor ?? match.away),
    );
    const match =
      (second === undefined ? undefined : [...open].find(atHome!)) ??
      [...open].find((each) => atHome!(each) || away!(each));
    if (!match) {
      throw new Refusal(
        "invalid",
        `"${words}": no such match is left to play, or it is assumed twice.`,
      );
    }
    open.delete(match);
    return { match, result: resultOf(parts.result!, match.home === first) };
  });
}

/** The assumptions about a stored season's remaining matches, each with its form in a reply. */
export async function loadAssumptions(
  sql: Sql,
  { moment, official: { names }, teamOf }: StoredSeason,
  texts: readonly string[],
  remaining: readonly Pairing[],
): Promise<(Assumption & { shown: Projection["assumptions"][number] })[]> {
  if (texts.length === 0) return [];
  const find = await finderAmong(sql, [...names.keys()]);
  const clubNamed = (spelling: string): number => {
    const found = find(spelling);
    if (found) return found.id;
    const all = [...names.values()].sort().join(", ");
    throw new Refusal(
      "not_found",
      `${moment.league} has no "${spelling}" this season. It has ${all}.`,
    );
  };
  return readAssumptions(texts, remaining, clubNamed).map(({ match, result }) => {
    const text = typeof result === "string" ? result : `${result.home}-${result.away}`;
    const shown = { home: teamOf(match.home), away: teamOf(match.away), result: text };
    return { match, result, shown };
  });
}
