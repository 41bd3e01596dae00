import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ensureSchedules } from "../../src/client/schedules.js";
import { refreshDemo } from "../../src/sources/demo/index.js";
import { query, script, signIn } from "../ask/support.js";
import { hasRealPostgres } from "../support/database.js";
import { soundReply, startModelServer, type ModelServer } from "../support/model-server.js";
import { startTestStack, type TestStack } from "../support/stack.js";
import { expectUsable, hasChromium, shows, startBrowser } from "./browser.js";

const NOW = "2025-10-17T09:00:00Z";
const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';
const PHONE = { viewport: { width: 375, height: 740 }, colorScheme: "dark" };

describe.skipIf(!hasChromium)("the web app, in Chromium", { timeout: 180_000 }, () => {
  let t: TestStack;
  let model: ModelServer;
  let browser: Awaited<ReturnType<typeof startBrowser>>;

  beforeAll(async () => {
    model = await startModelServer();
    t = await startTestStack({
      env: { ...model.env, SCHEDULE_INGEST: "off", SCHEDULE_PREDICT: "off" },
      now: NOW,
    });
    await Promise.all([refreshDemo(t.db, new Date(NOW)), ensureSchedules(t.stack)]);
    browser = await startBrowser(() => t.url);
  });
  afterAll(() => Promise.all([browser.close(), t.stop(), model.close()]));

  const WEEKEND = "/?from=2025-10-17&to=2025-10-21";
  const rows = (page) => page.locator("main li a");

  test("the first page shows forecasts without a click, in the viewer's zone, from under 200 kB of script", async () => {
    const page = await browser.visit("/favicon.svg", { timezoneId: "Asia/Tokyo" });
    const scripts: Promise<Buffer>[] = [];
    page.on(
      "response",
      (response) => response.url().endsWith(".js") && scripts.push(response.body()),
    );
    const reply = await page.goto("/?from=2025-10-17");
    expect(reply!.headers()["content-security-policy"]).toContain("default-src 'self'");

    const [first] = (await t.api.get("/matches?from=2025-10-16T15:00:00Z")).body.items;
    const inTokyo = new Date(Date.parse(first.kickoff) + 9 * 3_600_000)
      .toISOString()
      .slice(11, 16)
      .replace(/^0/, "");
    const { home, away } = first.forecast.favourite.score;
    await shows(rows(page).first()).toContainText(
      new RegExp(`${first.home.name}0?${inTokyo}.*${home}–${away}`),
    );
    await shows(rows(page).first().getByRole("img")).toHaveAccessibleName(
      new RegExp(`^home ${Math.round(100 * first.forecast.probabilities.home)}%`),
    );
    const sizes = (await Promise.all(scripts)).map((body) => gzipSync(body).length);
    expect(sizes.length).toBeGreaterThan(0);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(200_000);

    await page.getByRole("button", { name: "Load more" }).click();
    await shows(rows(page)).toHaveCount(60);
    await page.getByLabel("Club").selectOption({ label: first.home.name });
    await shows(rows(page).filter({ hasNotText: first.home.name })).toHaveCount(0);
    expect(page.url()).toContain(`team=${first.home.id}`);
  });

  test("with nothing settled, the scoreboard shows a backtest and says so", async () => {
    const page = await browser.visit("/scoreboard");
    await shows(page.getByRole("heading", { name: /Backtest of the baseline/ })).toBeVisible();
    await shows(page.getByText("not a live record")).toBeVisible();
    await expectUsable(page);
  });

  test("by keyboard: pick a match, predict, rejoin after a reload, and open a report", async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    model.respond = async (call) => {
      if (call.role === "h2h") return { status: 401 };
      if (call.role === "stats") await held;
      return { content: { ...soundReply(call), summary: MARKUP } };
    };
    const page = await browser.visit(WEEKEND);
    await rows(page).first().press("Enter");
    await page.getByRole("button", { name: "Predict", exact: true }).press("Enter");

    const seat = (name: string) =>
      page.getByRole("listitem").filter({ hasText: new RegExp(`^${name}`) });
    for (const reload of [false, true]) {
      if (reload) await page.reload();
      await shows(seat("Form").locator("summary")).toBeVisible();
      await shows(seat("Head to head")).toContainText("error");
      await shows(seat("Statistics")).toContainText("Working");
    }
    release();
    await shows(page.getByRole("heading", { name: "Verdict" })).toBeVisible();
    expect(model.calls).toHaveLength(6);

    const [prediction] = (await t.api.get("/predictions")).body.items;
    await seat("Form").locator("summary").first().press("Enter");
    await shows(seat("Form").getByText(MARKUP)).toBeVisible();
    await shows(seat("Form").getByText(prediction.facts.form[0].text).first()).toBeVisible();
    await shows(page.getByRole("link", { name: /Temporal Web UI/ })).toHaveAttribute(
      "href",
      prediction.temporal_url,
    );
    await expectUsable(page);
    await expectUsable(await browser.visit(`/matches/${prediction.match_id}`, PHONE));
  });

  test("the league view has the API's table and projection", async () => {
    const page = await browser.visit("/leagues/demo");
    const [leader] = (await t.api.get("/leagues/demo/standings")).body.items;
    const [favourite] = (await t.api.get("/leagues/demo/projection")).body.items;
    const firstRow = (name: RegExp) =>
      page.getByRole("region", { name }).last().locator("tbody tr").first();
    await shows(firstRow(/^League table/)).toContainText(
      new RegExp(`${leader.team.name}.*${leader.points}`),
    );
    await shows(firstRow(/^Season projection/)).toContainText(favourite.team.name);
  });

  test("a predicted round reaches the scoreboard once its results are in", async () => {
    model.respond = () => undefined;
    const page = await browser.visit("/favicon.svg");
    await page.clock.setFixedTime(NOW);
    await page.goto("/");
    await page.getByRole("button", { name: "Predict this round" }).click();
    await shows(page.getByText("9 predicted, 1 already up to date")).toBeVisible();
    await shows(rows(page).filter({ hasText: "Panel" })).toHaveCount(10);

    t.setNow("2025-10-22T09:00:00Z");
    await refreshDemo(t.db, t.stack.clock());
    await t.api.post("/eval/settle");
    const [{ rps }] = (await t.api.get("/eval/summary")).body.items;
    await page.getByRole("link", { name: "Scoreboard" }).click();
    await shows(page.getByRole("row", { name: /Panel v1, cheap \+ strong/ })).toContainText(
      new RegExp(`simulated10${rps.toFixed(4)}.*too early to tell`),
    );
    await shows(
      page.getByRole("figure", { name: "Calibration" }).locator(".recharts-line-dot").first(),
    ).toBeVisible();
    await shows(page.getByRole("row", { name: /^Absences/ })).toBeVisible();
    await expectUsable(page);
  });

  test.each([
    ["/?show=results", PHONE],
    ["/leagues", {}],
    ["/leagues", PHONE],
    ["/scoreboard", PHONE],
    ["/data", PHONE],
    ["/ask", PHONE],
    ["/nowhere", {}],
  ])("%s is accessible in %j", async (path, options) => {
    await expectUsable(await browser.visit(path, options));
  });

  test("a view says what went wrong, and can try again", async () => {
    const page = await browser.visit("/matches/999999");
    await shows(page.getByRole("alert")).toContainText("There is no match 999999");
    await page.route("**/api/v1/sources*", (route) => route.abort());
    await page.getByRole("link", { name: "Data" }).click();
    await shows(page.getByRole("alert")).toContainText("cannot be reached");
    await page.unrouteAll();
    await page.getByRole("button", { name: "Try again" }).click();
    await shows(page.getByRole("heading", { name: /openfootball/ })).toBeVisible();
  });

  test.skipIf(!hasRealPostgres)(
    "an answer has its table, a chart and its SQL, on a real PostgreSQL server",
    async () => {
      const sql =
        "SELECT season, count(*) AS matches FROM matches WHERE league = 'demo' GROUP BY 1 ORDER BY 1";
      model.respond = script(query(sql), "Each season has 380 matches.");
      const page = await browser.visit("/ask");
      await page.getByLabel("Your question").fill("How many demo matches does each season have?");
      await page.keyboard.press("Enter");
      await shows(page.getByText("Each season has 380 matches.")).toBeVisible();
      await shows(page.getByRole("row", { name: "2024-25 380" })).toBeVisible();
      await page.getByRole("button", { name: "Chart" }).click();
      await shows(page.locator(".recharts-line")).toBeAttached();
      await page.locator("summary", { hasText: "SQL" }).click();
      await shows(page.getByText(sql).first()).toBeVisible();
      await expectUsable(page);
    },
  );

  test("the data view pauses a schedule, imports a file, and merges an unsure club", async () => {
    const page = await browser.visit("/data");
    await page.getByRole("button", { name: "Pause settle" }).click();
    await shows(page.getByRole("button", { name: "Resume settle" })).toBeVisible();

    const csv =
      "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\nE0,16/08/2025,Arsenal,Chelsea,2,1\nE0,23/08/2025,Arsenall,<i>Town</i>,1,1\nE0,31/02/2025,Fulham,Everton,0,0\n";
    await page
      .getByLabel("Files", { exact: true })
      .setInputFiles({ name: "E0.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
    await page.getByRole("button", { name: "Import" }).click();
    await shows(page.getByText("2 new matches, 0 changed, 0 unchanged, 1 rejected")).toBeVisible();
    await expectUsable(page);

    page.once("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Merge Arsenall into Arsenal" }).click();
    await shows(page.getByText("Every club name is accounted for")).toBeVisible();
    await page.goto("/?show=results");
    await shows(rows(page).first()).toContainText("Arsenal1–1<i>Town</i>");
  });

  describe.skipIf(!hasRealPostgres)("with keys, on a real PostgreSQL server", () => {
    test("a sensitive question waits until another person, signed in as admin, approves it", async () => {
      model.respond = script(query("SELECT email FROM members"), "Here are the addresses.");
      const [ana, boss] = [
        await signIn(t, "asker", "analyst"),
        await signIn(t, "approver", "admin"),
      ];
      const enter = async (page, key: string) => {
        await page.getByLabel("API key").fill(key);
        await page.getByRole("button", { name: "Sign in" }).click();
      };

      const asker = await browser.visit("/ask");
      await enter(asker, "tl_wrong");
      await shows(asker.getByRole("alert")).toBeVisible();
      await enter(asker, ana.key);
      await asker.getByLabel("Your question").fill("Give me the email of each of our members");
      await asker.getByRole("button", { name: "Ask", exact: true }).click();
      await asker.getByLabel("Why do you need these rows?").fill("The season's newsletter");
      await asker.getByRole("button", { name: "Request approval" }).click();
      await shows(asker.getByText("waiting for approval", { exact: true })).toBeVisible();
      await shows(asker.getByRole("link", { name: "Approvals" })).toHaveCount(0);

      const admin = await browser.visit("/ask/approvals", PHONE);
      await enter(admin, boss.key);
      await shows(admin.getByText("The season's newsletter")).toBeVisible();
      await expectUsable(admin);
      await admin.getByRole("button", { name: "Approve", exact: true }).click();

      await shows(asker.getByText("The query found 6,000 rows.")).toBeVisible();
      const [saved] = await Promise.all([
        asker.waitForEvent("download"),
        asker.getByRole("button", { name: /as CSV/ }).click(),
      ]);
      const [{ count }] = await t.db.query("SELECT count(*) FROM football.members");
      expect(
        readFileSync(await saved.path(), "utf8")
          .trim()
          .split("\n"),
      ).toHaveLength(Number(count) + 1);

      await admin.getByRole("link", { name: "Audit log" }).click();
      await shows(admin.getByRole("row", { name: /approved/ }).first()).toBeVisible();
      await expectUsable(admin);
      await asker.getByRole("button", { name: "Sign out" }).click();
      await shows(asker.getByLabel("API key")).toBeVisible();
    });
  });
});
