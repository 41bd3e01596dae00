import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { renderRecord } from "../../src/cli/commands/value.js";
import { readChances, readOdds } from "../../src/data/opinions/figures.js";
import { forecastsOfMatch } from "../../src/data/opinions/forecasts.js";
import { scoreGrid } from "../../src/maths/markets/grid.js";
import { halvesOf } from "../../src/maths/markets/halves.js";
import { marketsOf } from "../../src/maths/markets/markets.js";
import { blendForward } from "../../src/maths/scoring/blend.js";
import { createKey } from "../../src/platform/access/keys.js";
import { policyReader } from "../../src/platform/access/policy.js";
import { createTasks } from "../../src/threads/tasks.js";
import { runCli } from "../support/cli.js";
import { addMatch as addAnyMatch, CLUBS, setResult } from "../support/league.js";
import { startTestStack, type TestStack } from "../support/stack.js";

const NOW = "2025-02-01T09:00:00Z";
let t: TestStack;
let tasks: ReturnType<typeof createTasks>;

const addMatch: typeof addAnyMatch = (sql, day, home, away, score, more) =>
  addAnyMatch(sql, day, home, away, score, { league: "nl.1", ...more });

beforeAll(async () => {
  t = await startTestStack({ now: NOW });
  tasks = createTasks({ db: t.db, clock: () => new Date(NOW) });
  for (let n = 0; n < 40; n++) {
    const day = new Date(Date.UTC(2024, 9, 1 + 3 * n)).toISOString().slice(0, 10);
    await addMatch(t.db, day, CLUBS[n % 4]!, CLUBS[(n + 1) % 4]!, [n % 3, n % 2]);
  }
  await t.db.query(
    `INSERT INTO team_aliases (pool, country, key, spelling, team_id)
     SELECT pool, country, lower(name), name, id FROM teams ON CONFLICT DO NOTHING`,
  );
});
afterAll(() => t.stop());

const importText = (text: string, hints = {}, options = {}) =>
  tasks.importer.store([{ name: "mine.csv", bytes: Buffer.from(text) }], hints, options);
const board = async (query: string) => (await t.api.get(`/eval/summary?${query}`)).body.items;
const named = (rows) => Object.fromEntries(rows.map((row) => [row.forecaster, row]));

test.each([
  [[0.5, 0.25, 0.25]],
  [["50%", "25 %", "25%"]],
  [[50, 25, 25]],
  [["0,5", "0,25", "0,25"]],
  [[1.9, 3.8, 3.8]],
])("%j are the same chances", (values) => {
  const { home, away } = readChances(values).probabilities;
  expect([home, away]).toEqual([expect.closeTo(0.5, 9), expect.closeTo(0.25, 9)]);
});

test.each([
  [[0.5, 0.3, 0.3]],
  [[50, 30, 30]],
  [["0.5%", "0.25%", "0.25%"]],
  [[1.2, -0.1, -0.1]],
  [["", 0.5, 0.5]],
])("%j are refused", (values) =>
  expect(() => readChances(values)).toThrow(/add up to|not three chances/),
);

test("refused prices name the cause", () => {
  expect(() => readOdds([26, 3.3, 2.7])).toThrow(/add up to 71%/);
  expect(() => readOdds([2.6, "x", 2.7])).toThrow(/Write all three like/);
  expect(() => readOdds([150, 3.3, 2.7])).toThrow(/Write all three like/);
});

test("a few bets have no interval, and a gain from them is put down to luck", () => {
  const said = (bets) => {
    const each = { count: bets, mean: 1.5, low: 1.2, high: 1.8 };
    const record = { bets, profit: 1.5 * bets, profit_per_bet: each, closing_line_value: each };
    const backtest = { from: "2024-25", to: "2024-25", ...record };
    return renderRecord({ league: "nl.1", items: [], caution: "", backtest });
  };
  expect(said(2)).toContain("2 such bets returned 150.0%: a gain that luck can explain.");
  expect(said(30)).toContain("(95% interval 120.0% to 180.0%): a gain.");
});

test("a blend learns only from earlier days", () => {
  const match = {
    own: { home: 1, draw: 0, away: 0 },
    baseline: { home: 0.5, draw: 0, away: 0.5 },
    outcome: "home" as const,
  };
  const { scores } = blendForward(["01", "01", "02"].map((day) => ({ ...match, day })));
  // After two matches the weight is 1 / (0.8 + 1).
  expect(scores).toEqual([0.25, 0.25, expect.closeTo((0.5 - 0.5 / 1.8) ** 2, 12)]);
});

test("the halves and the margins agree with the result", () => {
  expect(
    halvesOf(
      [
        [0, 0],
        [0, 1],
      ],
      0.4,
    ).home.draw,
  ).toBeCloseTo(0.4 * 0.6, 12);
  const rate = fc.double({ min: 0.1, max: 5, noNaN: true });
  const total = (selections) => selections.reduce((sum, each) => sum + each.probability, 0);
  fc.assert(
    fc.property(rate, rate, (home, away) => {
      const { result, half_time_full_time, winning_margin, clean_sheet, team_totals } = marketsOf(
        scoreGrid({ home, away }),
      );
      expect(total(Object.values(half_time_full_time!).map((half) => half.away))).toBeCloseTo(
        result.away.probability,
        9,
      );
      expect(total(winning_margin.map((each) => each.home))).toBeCloseTo(
        result.home.probability,
        9,
      );
      expect(clean_sheet.home.probability).toBeCloseTo(Math.exp(-away), 6);
      expect(team_totals.home[0]!.under.probability).toBeCloseTo(Math.exp(-home), 6);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a file's forecasts are placed, scored, replaced and undone", async () => {
  const prices = {
    pre_home: 3,
    pre_draw: 3,
    pre_away: 3,
    close_home: 2,
    close_draw: 4,
    close_away: 4,
  };
  const id = await addMatch(t.db, "2025-02-05", "Ashford", "Barton", undefined, prices);
  const before = (await t.api.get(`/matches/${id}/forecast`)).body.probabilities;
  const file = `My tips\nDate;Home;Away;Model;P_Home;P_Draw;P_Away\n05/02/2025;barton;ASHFORD;ann;10%;20%;70%
2025-02-05;Ashford;Barton;bob;0.5;0.5;0.5\n2025-06-05;Ashford;Barton;bob;0.5;0.25;0.25\n2025-02-05;Ashford;Nobody;bob;2;4;4`;
  expect(await importText(file, {}, { dry_run: true })).toMatchObject({
    forecasts: 1,
    import_id: null,
  });
  expect((await t.api.get(`/matches/${id}/outside-forecasts`)).body.items).toEqual([]);
  const first = await importText(file);
  expect(first).toMatchObject({ forecasts: 1, added: 0, rejected: 3 });
  expect(first.problems.map(({ line, message }) => `${line} ${message}`).join("\n")).toMatch(
    /4 .*add up to 1.5.*\n5 no match Ashford v Barton.*\n6 no club is known as "Nobody"/,
  );
  expect((await t.api.get(`/matches/${id}/forecast`)).body.probabilities).toEqual(before);

  await setResult(t.db, id, "finished", [1, 0]);
  const rows = named(await board("common=true"));
  expect(Object.keys(rows)).toEqual(["ann", "market", "baseline"]);
  expect(rows.ann).toMatchObject({
    rps: expect.closeTo((0.3 ** 2 + 0.1 ** 2) / 2, 12),
    rank: 1,
    lowest_rank: 3,
  });
  expect(rows.ann.blend.vs_baseline.verdict).toBe("too_early");
  expect((await runCli(["imports"], t.settings)).stdout).toContain("mine.csv (1 forecast)");
  expect(rows.ann.closing_line_value.mean).toBeCloseTo(3 * 0.5 - 1, 9);
  expect(rows.baseline.rps).toBeCloseTo(((1 - before.home) ** 2 + before.away ** 2) / 2, 9);

  const again = await importText(
    "date,,home,away,p_home,p_draw,p_away\n2025-02-05,,Ashford,Barton,1,0,0",
    { forecaster: "Ann" },
    { replace: true },
  );
  expect(await board("")).toEqual([]);
  expect(named(await board("retrospective=true")).ann.rps).toBe(0);
  expect(await tasks.importer.undo(again.import_id!)).toMatchObject({ rows: 1, removed: 0 });
  expect(named(await board("")).ann.count).toBe(1);
  await tasks.importer.undo(first.import_id!);
  expect(await board("")).toEqual([]);
});

test("the export's rows come back as forecasts, and only a clear lead is a rank", async () => {
  const { items } = JSON.parse(
    (await runCli(["export", "--league", "nl.1", "--json"], t.settings)).stdout,
  );
  const lines = items.flatMap((row, at) => {
    const lead = Math.sign(row.home_goals - row.away_goals);
    const match = [row.date, row.home, row.away];
    return [
      [...match, "copy", row.baseline_p_home, row.baseline_p_draw, row.baseline_p_away],
      ...(at > 0 ? [[...match, "oracle", +(lead > 0), +(lead === 0), +(lead < 0)]] : []),
    ];
  });
  expect(
    await importText(["date,home,away,forecaster,p_home,p_draw,p_away", ...lines].join("\n")),
  ).toMatchObject({ rejected: 0 });
  const { oracle, copy, baseline, market } = named(await board("retrospective=true&common=true"));
  expect([oracle.count, copy.count, market]).toEqual([
    items.length - 1,
    items.length - 1,
    undefined,
  ]);
  expect(oracle).toMatchObject({
    rank: 1,
    lowest_rank: 1,
    blend: { weight: expect.closeTo(1, 1), vs_baseline: { verdict: "better" } },
  });
  expect(copy.vs_baseline.verdict).toBe("same");
  for (const row of [copy, baseline]) expect(row).toMatchObject({ rank: 2, lowest_rank: 3 });
  expect(named(await board("retrospective=true&common=true&forecasters=copy")).copy.count).toBe(
    items.length,
  );
});

test("prices are kept by bookmaker and time, apart from the market's", async () => {
  const id = await addMatch(t.db, "2025-02-08", "Barton", "Ashford", undefined, {
    pre_home: 2,
    pre_draw: 3.5,
    pre_away: 4,
  });
  const add = (prices) => t.api.post(`/matches/${id}/prices`, { bookmaker: "Corner", ...prices });
  expect((await add({ home: "6/4", draw: "evens", away: "x" })).status).toBe(400);
  expect(
    (await add({ home: -200, draw: "+300", away: 500, taken_at: "2025-01-30" })).body,
  ).toMatchObject({ home: 1.5, draw: 4, away: 6 });
  await importText(
    "date,home,away,bookmaker,home_odds,draw_odds,away_odds\n2025-02-08,Ashford,Barton,Corner,2/1,9/4,6/4",
  );
  const { odds, forecast } = (await t.api.get(`/matches/${id}`)).body;
  expect(odds.pre_closing.home).toBe(2);
  const { items } = (await t.api.get("/leagues/nl.1/value")).body;
  expect(items.filter(({ outcome }) => outcome === "home")).toMatchObject([
    {
      bookmaker: "Corner",
      price: 2.5,
      edge: expect.closeTo(2.5 * forecast.probabilities.home - 1, 9),
    },
    { bookmaker: "market", price: 2 },
  ]);
});

test("prices timed by a clock that is ahead keep their order", async () => {
  const id = await addMatch(t.db, "2025-02-20", "Barton", "Ashford", undefined);
  const row = (home, time) => `2025-02-20,Barton,Ashford,${home},3.4,3.4,2025-02-01 ${time}`;
  const header = "date,home,away,home_odds,draw_odds,away_odds,taken_at";
  const { import_id } = await importText([header, row(2.2, "16:00"), row(2, "15:00")].join("\n"), {
    bookmaker: "East",
  });
  const { items } = (await t.api.get(`/matches/${id}/prices`)).body;
  expect(items.map(({ home }) => home)).toEqual([2.2, 2]);
  await tasks.importer.undo(import_id!);
});

test("typed prices follow the order in which the clubs are named", async () => {
  const args = [
    "prices",
    "Ashford",
    "Barton",
    "-200",
    "+300",
    "+500",
    "--date",
    "2025-02-08",
    "--json",
  ];
  const { stdout, stderr } = await runCli(args, t.settings);
  expect(stdout, stderr).not.toBe("");
  expect(JSON.parse(stdout).items[0]).toMatchObject({ bookmaker: "mine", home: 6, away: 1.5 });
});

test("the example's forecasts of the export all come in", async () => {
  const { body } = await t.api.get("/export/matches?limit=200");
  const csv = execFileSync(process.execPath, ["examples/own-model.js"], {
    input: JSON.stringify(body),
  });
  expect(await importText(String(csv), { forecaster: "example" })).toMatchObject({
    forecasts: body.items.length,
    rejected: 0,
  });
});

test("Europe's ranking puts a club that keeps winning above those of another country", async () => {
  for (let day = 10; day < 25; day++) {
    await addMatch(t.db, `2025-01-${day}`, "Giants", "Minnows", [5, 0], { league: "es.1" });
  }
  const { items } = (await t.api.get("/ratings/europe")).body;
  expect(items[0]).toMatchObject({ rank: 1, league: "es.1", team: { name: "Giants" } });
  expect(items.filter(({ league }) => league === "nl.1")).toHaveLength(4);
});

test("a prediction is on the scoreboard as soon as its result is in", async () => {
  const match_id = await addMatch(t.db, "2025-02-09", "Ashford", "Barton", undefined, {
    league: "ss.1",
  });
  await t.api.post("/predict", { match_id, mode: "baseline" });
  await setResult(t.db, match_id, "finished", [1, 0]);
  expect(await board("league=ss.1")).toMatchObject([{ forecaster: "baseline", count: 1 }]);
});

test("a key cannot write under another's name", async () => {
  const match_id = await addMatch(t.db, "2025-02-20", "Ashford", "Barton");
  const keyOf = async (user: string) =>
    t.api.withKey(
      (await createKey(t.db, policyReader(), { user, role: "analyst", attributes: {} }, new Date()))
        .key,
    );
  const [cy, di] = [await keyOf("cy"), await keyOf("di")];
  const send = (api, forecaster?: string) =>
    api.post("/predictions", { match_id, forecaster, expected_goals: { home: 2, away: 1 } });
  expect((await send(cy)).body).toMatchObject({ forecaster: "cy", retrospective: false });
  const statuses: number[] = [];
  for (const [api, name] of [
    [cy, "Elo"],
    [cy, "elo"],
    [di, " ELO"],
    [cy, "Di"],
    [di, "oracle"],
    [di, "Baseline"],
  ] as const) {
    statuses.push((await send(api, name)).status);
  }
  expect(statuses).toEqual([201, 201, 403, 403, 403, 400]);
});

test("a second upload changes nothing, and a changed row is stored", async () => {
  await addMatch(t.db, "2025-03-15", "Barton", "Ashford", undefined);
  const rows = (header: string, ...figures: string[]) =>
    [
      `date,home,away,${header}`,
      ...figures.map((each) => `2025-03-15,Barton,Ashford,${each}`),
    ].join("\n");
  const tips = (...figures: string[]) => rows("model,p_home,p_draw,p_away", ...figures);
  const prices = rows(
    "bookie,home_odds,draw_odds,away_odds,taken_at",
    "A,2,3.4,4,2025-01-30 10:00",
    "A,2.1,3.4,4,2025-01-30 11:00",
    "B,2,3.4,4,",
    "B,2.1,3.4,4,",
  );
  const made = [];
  for (const [file, count] of [
    [tips("cy,.2,.3,.5", "cy,.5,.3,.2"), 2],
    [prices, 4],
  ] as const) {
    made.push(await importText(file));
    expect(made.at(-1).forecasts + made.at(-1).prices).toBe(count);
    for (const dry_run of [true, false]) {
      expect(await importText(file, {}, { dry_run })).toMatchObject({
        import_id: null,
        forecasts: 0,
        prices: 0,
        unchanged: count,
      });
    }
  }
  // To go back to an earlier view is a change.
  made.push(await importText(tips("Cy,.2,.3,.5")));
  expect(made.at(-1)).toMatchObject({ forecasts: 1, unchanged: 0 });
  for (const { import_id } of made) await tasks.importer.undo(import_id);
});

test.each([true, false])(
  "a longer file keeps its old rows live, with replace %s",
  async (replace) => {
    const [forecaster, day] = replace ? ["sue", "2025-04-05"] : ["tom", "2025-04-12"];
    const id = await addMatch(t.db, day, "Barton", "Ashford", undefined);
    await addMatch(t.db, day, CLUBS[2]!, CLUBS[3]!, undefined);
    const short = `date,home,away,p_home,p_draw,p_away\n${day},Barton,Ashford,.5,.3,.2`;
    const first = await importText(short, { forecaster });
    await setResult(t.db, id, "finished", [2, 0]);
    const second = await importText(
      `${short}\n${day},${CLUBS[2]},${CLUBS[3]},.4,.3,.3`,
      { forecaster },
      { replace },
    );
    expect(second).toMatchObject({ forecasts: 1, unchanged: 1 });
    if (!replace) await tasks.importer.undo(first.import_id);
    expect(await forecastsOfMatch(t.db, id)).toMatchObject([{ forecaster, retrospective: false }]);
    await tasks.importer.undo(second.import_id);
    if (replace) await tasks.importer.undo(first.import_id);
  },
);
