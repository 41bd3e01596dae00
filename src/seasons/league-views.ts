import type { Clock } from "../platform/time/clock.js";
import type { Database } from "../platform/db/database.js";
import { asyncCache } from "../platform/memoised.js";
import type { Forecaster } from "../maths/ratings/forecaster.js";
import { projectCup } from "./cup-projection.js";
import { projectSeason, type SimulationOptions } from "./projection.js";
import { rateSeason } from "./ratings.js";
import type { AnyProjection, Ratings } from "../forecasts/schemas.js";
import {
  digest,
  forecasterFor,
  loadSeason,
  seasonKey,
  type SeasonRequest,
} from "./stored-season.js";
import { historyOf, type HistoryRequest, type ProjectionHistory } from "./history.js";

/** What the baseline says of a whole league. Each answer is kept until its data changes. */
export interface LeagueViews {
  ratings(request: SeasonRequest): Promise<Ratings>;
  projection(request: SeasonRequest & SimulationOptions): Promise<AnyProjection>;
  history(request: HistoryRequest): Promise<ProjectionHistory>;
}

export function createLeagueViews(db: Database, clock: Clock): LeagueViews {
  const ratings = asyncCache<Ratings>(32);
  const projections = asyncCache<AnyProjection>(64);
  // Rating the teams is most of a projection, and a what-if needs the same ratings.
  const forecasters = asyncCache<Forecaster>(1);
  return {
    history: (request) => historyOf(db, clock(), request),

    async ratings(request) {
      const season = await loadSeason(db, clock(), request);
      return ratings([digest(seasonKey(season))], () => rateSeason(db, season));
    },

    async projection({ simulations, seed, assume, fixtures, ...request }) {
      const season = await loadSeason(db, clock(), request);
      const options = { simulations, seed, assume, fixtures };
      const { league, moment, historyVersion } = season;
      return projections([digest(seasonKey(season)), options], async () => {
        const history = [league.scope, league.kind, moment.day, historyVersion];
        const forecaster = await forecasters(history, () => forecasterFor(db, season));
        return (league.kind === "league" ? projectSeason : projectCup)(
          db,
          season,
          options,
          forecaster,
        );
      });
    },
  };
}
