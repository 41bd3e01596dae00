// A stored answer is shown only while the policy still allows what it read.
import type { Identity } from "../../platform/access/caller.js";
import type { Sql } from "../../platform/db/database.js";
import { unlessRefused } from "../../platform/errors.js";
import type { Databases, View } from "../backends/databases.js";
import { grantIn } from "../guard/grants.js";
import { planQuery } from "../queries/plan.js";
import { resultsOf, type StoredResult } from "../queries/results.js";
import type { Question } from "../questions.js";
import type { Read } from "../schemas.js";
import { isSensitive } from "./exposure.js";
import { filterOf, readsOf } from "./reads.js";

export interface Records {
  db: Sql;
  databases: Databases;
}

/** Undefined if the role has no rule for the table. */
function allows(view: View, who: Identity, read: Read): boolean | undefined {
  const grants = view.readable.find(({ database }) => database === read.database);
  const grant = grants && grantIn(grants, { schemaname: read.schema, relname: read.table });
  if (!grant) return undefined;
  const barred = [
    ...grant.hidden,
    ...grant.sensitive.filter((name) => !read.sensitive.includes(name)),
  ];
  const sameRows = !grant.filter || unlessRefused(() => filterOf(grant, who)) === read.filter;
  return sameRows && !read.columns.some((name) => barred.includes(name));
}

/** For a result with no record: its query must now run as it did, or meet no restriction. */
function inferReads(view: View, who: Identity, result: StoredResult): Read[] | undefined {
  const { sql, database, executed_sql } = result.shown;
  const plan = unlessRefused(() => planQuery(view, who, sql, database));
  if (!plan || (plan.queries.some(isSensitive) && !result.sensitive)) return undefined;
  const whole = plan.queries.every(({ tables }) => tables.every(({ grant }) => grant.whole));
  return whole || plan.executed === executed_sql ? readsOf(plan, who) : undefined;
}

export interface Remains {
  results: StoredResult[];
  /** Whether the question read something that is no longer allowed. */
  withdrawn: boolean;
  reads: Read[];
}

/** An admin goes by their own rule for a table, or by the asker's where they have none. */
export async function whatRemains(
  { db, databases }: Records,
  asked: Question,
  reader: Identity,
): Promise<Remains> {
  const stored = await resultsOf(db, asked.id);
  if (stored.length + asked.reads.length === 0) return { results: [], withdrawn: false, reads: [] };
  const askers = await databases.viewFor(asked.role);
  const readers = reader.role === asked.role ? askers : await databases.viewFor(reader.role);
  const isAllowed = (read: Read): boolean =>
    allows(readers, reader, read) ?? allows(askers, asked, read) ?? false;
  const kept = stored.flatMap((result) => {
    const reads = result.reads ?? inferReads(askers, asked, result);
    return reads?.every(isAllowed) ? [{ ...result, reads }] : [];
  });
  return {
    results: kept,
    withdrawn: kept.length < stored.length || !asked.reads.every(isAllowed),
    reads: [...asked.reads, ...kept.flatMap(({ reads }) => reads)],
  };
}
