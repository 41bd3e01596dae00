import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parseConfig } from "../../src/platform/settings/config.js";
import { refreshDemo } from "../../src/data/providers/demo/index.js";
import { startTestStack, type TestStack } from "../support/stack.js";

let t: TestStack;
beforeAll(async () => void (t = await startTestStack()));
afterAll(() => t.stop());

async function post(body: string, type = "application/json") {
  const response = await fetch(`${t.url}/api/v1/predict`, {
    method: "POST",
    headers: { "content-type": type },
    body,
  });
  return [response.status, (await response.json()).detail];
}

test("health is 200 once the database, Temporal and a worker are ready", async () => {
  expect(await t.api.get("/health")).toMatchObject({
    status: 200,
    body: { database: true, temporal: true, workers: 1 },
  });
});

test("the OpenAPI document has every fixed route", async () => {
  const { paths } = (await t.api.get("/openapi.json")).body;
  const fixed = `/health /leagues /leagues/{code}/standings /leagues/{code}/ratings /leagues/{code}/projection
    /matches /matches/{id} /predict /predict/round /runs/{id} /runs/{id}/events /predictions /predictions/{id}
    /ingest/{source} /ingest/runs /eval/settle /eval/summary /ask /ask/sql`;
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(fixed.split(/\s+/)));
});

test("a body that is too large, too deep, broken or not JSON is refused by cause", async () => {
  expect(await post(JSON.stringify({ pad: "x".repeat(300_000) }))).toEqual([
    413,
    expect.stringContaining("256"),
  ]);
  expect(await post("[".repeat(50_000) + "]".repeat(50_000))).toEqual([
    400,
    expect.stringContaining("nests"),
  ]);
  expect(await post("{")).toEqual([400, expect.stringContaining("JSON")]);
  expect(await post("match_id=1", "text/plain")).toEqual([
    400,
    expect.stringContaining("Content-Type"),
  ]);
  expect(await post('{"match_id": 1, "mode": "psychic"}')).toEqual([
    400,
    expect.stringContaining("mode"),
  ]);
  expect(await post('{"match_id": 1}')).toEqual([404, expect.stringContaining("no match 1")]);
});

test("too many files, or one that is too large, is refused with the limits", async () => {
  async function upload(...sizes: number[]) {
    const body = new FormData();
    for (const size of sizes) body.append("files", new Blob([Buffer.alloc(size, "x")]), "E0.csv");
    const response = await fetch(`${t.url}/api/v1/import`, { method: "POST", body });
    return [response.status, (await response.json()).detail];
  }
  const refused = [413, expect.stringContaining("25 files of 20 MB")];
  expect(await upload(...Array(26).fill(1))).toEqual(refused);
  expect(await upload(21 * 2 ** 20)).toEqual(refused);
});

test("an upload that declares too many bytes is refused before they are sent", async () => {
  const headers = { "content-type": "multipart/form-data; boundary=b", "content-length": 2 ** 30 };
  const sending = request(`${t.url}/api/v1/import`, { method: "POST", headers });
  sending.flushHeaders();
  const [{ statusCode }] = await once(sending, "response");
  sending.destroy();
  expect(statusCode).toBe(413);
});

test("dates past the calendar's limits, and a round of too many matches, are refused", async () => {
  await refreshDemo(t.db, new Date());
  const round = (from, to) => t.api.post("/predict/round", { league: "demo", from, to });
  expect(await round("1900-01-01", "2999-12-31")).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining("At most 500 matches") },
  });
  expect((await round("0001-01-01", "2000-01-01")).status).toBe(400);
  expect((await t.api.get("/matches?to=9999-12-31")).status).toBe(400);
  expect((await t.api.get("/matches?limit=201")).status).toBe(400);
});

test("a wrong method gets 405 and the right ones", async () => {
  const { status, headers } = await t.api.get("/predict");
  expect([status, headers.get("allow")]).toEqual([405, "POST"]);
});

test("metrics count requests by route", async () => {
  await t.api.get("/matches/999999");
  expect((await t.api.get("/metrics")).body).toContain(
    'seconds_count{method="GET",route="/matches/:id",status="404"} 1',
  );
});

test("a faulty setting is named, and its value is not shown", () => {
  const parse = () => parseConfig({ DATABASE_URL: "mysql://me:hunter2@db/x", PORT: "eighty" });
  expect(parse).toThrow(/PORT.*DATABASE_URL/);
  expect(parse).not.toThrow(/hunter2/);
});

test("past the request rate, callers get 429 and a time to wait", async () => {
  await t.restart({ TOUCHLINE_REQUESTS_PER_MINUTE: "2" });
  const replies = [
    await t.api.get("/leagues"),
    await t.api.get("/leagues"),
    await t.api.get("/leagues"),
  ];
  expect(replies.map((reply) => reply.status)).toEqual([200, 200, 429]);
  expect(Number(replies[2].headers.get("retry-after"))).toBeGreaterThan(0);
});
