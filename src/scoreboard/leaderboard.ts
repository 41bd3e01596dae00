import { group, rollup } from "d3-array";
import { createBaselines, type Baselines } from "../forecasts/baselines.js";
import { likeliestScoreOf, scoreGrid } from "../maths/markets/grid.js";
import { BASELINE_VERSION } from "../maths/ratings/version.js";
import { BUILTIN, VARIANT_COLUMNS, type VariantLabel } from "../panel/variant.js";
import type { Database, Sql } from "../platform/db/database.js";
import { Refusal } from "../platform/errors.js";
import { asyncCache } from "../platform/memoised.js";
import {
  byKickoff,
  entriesVersion,
  failuresByVariant,
  NO_CALLS,
  scoreboardEntries,
  type Entry,
} from "./entries.js";
import { OUTSIDE, outsideEntries, outsideVersion } from "./outsiders.js";
import type { LeaderboardRow, RowLabel, ScoreboardFilter } from "./schemas.js";
import { compare, labelOf, ownRps, summarise } from "./scoreboard.js";

/** A forecaster, with its entries in order of kick-off. */
interface Contender {
  label: RowLabel;
  entries: Entry[];
}

function plainLabel(mode: RowLabel["mode"], forecaster: string = mode): RowLabel {
  return {
    ...{ mode, forecaster, variant_id: mode === "outside" ? OUTSIDE + forecaster : mode },
    ...{ model: mode === "baseline" ? BUILTIN : forecaster, baseline_version: BASELINE_VERSION },
    ...{ specialist_model: null, prompt_version: null, prompt_hash: null, model_language: null },
    ...{ anonymous: false, news: false },
  };
}

async function contendersOf(
  sql: Sql,
  baselines: Baselines,
  filter: ScoreboardFilter,
): Promise<Contender[]> {
  const predicted = group(await scoreboardEntries(sql, filter), ({ variant_id }) => variant_id);
  const variants = await sql.query<VariantLabel>(
    `SELECT ${VARIANT_COLUMNS} FROM variants v WHERE id = ANY ($1) ORDER BY mode, model, prompt_version, id`,
    [[...predicted.keys()]],
  );
  const own = variants.map((each) => ({
    label: labelOf(each),
    entries: predicted.get(each.variant_id)!,
  }));
  const stored = own.filter(isBaseline).flatMap(({ entries }) => entries);
  const outside = await outsideEntries(
    sql,
    baselines,
    filter,
    new Map(stored.map((each) => [each.match_id, each.baseline_rates])),
  );
  const outsiders = [...group(outside, ({ variant_id }) => variant_id.slice(OUTSIDE.length))]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, entries]) => ({ label: plainLabel("outside", name), entries }));
  return [...own, ...outsiders];
}

function isBaseline({ label }: Contender): boolean {
  return label.mode === "baseline";
}

function chosenAmong(all: Contender[], only?: string): Contender[] {
  if (!only) return all;
  const names = only
    .toLowerCase()
    .split("|")
    .map((name) => name.trim());
  const namesOf = ({ label }: Contender): string[] => [
    label.forecaster.toLowerCase(),
    label.variant_id,
  ];
  const known = ["baseline", "market", ...all.flatMap(namesOf)];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const list =
      all
        .slice(0, 20)
        .map(({ label }) => label.forecaster)
        .join("; ") || "none";
    throw new Refusal(
      "not_found",
      `"${unknown}" has no scored forecast here. These have: ${list}.`,
    );
  }
  return all.filter(
    (each) => isBaseline(each) || namesOf(each).some((name) => names.includes(name)),
  );
}

/** The baseline and the market, on every match that anyone forecast. A stored baseline stands as it was. */
function referencesFor(contenders: Contender[]): [Contender, Contender] {
  const storedLast = contenders.toSorted((a, b) => Number(isBaseline(a)) - Number(isBaseline(b)));
  const byMatch = new Map(
    storedLast.flatMap(({ entries }) => entries).map((each) => [each.match_id, each]),
  );
  const matches = [...byMatch.values()].sort(byKickoff);
  const baseline = matches.map((each) => ({
    ...{ ...each, ...NO_CALLS, probabilities: each.baseline, own: each.baseline },
    likeliest: likeliestScoreOf(scoreGrid(each.baseline_rates)),
  }));
  const market = matches.flatMap((each) => {
    const own = each.market;
    // It is the closing line, so it has no value against that.
    return own
      ? { ...each, ...NO_CALLS, probabilities: own, own, likeliest: null, pre_closing: {} }
      : [];
  });
  return [
    { label: plainLabel("baseline"), entries: baseline },
    { label: plainLabel("market"), entries: market },
  ];
}

/** Everyone on the matches that all forecast. The market narrows nothing: it is left out if it lacks any. */
function inCommon(rivals: Contender[], baseline: Contender, market: Contender): Contender[] {
  const all = [...rivals, baseline];
  const counts = rollup(
    all.flatMap(({ entries }) => entries),
    (same) => same.length,
    ({ match_id }) => match_id,
  );
  const narrowed = [...all, market].map(({ label, entries }) => ({
    label,
    entries: entries.filter(({ match_id }) => counts.get(match_id) === all.length),
  }));
  return narrowed.filter(({ entries }) => entries.length === narrowed[0]!.entries.length);
}

/** One is ahead of another only if luck cannot explain its lead on the matches that they share. */
function ranksOf(contenders: Contender[]): Pick<LeaderboardRow, "rank" | "lowest_rank">[] {
  const scores = contenders.map(
    ({ entries }) => new Map(entries.map((each) => [each.match_id, ownRps(each)])),
  );
  const ranks = scores.map(() => ({ rank: 1, lowest_rank: scores.length }));
  scores.forEach((own, first) => {
    for (let second = 0; second < first; second++) {
      const gaps: number[] = [];
      for (const [match, score] of own) {
        const theirs = scores[second]!.get(match);
        if (theirs !== undefined) gaps.push(score - theirs);
      }
      const { verdict } = compare(gaps);
      if (verdict !== "better" && verdict !== "worse") continue;
      ranks[verdict === "better" ? first : second]!.lowest_rank--;
      ranks[verdict === "better" ? second : first]!.rank++;
    }
  });
  return ranks;
}

async function leaderboard(
  sql: Sql,
  baselines: Baselines,
  filter: ScoreboardFilter,
): Promise<LeaderboardRow[]> {
  let contenders = chosenAmong(await contendersOf(sql, baselines, filter), filter.forecasters);
  const isContest =
    filter.common === true || contenders.some(({ label }) => label.mode === "outside");
  if (isContest) {
    const [rivals, references] = [
      contenders.filter((each) => !isBaseline(each)),
      referencesFor(contenders),
    ];
    contenders = filter.common ? inCommon(rivals, ...references) : [...rivals, ...references];
  }
  contenders = contenders.filter(({ entries }) => entries.length > 0);
  const [failures, ranks] = [await failuresByVariant(sql, filter), ranksOf(contenders)];
  const gapOf = ({ verdict }: LeaderboardRow): number =>
    filter.common ? verdict.rps : verdict.vs_baseline.mean;
  return contenders
    .map(({ label, entries }, at) => ({
      ...summarise(label, entries, failures.get(label.variant_id)),
      ...ranks[at]!,
    }))
    .sort((a, b) => (isContest ? a.rank - b.rank || gapOf(a) - gapOf(b) : b.count - a.count));
}

/** Scoreboards, each kept until one of its forecasts or matches changes. */
export interface Scoreboards {
  get(filter: ScoreboardFilter): Promise<LeaderboardRow[]>;
}

export function createScoreboards(db: Database): Scoreboards {
  const kept = asyncCache<LeaderboardRow[]>(16);
  const baselines = createBaselines(db);
  return {
    get: async (filter) =>
      kept([filter, await entriesVersion(db, filter), await outsideVersion(db, filter)], () =>
        leaderboard(db, baselines, filter),
      ),
  };
}
