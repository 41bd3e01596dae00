import { windowStart, type PlayedMatch } from "../../maths/ratings/history.js";
import { COEFFICIENTS, EUROPE, scopesBehind } from "../../maths/ratings/associations.js";
import { inScope, type WalkOptions } from "../../maths/scoring/backtest.js";
import { expandCodes, LEAGUES } from "../../football/competitions/listed.js";
import { Refusal } from "../../platform/errors.js";
import type { Workbooks } from "../../data/files/files.js";
import { loadMatches, type LoadedMatch } from "../../data/files/load.js";
import type { DataProblem } from "../../data/problems.js";
import { attachLineups } from "./file-lineups.js";

export interface MatchFiles {
  matches: PlayedMatch[];
  /** Rows and files that were left out, and values that were dropped. */
  problems: DataProblem[];
}

function playedMatch(match: LoadedMatch): PlayedMatch {
  return {
    league: match.league,
    kind: match.kind,
    scope: match.scope,
    tier: match.tier,
    season: match.season,
    day: match.day,
    home: match.home,
    away: match.away,
    countries: match.countries,
    neutral: match.neutral,
    score: match.score!,
    awarded: match.awarded,
    playedScore: match.played_score,
    shots: match.shots,
    shotsOnTarget: match.shots_on_target,
    corners: match.corners,
    redCards: match.red_cards,
    xg: match.xg,
    closingPrices: pricesOf(match.close_odds, match.close_totals),
    preClosingPrices: pricesOf(match.pre_odds, match.pre_totals),
  };
}

function pricesOf(
  odds: LoadedMatch["pre_odds"],
  totals: LoadedMatch["pre_totals"],
): PlayedMatch["closingPrices"] {
  if (!odds) return null;
  return {
    home: odds.home,
    draw: odds.draw,
    away: odds.away,
    over: totals?.over,
    under: totals?.under,
  };
}

/**
 * The played matches in files or folders of any source's format, each once. With `leagues`, only
 * what their forecasts need is read, and with `walk` only what that backtest needs. If one league is
 * given and no file names it, those that name none are taken to be it. To read .xlsx files too, pass
 * `await unpackWorkbooks(paths)`.
 */
export function readMatches(
  paths: readonly string[],
  leagues?: readonly string[],
  workbooks?: Workbooks,
  walk: Pick<WalkOptions, "from" | "to" | "inputs"> = {},
): MatchFiles {
  // A league reads UEFA's cups too, for its clubs' rest.
  const scopes =
    leagues &&
    expandCodes(leagues).flatMap((code) => {
      const scope = LEAGUES.get(code)?.scope;
      if (!scope) {
        const fix =
          "For a competition of your own, import its files and backtest it without --data";
        const known = [...LEAGUES.keys()].join(", ");
        throw new Refusal(
          "invalid",
          `${code} is no listed league. ${fix}. The listed ones are ${known}.`,
        );
      }
      return [...scopesBehind(scope), ...(COEFFICIENTS.has(scope) ? [EUROPE] : [])];
    });
  const only = leagues?.length === 1 ? leagues[0] : undefined;
  const since = walk.from && windowStart(`${Number.parseInt(walk.from)}-01-01`);
  // A row's season can still move by a year, once it is seen among the others.
  const priced = { leagues, from: walk.from && String(Number.parseInt(walk.from) - 1) };
  const goals_for = walk.inputs === "goals" ? priced : undefined;
  const options = { scopes, workbooks, since, goals_for };
  const named = loadMatches(paths, options);
  const isUnnamed =
    only !== undefined &&
    !named.matches.some(({ league }) => expandCodes([only]).includes(league)) &&
    named.problems.some(({ severity }) => severity === "error");
  const { matches, problems, lineups } = isUnnamed
    ? loadMatches(paths, { ...options, league: only })
    : named;
  const played = matches.filter((each) => each.status === "finished").map(playedMatch);
  const scores = (some?: string[]): boolean =>
    played.some((match) => inScope(match, { ...walk, leagues: some }));
  // With nothing to score, the caller will want to say which seasons there are.
  if (since && !(leagues?.every((code) => scores([code])) ?? scores()))
    return readMatches(paths, leagues, workbooks);
  return { matches: played, problems: problems.concat(attachLineups(played, lineups)) };
}
