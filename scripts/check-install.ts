// Installs the last commit in empty folders, from its git URL and from `npm pack`, and uses it there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../src/platform/paths.js";
import { scratchFolder } from "../test/support/data.js";
import { startUp } from "./running-up.js";

const TYPED_USE = `import { marketsOf, scoreGrid, type Markets } from "touchline";
export const markets: Markets = marketsOf(scoreGrid({ home: 1.5, away: 1 }));
// @ts-expect-error -- with no types, this would be let through
marketsOf("a grid");
`;

function run(cwd: string, program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", 2] });
}

function checkLibrary(folder: string): void {
  copyFileSync(packagePath("examples/forecast.js"), join(folder, "forecast.js"));
  const { expectedGoals } = JSON.parse(run(folder, process.execPath, "forecast.js"));
  assert(expectedGoals.home > expectedGoals.away, "the example's unbeaten home side is favoured");
  writeFileSync(join(folder, "typed.ts"), TYPED_USE);
  const tsc = [packagePath("node_modules/typescript/bin/tsc"), "--noEmit", "--strict"];
  execFileSync(process.execPath, [...tsc, "--module", "nodenext", "--skipLibCheck", "typed.ts"], {
    cwd: folder,
    stdio: "inherit",
  });
}

async function checkUp(folder: string, engine: string): Promise<void> {
  const { PATH, HOME, XDG_CACHE_HOME } = process.env;
  const settings = { TOUCHLINE_HOME: join(folder, engine), TOUCHLINE_POSTGRES: engine };
  const up = await startUp(join(folder, "node_modules/.bin/touchline"), {
    cwd: folder,
    env: { PATH, HOME, XDG_CACHE_HOME, ...settings },
  });
  try {
    const { home, draw, away } = up.prediction.probabilities;
    assert(Math.abs(home + draw + away - 1) < 1e-6, "the probabilities add up to 1");
    const page = await (await fetch(up.addresses.web)).text();
    const script = /src="(\/assets\/[^"]+\.js)"/.exec(page)?.[1];
    assert(script, "the page names its script");
    const { headers } = await fetch(up.addresses.web + script, { method: "HEAD" });
    assert.match(headers.get("content-type")!, /javascript/);
  } finally {
    assert.equal(await up.stop(), 0);
  }
}

const scratch = scratchFolder();
const repository = `git+${pathToFileURL(packagePath(".")).href}`;
const ROUTES: Record<string, () => string> = {
  git: () => repository,
  pack() {
    const clone = join(scratch.path, "clone");
    run(scratch.path, "git", "clone", "--quiet", packagePath("."), clone);
    return join(clone, JSON.parse(run(clone, "npm", "pack", "--json"))[0].filename);
  },
};

try {
  const chosen = process.argv.slice(2);
  for (const [route, source] of Object.entries(ROUTES)) {
    if (chosen.length > 0 && !chosen.includes(route)) continue;
    const folder = join(scratch.path, route);
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
    run(folder, "npm", "install", "--no-audit", "--no-fund", source());
    checkLibrary(folder);
    console.log(`ok  ${route}: the library runs, and has its types`);
    for (const engine of ["auto", "pglite"]) {
      await checkUp(folder, engine);
      console.log(`ok  ${route}: up predicts and serves the web app, TOUCHLINE_POSTGRES=${engine}`);
    }
  }
} finally {
  scratch.remove();
}
