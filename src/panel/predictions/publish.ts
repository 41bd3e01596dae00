import type { Sql } from "../../platform/db/database.js";
import { jsonb } from "../../platform/db/jsonb.js";
import type { Language } from "../../platform/language.js";
import type { Rates } from "../../maths/markets/grid.js";
import { publishedRates } from "../../maths/scoring/trust.js";
import type { Clubs } from "../../forecasts/words/explanation.js";
import { changesSince, type Previous } from "./changes.js";
import type { Prediction, PredictionDetails } from "./prediction.js";
import { makeForecast, type Basis } from "../../forecasts/forecast.js";

/** A prediction's `details`. Its markets and its words are worked out from these when it is read. */
export type StoredDetails = Omit<PredictionDetails, "baseline" | "markets" | "preview"> &
  Pick<Basis, "baseline">;

/** The fields of a prediction that read differently in another language. */
export type Translation = Pick<Prediction, "agent_outputs" | "facts" | "warnings">;

/** All of a prediction that does not depend on trust. */
export interface Draft extends Pick<
  Prediction,
  | "workflow_id"
  | "match_id"
  | "variant_id"
  | "data_version"
  | "degraded"
  | "language"
  | "agent_outputs"
  | "facts"
> {
  clubs: Clubs;
  news_through?: number;
  /** The prediction that it weighs again. It is not stored if its variant has made a newer one. */
  edition_of?: number;
  verdict: Rates;
  /** Its `reasoning` is empty where the preview is to stand for it. */
  details: Omit<StoredDetails, "likely_scores" | "favourite" | "explanation" | "changes">;
  chinese: Translation;
}

export interface StoredPrediction {
  prediction_id: number;
  degraded: boolean;
}

/** The same variant's last prediction of the match, or else the last of any other. */
async function previousOf(
  sql: Sql,
  { match_id, variant_id, workflow_id }: Draft,
): Promise<Previous | undefined> {
  const [previous] = await sql.query<Previous>(
    `SELECT p.id, json_build_object('home', p_home, 'draw', p_draw, 'away', p_away) AS probabilities,
       details -> 'explanation' AS explanation, details ->> 'data_through' AS data_through, trust,
       variant_id = $2 AS same_variant, degraded
     FROM predictions p JOIN variants v ON v.id = p.variant_id
     WHERE match_id = $1 AND workflow_id <> $3 AND (variant_id = $2 OR NOT v.anonymous AND v.mode <> 'blind')
     ORDER BY variant_id = $2 DESC, p.id DESC LIMIT 1`,
    [match_id, variant_id, workflow_id],
  );
  return previous;
}

/** Stores a draft, `trust` of the way from the baseline to its verdict, once however often it is called. */
export async function publish(
  sql: Sql,
  draft: Draft,
  trust: number,
  now: Date,
): Promise<StoredPrediction | undefined> {
  const { clubs, verdict, details: given, chinese, edition_of, ...columns } = draft;
  const { usage, missing_results, unread_note } = given;
  const statistical = given.baseline.expected_goals;
  const rates = publishedRates(statistical, verdict, trust);
  const hasVerdict =
    verdict.home !== statistical.home ||
    verdict.away !== statistical.away ||
    (!draft.degraded && (draft.agent_outputs.length > 0 || usage.calls.length > 0));
  const [variant] = await sql.query<Pick<Prediction, "mode">>(
    "SELECT mode FROM variants WHERE id = $1",
    [draft.variant_id],
  );
  const forecast = makeForecast({
    clubs,
    baseline: given.baseline,
    published: hasVerdict ? rates : undefined,
    blind: variant?.mode === "blind",
    caveats: { missing_results, unread_note },
  });
  const { probabilities, likely_scores, favourite, explanation, baseline } = forecast.inFull("en");
  const previous = await previousOf(sql, draft);
  const changes = previous && changesSince(previous, forecast, { trust, degraded: draft.degraded });
  const changesIn = (language: Language): PredictionDetails["changes"] =>
    changes ? { ...changes, text: changes.text[language] } : null;
  const row = {
    ...columns,
    created_at: now,
    trust,
    home_rate: rates.home,
    away_rate: rates.away,
    verdict_home_rate: verdict.home,
    verdict_away_rate: verdict.away,
    baseline_home_rate: baseline.expected_goals.home,
    baseline_away_rate: baseline.expected_goals.away,
    p_home: probabilities.home,
    p_draw: probabilities.draw,
    p_away: probabilities.away,
    home_goals: likely_scores[0]!.home,
    away_goals: likely_scores[0]!.away,
    baseline_p_home: baseline.probabilities.home,
    baseline_p_draw: baseline.probabilities.draw,
    baseline_p_away: baseline.probabilities.away,
    tokens: usage.total_tokens,
    cost: usage.cost,
    latency_ms: Math.min(usage.latency_ms, 2 ** 31 - 1),
    details: {
      ...given,
      likely_scores,
      favourite,
      explanation,
      changes: changesIn("en"),
    } satisfies StoredDetails,
    chinese: { ...chinese, changes: changesIn("zh") },
  };
  const names = Object.keys(row);
  const [stored] = await sql.query<StoredPrediction>(
    `INSERT INTO predictions (${names.join(", ")}, retrospective)
     SELECT ${names.map((name) => `given.${name}`).join(", ")},
       given.created_at >= m.kickoff OR m.status IN ('live', 'finished', 'abandoned')
     FROM jsonb_populate_record(NULL::predictions, $1) given
     JOIN matches m ON m.id = given.match_id
     WHERE NOT EXISTS (
       SELECT FROM predictions
       WHERE match_id = m.id AND variant_id = given.variant_id AND NOT degraded AND id > $2
     )
     ON CONFLICT (workflow_id) DO UPDATE SET workflow_id = excluded.workflow_id
     RETURNING id AS prediction_id, degraded`,
    [jsonb(row), edition_of],
  );
  return stored;
}
