import { randomUUID } from "node:crypto";
import {
  OWN_DATABASE,
  policyReader,
  type DatabaseRules,
  type Policy,
} from "../../platform/access/policy.js";
import type { Sql } from "../../platform/db/database.js";
import { keepRefusal, Refusal } from "../../platform/errors.js";
import type { Services } from "../../platform/services.js";
import { VERSION } from "../../platform/version.js";
import { digest, loadCatalog, readCatalog, storeCatalog, type Catalog } from "./catalog.js";
import { clickHouseSizes, readClickHouseCatalog } from "./clickhouse/catalog.js";
import { guardedNames, withCommonValues } from "./common-values.js";
import { grantsOf, type Grants } from "../guard/grants.js";
import { loadParser } from "../guard/tree.js";
import { ownReaderUrl, SET_OWN_LOGIN } from "./login.js";
import { refreshOwnData, viewVersions } from "./own-data.js";
import { isPglite, openCopies, type ViewRows } from "./pglite/copies.js";
import { indexSchema, type SchemaIndex } from "../knowledge/search.js";
import { withSession, type Session, type Target } from "./session.js";
import { sharedPlaces } from "../queries/shares.js";

/** Queries at once in one process: in all, and of one user. */
const CONNECTIONS = [12, 3] as const;
const SANDBOXES = [2, 1] as const;
/** Raise this when a catalog gains a field. */
const CATALOG_FORMAT = 3;

// The server's counters lag by some seconds, and a replica has none.
const WRITES = `
  SELECT sum(n_tup_ins + n_tup_upd + n_tup_del) AS rows, sum(pg_relation_filenode(relid)::int8) AS files,
    pg_last_wal_replay_lsn() AS replayed
  FROM pg_stat_user_tables`;

/** Whose share a read takes, and what stops it. Touchline's own reads have no user. */
export interface Reader {
  user?: string;
  signal?: AbortSignal;
  /** How much of the time-out the query's earlier parts have used. */
  spentMs?: number;
  /** What it reads of Touchline's own views. On PGlite, nothing else need be there. */
  views?: ViewRows;
}

/** What one role can ask about, under the policy as it now stands. */
export interface View {
  policy: Policy;
  review: boolean;
  readable: Grants[];
  /** Why each of its other databases cannot be read at present. */
  unreachable: Map<string, Refusal>;
  schema: SchemaIndex;
  /** For a role with several databases, whose rows are joined in Touchline's own. */
  ownCatalog?: Catalog;
}

export const hasFootball = ({ readable }: View): boolean =>
  readable.some(({ database }) => database === OWN_DATABASE);

/** The named databases. Holds catalogs and indexes in memory, and no connection between calls. */
export interface Databases {
  policy(): Policy;
  viewFor(role: string): Promise<View>;
  refresh(database: string): Promise<Catalog>;
  read<Result>(
    database: string,
    work: (session: Session) => Promise<Result>,
    reader?: Reader,
  ): Promise<Result>;
  /** Changes when the data behind a view does. */
  dataVersion(view: View): Promise<string>;
}

/** Whether a database's catalog lists common values. Touchline's own has only views. */
const hasValues = (database: string, { kind }: DatabaseRules): boolean =>
  database !== OWN_DATABASE && kind !== "clickhouse";

/** Keeps the result of the first call that succeeds. */
function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () =>
    (made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    }));
}

export function openDatabases(services: Services, env = process.env): Databases {
  const { config, db, clock } = services;
  const policy = policyReader(config.ASK_POLICY);
  const onPglite = once(async () => !config.ASK_DATABASE_URL && (await isPglite(db)));
  const ownUrl = once(
    async () =>
      config.ASK_DATABASE_URL ?? ownReaderUrl(db, config.DATABASE_URL, config.ASK_TEMP_MB),
  );
  const timeoutMs = config.ASK_TIMEOUT_SECONDS * 1000;
  const waitMs = Math.max(timeoutMs, 30_000);
  const takeConnection = sharedPlaces(...CONNECTIONS, waitMs);
  const takeSandbox = sharedPlaces(...SANDBOXES, waitMs);
  const copies = openCopies(services);
  const catalogs = new Map<string, Catalog>();
  const views = new Map<string, { stamp: string; view: View }>();

  function givenUrl(database: string, rules: DatabaseRules): string {
    const variable = rules.url_env!;
    const url = env[variable];
    const [scheme, wrong] =
      rules.kind === "clickhouse" ? ["https", /^(?!https?:)/i] : ["postgres", /^https?:/i];
    if (url && URL.canParse(url) && !wrong.test(url)) return url;
    throw new Refusal("unavailable", `Set ${variable} to the ${scheme}:// address of ${database}.`);
  }

  /** Changes when a stored catalog may be of something else. An upgrade can change the views. */
  function sourceOf(database: string, rules: DatabaseRules): string {
    const url = database === OWN_DATABASE ? config.ASK_DATABASE_URL : givenUrl(database, rules);
    const guarded = hasValues(database, rules) && guardedNames(policy(), database);
    return digest([VERSION, CATALOG_FORMAT, rules.schemas, rules.extension_schemas, url, guarded]);
  }

  async function connect<Result>(
    database: string,
    typeSchemas: string[],
    work: (session: Session) => Promise<Result>,
    { user = "", signal, spentMs, views: needed = {} }: Reader = {},
  ): Promise<Result> {
    const rules = policy().databases.get(database)!;
    const own = database === OWN_DATABASE;
    const copied = own && (await onPglite());
    let gone = Promise.resolve();
    const target: Target = {
      name: database,
      url: copied ? "" : own ? await ownUrl() : givenUrl(database, rules),
      extensionSchemas: [...rules.extension_schemas, ...typeSchemas],
      allowPrivileged: rules.allow_privileged_login,
      remedy: own ? SET_OWN_LOGIN : `Set ${rules.url_env} to a login that can only read`,
      timeoutMs,
      maxBytes: config.ASK_MAX_BYTES,
      memoryBytes: config.ASK_MEMORY_MB * 2 ** 20,
      tempBytes: config.ASK_TEMP_MB * 2 ** 20,
      signal,
      spentMs,
      onStop: (ending) => void (gone = ending),
    };
    const giveBack = await (copied ? takeSandbox : takeConnection)(user, signal);
    try {
      if (rules.kind === "clickhouse") {
        const { withClickHouse } = await import("./clickhouse/session.js");
        return await withClickHouse(target, work);
      }
      if (!copied) return await withSession(target, work);
      return await copies.lend(needed, (socket) => withSession({ ...target, socket }, work));
    } finally {
      // A server process that is slow to end still counts against its user.
      void gone.then(giveBack);
    }
  }

  const read: Databases["read"] = (database, work, reader) =>
    connect(database, catalogs.get(database)?.typeSchemas ?? [], work, reader);

  async function versionOf(database: string): Promise<unknown> {
    if (database !== OWN_DATABASE) {
      const rules = policy().databases.get(database)!;
      return read(database, ({ trusted }) =>
        rules.kind === "clickhouse" ? clickHouseSizes(trusted, rules) : trusted.query(WRITES),
      ).catch(() => randomUUID());
    }
    await refreshOwnData(services);
    return viewVersions(db);
  }

  async function dataVersion({ readable }: View): Promise<string> {
    return digest(await Promise.all(readable.map(({ database }) => versionOf(database))));
  }

  async function refresh(database: string): Promise<Catalog> {
    const rules = policy().databases.get(database)!;
    const [source, guarded] = [sourceOf(database, rules), guardedNames(policy(), database)];
    const readFrom = async (reader: Sql): Promise<Catalog> => {
      if (rules.kind === "clickhouse") return readClickHouseCatalog(reader, rules);
      const read = await readCatalog(reader, rules);
      return hasValues(database, rules) ? withCommonValues(reader, read, guarded) : read;
    };
    const catalog =
      database === OWN_DATABASE && (await onPglite())
        ? await readCatalog(db, rules)
        : await connect(database, [], ({ trusted }) => readFrom(trusted));
    await storeCatalog(db, database, source, catalog, clock());
    return catalog;
  }

  async function catalogOf(database: string, rules: DatabaseRules): Promise<Catalog> {
    const source = sourceOf(database, rules);
    const stored = await loadCatalog(db, database, source, catalogs.get(database));
    const catalog = stored ?? (await refresh(database));
    catalogs.set(database, catalog);
    return catalog;
  }

  async function viewFor(role: string): Promise<View> {
    await loadParser();
    const current = policy();
    const rules = current.roles.get(role);
    const unreachable = new Map<string, Refusal>();
    const setAside = (database: string, error: unknown): [] => {
      unreachable.set(database, keepRefusal(error));
      return [];
    };
    const given = Object.keys(rules?.databases ?? {}).filter(
      (database) => !config.ASK_ALONE || database !== OWN_DATABASE,
    );
    const found = await Promise.all(
      given.map((database) =>
        catalogOf(database, current.databases.get(database)!).then(
          (catalog) => [{ database, catalog }],
          (error: unknown) => setAside(database, error),
        ),
      ),
    );
    const ownCatalog =
      found.length > 1
        ? (found.flat().find(({ database }) => database === OWN_DATABASE)?.catalog ??
          (await catalogOf(OWN_DATABASE, current.databases.get(OWN_DATABASE)!).catch(
            () => undefined,
          )))
        : undefined;
    const versions = [ownCatalog, ...found.map(([each]) => each?.catalog)].map(
      (each) => each?.version,
    );
    const stamp = [current.version, ...versions].join();
    const known = views.get(role);
    if (known?.stamp === stamp) return known.view;

    const readable = found.flat().flatMap(({ database, catalog }) => {
      try {
        return [grantsOf(current, role, database, catalog)];
      } catch (error) {
        return setAside(database, error);
      }
    });
    const review = rules?.review ?? false;
    const schema = indexSchema(readable, review);
    const view = { policy: current, review, readable, unreachable, schema, ownCatalog };
    views.set(role, { stamp, view });
    return view;
  }

  return { policy, viewFor, refresh, read, dataVersion };
}
