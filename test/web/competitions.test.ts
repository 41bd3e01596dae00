import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ensureSchedules } from "../../src/operations/use-cases/schedules.js";
import { refreshDemo } from "../../src/data/providers/demo/index.js";
import { hasRealData, realData } from "../support/data.js";
import { startTestStack, type TestStack } from "../support/stack.js";
import { expectUsable, hasChromium, shows, startBrowser } from "./browser.js";

const NOW = "2025-10-17T09:00:00Z";
const PHONE = { viewport: { width: 375, height: 740 }, colorScheme: "dark" };

describe.skipIf(!hasChromium)("competitions and data, in Chromium", { timeout: 180_000 }, () => {
  let t: TestStack;
  let browser: Awaited<ReturnType<typeof startBrowser>>;

  beforeAll(async () => {
    t = await startTestStack({
      env: { SCHEDULE_INGEST: "off", SCHEDULE_PREDICT: "off" },
      now: NOW,
    });
    await Promise.all([refreshDemo(t.db, new Date(NOW)), ensureSchedules(t.stack)]);
    browser = await startBrowser(() => t.url);
  });
  afterAll(() => Promise.all([browser.close(), t.stop()]));

  const button = (page, name: string) => page.getByRole("button", { name, exact: true });
  const rowsOf = (page, name: string) => page.getByRole("region", { name }).locator("tbody tr");
  async function csvOf(page, what: string) {
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      button(page, `Download ${what} as CSV`).click(),
    ]);
    return readFileSync(await saved.path(), "utf8");
  }

  test("a league has its table, and a what-if that moves the projection, its CSV and its address", async () => {
    const page = await browser.visit("/leagues/demo");
    const [leader] = (await t.api.get("/leagues/demo/standings")).body.items;
    await shows(rowsOf(page, "League table").first()).toContainText(
      new RegExp(`Title${leader.team.name}.*${leader.points}`),
    );
    expect(await csvOf(page, "the table")).toContain(`1,${leader.team.name},`);

    const { items } = (await t.api.get("/leagues/demo/projection")).body;
    const { name } = items[0].team;
    const plain = await csvOf(page, "the projection");
    await page.getByRole("button", { name: new RegExp(` beat ${name}$`) }).press("Enter");
    const favourite = rowsOf(page, "Season projection").filter({ hasText: name });
    await shows(favourite.getByRole("img", { name: "down" }).first()).toBeVisible();
    expect(await csvOf(page, "the projection")).not.toBe(plain);
    await page.reload();
    await shows(
      page.getByRole("button", { name: new RegExp(`^Stop assuming: .* beat ${name}`) }),
    ).toBeVisible();
    await expectUsable(page);
    await button(page, "Clear the what-ifs").click();
    await shows(favourite.getByRole("img", { name: "down" })).toHaveCount(0);

    await favourite.getByRole("link").click();
    await shows(page.getByRole("heading", { level: 1 })).toHaveText(name);
    await shows(page.getByText("to win")).toHaveCount(5);
    await expectUsable(page);
  });

  test("a shared what-if outlives its matches, a phone can go back, and Home has its own CSV", async () => {
    const [next] = (await t.api.get("/leagues/demo/projection")).body.fixtures;
    const [past] = (await t.api.get("/matches?league=demo&status=finished&order=desc")).body.items;
    const assume = `${past.home.name} v ${past.away.name}: win|Nobody win|${next.home.name} beat ${next.away.name}`;
    const page = await browser.visit(`/leagues/demo?${new URLSearchParams({ assume })}`, PHONE);
    await shows(page.getByText("Left out, as no longer to be played: 2 matches.")).toBeVisible();
    await shows(page.getByRole("button", { name: /^Stop assuming/ })).toHaveCount(1);
    await shows(page.getByLabel("As it stood on")).toBeVisible();
    await expectUsable(page);
    await page.goto("/leagues/demo?view=table&venue=home");
    const [{ team, home }] = (await t.api.get("/leagues/demo/standings?venue=home")).body.items;
    expect(await csvOf(page, "the table")).toContain(`1,${team.name},${home.played},`);
    await page.goto("/leagues/nope");
    await shows(page.getByText("There is no such competition.")).toBeVisible();
  });

  test("rating lines are named, and cover more than one season", async () => {
    const page = await browser.visit("/leagues/demo?view=ratings", PHONE);
    const [best] = (await t.api.get("/leagues/demo/ratings")).body.items;
    const chart = page.getByRole("img", { name: /^Ratings over time/ });
    await shows(chart).toContainText(best.team.name);
    await shows(chart).toContainText("2024-25");
    await expectUsable(page);
  });

  test("the round's preview is copied as the API words it", async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.visit("/leagues/demo?view=preview", { permissions });
    await button(page, "Copy the preview").click();
    await shows(page.getByText("Copied.")).toBeVisible();
    const article = await (
      await fetch(`${t.url}/api/v1/leagues/demo/preview?format=md&time_zone=UTC`)
    ).text();
    expect(await page.evaluate("navigator.clipboard.readText()")).toBe(article);
  });

  test("the last round's review and the races fit a phone", async () => {
    const page = await browser.visit("/leagues/demo?view=review", PHONE);
    await shows(
      page.getByText((await t.api.get("/leagues/demo/review")).body.headline),
    ).toBeVisible();
    await expectUsable(page);
    await page.goto("/leagues/demo");
    await shows(page.getByRole("figure", { name: "Races: Title" })).toBeVisible();
  });

  test("a cup has its bracket and each round's chances, in Chinese too", async () => {
    const page = await browser.visit("/leagues/demo.cup", { ...PHONE, locale: "zh-CN" });
    await shows(page.getByRole("region", { name: "对阵图" })).toContainText("决赛");
    await shows(page.getByRole("columnheader", { name: "夺冠" })).toBeVisible();
    await shows(page.getByText("按完全随机抽签模拟")).toBeVisible();
    await expectUsable(page);
  });

  test("a schedule shows how it last went, and can be paused", async () => {
    const page = await browser.visit("/data", PHONE);
    await page.getByRole("button", { name: /^Run now: Score/ }).click();
    await shows(page.getByRole("listitem").filter({ hasText: "Score predictions" })).toContainText(
      "Worked",
    );
    await page.getByRole("button", { name: /^Pause: Score/ }).click();
    await shows(page.getByRole("button", { name: /^Resume: Score/ })).toBeVisible();
    await expectUsable(page);
  });

  test("an admin adds a league, maps and previews its file, merges, deducts, and undoes it all", async () => {
    const stored = async () => (await t.api.get("/matches?league=sunday")).body.items.length;
    const page = await browser.visit("/data/competitions");
    await page.getByLabel("Name", { exact: true }).fill("Sunday League");
    await page.getByLabel("Short code").fill("sunday");
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: "Upload its results" }).click();

    const csv =
      "When;Us;Them;Ended\n16/08/2025;Red Lion;<i>Crown</i>;2-1\n23/08/2025;The Pub;Anchor;1-0\n31/02/2025;Anchor;Red Lion;0-0\n";
    const file = { name: "ours.csv", mimeType: "text/csv", buffer: Buffer.from(csv) };
    await page.getByLabel("Files", { exact: true }).setInputFiles(file);
    await shows(page.getByRole("alert")).toContainText("Say which column is which");
    await shows(page.getByLabel("Competition", { exact: true })).toHaveValue("sunday");
    const columns = {
      Date: "When",
      "Home team": "Us",
      "Away team": "Them",
      "Score, like 2-1": "Ended",
    };
    for (const [field, heading] of Object.entries(columns)) {
      await page.getByLabel(field, { exact: true }).selectOption(heading);
    }
    await shows(page.getByText("Red Lion v <i>Crown</i> 2-1")).toBeVisible();
    await shows(page.getByText(/ours.csv line 4/)).toBeVisible();
    await expectUsable(page);
    expect(await stored()).toBe(0);
    await button(page, "Import").click();
    await page.getByRole("link", { name: "Sunday League 2025-26" }).first().click();
    await shows(rowsOf(page, "League table")).toHaveCount(4);

    await page.goto("/data/clubs");
    await page.getByRole("searchbox", { name: "The name to drop" }).fill("pub");
    await page.getByRole("radio", { name: /The Pub/ }).check();
    await page.getByRole("searchbox", { name: "The club that stays" }).fill("red li");
    await page.getByRole("radio", { name: /Red Lion/ }).check();
    await button(page, "Merge").click();
    await shows(button(page, "Unmerge The Pub")).toBeVisible();
    await expectUsable(page);
    await button(page, "Unmerge The Pub").click();
    await shows(page.getByText("No clubs have been merged.")).toBeVisible();

    await page.goto("/data/competitions?league=sunday");
    await page.getByLabel("Club", { exact: true }).selectOption({ label: "Red Lion" });
    await page.getByLabel("Points to take off").fill("2");
    await page.keyboard.press("Enter");
    await shows(button(page, "Give back: Red Lion")).toBeVisible();
    await page.goto("/leagues/sunday?view=table");
    await shows(rowsOf(page, "League table").nth(1)).toContainText("Red Lion −2 pts");

    await page.goto("/data/files");
    page.once("dialog", (dialog) => dialog.accept());
    await button(page, "Undo ours.csv").click();
    await shows(page.getByText("2 matches removed")).toBeVisible();
    expect(await stored()).toBe(0);
  });

  test("a tournament's groups are ranked by its own tie-breaks, without its knockout matches", async () => {
    // Euro 2024 put the match between level teams first: by goal difference, Denmark would lead.
    const csv = [
      "Date,Home,Away,Score,Round",
      "2024-06-15,Spain,Italy,1-0,Group B",
      "2024-06-15,Croatia,Albania,0-0,Group B",
      "2024-06-19,Italy,Albania,5-0,Group B",
      "2024-06-19,Spain,Croatia,0-0,Group B",
      "2024-06-24,Albania,Spain,0-0,Group B",
      "2024-06-24,Croatia,Italy,0-0,Group B",
      "2024-06-16,England,Denmark,1-0,Group C",
      "2024-06-16,Serbia,Slovenia,0-0,Group C",
      "2024-06-20,Denmark,Serbia,5-0,Group C",
      "2024-07-14,Spain,England,2-1,Final",
    ];
    const body = new FormData();
    body.set("files", new File([csv.join("\n")], "euro.csv"));
    await fetch(`${t.url}/api/v1/import?league=intl.euro`, { method: "POST", body });
    const page = await browser.visit("/leagues/intl.euro?view=table&as_of=2024-06-20");
    await shows(rowsOf(page, "Group B").locator("a")).toHaveText([
      "Spain",
      "Italy",
      "Croatia",
      "Albania",
    ]);
    const { items } = (await t.api.get("/leagues/intl.euro/groups")).body;
    expect(items.map(({ team, points }) => `${team.name} ${points}`).slice(4)).toEqual([
      "England 3",
      "Denmark 3",
      "Slovenia 1",
      "Serbia 1",
    ]);
  });

  test("uploaded prices stand against our forecast, and uploaded forecasts can be undone", async () => {
    const [next] = (await t.api.get("/matches?league=demo&status=scheduled")).body.items;
    const page = await browser.visit("/data/files");
    async function upload(kind: string, whose: string, columns: string, figures: string) {
      const text = `date,home,away,${columns}\n${next.match_day},${next.home.name},${next.away.name},${figures}`;
      const file = { name: `${kind}.csv`, mimeType: "text/csv", buffer: Buffer.from(text) };
      await page.getByLabel("Files", { exact: true }).setInputFiles(file);
      await page.getByLabel("The files have").selectOption(kind);
      await shows(button(page, "Import")).toBeDisabled();
      await page.getByLabel(whose, { exact: true }).fill("Corner");
      await button(page, "Import").click();
      await shows(page.getByText("Imported. You can undo it below.")).toBeVisible();
      await shows(page.getByRole("term")).toHaveText([kind, "Left out"]);
    }
    const outsiders = async () =>
      (await t.api.get(`/matches/${next.id}/outside-forecasts`)).body.items;
    await upload("Prices", "Bookmaker", "home_odds,draw_odds,away_odds", "2.17,12/5,3.6");
    await upload("Forecasts", "Forecaster", "p_home,p_draw,p_away", "52,25,23");
    expect(await outsiders()).toMatchObject([{ forecaster: "Corner" }]);
    page.once("dialog", (dialog) => dialog.accept());
    await button(page, "Undo Forecasts.csv").click();
    await shows(page.getByText("What it brought has been taken out.")).toBeVisible();
    expect(await outsiders()).toEqual([]);

    await page.goto("/leagues/demo?view=value");
    const { items, backtest } = (await t.api.get("/leagues/demo/value")).body;
    const { edge } = items.find((each) => each.bookmaker === "Corner" && each.outcome === "home");
    const prices = rowsOf(page, "The next round's prices").filter({ hasText: "Corner," });
    await shows(prices).toHaveCount(3);
    await shows(prices.filter({ hasText: "2.17" })).toContainText(
      `${Math.abs(100 * edge).toFixed(1)}%`,
    );
    await shows(page.getByRole("definition").nth(1)).toContainText(
      `${Math.abs(100 * backtest.profit_per_bet.mean).toFixed(1)}%`,
    );
    await expectUsable(page);

    await page.getByRole("link", { name: "Ratings", exact: true }).click();
    expect(await csvOf(page, "the season's matches")).toContain("home_attack");
    await button(page, "Download Europe's ranking as CSV").click();
    await shows(page.getByRole("alert")).toHaveText("Nothing that is stored belongs in this file.");
  });

  test("missing results and a source's credit stand by a round, a match and a table", async () => {
    t.setNow("2025-10-23T09:00:00Z");
    await t.db.query(
      "INSERT INTO ingest_runs (source, league, status, started_at) VALUES ('openligadb', 'demo', 'completed', now())",
    );
    const [next] = (await t.api.get("/matches?league=demo&status=scheduled")).body.items;
    for (const path of ["/?league=demo", `/matches/${next.id}`, "/leagues/demo?view=table"]) {
      const page = await browser.visit(path);
      await shows(page.getByText(/^We are missing 10 results since/)).toBeVisible();
      await shows(page.getByText("from OpenLigaDB")).toBeVisible();
    }
  });

  test.skipIf(!hasRealData)(
    "a league with six races shows them all, and relegation on a phone",
    async () => {
      const body = new FormData();
      body.set(
        "files",
        new File([readFileSync(realData("history/openfootball/2024-25/de.1.json"))], "de.1.json"),
      );
      await fetch(`${t.url}/api/v1/import`, { method: "POST", body });
      const page = await browser.visit("/leagues/de.1?season=2024-25&as_of=2025-02-01");
      for (const width of [1280, 1024, 360]) {
        await page.setViewportSize({ width, height: 900 });
        for (const name of ["Season projection", "League table"]) {
          const table = page.getByRole("region", { name });
          expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
        }
      }
    },
  );
});
