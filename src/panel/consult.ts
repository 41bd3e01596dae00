import type { BriefedRequest, BriefFact, Slice } from "./brief.js";
import { builtinReport } from "./builtin.js";
import { withoutReport } from "./constants.js";
import { SPECIALIST_REPLY, type AskModel, type SpecialistReply } from "./replies.js";
import type { AgentOutput, Report } from "./schemas.js";
import { supportedPart, supports, type Shown, type Spellings } from "./support.js";
import { BUILTIN, type Variant } from "./variant.js";

export function listFacts(facts: BriefFact[]): string {
  return facts.map(({ id, text }) => `[${id}] ${text.en}`).join("\n");
}

export function asShown({ text, about }: BriefFact): Shown {
  return { text: text.en, about };
}

/** Keeps the evidence that is true to the fact it cites, however the id is dressed: F3, [F3], f03 or 3. */
function checkEvidence(
  evidence: SpecialistReply["evidence"],
  facts: BriefFact[],
  spellings: Spellings,
): Report["evidence"] {
  return evidence.flatMap((item) => {
    const number = /^\W*F?\s*(\d+)\W*$/i.exec(item?.fact_id.slice(0, 20) ?? "")?.[1];
    const cited = facts.find(({ id }) => id === `F${Number(number)}`);
    if (!cited || !item?.claim || !supports(asShown(cited), item.claim, spellings)) return [];
    return { fact_id: cited.id, claim: item.claim, fact: cited.text.en };
  });
}

export async function consult(
  slice: Slice,
  request: BriefedRequest,
  variant: Variant,
  ask: AskModel,
): Promise<AgentOutput> {
  const { agent, facts } = slice;
  if (facts.length === 0) return withoutReport(agent);
  const model = variant.specialist_model!;
  const reported = { ...withoutReport(agent), status: "ok" as const, model };
  if (variant.model === BUILTIN)
    return { ...reported, report: builtinReport(slice, request, "en") };

  const briefing = `Match: ${request.heading}\nYour brief: ${agent}\nThe baseline already counts ${slice.counted}.`;
  const user = `${briefing}\n\nFacts:\n${listFacts(facts)}\n\nWhat does the baseline miss?`;
  const { value, usage } = await ask(
    { model, system: variant.prompts[agent]!, user },
    SPECIALIST_REPLY,
  );
  const evidence = checkEvidence(value.evidence, facts, request.spellings);
  const summary = supportedPart(
    value.summary,
    [{ text: briefing }, ...facts.map(asShown)],
    request.spellings,
  );
  return {
    ...reported,
    report: { ...value, summary: summary.text, evidence },
    dropped_evidence: value.evidence.length - evidence.length,
    dropped_sentences: summary.dropped,
    usage,
  };
}
