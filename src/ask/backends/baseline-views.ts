import { loadSeason, seasonKey, USUAL_SIMULATION } from "../../seasons/stored-season.js";
import { listLeagues, type League } from "../../football/competitions/leagues.js";
import { FINAL } from "../../football/competitions/stages.js";
import { jsonb } from "../../platform/db/jsonb.js";
import { findMatches } from "../../football/matches/matches.js";
import { BASELINE_VERSION } from "../../maths/ratings/version.js";
import type { Store } from "../../threads/tasks.js";
import { digest } from "./catalog.js";
import { leaguesNamed } from "../queries/conditions.js";
import type { Guarded } from "../guard/guard.js";
import { currentForecasts } from "../../forecasts/current.js";
import { nextRoundMatches } from "../../football/matches/rounds.js";
import { ofSeason, REVIEW_SOURCES, type Source } from "./review-views.js";

const SIMULATION = { ...USUAL_SIMULATION, fixtures: 0 };
const MOST_FIXTURES = 1000;
/** More than lies between two rounds of a cup. */
const LONGEST_BREAK_DAYS = 100;

const NO_ROWS: Awaited<ReturnType<Source>> = { key: null, rows: async () => [] };

async function mayBeUnderWay({ db, clock }: Store, cup: League): Promise<boolean> {
  const recent = await db.query(
    `SELECT FROM matches WHERE league = $1 AND season = $2
       AND kickoff > $3::timestamptz - make_interval(days => $4) LIMIT 1`,
    [cup.code, cup.current_season, clock(), LONGEST_BREAK_DAYS],
  );
  return recent.length > 0;
}

const SOURCES: Record<string, Source> = {
  ...REVIEW_SOURCES,

  ratings: ofSeason(async ({ leagueViews }, { league }) => {
    const { as_of, items } = await leagueViews.ratings({ league: league.code });
    return items.map(({ team, attack, defence, strength }, at) => ({
      as_of,
      rank: at + 1,
      team_id: team.id,
      attack,
      defence,
      strength,
    }));
  }),

  async projections(services, league) {
    if (league.kind !== "league" && !(await mayBeUnderWay(services, league))) return NO_ROWS;
    return {
      key: seasonKey(await loadSeason(services.db, services.clock(), { league: league.code })),
      async rows() {
        const made = await services.leagueViews.projection({ league: league.code, ...SIMULATION });
        const { as_of, remaining_matches } = made;
        if (made.kind === "cup") {
          const isWon = made.bracket.some(({ round, ties }) => round === FINAL && ties[0]?.winner);
          if (isWon || made.items.length === 0) return [];
          // A cup of open draws lists only the teams that are left.
          const chances = new Map(made.items.map(({ team, title }) => [team.id, title]));
          const entrants = await services.db.query<{ team_id: number }>(
            `SELECT DISTINCT unnest(ARRAY[home_id, away_id]) AS team_id
             FROM matches WHERE league = $1 AND season = $2`,
            [league.code, league.current_season],
          );
          return entrants.map(({ team_id }) => ({
            team_id,
            title: chances.get(team_id) ?? 0,
            as_of,
          }));
        }
        return made.items.map(({ team, zones, positions, ...club }) => ({
          ...zones,
          ...club,
          team_id: team.id,
          as_of,
          remaining_matches,
        }));
      },
    };
  },

  async forecasts(services, { code }) {
    const [db, now] = [services.db, services.clock()];
    const coming = { league: code, status: "scheduled", from: now.toISOString() } as const;
    const fixtures = await findMatches(db, coming, now, MOST_FIXTURES);
    if (fixtures.length === 0) return NO_ROWS;
    // The last fixture's data version counts every result that any of them reads.
    const state = await db.query(
      `SELECT data_version(m, $2), (SELECT sum(changes) FROM season_changes WHERE league = m.league) AS changes,
         (SELECT count(*) || ':' || max(id) FROM predictions WHERE match_id = ANY ($3)) AS predicted
       FROM matches m WHERE id = $1`,
      [fixtures.at(-1)!.id, now, fixtures.map(({ id }) => id)],
    );
    return {
      key: [fixtures, state],
      async rows() {
        const next = new Set((await nextRoundMatches(db, code, now)).map(({ id }) => id));
        const forecasts = await currentForecasts(services, fixtures);
        return forecasts.map(({ chances: { probabilities, expected_goals }, origin }, at) => ({
          match_id: fixtures[at]!.id,
          ...{ p_home: probabilities.home, p_draw: probabilities.draw, p_away: probabilities.away },
          expected_home_goals: expected_goals.home,
          expected_away_goals: expected_goals.away,
          prediction_id: origin.prediction_id,
          next_round: next.has(fixtures[at]!.id),
        }));
      },
    };
  },
};

async function refresh(services: Store, view: string, league: League): Promise<void> {
  const { db } = services;
  const { key, rows } = await SOURCES[view]!(services, league);
  const identity = [league.code, view, digest([BASELINE_VERSION, key])];
  const current = "SELECT FROM baseline_rows WHERE (league, view_name, version) = ($1, $2, $3)";
  if ((await db.query(current, identity)).length > 0) return;
  await db.query(
    `INSERT INTO baseline_rows (league, view_name, version, season, items) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (league, view_name) DO UPDATE SET version = $3, season = $4, items = $5`,
    [...identity, league.current_season, jsonb(await rows())],
  );
}

/** Computes what a query will read of these views, and no more. */
export async function refreshBaselineViews(services: Store, { tables }: Guarded): Promise<void> {
  for (const mention of tables) {
    const view = mention.grant.table.name;
    if (!Object.hasOwn(SOURCES, view)) continue;
    const named = leaguesNamed(mention);
    for (const league of await listLeagues(services.db, services.clock())) {
      if (named?.includes(league.code) ?? true) await refresh(services, view, league);
    }
  }
}
