import { z } from "zod";
import { noticesOf } from "../data/providers/notices.js";
import type { Fixture } from "../football/matches/fixture.js";
import type { DataNotices } from "../football/matches/missing-results.js";
import type { Rates } from "../maths/markets/grid.js";
import { BASELINE_VERSION } from "../maths/ratings/version.js";
import type { Baselines } from "./baselines.js";
import { makeForecast, type Forecast } from "./forecast.js";
import type { Caveats } from "./words/summary.js";
import type { Install } from "../platform/services.js";
import type { Baseline } from "./schemas.js";

export type Reader = Install & { baselines: Baselines };

/** Parts a republished prediction's run id from the number that makes it unique. */
export const EDITION = "#";

export const origin = z.object({
  source: z
    .enum(["prediction", "baseline"])
    .describe("A prediction from before kick-off that nothing has overtaken, or else the baseline"),
  prediction_id: z.int().nullable(),
  mode: z.string(),
  model: z.string(),
  degraded: z.boolean(),
  overtaken_id: z
    .int()
    .nullable()
    .describe("A model's prediction that is not shown, as results or team news have come in since"),
});
type Origin = z.output<typeof origin>;

export interface CurrentForecast extends Forecast {
  origin: Origin;
  notices: DataNotices;
}

const STATISTICAL = {
  source: "baseline",
  prediction_id: null,
  mode: "baseline",
  model: "builtin",
  degraded: false,
} as const;

interface Stored extends Pick<Origin, "prediction_id" | "mode" | "model" | "degraded"> {
  match_id: number;
  baseline: Baseline;
  published: Rates | null;
  caveats: Caveats;
}

/** SQL for a prediction's rates after the analysts' verdict, or null where none gave one. */
export const PUBLISHED_RATES = `CASE WHEN (home_rate, away_rate) <> (baseline_home_rate, baseline_away_rate)
        OR details -> 'explanation' @> '[{"factor": "panel"}]'
      THEN json_build_object('home', home_rate, 'away', away_rate) END`;

/** For each match, its standing prediction if it has one, and the last that a model made. */
const PREDICTIONS = `
  WITH made AS (
    -- The last three digits of a version count overdue results, which change no chance.
    SELECT p.match_id, p.id, p.data_version / 1000 AS data_version, v.mode, v.model, p.degraded,
      v.model <> 'builtin' AND NOT p.degraded AS by_model,
      v.model_language <> $4 AS in_other_language,
      -- A prediction that is weighed again keeps the place that it had.
      min(p.id) OVER (PARTITION BY p.match_id, split_part(p.workflow_id, '${EDITION}', 1)) AS first_id,
      -- Once a match has begun, what was said before it stands for good.
      m.status IN ('live', 'finished', 'abandoned')
        OR (p.data_version / 1000 >= data_version(m, $2) / 1000 AND v.baseline_version = $3) AS stands
    FROM matches m JOIN predictions p ON p.match_id = m.id JOIN variants v ON v.id = p.variant_id
    WHERE m.id = ANY ($1) AND NOT p.retrospective AND p.created_at < m.kickoff AND NOT v.anonymous
      AND v.mode <> 'blind'
  ), best AS (
    SELECT DISTINCT ON (match_id) *, max(id) FILTER (WHERE by_model) OVER (PARTITION BY match_id) AS last_paid
    FROM made
    ORDER BY match_id, stands DESC, data_version DESC, by_model DESC, degraded, mode = 'baseline',
      in_other_language IS TRUE, first_id DESC, id DESC
  )
  SELECT best.match_id, stands, CASE WHEN NOT (stands AND by_model) THEN last_paid END AS overtaken_id,
    p.id AS prediction_id, mode, model, best.degraded, details -> 'baseline' AS baseline,
    ${PUBLISHED_RATES} AS published,
    json_strip_nulls(json_build_object(
      'missing_results', details -> 'missing_results', 'unread_note', details -> 'unread_note'
    )) AS caveats
  FROM best JOIN predictions p USING (id)`;

/**
 * Each fixture's one forecast, in the same order. A stored prediction is explained from what it was
 * made from, and gives way to the baseline as soon as anything that it read has changed. With
 * `statistical`, no prediction is looked for.
 */
export async function currentForecasts(
  reader: Reader,
  fixtures: (Fixture & Pick<Baseline, "tie">)[],
  { statistical = false } = {},
): Promise<CurrentForecast[]> {
  const { db, clock, baselines } = reader;
  const [rows, notices] = await Promise.all([
    db.query<Stored & Pick<Origin, "overtaken_id"> & { stands: boolean }>(PREDICTIONS, [
      statistical ? [] : fixtures.map(({ id }) => id),
      clock(),
      BASELINE_VERSION,
      reader.config.TOUCHLINE_LANGUAGE,
    ]),
    noticesOf(
      reader,
      fixtures.map(({ league, season, match_day }) => ({ league, season, before: match_day })),
    ),
  ]);
  const predicted = new Map(rows.map((row) => [row.match_id, row]));
  const others = fixtures.filter(({ id }) => !predicted.get(id)?.stands);
  const fresh = others.length > 0 ? await baselines.forecast(others) : [];
  return fixtures.map(({ id, home, away }, at) => {
    const [clubs, stored] = [{ home: home.name, away: away.name }, predicted.get(id)];
    const overtaken_id = stored?.overtaken_id ?? null;
    if (!stored?.stands) {
      const caveats = { missing_results: notices[at]!.missing?.count };
      return {
        ...makeForecast({ clubs, baseline: fresh.shift()!, caveats }),
        origin: { ...STATISTICAL, overtaken_id },
        notices: notices[at]!,
      };
    }
    const { prediction_id, mode, model, degraded, caveats, baseline } = stored;
    const published = stored.published ?? undefined;
    return {
      ...makeForecast({ clubs, baseline, published, caveats }),
      origin: { source: "prediction", prediction_id, mode, model, degraded, overtaken_id },
      notices: notices[at]!,
    };
  });
}
