import { upsetsOf } from "../../articles/review.js";
import { judge, tallyOf } from "../../articles/said.js";
import type { League } from "../../football/competitions/leagues.js";
import { lastFinished, loadRounds } from "../../football/matches/rounds.js";
import { underlyingOf } from "../../football/tables/expected-points.js";
import { outcomeOf } from "../../maths/markets/grid.js";
import { runInsOf } from "../../seasons/run-ins.js";
import { loadSeason, seasonKey, type StoredSeason } from "../../seasons/stored-season.js";
import type { Store } from "../../threads/tasks.js";

type Rows = (store: Store, season: StoredSeason) => Promise<object[]>;

/** What a league's rows of a view depend on, and how to compute them. */
export type Source = (
  store: Store,
  league: League,
) => Promise<{ key: unknown; rows(): Promise<object[]> }>;

const CHANCES = ["title", "top_four", "champions_league", "promotion", "relegation"];

/** A view of a league's current season, which changes only when the season does. */
export const ofSeason =
  (rows: Rows): Source =>
  async (store, { code, kind }) => {
    const season =
      kind === "league" && (await loadSeason(store.db, store.clock(), { league: code }));
    return {
      key: season && seasonKey(season),
      rows: async () => (season ? rows(store, season) : []),
    };
  };

/** What `review` and `project --history` say, as rows. */
export const REVIEW_SOURCES: Record<string, Source> = {
  race_history: ofSeason(async ({ leagueViews }, { league }) => {
    const { items } = await leagueViews.history({ league: league.code });
    const earlier = new Map<string, Record<string, unknown>>();
    return items.map(({ team, zones, ...point }) => {
      const row: Record<string, unknown> = { ...zones, ...point };
      const before = earlier.get(`${point.phase} ${team.id}`);
      earlier.set(`${point.phase} ${team.id}`, row);
      const changes = CHANCES.filter((name) => before && name in row).map((name) => [
        `${name}_change`,
        Number((Number(row[name]) - Number(before![name])).toFixed(6)),
      ]);
      return {
        ...row,
        ...Object.fromEntries(changes),
        team_id: team.id,
        latest: point.day === items.at(-1)!.day,
      };
    });
  }),

  expected_points: ofSeason(async ({ db }, { table, standings }) => {
    const underlying = await underlyingOf(db, table);
    return standings.items.flatMap(({ team, played }) => {
      const own = underlying.get(team.id);
      return own ? { ...own, team_id: team.id, played, points_won: own.earned } : [];
    });
  }),

  run_ins: ofSeason(async (_, season) =>
    runInsOf(season).map(({ team, ...left }) => ({ ...left, team_id: team.id })),
  ),

  async last_round(store, { code: league, current_season: season }) {
    const results = await judge(
      store,
      lastFinished(await loadRounds(store.db, { league, season }, store.clock())),
    );
    const upsets = upsetsOf(results).map(({ match_id }) => match_id);
    const rows = results.map((match) => {
      const { match_id, stored, probabilities, score, market } = match;
      const [ours, theirs] = [
        tallyOf(stored ? [match] : []),
        tallyOf(market ? [match] : [], "market"),
      ];
      return {
        ...{
          match_id,
          stored,
          outcome_chance: probabilities[outcomeOf(score)],
          upset: upsets.includes(match_id),
        },
        ...{ called: ours && ours.right > 0, rps: ours?.rps },
        ...{ bookmakers_called: theirs && theirs.right > 0, bookmakers_rps: theirs?.rps },
      };
    });
    return { key: rows, rows: async () => rows };
  },
};
