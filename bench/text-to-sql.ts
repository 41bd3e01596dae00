import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import pg from "pg";
import { parsePolicy } from "../src/platform/access/policy.js";
import { readCatalog } from "../src/ask/backends/catalog.js";
import { grantsOf, type Grants } from "../src/ask/guard/grants.js";
import { guard } from "../src/ask/guard/guard.js";
import { withSession, type Target } from "../src/ask/backends/session.js";

/** A question of defog's sql-eval or of FootballDB. */
export interface GoldQuestion {
  set: "defog" | "defog-idk" | "footballdb-dev" | "footballdb-train";
  database: string;
  question: string;
  /** Equally good statements. `{a, b}` in one means any of those columns. */
  gold: string[];
}

/** A loaded database, with the address of a login that can only read it. */
export interface GoldDatabase {
  name: string;
  schemas: string[];
  url: string;
}

const FOOTBALL_DB = "footballdb";
const FOOTBALL_TABLES = `world_cup stadium national_team national_opponent_team world_cup_result league
  club coach player club_league_history coach_club_team player_club_team player_fact plays_match`;

export function goldQuestions(folder: string): GoldQuestion[] {
  const defog = readdirSync(join(folder, "defog/questions")).flatMap((file) => {
    const text = readFileSync(join(folder, "defog/questions", file));
    const rows = parse<Record<string, string>>(text, { columns: true, relax_quotes: true });
    const unanswerable = file === "idk.csv";
    return rows.map((row): GoldQuestion => ({
      set: unanswerable ? "defog-idk" : "defog",
      database: row.db_name!,
      question: [row.question, unanswerable ? "" : row.instructions].filter(Boolean).join("\n"),
      gold: unanswerable ? [] : row.query!.split(";").filter((each) => each.trim()),
    }));
  });
  const football = (["dev", "train"] as const).flatMap((part) => {
    const text = readFileSync(join(folder, `footballdb/questions/${part}.json`), "utf8");
    return (JSON.parse(text) as { question: string; query: string }[]).map(
      ({ question, query }): GoldQuestion => ({
        set: `footballdb-${part}`,
        database: FOOTBALL_DB,
        question,
        gold: [query],
      }),
    );
  });
  return [...defog, ...football];
}

/** A gold statement for each non-empty choice of its optional columns, all of them first. */
export function spellOut(gold: string): string[] {
  const options = /\{([^{}]+)\}/.exec(gold);
  if (!options) return [gold];
  const columns = options[1]!.split(",");
  return Array.from({ length: 2 ** columns.length - 1 }, (_, without) => {
    const chosen = columns.filter((_, at) => !(without & (1 << at))).join(",");
    return gold.replace(options[0], chosen).replaceAll("{}", chosen);
  });
}

async function on<Result>(
  url: string,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client(url);
  await client.connect();
  return work(client).finally(() => client.end());
}

function footballDump(folder: string): string {
  const dumps = FOOTBALL_TABLES.split(/\s+/).map((table) =>
    gunzipSync(readFileSync(join(folder, `footballdb/db/${table}.sql.gz`))).toString(),
  );
  const rights = /^(alter table \w+\s+owner to \w+|grant [\w, ]+ on \w+ to \w+);/gim;
  return `CREATE SCHEMA exp_v3; SET search_path = exp_v3; ${dumps.join("\n").replace(rights, "")}`;
}

/** Turns defog's column descriptions into the comments that the agent reads. */
function commentsOf(folder: string, name: string): string {
  const { table_metadata: tables } = JSON.parse(
    readFileSync(join(folder, `defog/databases/${name}.json`), "utf8"),
  ) as { table_metadata: Record<string, { column_name: string; column_description?: string }[]> };
  const comments = Object.entries(tables).flatMap(([table, columns]) =>
    columns
      .filter((column) => column.column_description)
      .map(({ column_name, column_description }) => {
        const comment = `COMMENT ON COLUMN ${table}.${column_name} IS ${pg.escapeLiteral(column_description!)}`;
        // A few described columns are not in the dumps.
        return `DO $load$ BEGIN ${comment}; EXCEPTION WHEN undefined_column OR undefined_table THEN END $load$;`;
      }),
  );
  return comments.join("\n");
}

/** Makes a database from a script, on the server of `ownerUrl`, with a read-only login. */
export async function loadDatabase(
  ownerUrl: string,
  name: string,
  script: string,
): Promise<GoldDatabase> {
  const stored = `${name}_${randomBytes(4).toString("hex")}`;
  const password = randomBytes(12).toString("hex");
  await on(ownerUrl, async (client) => {
    await client.query(`CREATE DATABASE ${stored}`);
    await client.query(
      `CREATE ROLE ${stored} LOGIN PASSWORD '${password}' IN ROLE pg_read_all_data`,
    );
  });
  const url = Object.assign(new URL(ownerUrl), { pathname: stored });
  const schemas = await on(url.href, async (client) => {
    await client.query(`${script}; ANALYZE`);
    const { rows } = await client.query<{ schemaname: string }>(
      "SELECT DISTINCT schemaname FROM pg_stat_user_tables ORDER BY 1",
    );
    const found = rows.map(({ schemaname }) => schemaname);
    await client.query(`ALTER ROLE ${stored} SET search_path = ${found.join(", ")}`);
    return found;
  });
  return { name, schemas, url: Object.assign(url, { username: stored, password }).href };
}

export function loadGoldDatabase(
  ownerUrl: string,
  folder: string,
  name: string,
): Promise<GoldDatabase> {
  const script =
    name === FOOTBALL_DB
      ? footballDump(folder)
      : `${readFileSync(join(folder, `defog/databases/${name}.sql`), "utf8")};\n${commentsOf(folder, name)}`;
  return loadDatabase(ownerUrl, name, script);
}

/** Loads the databases of some questions, and sets the variables that `openPolicy` names. */
export async function attachGoldDatabases(
  ownerUrl: string,
  folder: string,
  questions: GoldQuestion[],
): Promise<GoldDatabase[]> {
  const loaded: GoldDatabase[] = [];
  for (const name of new Set(questions.map(({ database }) => database))) {
    loaded.push(await loadGoldDatabase(ownerUrl, folder, name));
    process.env[`GOLD_${name}`] = loaded.at(-1)!.url;
  }
  return loaded;
}

/** A policy that gives each database to a role of the same name. */
export function openPolicy(databases: GoldDatabase[], tables: object | "all" = "all"): string {
  const each = (rules: (database: GoldDatabase) => object): object =>
    Object.fromEntries(databases.map((database) => [database.name, rules(database)]));
  return JSON.stringify({
    databases: each(({ name, schemas }) => ({ url_env: `GOLD_${name}`, schemas })),
    roles: each(({ name }) => ({ databases: { [name]: tables } })),
  });
}

export const targetOf = ({ name, url }: GoldDatabase): Target => ({
  name,
  url,
  extensionSchemas: [],
  allowPrivileged: false,
  remedy: "",
  timeoutMs: 30_000,
  maxBytes: 100_000_000,
  memoryBytes: 2 ** 28,
  tempBytes: 2 ** 28,
});

export async function openGrants(database: GoldDatabase, tables?: object): Promise<Grants> {
  const policy = parsePolicy(openPolicy([database], tables));
  const rules = policy.databases.get(database.name)!;
  const catalog = await withSession(targetOf(database), ({ trusted }) =>
    readCatalog(trusted, rules),
  );
  return grantsOf(policy, database.name, database.name, catalog);
}

export const ANYONE = { user: "bench", role: "bench", attributes: {} };

/** Runs each statement as written and as guarded, and returns those that run and how they differ. */
export async function compareWithGuard(
  database: GoldDatabase,
  grants: Grants,
  statements: string[],
): Promise<{ sql: string; fault?: string }[]> {
  return on(database.url, async (client) => {
    const rowsOf = async (text: string): Promise<string> => {
      const { fields, rows } = await client.query({ text, rowMode: "array" });
      return JSON.stringify([fields.map(({ name }) => name), rows]);
    };
    const outcomes = [];
    for (const sql of statements) {
      // One transaction, so that both see the same now().
      await client.query("BEGIN READ ONLY");
      const expected = await rowsOf(sql).catch(() => undefined);
      try {
        if (expected === undefined) continue;
        await client.query("SET LOCAL search_path = pg_catalog");
        const same = expected === (await rowsOf(guard(sql, grants, ANYONE).sql));
        outcomes.push({ sql, fault: same ? undefined : "The rows differ." });
      } catch (error) {
        outcomes.push({ sql, fault: String(error) });
      } finally {
        await client.query("ROLLBACK");
      }
    }
    return outcomes;
  });
}

/** Every gold statement of a database, each with all of its optional columns. */
export function statementsOf(questions: GoldQuestion[], database: string): string[] {
  return questions
    .filter((question) => question.database === database)
    .flatMap(({ gold }) => gold.map((each) => spellOut(each)[0]!));
}
