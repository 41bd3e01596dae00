import { z } from "zod";
import { SHOWN_UNASKED } from "../../football/competitions/leagues.js";
import type { Sql } from "../../platform/db/database.js";
import { pageQuery, readCursor, toPage, type Page } from "../../platform/db/paging.js";
import { Refusal } from "../../platform/errors.js";
import { leagueCode, rowId } from "../../platform/fields.js";
import { language, words, type Language, type Words } from "../../platform/language.js";
import { FIXTURE_TABLES, MATCH_LABEL, type MatchStatus } from "../../football/matches/fixture.js";
import { pricesColumn, type Prices } from "../../football/matches/prices.js";
import { compareWithMarket } from "../../maths/markets/prices.js";
import { summariseForecast } from "../../maths/markets/summary.js";
import { makeForecast } from "../../forecasts/forecast.js";
import { mode, VARIANT_COLUMNS } from "../variant.js";
import type { StoredRun } from "../../platform/runs/runs.js";
import { temporalUrl } from "../../platform/runs/temporal-url.js";
import {
  adviceFor,
  creditedSources,
  creditsOf,
  missingFrom,
} from "../../data/providers/notices.js";
import type { Prediction, PredictionDetails } from "./prediction.js";
import type { StoredDetails, Translation } from "./publish.js";
import { lackedResults } from "./warnings.js";
import type { Install } from "../../platform/services.js";
import { EDITION, PUBLISHED_RATES } from "../../forecasts/current.js";
import type { Rates } from "../../maths/markets/grid.js";

type Reader = Install & { language?: Language };

type Row = Omit<
  Prediction,
  keyof PredictionDetails | "market" | "cached" | "temporal_url" | "missing" | "currency"
> & {
  match_day: string | null;
  /** Where a `preview` is stored, a `reasoning` that repeats it is no model's. */
  details: StoredDetails & { preview?: string };
  published: Rates | null;
  chinese: Translation | null;
  prices: Prices;
  /** Null if the prediction has lost its match. */
  status: MatchStatus | null;
};

const CALLED_OFF: Partial<Record<MatchStatus | "removed", Words>> = {
  removed: words(
    "This prediction is void: its match was taken out, or merged into another.",
    "这条预测已作废：比赛已被移除或合并。",
  ),
  postponed: words("This match was postponed.", "这场比赛已推迟。"),
  cancelled: words("This match was cancelled.", "这场比赛已取消。"),
  abandoned: words("This match was abandoned.", "这场比赛已中止。"),
};

/** Newest first. `where` may use `p`, `v`, `m` and `l`. */
async function select(
  reader: Reader,
  where: string,
  values: unknown[],
  limit = 1,
): Promise<Prediction[]> {
  const { db, config, language: wanted } = reader;
  const rows = await db.query<Row>(
    `SELECT p.id, coalesce(p.match_id, p.former_match_id) AS match_id,
       coalesce(p.former_match, ${MATCH_LABEL}) AS match,
       ${VARIANT_COLUMNS},
       json_build_object('home', p.p_home, 'draw', p.p_draw, 'away', p.p_away) AS probabilities,
       json_build_object('home', p.home_rate, 'away', p.away_rate) AS expected_goals,
       json_build_object('home', p.home_goals, 'away', p.away_goals) AS score,
       json_build_object('expected_goals', json_build_object('home', p.verdict_home_rate, 'away', p.verdict_away_rate)) AS verdict,
       p.trust, p.language, CASE WHEN ${wanted ? wanted === "zh" : "p.language = 'zh'"} THEN p.chinese END AS chinese,
       p.retrospective, p.degraded, coalesce(l.simulated, false) AS simulated,
       p.data_version, p.workflow_id, p.created_at,
       (SELECT json_build_object('status', status, 'outcome_hit', outcome_hit, 'rps', rps,
          'score', CASE WHEN status = 'scored' THEN json_build_object('home', home_goals, 'away', away_goals) END)
        FROM settlements WHERE prediction_id = p.id) AS settlement,
       p.agent_outputs, p.facts, p.details, ${PUBLISHED_RATES} AS published,
       ${pricesColumn("pre")} AS prices, m.status, m.match_day,
       ${creditedSources("m.league")} AS credits
     FROM predictions p
     LEFT JOIN (${FIXTURE_TABLES}) ON m.id = p.match_id
     JOIN variants v ON v.id = p.variant_id
     WHERE ${where}
     ORDER BY p.id DESC LIMIT ${limit}`,
    values,
  );
  const lacking = rows.filter(({ details, match_day }) => match_day && details.missing_results > 0);
  const stillMissing = await missingFrom(
    reader,
    lacking.map(({ match, match_day }) => ({ ...match, before: match_day! })),
  );
  const coming = rows.filter(({ status }) => status === "scheduled");
  const advice = await adviceFor(
    reader,
    coming.map(({ match }) => match),
  );
  // Prices move and matches are called off without changing a prediction, so both are read now.
  return rows.map((stored) => {
    const { details, published, chinese, prices, status, verdict, match_day: _, ...row } = stored;
    const missing = stillMissing[lacking.indexOf(stored)] ?? null;
    const language = chinese ? "zh" : "en";
    const forecast = makeForecast({
      clubs: { home: row.match.home.name, away: row.match.away.name },
      baseline: details.baseline,
      published: published ?? undefined,
      blind: row.mode === "blind",
      caveats: details,
    });
    const asStored = { ...row, ...details, ...chinese };
    // The numbers are as stored. Their words are today's, as in every other view of the forecast.
    const { baseline, markets, preview, explanation } = forecast.inFull(language);
    const warnings = asStored.warnings.map((warning) =>
      missing && warning === lackedResults(missing.count)[language]
        ? missing.text[language]
        : warning,
    );
    return {
      ...asStored,
      baseline,
      markets,
      preview,
      explanation,
      reasoning: (asStored.reasoning !== asStored.preview && asStored.reasoning) || preview,
      language,
      missing,
      advice: missing ? undefined : advice[coming.indexOf(stored)],
      credits: creditsOf(row.credits),
      through: forecast.chances.through,
      currency: config.LLM_CURRENCY,
      cached: false,
      temporal_url: temporalUrl(config, row.workflow_id.split(EDITION)[0]!),
      verdict: {
        ...verdict,
        probabilities: summariseForecast(verdict.expected_goals).probabilities,
      },
      warnings: [CALLED_OFF[status ?? "removed"]?.[language] ?? [], warnings].flat(),
      market: compareWithMarket(forecast.grid, prices),
    };
  });
}

export async function getPrediction(reader: Reader, id: number): Promise<Prediction> {
  const [found] = await select(reader, "p.id = $1", [id]);
  if (!found) throw new Refusal("not_found", `There is no prediction ${id}.`);
  return found;
}

export async function predictionOfRun(
  reader: Reader,
  runId: string,
): Promise<Prediction | undefined> {
  const [made] = await select(reader, "p.workflow_id = $1", [runId]);
  if (made) return made;
  // A run whose search found nothing new ends with the prediction that stood.
  const [stood] = await select(
    reader,
    "p.id = (SELECT (result -> 'prediction_id')::integer FROM runs WHERE id = $1)",
    [runId],
  );
  return stood && { ...stood, cached: true };
}

export const predictionQuery = pageQuery.extend({
  match_id: rowId.optional(),
  league: leagueCode.optional(),
  mode: mode.optional(),
  language: language.optional().describe("By default, the one in which each was asked for"),
});

export async function listPredictions(
  reader: Reader,
  query: z.output<typeof predictionQuery>,
): Promise<Page<Prediction>> {
  const found = await select(
    { ...reader, language: query.language },
    `($1::integer IS NULL OR p.match_id = $1 OR p.former_match_id = $1)
     AND ($2::text IS NULL OR coalesce(m.league, p.former_match ->> 'league') = $2)
     AND ($3::text IS NULL OR v.mode = $3) AND ($4::integer IS NULL OR p.id < $4)
     AND ($1 IS NOT NULL OR $2 IS NOT NULL OR m.id IS NULL OR ${SHOWN_UNASKED})`,
    [query.match_id, query.league, query.mode, readCursor(query.cursor, rowId)],
    query.limit + 1,
  );
  return toPage(found, query.limit, ({ id }) => id);
}

/** A prediction outlives its run, and still names it. This is that run, without its steps. */
export async function prunedRun(sql: Sql, runId: string): Promise<StoredRun | undefined> {
  const [run] = await sql.query<StoredRun>(
    `SELECT workflow_id AS id, 'predict' AS kind, 'completed' AS status, false AS cancelled,
       json_build_object('match_id', match_id, 'variant_id', variant_id) AS subject, NULL AS owner,
       json_build_object('prediction_id', id, 'degraded', degraded) AS result, NULL AS error,
       created_at, created_at AS finished_at, '[]'::json AS steps
     FROM predictions WHERE workflow_id = $1`,
    [runId],
  );
  return run;
}
