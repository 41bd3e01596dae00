import pLimit from "p-limit";
import { OWN_DATABASE, policyReader, type DatabaseRules, type Policy } from "../access/policy.js";
import { Refusal } from "../errors.js";
import type { Services } from "../services.js";
import { VERSION } from "../version.js";
import { digest, loadCatalog, readCatalog, storeCatalog, type Catalog } from "./catalog.js";
import { grantsOf, type Grants } from "./guard/grants.js";
import { loadParser } from "./guard/tree.js";
import { ownReaderUrl, refusePglite, SET_OWN_LOGIN } from "./login.js";
import { indexSchema, type SchemaIndex } from "./search.js";
import { withSession, type Session } from "./session.js";
import { readSynonyms, type Synonyms } from "./synonyms.js";

const MAX_CONNECTIONS = 8;

/** What one role can ask about, under the policy as it now stands. */
export interface View {
  policy: Policy;
  review: boolean;
  readable: Grants[];
  /** Why each of its other databases cannot be read at present. */
  unreachable: Map<string, Refusal>;
  schema: SchemaIndex;
}

/** The named databases. Holds catalogs and indexes in memory, and no connection between calls. */
export interface Databases {
  policy(): Policy;
  synonyms(): Synonyms;
  /** Refuses where asking cannot work at all. */
  ready(): Promise<void>;
  viewFor(role: string): Promise<View>;
  refresh(database: string): Promise<Catalog>;
  read<Result>(database: string, work: (session: Session) => Promise<Result>): Promise<Result>;
}

/** Keeps the result of the first call that succeeds. */
function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () =>
    (made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    }));
}

export function openDatabases({ config, db, clock }: Services, env = process.env): Databases {
  const policy = policyReader(config.ASK_POLICY);
  const ready = once(async () => void (await Promise.all([refusePglite(db), loadParser()])));
  const ownUrl = once(async () => config.ASK_DATABASE_URL ?? ownReaderUrl(db, config.DATABASE_URL));
  const limit = pLimit(MAX_CONNECTIONS);
  const catalogs = new Map<string, Catalog>();
  const views = new Map<string, { stamp: string; view: View }>();
  let shipped: Synonyms | undefined;
  const synonyms = (): Synonyms => (shipped ??= readSynonyms());

  function givenUrl(database: string, rules: DatabaseRules): string {
    const variable = rules.url_env!;
    const url = env[variable];
    if (url && URL.canParse(url)) return url;
    throw new Refusal("unavailable", `Set ${variable} to the postgres:// address of ${database}.`);
  }

  /** Changes when a stored catalog may be of something else. An upgrade can change the views. */
  function sourceOf(database: string, rules: DatabaseRules): string {
    const url = database === OWN_DATABASE ? config.ASK_DATABASE_URL : givenUrl(database, rules);
    return digest([VERSION, rules.schemas, rules.extension_schemas, url]);
  }

  const read: Databases["read"] = async (database, work) => {
    await ready();
    const rules = policy().databases.get(database)!;
    const own = database === OWN_DATABASE;
    const target = {
      name: database,
      url: own ? await ownUrl() : givenUrl(database, rules),
      extensionSchemas: rules.extension_schemas,
      allowPrivileged: rules.allow_privileged_login,
      remedy: own ? SET_OWN_LOGIN : `Set ${rules.url_env} to a login that can only read`,
      timeoutMs: config.ASK_TIMEOUT_SECONDS * 1000,
      maxBytes: config.ASK_MAX_BYTES,
    };
    return limit(() => withSession(target, work));
  };

  async function refresh(database: string): Promise<Catalog> {
    const rules = policy().databases.get(database)!;
    const catalog = await read(database, ({ trusted }) => readCatalog(trusted, rules));
    await storeCatalog(db, database, sourceOf(database, rules), catalog, clock());
    return catalog;
  }

  async function catalogOf(database: string, rules: DatabaseRules): Promise<Catalog> {
    const stored = await loadCatalog(
      db,
      database,
      sourceOf(database, rules),
      catalogs.get(database),
    );
    const catalog = stored ?? (await refresh(database));
    catalogs.set(database, catalog);
    return catalog;
  }

  async function viewFor(role: string): Promise<View> {
    await ready();
    const current = policy();
    const rules = current.roles.get(role);
    const unreachable = new Map<string, Refusal>();
    const setAside = (database: string, error: unknown): [] => {
      if (!(error instanceof Refusal)) throw error;
      unreachable.set(database, error);
      return [];
    };
    const found = await Promise.all(
      Object.keys(rules?.databases ?? {}).map((database) =>
        catalogOf(database, current.databases.get(database)!).then(
          (catalog) => [{ database, catalog }],
          (error: unknown) => setAside(database, error),
        ),
      ),
    );
    const stamp = [current.version, ...found.map(([each]) => each?.catalog.version)].join();
    const known = views.get(role);
    if (known?.stamp === stamp) return known.view;

    const readable = found.flat().flatMap(({ database, catalog }) => {
      try {
        return [grantsOf(current, role, database, catalog)];
      } catch (error) {
        return setAside(database, error);
      }
    });
    const schema = indexSchema(readable, synonyms());
    const view = { policy: current, review: rules?.review ?? false, readable, unreachable, schema };
    views.set(role, { stamp, view });
    return view;
  }

  return { policy, synonyms, ready, viewFor, refresh, read };
}
