import { callLimits } from "../../platform/llm/models.js";
import type { Install } from "../../platform/services.js";
import { searchLimits } from "../news/search.js";
import { staleBefore } from "../news/stored.js";
import { standingSql, type Standing } from "./cache.js";
import type { PredictRequest } from "../brief.js";
import { SEARCH } from "../constants.js";
import { BUILTIN, describeVariant, inAnyLanguage, shortHash, type Variant } from "../variant.js";
import type { RunTags } from "../../platform/runs/constants.js";
import { callsOf } from "./budget.js";

/** One predict workflow, as a caller or a round starts it. */
export interface PlannedPrediction {
  id: string;
  request: PredictRequest;
  summary: string;
  /** Whether the cache already has this prediction. */
  cached: boolean;
  /** Whether this variant has ever predicted this match soundly. */
  covered: boolean;
  tags: Omit<RunTags, "kind">;
  /** The keys of the model calls that it can make. */
  calls: string[];
  /** The jobs of one lane wait for the same model. */
  lane?: string;
}

interface Row extends Standing {
  match_id: number;
  variant_id: string;
  league: string;
  match_day: string;
  clubs: string;
  data_version: number;
  tries: number;
  covered: boolean;
}

function slug(text: string): string {
  const letters = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return letters
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 80);
}

/**
 * One job for each match and variant, in the order of the matches. A job's id is the same for
 * everyone who asks in one `scope` on the same data, so they share one workflow; it moves on once
 * a run has ended, so a degraded or failed one can be tried again.
 */
export async function planPredictions(
  { db, config, clock }: Install,
  { matchIds, variants, scope }: { matchIds: number[]; variants: Variant[]; scope: string },
): Promise<PlannedPrediction[]> {
  const now = clock();
  const standing = standingSql({
    ids: "ARRAY[variant.id, variant.twin]",
    news: "variant.news",
    now: "$3",
    stale: "$6::timestamptz",
  });
  const rows = await db.query<Row>(
    `SELECT m.id AS match_id, variant.id AS variant_id, m.league, m.match_day,
       h.name || ' v ' || a.name AS clubs, state.data_version, earlier.*, standing.*
     FROM unnest($1::integer[]) WITH ORDINALITY AS wanted (id, place)
     JOIN matches m USING (id)
     JOIN teams h ON h.id = m.home_id
     JOIN teams a ON a.id = m.away_id
     CROSS JOIN LATERAL data_version(m, $3) AS state (data_version)
     CROSS JOIN unnest($2::text[], $4::text[], $5::boolean[]) WITH ORDINALITY AS variant (id, twin, news, place)
     CROSS JOIN LATERAL (${standing}) standing
     CROSS JOIN LATERAL (
       SELECT count(*) + (
           SELECT count(*) FROM runs WHERE (status = 'failed' OR result ? 'stood')
             AND subject = jsonb_build_object('match_id', m.id, 'variant_id', variant.id)
         ) AS tries,
         count(*) FILTER (WHERE NOT p.degraded) > 0 AS covered
       FROM predictions p WHERE p.match_id = m.id AND p.variant_id = variant.id
     ) earlier
     ORDER BY wanted.place, variant.place`,
    [
      matchIds,
      variants.map((variant) => variant.variant_id),
      now,
      variants.map((variant) => inAnyLanguage(variant).at(-1)),
      variants.map(({ news }) => news),
      staleBefore(config, now),
    ],
  );
  return rows.map(({ match_id, variant_id, league, clubs, search_is_due, ...row }) => {
    const variant = variants.find((each) => each.variant_id === variant_id)!;
    const state = shortHash([match_id, variant_id, row.data_version, row.tries, scope]);
    return {
      id: `predict-${league}-${row.match_day}-${slug(clubs)}-${variant.mode}-${state}`,
      request: { match_id, variant_id, search: search_is_due ? searchLimits(config) : undefined },
      summary: `${clubs}: ${describeVariant(variant)}`,
      cached: row.prediction_id !== null && !search_is_due,
      covered: row.covered,
      tags: { league, match: match_id, mode: variant.mode },
      calls: callsOf(variant).filter((call) => call !== SEARCH || search_is_due),
      lane:
        callLimits(config, variant.model).lane ?? (variant.model === BUILTIN ? BUILTIN : undefined),
    };
  });
}
