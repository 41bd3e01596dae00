// The first projection of a World Cup beside that of a league, each in a server's new thread.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import getPort from "get-port";
import { print, say, table } from "../src/cli/output.js";
import { findFiles, readFiles } from "../src/data/files/files.js";
import { importContents } from "../src/data/imports/import.js";
import { startPostgres } from "../src/local/postgres.js";
import { openDatabase } from "../src/platform/db/database.js";
import { migrate } from "../src/platform/db/migrate.js";
import { createLog } from "../src/platform/log.js";
import { parseConfig } from "../src/platform/settings/config.js";
import { systemClock as clock } from "../src/platform/time/clock.js";
import { openThreads } from "../src/threads/pool.js";
import { historyFolder } from "./fitting/data.js";
import { median } from "./fitting/timing.js";

const { values: options } = parseArgs({ options: { json: { type: "boolean" } } });
const history = historyFolder();
const FOLDERS = [".", "../internationals/results.csv", "../formats/worldcup/2026"];
const CASES = {
  league: { league: "en.1", as_of: "2025-01-01" },
  world_cup: { league: "intl.wc", season: "2026", as_of: "2026-06-10" },
};
const REPEATS = 5;

const home = mkdtempSync(join(tmpdir(), "touchline-bench-"));
const log = createLog("silent");
const server = await startPostgres({ home, port: await getPort(), engine: "auto", say });
const config = parseConfig({ TOUCHLINE_HOME: home, DATABASE_URL: server.url });

async function firstProjection(request: (typeof CASES)["league"]): Promise<number> {
  const threads = openThreads({ config, clock, log } as Parameters<typeof openThreads>[0]);
  // A refusal starts the thread and its connection, and computes nothing.
  await threads.leagueViews.ratings({ league: "none" }).catch(() => undefined);
  const started = performance.now();
  const made = await threads.leagueViews.projection({ ...request, simulations: 10_000, seed: 1 });
  const seconds = (performance.now() - started) / 1000;
  await threads.closeThreads();
  if (made.too_little) throw new Error(`${request.league} was not projected.`);
  return seconds;
}

try {
  await migrate(server.url);
  const db = openDatabase(server.url, log);
  const files = findFiles(FOLDERS.map((folder) => join(history, folder)));
  await importContents({ db, clock }, await readFiles(files, {}), {});
  await db.query("ANALYZE").finally(db.close);

  const runs: Record<keyof typeof CASES, number>[] = [];
  while (runs.length < REPEATS) {
    const league = await firstProjection(CASES.league);
    runs.push({ league, world_cup: await firstProjection(CASES.world_cup) });
  }
  const result = {
    league_seconds: median(runs.map(({ league }) => league)),
    world_cup_seconds: median(runs.map(({ world_cup }) => world_cup)),
    ratio: median(runs.map(({ league, world_cup }) => world_cup / league)),
  };
  print(options, result, () =>
    table(
      ["A league from half-way, s", "The World Cup from its eve, s", "Ratio"],
      [Object.values(result).map((each) => each.toFixed(2))],
    ),
  );
} finally {
  await server.stop();
  rmSync(home, { recursive: true });
}
