import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { loadParser, nodesOf, parseSelect } from "../../src/ask/guard/tree.js";
import { readKnowledge } from "../../src/ask/knowledge/file.js";
import { filledSql, literalOf } from "../../src/ask/knowledge/parameters.js";
import { withRelativeDays } from "../../src/ask/knowledge/relative-dates.js";
import { rankTables } from "../../src/ask/knowledge/relevance.js";
import { indexSchema } from "../../src/ask/knowledge/search.js";
import { toolsOf } from "../../src/mcp/tools.js";
import { OPERATIONS } from "../../src/operations/index.js";
import { words } from "../../src/platform/language.js";
import { scratchFolder } from "../support/data.js";

const NOW = new Date("2030-03-31T20:00:00Z");
const folder = scratchFolder();
beforeAll(loadParser);
afterAll(folder.remove);

test.each([
  ["month", "this month", "UTC", "DATE '2030-03-01'"],
  ["month", "this month", "Asia/Shanghai", "DATE '2030-04-01'"],
  ["month", "2029年12月", "UTC", "DATE '2029-12-01'"],
  ["month", "last week", "UTC", undefined],
  ["month", "since March", "UTC", undefined],
  ["day", "昨天", "UTC", "DATE '2030-03-30'"],
  ["day", "2030-02-30", "UTC", undefined],
  ["day", "March", "UTC", undefined],
  ["year", "last year", "UTC", "2029"],
  ["number", "5; --", "UTC", undefined],
  ["text", "north but not Bob", "UTC", undefined],
] as const)("the %s %s in %s is %s", (kind, typed, zone, literal) => {
  expect(literalOf(kind, typed, NOW, zone)).toBe(literal);
});

test("whatever is typed for a parameter is one string in the SQL", () => {
  const template = { question: words("{x}", "{x}"), sql: "SELECT {x}" };
  const hostile = fc.string({ unit: fc.constantFrom(..."'\\$&-;/*a{x} "), minLength: 1 });
  fc.assert(
    fc.property(hostile, (text) => {
      const sql = filledSql(template, () => literalOf("text", `"${text}"`, NOW, "UTC")!);
      expect(nodesOf(parseSelect(sql), "A_Const")).toMatchObject([{ sval: { sval: text } }]);
    }),
    { seed: 1 },
  );
});

test.each([
  ["Sales yesterday", "d = DATE '2030-03-30'", "d = (current_date - 1)"],
  ["Sales in the last 7 days", "d > '2030-03-24'::date", "d > (current_date - 7)::date"],
  [
    "上个月的销售额",
    "d BETWEEN '2030-02-01' AND '2030-02-28'",
    "d BETWEEN (date_trunc('month', current_date) - interval '1 months')::date AND ((date_trunc('month', current_date))::date - 1)",
  ],
  [
    "Sales from 2029-01-01 until today",
    "d BETWEEN '2029-01-01' AND '2030-03-31'",
    "d BETWEEN '2029-01-01' AND current_date",
  ],
  ["Sales in March", "d >= '2030-03-01'", "d >= '2030-03-01'"],
])("%s keeps its meaning on another day", (question, sql, moved) => {
  expect(withRelativeDays(question, sql, "2030-03-31")).toBe(moved);
});

test("SQL that is fixed to the time of a relative question is not promoted", () => {
  expect(() =>
    withRelativeDays("Sales this year", "extract(year FROM d) = 2030", "2030-03-31"),
  ).toThrow(/fixed to 2030/);
});

test("a file saved on Windows, with empty keys and a list as text, reads as a clean one", () => {
  const text =
    "terms:\n  - name: MAU\n    synonyms: actives, 月活\n    meaning: Seen lately\n    sql:\nqueries:\n";
  const path = join(folder.path, "k.yaml");
  writeFileSync(path, Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"));
  expect(readKnowledge(path)).toEqual({
    terms: [{ name: "MAU", synonyms: ["actives", "月活"], meaning: "Seen lately" }],
    queries: [],
    faults: [],
  });
});

test("tables are found by a business word, a run-together name and a key", () => {
  const described = (name: string, columns: string[], comment: string | null = null) => {
    const table = { schema: "public", name, comment, foreignKeys: [] };
    const all = columns.map((each) => ({ name: each, type: "text", comment: null }));
    return [table, { table, label: name, columns: all, hidden: [], sensitive: [] }] as const;
  };
  const tables = new Map([
    described("tblaudit", ["at"], "The total number of each change that a customer makes"),
    described("tblcustomers", ["id", "region_id"]),
    described("tblinvoices", ["amount"]),
    described("tblplans", ["price"]),
    described("tblzones", ["region_id"]),
  ]);
  const schema = indexSchema([{ database: "firm", rules: { synonyms: {} }, tables }] as never);
  const ranked = (question: string) => rankTables(schema, question).map(({ name }) => name);
  expect(ranked("Revenue by month")[0]).toBe("tblinvoices");
  expect(ranked("The total number of customers").slice(0, 3)).toEqual([
    "tblcustomers",
    "tblaudit",
    "tblzones",
  ]);
});

test("over MCP, a date says its format and no argument has an allOf", () => {
  const tools = toolsOf(OPERATIONS).map(({ listing }) => listing);
  expect(JSON.stringify(tools.map(({ inputSchema }) => inputSchema))).not.toMatch(
    /allOf|"format":"/,
  );
  for (const [name, argument] of [
    ["list_matches", "from"],
    ["predict", "date"],
  ]) {
    const { properties } = tools.find((tool) => tool.name === name).inputSchema;
    expect(properties[argument]).toMatchObject({
      description: expect.stringContaining("YYYY-MM-DD"),
    });
  }
});
