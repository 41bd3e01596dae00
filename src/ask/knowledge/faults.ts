import type { Identity } from "../../platform/access/caller.js";
import { keepRefusal } from "../../platform/errors.js";
import type { View } from "../backends/databases.js";
import type { Plan } from "../queries/plan.js";
import type { AskServices } from "../queries/query.js";
import { rehearse } from "./admission.js";
import { ownExamples, planOfExample } from "./examples.js";
import { readKnowledge } from "./file.js";
import { normalise } from "./parameters.js";
import { allTerms, plansOfTerm } from "./terms.js";

/** Someone of a role, with a stand-in for each attribute that its row filters read. */
function someoneOf(role: string, { readable }: View): Identity {
  const names = readable.flatMap(({ tables }) =>
    [...tables.values()].flatMap(({ filter }) => filter?.attributes ?? []),
  );
  return { user: "doctor", role, attributes: Object.fromEntries(names.map((name) => [name, "0"])) };
}

/** Each term and verified query that no role could use, by name, and how many are sound. */
export async function checkKnowledge({
  db,
  config,
  databases,
}: AskServices): Promise<{ terms: number; queries: number; faults: string[] }> {
  const file = readKnowledge(config.ASK_KNOWLEDGE);
  const faults = [...(file.unreadable ? [file.unreadable] : []), ...file.faults];
  const roles = [...databases.policy().roles.keys()].sort(
    (a, b) => Number(b === "admin") - Number(a === "admin"),
  );
  async function isSound(
    label: string,
    planFor: (view: View, who: Identity) => Plan | undefined,
  ): Promise<boolean> {
    let first: string | undefined;
    for (const role of roles) {
      try {
        const view = await databases.viewFor(role);
        const plan = planFor(view, someoneOf(role, view));
        if (plan) await rehearse(databases, plan);
        return true;
      } catch (error) {
        const { message } = keepRefusal(error);
        first ??= message;
      }
    }
    faults.push(`${label}: ${first ?? "The policy has no role."}`);
    return false;
  }

  let [terms, queries] = [0, 0];
  for (const term of await allTerms(db, config.ASK_KNOWLEDGE)) {
    if (await isSound(`term "${term.name}"`, (view, who) => plansOfTerm(view, who, term)[0]))
      terms++;
  }
  const seen = new Set<string>();
  for (const example of await ownExamples(db, config.ASK_KNOWLEDGE)) {
    const label = `query "${example.question.en}"`;
    const key = `${example.source} ${example.database} ${normalise(example.question.en)}`;
    if (seen.has(key)) faults.push(`${label}: An earlier one has the same wording.`);
    else if (await isSound(label, (view, who) => planOfExample(view, who, example))) queries++;
    seen.add(key);
  }
  return { terms, queries, faults };
}
