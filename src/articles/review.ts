import { flatRollup, sum } from "d3-array";
import { z } from "zod";
import { noticesOf } from "../data/providers/notices.js";
import { remainingOf } from "../football/competitions/remaining.js";
import { isOn, lastFinished } from "../football/matches/rounds.js";
import { underlyingOf } from "../football/tables/expected-points.js";
import { outcomeOf } from "../maths/markets/grid.js";
import { Refusal } from "../platform/errors.js";
import { chanceIn } from "../presentation/races.js";
import { morningsOf, type ProjectionHistory } from "../seasons/history.js";
import { runInsOf } from "../seasons/run-ins.js";
import { loadSeason, type StoredSeason } from "../seasons/stored-season.js";
import { article, headOf, section, subjectOf, type ArticleInput, type Writer } from "./article.js";
import { reviewWords } from "./review-words.js";
import { findings, type Findings } from "./review-findings.js";
import { judge, tallyOf, type JudgedMatch, type Published } from "./said.js";
import { otherSide } from "../presentation/sides.js";

export const roundReview = article
  .extend({ ...findings.shape, sections: z.array(section).describe("The article, part by part") })
  .meta({ id: "RoundReview" });
export type RoundReview = z.output<typeof roundReview>;

/** What a published site said, and whose xG it may draw on. */
interface ForSite {
  published: Published;
  xgSources: readonly string[];
}

/** A winner that had less than this chance, and this much less than the loser, made an upset. */
const UPSET = { chance: 0.3, gap: 0.15 };
/** A smaller move is within the simulation's own noise. */
const LEAST_MOVE = 0.02;

export function upsetsOf(results: JudgedMatch[]): Findings["upsets"] {
  return results
    .flatMap((match) => {
      const side = outcomeOf(match.score);
      if (side === "draw") return [];
      const [chance, theirs] = [match.probabilities[side], match.probabilities[otherSide(side)]];
      return chance < UPSET.chance && theirs - chance >= UPSET.gap
        ? { ...match, winner: match[side], chance }
        : [];
    })
    .sort((a, b) => a.chance - b.chance);
}

function racesOf({ races, items }: ProjectionHistory, days: string[]): Findings["races"] {
  const [earlier = [], later = []] = days.map((wanted) =>
    items.filter(({ day }) => day === wanted),
  );
  if (!earlier[0] || earlier[0].phase !== later[0]?.phase) return [];
  const teams = new Map([...earlier, ...later].map(({ team }) => [team.id, team]));
  return races.map((zone) => {
    const chanceOf = (id: number, all: typeof items): number => {
      const point = all.find(({ team }) => team.id === id);
      return point ? chanceIn(zone, point) : 0;
    };
    const movers = [...teams.values()].map((team) => ({
      team,
      before: chanceOf(team.id, earlier),
      after: chanceOf(team.id, later),
    }));
    const size = ({ before, after }: (typeof movers)[number]): number => Math.abs(after - before);
    return {
      zone,
      movers: movers.filter((each) => size(each) >= LEAST_MOVE).sort((a, b) => size(b) - size(a)),
    };
  });
}

function deductionsSince(
  first: string,
  { table, matches, teamOf }: StoredSeason,
): Findings["deductions"] {
  return flatRollup(
    table.deductions.filter(({ day }) => (day ?? matches.at(-1)!.day) >= first),
    (own) => sum(own, ({ points }) => points),
    ({ team }) => team,
  ).flatMap(([id, points]) => (points === 0 ? [] : { team: teamOf(id), points }));
}

function hasEnded({ league, official, table }: StoredSeason): boolean {
  const left = remainingOf(official.format, table, official.season === league.seasons[0]);
  return (
    !left.mayBeMissing &&
    left.stored.length + left.unlisted.length === 0 &&
    (table.rules.split.length === 0 || table.table.hasSplit)
  );
}

export async function reviewRound(
  writer: Writer,
  asked: ArticleInput,
  publisher?: ForSite,
): Promise<RoundReview> {
  const found = await subjectOf(writer, asked, lastFinished, "no finished round");
  const subject = { ...found, matches: found.round.filter(isOn) };
  const { league, season, rounds, round } = subject;
  const which = { league: league.code, season };
  const mornings = await morningsOf(writer.db, writer.clock(), which, rounds);
  const after = mornings[rounds.indexOf(round)];
  if (!after)
    throw new Refusal(
      "not_found",
      `Round ${asked.round} of ${league.code} ${season} has no result yet.`,
    );
  const earlier = mornings.slice(0, rounds.indexOf(round));
  const days = [earlier.findLast(Boolean) ?? rounds[0]![0]!.match_day, after];
  const [results, history, stored, [notices]] = await Promise.all([
    judge(writer, subject.matches, publisher?.published),
    writer.leagueViews.history({ ...which, days }),
    loadSeason(writer.db, writer.clock(), { ...which, as_of: after }),
    noticesOf(writer, [{ ...which, before: after }]),
  ]);
  const underlying =
    league.kind === "league"
      ? await underlyingOf(writer.db, stored.table, publisher?.xgSources)
      : undefined;
  const said = results.filter((match) => match.stored);
  const priced = said.filter(({ market }) => market);
  const facts: Findings = {
    season_over:
      league.kind === "league"
        ? hasEnded(stored)
        : round.some(({ stage, score }) => stage === "Final" && score),
    results,
    upsets: upsetsOf(results),
    races: racesOf(history, days),
    deductions: deductionsSince(days[0]!, stored),
    xg: stored.standings.items
      .flatMap(({ team }) => {
        const own = underlying?.get(team.id);
        return own ? { team, ...own } : [];
      })
      .sort((a, b) => b.earned - b.expected_points - (a.earned - a.expected_points)),
    run_ins: runInsOf(stored),
    forecasts: {
      all: tallyOf(said),
      priced: tallyOf(priced),
      bookmakers: tallyOf(priced, "market"),
    },
  };

  return {
    ...headOf(subject),
    ...reviewWords(
      subject,
      facts,
      stored.standings,
      after === mornings.findLast(Boolean) ? undefined : after,
    ),
    ...facts,
    ...notices!,
  };
}
