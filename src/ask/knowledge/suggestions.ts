import type { Identity } from "../../platform/access/caller.js";
import { OWN_DATABASE } from "../../platform/access/policy.js";
import type { Language } from "../../platform/language.js";
import { askModel } from "../agent/open.js";
import { hasFootball, type View } from "../backends/databases.js";
import { admitted } from "./admission.js";
import { askableExamples, examplesFor } from "./examples.js";
import { askingOf } from "../plain/answer.js";
import { plainSuggestions } from "../plain/suggestions.js";
import type { AskServices } from "../queries/query.js";

const SUGGESTIONS = 8;

/** The team's own examples lead. With no model, questions that show what else is understood come next. */
export async function suggestionsFor(
  services: AskServices,
  view: View,
  who: Identity,
  language: Language,
): Promise<string[]> {
  const { db, config, clock } = services;
  const examples = await examplesFor(services, view, who);
  const plain =
    hasFootball(view) && !askModel(config)
      ? await plainSuggestions(
          await askingOf(db, "", clock()),
          language,
          (sql) => !!admitted(view, who, { sql, database: OWN_DATABASE }),
        )
      : [];
  const own = examples.filter(({ source }) => source !== "shipped");
  const all = [...askableExamples(own, language), ...plain, ...askableExamples(examples, language)];
  return [...new Set(all)].slice(0, SUGGESTIONS);
}
