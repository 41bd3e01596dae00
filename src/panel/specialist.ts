import type { Words } from "../platform/language.js";
import type { SideSituation } from "../maths/ratings/situation.js";
import type { ClubContext, MatchContext } from "../forecasts/match-context.js";
import type { Naming } from "../forecasts/words/naming.js";
import type { Story } from "./news/story.js";
import { SIDES, type Side } from "../presentation/sides.js";

/** One fact, and what the built-in analyst makes of it, if anything. */
export interface Finding {
  text: Words;
  /** The side that it is told of, if one. */
  about?: Side;
  /** Of a story: when and where it was published. */
  source?: { date: string; url: string };
  /** `lean` is positive towards the home side; about 0.3 is a clear sign. */
  reading?: { lean: number; claim: Words };
}

/** One agent on the panel. Its prompts are prompts/agents/NAME_VERSION.md. */
export interface Specialist {
  /** What its evidence is about, as the built-in analyst says it. */
  subject: Words;
  /** The built-in analyst's confidence: how much this kind of evidence is worth. */
  reliability: number;
  /** The share of LLM_TIMEOUT_SECONDS that one attempt may take. */
  timeoutShare: number;
  /** What the baseline has already made of this kind of evidence. */
  counted(context: MatchContext, naming: Naming): string;
  /** With no findings, the report is `no_data` and no model is called. */
  findings(context: MatchContext & { stories: Story[] }, naming: Naming): Finding[];
}

/** One side of the match, under the name that facts give it. */
export interface OneSide extends ClubContext {
  side: Side;
  name: string;
  situation: SideSituation;
}

/** A fact about one side. If it is read as `good` for that side, or bad when negative, `claim` says how. */
export interface SideFinding {
  text: Words;
  good?: number;
  /** By default, the fact itself. */
  claim?: Words;
}

/** What `finders` find of the home side, and then of the away side. */
export function ofEachSide(
  context: MatchContext,
  naming: Naming,
  ...finders: ((
    own: OneSide,
    context: MatchContext,
    naming: Naming,
  ) => SideFinding | SideFinding[])[]
): Finding[] {
  return SIDES.flatMap((side) => {
    const situation = context.baseline.situation[side];
    const own = { ...context[side], side, name: naming.club(context[side].team), situation };
    return finders
      .flatMap((find) => find(own, context, naming))
      .map(({ text, good, claim = text }) => ({
        about: side,
        text,
        reading: good === undefined ? undefined : { lean: side === "home" ? good : -good, claim },
      }));
  });
}
