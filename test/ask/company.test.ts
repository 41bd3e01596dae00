import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import readExcelFile from "read-excel-file/node";
import { afterAll, beforeAll, beforeEach, describe, expect, inject, test } from "vitest";
import { loadDatabase } from "../../bench/text-to-sql.js";
import { answer } from "../../src/ask/schemas.js";
import { checkAsk } from "../../src/local/doctor/ask.js";
import { runCli } from "../support/cli.js";
import { scratchFolder } from "../support/data.js";
import { hasRealPostgres } from "../support/database.js";
import { addMatch } from "../support/league.js";
import { startModelServer, type ModelServer } from "../support/model-server.js";
import { startTestStack, type TestStack } from "../support/stack.js";
import { query, script, seedMatches, signIn, toolCall } from "./support.js";

const FIRM = `
  CREATE TABLE accounts (id int PRIMARY KEY, name text, region text, email text, tier text, logins int);
  INSERT INTO accounts VALUES (1, 'Ann', 'north', 'ann@SECRET', 'HIDDEN-gold', 9),
    (2, '=Bob()', 'north', 'bob@SECRET', 'HIDDEN-gold', 0), (3, 'Cy', 'South East', 'cy@SECRET', 'HIDDEN-tin', 4);
  CREATE TABLE invoices (account_id int REFERENCES accounts, state text, amount numeric, paid_on date);
  INSERT INTO invoices VALUES (1, 'paid', 10.5, '2030-02-28'), (2, 'paid', 20, '2030-03-01'),
    (3, 'paid', 40, '2030-03-02'), (3, 'void', 80, '2030-03-02');
  CREATE TABLE payroll (account_id int, salary int)`;

const POLICY = `
databases:
  firm: { url_env: FIRM_URL, sensitive: { accounts: [email] } }
roles:
  admin: { databases: { firm: all, touchline: all } }
  analyst: { databases: { firm: { accounts: { hide: [tier] }, invoices: all } } }
  rep:
    databases:
      firm: { accounts: { hide: [tier], filter: "region = {user_region}" }, invoices: all }
  trainee: { review: true, databases: { firm: { accounts: all, invoices: all } } }
`;

const REVENUE = "SELECT sum(amount) AS revenue FROM invoices WHERE state = 'paid'";
const KNOWLEDGE = `
terms:
  - { name: active user, synonyms: [活跃用户], meaning: Logged in at least three times, sql: logins >= 3 }
  - { name: engaged share, meaning: Active users over all accounts }
  - { name: premium, meaning: The HIDDEN top band, sql: "accounts.tier = 'x'" }
  - { name: staff cost, meaning: The HIDDEN total of payroll }
  - { name: stale, meaning: Of a column that has gone, sql: accounts.gone > 0 }
  - { name: unexplained }
queries:
  - { question: What is our revenue?, sql: "${REVENUE}", answer: "It is {revenue}." }
  - question: Revenue in {region} in {month}
    sql: >
      SELECT sum(amount) FROM invoices JOIN accounts ON id = account_id
      WHERE state = 'paid' AND region = {region} AND date_trunc('month', paid_on) = {month}
  - { question: Who are our accounts?, sql: SELECT name FROM accounts ORDER BY id }
  - { question: What day is it?, sql: SELECT current_date AS day FROM invoices LIMIT 1 }
  - { question: HIDDEN salaries, sql: SELECT salary FROM payroll }
  - { question: HIDDEN tiers, sql: "SELECT tier FROM accounts, (SELECT 1) AS one" }
  - { question: Every address, sql: SELECT email FROM accounts }
  - { question: A broken one, sql: SELECT no_such FROM invoices }
  - { question: "Names like {part}", sql: "SELECT name FROM accounts WHERE name LIKE '%{part}%'" }
`;

describe.skipIf(!hasRealPostgres)("Ask for a company", () => {
  const folder = scratchFolder();
  const write = (name: string, text: string) => {
    writeFileSync(join(folder.path, name), text);
    return join(folder.path, name);
  };
  let t: TestStack, model: ModelServer, ben, ana, nia, tom;
  beforeAll(async () => {
    process.env.FIRM_URL = (await loadDatabase(inject("postgresUrl"), "firm", FIRM)).url;
    model = await startModelServer();
    const files = {
      ASK_POLICY: write("p.yaml", POLICY),
      ASK_KNOWLEDGE: write("k.yaml", KNOWLEDGE),
    };
    t = await startTestStack({
      env: { ...model.env, ...files, ASK_SENSITIVE_ROWS: "2", LLM_MAX_ATTEMPTS: "1" },
    });
    await seedMatches(t.db);
    [ben, ana] = [await signIn(t, "ben", "admin"), await signIn(t, "ana", "analyst")];
    [nia, tom] = [
      await signIn(t, "nia", "rep", { region: "north" }),
      await signIn(t, "tom", "trainee"),
    ];
  });
  afterAll(() => Promise.all([t.stop(), model.close()]).then(folder.remove));
  beforeEach(() => {
    t.setNow("2030-03-02T20:00:00Z");
    model.calls.length = 0;
    model.respond = script(toolCall("cannot_answer", {}));
  });
  const ask = async (who, question: string, more = {}) =>
    answer.strict().parse((await who.post("/ask", { question, time_zone: "UTC", ...more })).body);
  const cli = (...args: string[]) =>
    runCli(args, { ...t.settings, FIRM_URL: process.env.FIRM_URL });

  test("a verified question runs as written, with no model, under the asker's policy", async () => {
    const got = await ask(ana, "what is our  REVENUE");
    expect(got).toMatchObject({ verified: true, model: null, sql: REVENUE, answer: "It is 70.5." });
    expect(await ask(ana, "What is our revenue?")).toMatchObject({ verified: true, cached: true });
    expect((await ask(nia, "Who are our accounts?")).result.rows).toEqual([["Ann"], ["=Bob()"]]);
    expect(await ask(ana, "Every address")).toMatchObject({
      status: "needs_reason",
      verified: false,
    });
    expect(model.calls).toEqual([]);
  });

  test.each([
    ["Revenue in North in March 2030", 20],
    ["revenue in south east in 2030-03", 40],
    ["Revenue in north in last month?", 10.5],
    ["Revenue in total in March 2030", undefined],
    ["Revenue in north in March 2030 without Bob", undefined],
    ["Revenue in north' OR '1'='1 in March 2030", undefined],
  ])("parameters: %s", async (question, sum) => {
    const { verified, result } = await ask(ana, question);
    expect([verified, result?.rows[0][0]]).toEqual([sum !== undefined, sum]);
  });

  test("a verified sentence is not filled with a null", async () => {
    const entry = `{ question: Refunds, sql: "${REVENUE} AND amount < 0", answer: "It is {revenue}." }`;
    write("k.yaml", `${KNOWLEDGE}  - ${entry}\n`);
    const got = await ask(ana, "Refunds").finally(() => write("k.yaml", KNOWLEDGE));
    expect(got).toMatchObject({ verified: true, answer: expect.stringMatching(/found 1 row/) });
  });

  test("today is the asker's, in SQL and in the prompt", async () => {
    const { result } = await ask(ana, "What day is it?", { time_zone: "Asia/Shanghai" });
    expect(result.rows).toEqual([["2030-03-03"]]);
    await ask(ana, "Anything today?", { time_zone: "Asia/Shanghai" });
    expect(model.calls[0].prompt).toContain("Today is 2030-03-03 in Asia/Shanghai");
  });

  test("the terms that a question uses reach the model, and the answer names them", async () => {
    model.respond = script(
      query("SELECT count(*) FROM accounts WHERE logins >= 3"),
      "There are 2.",
    );
    const got = await ask(ana, "What is the engaged share?");
    expect(got.definitions.map(({ name }) => name)).toEqual(["engaged share", "active user"]);
    expect(model.calls[0].prompt).toMatch(/logins integer[^]*three times\nIn SQL: logins >= 3/);
    expect((await ask(ana, "有多少活跃用户？")).definitions).toMatchObject([
      { name: "active user" },
    ]);
    expect((await ask(ana, "How many inactive users?")).definitions).toEqual([]);
  });

  test("a role learns nothing of a term, a query or a value that it may not read", async () => {
    const question = "The premium staff cost, salaries and tiers of ann in the south east";
    await ask(ben, question);
    expect(model.calls[0].prompt).toMatch(/"South East"[^]*HIDDEN top band/);
    expect(model.calls[0].prompt).not.toContain("SECRET");
    const seen = [
      await ask(ana, question),
      await ask(nia, question),
      ...(
        await Promise.all(["terms", "examples", "status"].map((path) => ana.get(`/ask/${path}`)))
      ).map(({ body }) => body),
      model.calls.slice(1).map(({ prompt }) => prompt),
    ];
    expect(JSON.stringify(seen)).not.toMatch(/HIDDEN|SECRET|payroll/);
    expect(model.calls[1].prompt).toContain('"South East"');
    expect(model.calls[2].prompt).not.toContain('"South East"');
    await ask(tom, "Anything paid?");
    expect(model.calls[3].prompt).not.toContain("values include");
    expect(JSON.stringify(await t.db.query("TABLE ask_catalog"))).not.toMatch(/HIDDEN|SECRET/);
  });

  test("a verified query that fails is named, with its file", async () => {
    expect(await ask(ana, "a broken one")).toMatchObject({
      status: "failed",
      answer: expect.stringMatching(
        /^The verified query "A broken one" \(k\.yaml\) failed: .*no_such/,
      ),
    });
  });

  test("doctor names each bad entry, and a file that cannot be read stops no question", async () => {
    const faults = (await checkAsk(t.stack)).filter(({ ok }) => !ok).map(({ detail }) => detail);
    expect(faults).toEqual([
      expect.stringMatching(/^term "unexplained": meaning/),
      expect.stringMatching(/^term "stale": .*gone/),
      expect.stringMatching(/^query "A broken one": .*no_such/),
      expect.stringMatching(/^query "Names like {part}": .*outside any longer string/),
    ]);
    write("k.yaml", "terms: [");
    const got = await ask(ana, "What is our revenue?").finally(() => write("k.yaml", KNOWLEDGE));
    expect(got).toMatchObject({ status: "unanswerable", warnings: [{ kind: "no_knowledge" }] });
  });

  test("a question may name a model that is on offer, and no other", async () => {
    const [usual, other] = (await ana.get("/ask/status")).body.models;
    expect((await ask(ana, "Anything?", { model: other })).model).toBe(other);
    expect(model.calls[0].body.model).toBe(other);
    expect(other).not.toBe(usual);
    expect((await ana.post("/ask", { question: "Anything?", model: "dear" })).status).toBe(400);
  });

  test("an admin adds a term, which is checked first", async () => {
    const term = { name: "Big invoice", meaning: "Over 30", sql: "invoices.amount > 30" };
    expect((await ben.post("/ask/terms", { ...term, sql: "invoices.size > 30" })).status).toBe(400);
    const { id } = (await ben.post("/ask/terms", term)).body;
    expect((await ask(ana, "How many big invoices?")).definitions).toEqual([term]);
    await ben.delete(`/ask/terms/${id}`);
    expect((await ask(ana, "How many big invoices?")).definitions).toEqual([]);
  });

  test("the model asks back, by its tool or in words, and the reply goes on from there", async () => {
    const choices = ["By revenue", "By usage"];
    model.respond = script(toolCall("ask_back", { question: "Best by what?", choices }));
    const { id, ...first } = await ask(ana, "Who is our best active user?");
    expect(first).toMatchObject({ status: "needs_choice", answer: "Best by what?", choices });
    model.respond = script("Over which period?");
    expect((await ask(ana, "By usage", { conversation_id: id })).status).toBe("needs_choice");
    model.respond = script(query("SELECT name FROM accounts ORDER BY logins DESC LIMIT 1"), "Ann.");
    const got = await ask(ana, "All time", { conversation_id: id });
    expect(got).toMatchObject({ answer: "Ann.", definitions: [{ name: "active user" }] });
    expect(model.calls.at(-1).prompt).toMatch(
      /best active user[^]*Best by what[^]*By usage[^]*All time/,
    );
  });

  test("an approver corrects the SQL within the asker's policy, and both are on record", async () => {
    const wrong = "SELECT sum(amount) FROM invoices";
    model.respond = script(query(wrong), "That much.");
    const { id, approval, ...held } = await ask(tom, "How much came in?", { language: "zh" });
    expect([held.answer, held.steps[0].summary].join()).not.toMatch(/[a-z]/);
    const approve = (sql: string) => ben.post(`/ask/approvals/${approval.id}/approve`, { sql });
    expect((await approve("SELECT salary FROM payroll")).status).toBe(403);
    expect((await approve(REVENUE)).status).toBe(200);
    const read = async () => (await tom.get(`/ask/questions/${id}`)).body;
    await expect.poll(async () => (await read()).status, { timeout: 30_000 }).toBe("answered");
    expect(await read()).toMatchObject({
      sql: REVENUE,
      result: { rows: [[70.5]] },
      approval: { content: wrong, corrected_sql: REVENUE },
    });
    const { items } = (await ben.get(`/ask/audit?user=tom&question_id=${id}`)).body;
    expect(items.map((each) => [each.user, each.status, each.generated_sql])).toEqual([
      ["tom", "ok", REVENUE],
      ["ben", "corrected", REVENUE],
      ["ben", "approved", wrong],
      ["tom", "held", wrong],
    ]);
  });

  test("a wrong answer leaves the cache, waits in a queue, and is verified in one step", async () => {
    model.respond = script(query("SELECT sum(amount) FROM invoices"), "That much.");
    const { id } = await ask(ana, "What did we take?");
    const mark = { verdict: "wrong", note: "It counts void ones", corrected_sql: REVENUE };
    expect((await nia.post(`/ask/questions/${id}/feedback`, mark)).status).toBe(404);
    await ana.post(`/ask/questions/${id}/feedback`, mark);
    expect((await ask(ana, "What did we take?")).cached).toBe(false);
    expect((await ben.get("/ask/feedback")).body.items).toMatchObject([
      { question_id: id, feedback: mark },
    ]);
    await ben.post("/ask/examples", { question_id: id });
    expect((await ben.get("/ask/feedback")).body.items).toEqual([]);
    expect(await ask(ana, "What did we take?")).toMatchObject({ verified: true, sql: REVENUE });
  });

  test("a promoted 'yesterday' is counted from the day on which it is asked again", async () => {
    model.respond = script(
      query("SELECT sum(amount) FROM invoices WHERE paid_on = '2030-03-01'"),
      "So.",
    );
    const { id } = await ask(ana, "Takings yesterday");
    await ben.post("/ask/examples", { question_id: id });
    t.setNow("2030-02-28T20:00:00Z");
    const got = await ask(ana, "Takings yesterday", { time_zone: "Asia/Shanghai" });
    expect(got).toMatchObject({ verified: true, result: { rows: [[10.5]] } });
  });

  test("with the model down a plain question is answered, and once promoted it stays current", async () => {
    for (const [day, rival] of [
      ["2030-03-09", "Chelsea"],
      ["2030-03-16", "Everton"],
    ])
      await addMatch(t.db, day, "Arsenal", rival, undefined, { league: "en.1", season: "2029-30" });
    model.respond = () => ({ status: 503, error: { message: "Down" } });
    const got = await ask(ben, "When do Arsenal play next?");
    expect(got).toMatchObject({
      model: null,
      answer: expect.stringContaining("Arsenal v Chelsea"),
    });
    await ben.post("/ask/examples", { question_id: got.id, question: "Our next game" });
    t.setNow("2030-03-12T12:00:00Z");
    expect(await ask(ben, "Our next game")).toMatchObject({
      verified: true,
      answer: expect.stringMatching(/^The next match of Arsenal is Arsenal v Everton/),
    });
  });

  test("a sent question runs under the colleague's policy, and SQL is hidden if they may not run it", async () => {
    await ben.post("/ask/saved", { sql: "SELECT salary FROM payroll", to: "NIA" });
    for (let twice = 0; twice < 2; twice++)
      await ben.post("/ask/saved", { question: "Who are our accounts?", to: "nia" });
    expect((await ben.post("/ask/saved", { question: "Hm", to: "nobody" })).status).toBe(404);
    const { items } = (await nia.get("/ask/saved")).body;
    expect(items).toMatchObject([{ saved_by: "ben" }, { question: null, sql: null }]);
    expect((await ana.delete(`/ask/saved/${items[0].id}`)).status).toBe(404);
    const { stdout } = await cli("ask", "--saved", `${items[0].id}`, "--key", nia.key, "--json");
    expect(JSON.parse(stdout).result.rows).toEqual([["Ann"], ["=Bob()"]]);
  });

  test("a workbook has true numbers and dates, keeps text as text, and says where it came from", async () => {
    t.setNow("2030-03-02T18:00:00Z");
    const sql = `SELECT name, '007' AS code, amount, paid_on, timestamptz '2030-03-01 14:00+08' AS at,
      1234567890123456789 AS big, chr(1) || '<a>' AS odd, NULL AS nothing, true AS yes
      FROM accounts JOIN invoices ON id = account_id WHERE id = 2`;
    model.respond = script(query(sql), "Here.");
    const { result } = await ask(ana, "Which active users owe?");
    const download = (who, id: string) =>
      fetch(`${t.url}/api/v1/ask/results/${id}/xlsx`, {
        headers: { authorization: `Bearer ${who.key}` },
      });
    const bytes = Buffer.from(await (await download(ana, result.id)).arrayBuffer());
    const [rows, about] = (await readExcelFile(bytes)).map(({ data }) => data);
    expect(rows[1]).toEqual([
      ...["=Bob()", "007", 20, new Date("2030-03-01"), new Date("2030-03-01T06:00Z")],
      ...["1234567890123456789", "<a>", null, true],
    ]);
    expect(strFromU8(unzipSync(bytes)["xl/worksheets/sheet1.xml"])).not.toContain("<f>");
    expect(Object.fromEntries(about)).toMatchObject({
      Question: "Which active users owe?",
      Definition: expect.stringContaining("three times"),
      "Time (UTC)": new Date("2030-03-02T18:00Z"),
      SQL: sql,
    });
    const own = (await nia.post("/ask/sql", { sql: "SELECT email FROM accounts WHERE id = 1" }))
      .body;
    expect([(await download(nia, own.id)).status, (await download(ben, own.id)).status]).toEqual([
      200, 404,
    ]);
    const path = join(folder.path, "out.xlsx");
    await cli("ask", "--sql", REVENUE, "--xlsx", path);
    expect((await readExcelFile(readFileSync(path)))[0].data).toEqual([["revenue"], [70.5]]);
  });

  test("--eval scores the model without the verified shortcut, and says what changed", async () => {
    const entries = [
      { question: "What is our revenue?", sql: REVENUE },
      { question: "Count the accounts", sql: "SELECT count(*) FROM accounts" },
      { question: "Count the invoices", sql: "SELECT count(*) FROM invoices" },
      { question: "All emails", sql: "SELECT email FROM accounts" },
    ];
    const path = write("eval.yaml", JSON.stringify({ queries: entries }));
    const run = async (replies: Record<string, unknown[]>) => {
      model.respond = ({ body: { messages } }) =>
        (replies[messages[1].content]?.[(messages.length - 2) / 2] ?? { content: "So." }) as never;
      return JSON.parse((await cli("ask", "--eval", path, "--json")).stdout);
    };
    const replies = {
      "What is our revenue?": [
        query("SELECT nope FROM invoices"),
        query("SELECT sum(amount) FROM invoices WHERE state <> 'void'"),
      ],
      "Count the accounts": [query("SELECT count(*) FROM invoices")],
      "Count the invoices": [toolCall("cannot_answer", {})],
    };
    expect(await run(replies)).toMatchObject({
      ...{ right: 1, wrong: 1, declined: 1, changed: [] },
      first_try: { right: 0, wrong: 2, declined: 1 },
      left_out: [expect.stringMatching(/All emails.*approval/)],
    });
    expect(model.calls.map(({ prompt }) => prompt).join()).not.toContain(
      "Example: What is our revenue",
    );
    const again = await run({ ...replies, "Count the accounts": [query(entries[1].sql)] });
    expect(again.changed).toEqual([
      { question: "Count the accounts", before: "wrong", verdict: "right" },
    ]);
  });

  test("a self-join is judged by the rows that its WHERE keeps, and a skipped check is told", async () => {
    const kinds = async (sql: string) =>
      (await ben.post("/ask/sql", { sql })).body.warnings.map(({ kind }) => kind);
    const pairs = "SELECT b.name FROM accounts a JOIN accounts b ON b.id = a.id + 1";
    expect(await kinds(`${pairs} WHERE a.id = 1`)).toEqual([]);
    expect(await kinds(`${pairs} WHERE a.id > 1`)).toEqual(["join_dropped"]);
    expect(await kinds(pairs)).toEqual(["join_dropped"]);
    expect(
      await kinds("SELECT email FROM accounts JOIN invoices ON id = account_id WHERE id = 1"),
    ).toEqual(["join_unchecked"]);
  });

  test("a hold counts one row as one, and suggests fewer rows only while some are left", async () => {
    const emails = async (where: string) =>
      (await ana.post("/ask/sql", { sql: `SELECT email FROM accounts ${where}` })).body;
    expect((await emails("")).detail).toMatch(/or for fewer rows\.$/);
    await emails("WHERE id < 3");
    expect((await emails("WHERE id = 3")).detail).toMatch(/from one row\..*with a reason\.$/);
    const { id } = await ask(ana, "Every address");
    expect((await ben.get(`/ask/audit?question_id=${id}`)).body.items).toMatchObject([
      { status: "held" },
    ]);
  });

  test("a key expires, and opening the sign-in page is not audited", async () => {
    const { stdout } = await cli("keys", "create", "eve", "--expires", "2030-03-05");
    const eve = t.api.withKey(stdout.trim());
    expect((await eve.get("/me")).status).toBe(200);
    t.setNow("2030-03-07T00:00:00Z");
    expect((await eve.get("/me")).body).toMatchObject({
      status: 401,
      detail: expect.stringContaining("expired"),
    });
    expect((await t.api.get("/me")).status).toBe(401);
    expect((await ben.get("/ask/audit?q=GET /me")).body.items).toMatchObject([{ user: "eve" }]);
  });

  test("alone, it has no football to ask about, list or fetch", async () => {
    await t.restart({ ASK_ALONE: "1" });
    expect((await ben.get("/me")).body.ask_alone).toBe(true);
    expect((await ben.get("/leagues")).status).toBe(404);
    await ask(ben, "Who won the league?");
    const seen = await Promise.all(
      ["status", "examples", "schema"].map((path) => ben.get(`/ask/${path}`)),
    );
    expect(JSON.stringify([seen.map(({ body }) => body), model.calls[0].prompt])).not.toMatch(
      /Arsenal|standings|touchline/,
    );
    expect((await ask(ben, "What is our revenue?")).verified).toBe(true);
  });
});
