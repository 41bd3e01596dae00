import { keepRefusal, Refusal } from "../platform/errors.js";
import { DAY_MS } from "../platform/time/local-time.js";
import type { AskServices } from "./queries/query.js";
import { forgetQuestions } from "./questions.js";
import type { CatalogReport } from "./schemas.js";

/** Reads every database's catalog again. One that is down keeps its last, and is reported. */
export async function refreshCatalogs({ databases }: AskServices): Promise<CatalogReport> {
  const reports = [...databases.policy().databases.keys()].map(async (name) => {
    const read = await databases.refresh(name).catch(keepRefusal);
    if (read instanceof Refusal) return { name, tables: 0, error: read.message };
    return { name, tables: read.tables.length, error: null };
  });
  return { databases: await Promise.all(reports) };
}

export function forgetOldQuestions({ db, config, clock }: AskServices): Promise<void> {
  return forgetQuestions(db, new Date(clock().getTime() - config.ASK_KEEP_DAYS * DAY_MS));
}
