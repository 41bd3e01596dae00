import type { Baselines } from "../forecasts/baselines.js";
import type { Language } from "../platform/language.js";
import { callLimits, type CallLimits } from "../platform/llm/models.js";
import { getFixture } from "../football/matches/fixture.js";
import { MAX_NOTE_LENGTH } from "../football/matches/notes.js";
import type { Clubs } from "../forecasts/words/explanation.js";
import { loadMatchContext } from "../forecasts/match-context.js";
import { hiddenNames, realNames, type Naming } from "../forecasts/words/naming.js";
import { storiesOf } from "./news/stored.js";
import type { Finding, Specialist } from "./specialist.js";
import { agentsOf, SPECIALISTS, type Agent } from "./specialists/index.js";
import { spellingsOf } from "./spellings.js";
import type { Spellings } from "./support.js";
import { BUILTIN, type Mode, type Variant } from "./variant.js";
import type { Install } from "../platform/services.js";
import type { Baseline } from "../forecasts/schemas.js";
import { bySide } from "../presentation/sides.js";

/** A fact as the panel holds it. Models read it in English. */
export interface BriefFact extends Finding {
  id: string;
}

/** One specialist's facts, numbered across the whole panel. Only the built-in analysts get readings. */
export interface Slice {
  agent: Agent;
  facts: BriefFact[];
  /** What the baseline has already made of them. */
  counted: string;
  limits: CallLimits;
}

/** Which match to predict, and how. It keeps this name from the caller to the stored row. */
export interface PredictRequest {
  match_id: number;
  variant_id: string;
  /** The call budget that pays, if any. */
  budget?: string;
  /** Take a specialist's report from another variant that made the very same call. */
  share?: boolean;
  /** The language in which it was asked for. */
  language?: Language;
  /** The run of the round that it is part of. */
  round?: string;
  /** Set if the news is to be searched first. */
  search?: CallLimits;
  /** With a search: predict even if that finds nothing new. */
  refresh?: boolean;
}

/** A request with what every agent is told of its match. */
export interface BriefedRequest extends PredictRequest {
  mode: Mode;
  heading: string;
  clubs: Clubs;
  spellings: Spellings;
}

/** The state of the data when a prediction began. */
export interface BaselineSnapshot {
  baseline: Baseline;
  data_version: number;
  missing_results: number;
  /** The latest note, if the match has one. */
  note?: string;
  /** The id of the match's last story. */
  news_through?: number;
  began_at: string;
}

export interface Brief {
  request: BriefedRequest;
  snapshot: BaselineSnapshot;
  slices: Slice[];
  limits: CallLimits;
}

function slicesOf(
  context: Parameters<Specialist["findings"]>[0],
  naming: Naming,
  variant: Variant,
  limits: CallLimits,
): Slice[] {
  let count = 0;
  return agentsOf(variant).map((agent) => {
    const specialist = SPECIALISTS[agent];
    const facts = specialist.findings(context, naming).map(({ reading, ...finding }) => ({
      id: `F${++count}`,
      ...finding,
      reading: variant.model === BUILTIN ? reading : undefined,
    }));
    const timeoutMs = Math.ceil(limits.timeoutMs * specialist.timeoutShare);
    return {
      agent,
      facts,
      counted: specialist.counted(context, naming),
      limits: { ...limits, timeoutMs },
    };
  });
}

export async function loadBrief(
  { db, clock, config, baselines }: Install & { baselines: Baselines },
  request: PredictRequest,
  variant: Variant,
): Promise<Brief> {
  const { match_id: matchId } = request;
  const now = clock();
  // The version is read first: if data changes meanwhile, this prediction only looks out of date.
  const [state] = await db.query<Pick<BaselineSnapshot, "data_version" | "missing_results">>(
    "SELECT data_version(m, $2), missing_results(m, $2) FROM matches m WHERE id = $1",
    [matchId, now],
  );
  const fixture = await getFixture(db, matchId, now);
  const [[baseline], found, news] = await Promise.all([
    baselines.forecast([fixture]),
    variant.mode === "baseline" ? undefined : loadMatchContext(db, fixture, now),
    variant.news ? storiesOf(db, fixture, now) : undefined,
  ]);
  const context = found && { ...found, baseline: baseline!, stories: news?.stories ?? [] };
  const naming = variant.anonymous ? hiddenNames(fixture) : realNames(fixture);
  const reading = callLimits(config, variant.specialist_model ?? variant.model);
  const slices = context ? slicesOf(context, naming, variant, reading) : [];
  const note = naming.remark(context?.notes.at(-1)?.text ?? null, MAX_NOTE_LENGTH) ?? undefined;
  return {
    request: {
      ...request,
      variant_id: variant.variant_id,
      mode: variant.mode,
      heading: naming.heading,
      clubs: bySide((side) => naming.club(fixture[side])),
      spellings: spellingsOf(fixture, variant.model === BUILTIN ? undefined : context, naming),
    },
    snapshot: {
      ...state!,
      baseline: baseline!,
      note,
      news_through: news?.through,
      began_at: now.toISOString(),
    },
    slices,
    limits: callLimits(config, variant.model),
  };
}
