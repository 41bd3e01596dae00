import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import pg from "pg";
import { loadParser } from "../src/ask/guard/tree.js";
import { guard } from "../src/ask/guard/guard.js";
import { table } from "../src/cli/output.js";
import type { Stack } from "../src/operations/use-cases/connection.js";
import { goldFolder, quantile, withScratchStack } from "./ask-stack.js";
import * as gold from "./text-to-sql.js";

const SEARCHES = 300;
const SUBJECTS = `customer order invoice payment product supplier shipment warehouse employee store
  campaign ticket contract account refund review vehicle route lease claim`.split(/\s+/);
const ASPECTS = "record history detail summary event note status audit forecast archive".split(" ");
const FIELDS = "code title amount quantity region owner opened closed score remark".split(" ");

const COLUMNS = `SELECT table_name, column_name, data_type FROM information_schema.columns
  WHERE table_schema = 'public'`;
const WITH_COMMENTS = COLUMNS.replace(
  " FROM",
  ", col_description(format('%I.%I', table_schema, table_name)::regclass, ordinal_position) FROM",
);

async function timed(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

const spread = (times: number[]): string =>
  `median ${quantile(times, 0.5).toFixed(2)} ms, p95 ${quantile(times, 0.95).toFixed(2)} ms`;

async function guardOnGold({ config }: Stack, folder: string): Promise<string[][]> {
  const questions = gold.goldQuestions(folder);
  const times = { whole: [] as number[], filtered: [] as number[] };
  let same = 0;
  for (const name of new Set(questions.map(({ database }) => database))) {
    const database = await gold.loadGoldDatabase(config.DATABASE_URL, folder, name);
    const grants = await gold.openGrants(database);
    const names = [...grants.tables.values()].map(({ label }) => label);
    const filtered = await gold.openGrants(
      database,
      Object.fromEntries(names.map((label) => [label, { filter: "{user_name} = 'bench'" }])),
    );
    for (const { sql, fault } of await gold.compareWithGuard(
      database,
      grants,
      gold.statementsOf(questions, name),
    )) {
      if (fault) console.error(`${fault}\n${sql}\n`);
      else same++;
      const time = (under: typeof grants): Promise<number> =>
        timed(() => guard(sql, under, gold.ANYONE)).catch(() => Infinity);
      times.whole.push(await time(grants));
      times.filtered.push(await time(filtered));
    }
  }
  return [
    ["Gold statements admitted, with the same rows", `${same} of ${times.whole.length}`],
    ["Guard, tables readable in full", spread(times.whole)],
    ["Guard, a row filter on every table", spread(times.filtered)],
  ];
}

function twoHundredTables(): string {
  const tables = SUBJECTS.flatMap((subject) =>
    ASPECTS.map((aspect) => {
      const name = `${subject}_${aspect}`;
      const columns = FIELDS.map((field) => `${subject}_${field} text`).join(", ");
      const comments = FIELDS.map(
        (field) =>
          `COMMENT ON COLUMN ${name}.${subject}_${field} IS 'The ${field} of the ${aspect}';`,
      );
      return `CREATE TABLE ${name} (id int PRIMARY KEY, created date, ${columns}); ${comments.join("")}`;
    }),
  );
  return tables.join("\n");
}

/** The search includes its check of the policy file and of the stored catalog's version. */
async function schemaSearch({ config, databases }: Stack): Promise<string[][]> {
  const wide = await gold.loadDatabase(config.DATABASE_URL, "wide", twoHundredTables());
  process.env.GOLD_wide = wide.url;
  writeFileSync(config.ASK_POLICY!, gold.openPolicy([wide]));
  const client = new pg.Client(wide.url);
  await client.connect();
  const [bare, afresh, indexed]: [number[], number[], number[]] = [[], [], []];
  for (let at = 0; at < SEARCHES; at++) {
    const [subject, aspect] = [SUBJECTS[at % 20]!, ASPECTS[Math.floor(at / 20) % 10]!];
    bare.push(await timed(() => client.query(COLUMNS)));
    afresh.push(await timed(() => client.query(WITH_COMMENTS)));
    indexed.push(
      await timed(async () => {
        const [best] = (await databases.viewFor("wide")).schema.search(`${subject}s ${aspect}`);
        if (best?.name !== `${subject}_${aspect}`)
          throw new Error(`Did not find ${subject}_${aspect}.`);
      }),
    );
  }
  await client.end();
  const against = (times: number[]): string =>
    `${spread(times)}: ${(quantile(times, 0.5) / quantile(indexed, 0.5)).toFixed(1)} times the search`;
  return [
    ["Schema search, 200 tables", spread(indexed)],
    ["Reading information_schema, with comments", against(afresh)],
    ["Reading information_schema, names and types only", against(bare)],
  ];
}

await withScratchStack({ worker: false }, async (stack) => {
  await loadParser();
  const folder = goldFolder();
  if (!folder)
    console.error("Skipping the gold statements: TOUCHLINE_TEST_DATA has no text-to-sql.");
  const rows = [
    ...(folder ? await guardOnGold(stack, folder) : []),
    ...(await schemaSearch(stack)),
  ];
  console.log(
    table(["Measure", `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`], rows),
  );
});
