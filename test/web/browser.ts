import { AxeBuilder } from "@axe-core/playwright";
import { chromium, expect as playwrightExpect, type Page } from "@playwright/test";
import { expect, onTestFinished } from "vitest";
import which from "which";

const executablePath =
  process.env.CHROMIUM_PATH ??
  ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    .map((name) => which.sync(name, { nothrow: true }))
    .find(Boolean);
if (!executablePath && process.env.CI) throw new Error("CI needs Chromium on PATH.");

export const hasChromium = Boolean(executablePath);

/** Playwright's assertions, which wait for the page to catch up. */
export const shows = playwrightExpect.configure({ timeout: 30_000 });

export async function startBrowser(baseURL: () => string) {
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--disable-quic",
  ];
  const browser = await chromium.launch({ executablePath: executablePath!, args });
  return {
    close: () => browser.close(),
    /** A visitor of their own. The test fails if the page throws, breaks its policy or leaves the host. */
    async visit(path: string, options = {}) {
      const context = await browser.newContext({
        baseURL: baseURL(),
        locale: "en-GB",
        timezoneId: "UTC",
        ...options,
      });
      const page = await context.newPage();
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()),
      );
      page.on(
        "request",
        (request) => request.url().includes(baseURL()) || faults.push(request.url()),
      );
      onTestFinished(async () => {
        await context.close();
        expect(faults).toEqual([]);
      });
      await page.goto(path);
      return page;
    },
  };
}

/** Once loaded, the view has no serious axe finding, and does not scroll sideways. */
export async function expectUsable(page: Page) {
  await shows(page.getByRole("heading", { level: 1 })).toBeVisible();
  await shows(page.locator("[aria-busy]")).toHaveCount(0);
  await shows(page.getByRole("alert")).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page })
    // Otherwise each check opens a second page, which only frames of other origins need.
    .setLegacyMode()
    .options({ resultTypes: ["violations"], preload: false })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    page.url(),
  ).toEqual([]);
  expect(
    await page.evaluate("document.documentElement.scrollWidth - innerWidth"),
    page.url(),
  ).toBeLessThanOrEqual(0);
}
