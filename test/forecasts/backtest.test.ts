import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readMatches, scorecardOf, walkForward } from "../../src/index.js";
import { packagePath } from "../../src/platform/paths.js";
import { runCli } from "../support/cli.js";
import { scratchFolder } from "../support/data.js";

const folder = scratchFolder();
const file = (name: string) => join(folder.path, name);
afterAll(folder.remove);

const RESULTS = `Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,B365H,B365D,B365A
E0,17/08/2024,=Hill,Vale,2,0,4,3.5,1.9
E0,24/08/2024,Vale,Port,1,1,4,3.5,1.9
E0,31/08/2024,Port,=Hill,0,1,4,3.5,1.9
`;

describe("touchline backtest", () => {
  const backtest = (...args: string[]) => runCli(["backtest", "--data", file("E0.csv"), ...args]);
  beforeAll(() => writeFileSync(file("E0.csv"), RESULTS));

  test("writes a line a match and a page that loads nothing, with no server", async () => {
    const { status } = await backtest("--out", file("out.txt"), "--report", file("report.html"));
    expect(status).toBe(0);
    const rows = parse(readFileSync(file("out.txt")), { columns: true });
    expect(rows).toHaveLength(3);
    expect(rows[0]).toMatchObject({
      league: "en.1",
      date: "2024-08-17",
      home: "'=Hill",
      home_goals: "2",
    });
    expect(+rows[0].p_home + +rows[0].p_draw + +rows[0].p_away).toBeCloseTo(1, 8);
    const page = readFileSync(file("report.html"), "utf8");
    expect(page.match(/<svg/g)).toHaveLength(4);
    expect(page).not.toMatch(/NaN|undefined|<script|https?:/);
  });

  test("takes a file that names no league as being of the one league asked for", () => {
    writeFileSync(file("mine.csv"), RESULTS.replace(/^\w+,/gm, ""));
    const { matches } = readMatches([file("mine.csv"), file("E0.csv")], ["en.2"]);
    expect(matches.map(({ league }) => league)).toEqual(Array(3).fill(["en.1", "en.2"]).flat());
    const beside = readMatches([file("mine.csv"), file("E0.csv")], ["en.1"]);
    expect(beside.problems).toMatchObject([{ severity: "error", file: file("mine.csv") }]);
  });

  test("says when it drops a price, and still scores the match", async () => {
    writeFileSync(file("odd.csv"), RESULTS.replace("2,0,4,", "2,0,0.5,"));
    const { status, stdout, stderr } = await runCli([
      "backtest",
      "--json",
      "--data",
      file("odd.csv"),
    ]);
    expect([status, JSON.parse(stdout).overall.count]).toEqual([0, 3]);
    expect(stderr).toMatch(/warning: .*odd.csv line 2/);
  });

  test.each([
    [["--league", "es.1"], "no played match to score in es.1"],
    [["--league", "sunday"], "import its files and backtest it without --data"],
    [["--from", "2030-31"], "The data has: en.1 2024-25."],
    [["--from", "2025", "--to", "2024"], "is after the last"],
    [["--out", file("E0.csv")], "would be overwritten"],
    [["--out", file("no/such.csv")], "Could not write"],
  ])("refuses %j by its cause", async (args, message) => {
    expect(await backtest(...args)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
  });
});

describe("files read for one backtest", () => {
  const seasons = file("seasons");
  const clubs = ["Hill", "Vale", "Port", "Moor"];
  beforeAll(() => {
    for (let year = 15; year <= 24; year++) {
      const rows = clubs.flatMap((home, h) =>
        clubs.flatMap((away, a) => {
          const [day, goals] = [10 + 4 * h + a, (h * year + a) % 4];
          return h === a
            ? []
            : `E0,${day}/09/20${year},${home},${away},${goals},1,${goals + 3},2,2.1,3.4,3.9`;
        }),
      );
      mkdirSync(`${seasons}/${year}${year + 1}`, { recursive: true });
      const head = "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,HST,AST,PSCH,PSCD,PSCA";
      writeFileSync(`${seasons}/${year}${year + 1}/E0.csv`, [head, ...rows].join("\n"));
    }
  });

  test.each(["goals", "stats", "all"] as const)(
    "give the scorecard of all the files, from %s",
    (inputs) => {
      const walk = { from: "2023-24", inputs };
      const [all, needed] = [{}, walk].map(
        (each) => readMatches([seasons], ["en.1"], undefined, each).matches,
      );
      expect([all[0].season, needed[0].season]).toEqual(["2015-16", "2019-20"]);
      const scorecard = scorecardOf([...walkForward(all, walk)]);
      expect(scorecard.overall).toMatchObject({ count: 24, closing: { count: 24 } });
      expect(scorecardOf([...walkForward(needed, walk)])).toEqual(scorecard);
    },
  );

  test("are all read where there is nothing to score, to say what there is", async () => {
    const { stderr } = await runCli(["backtest", "--data", seasons, "--from", "2026"]);
    expect(stderr).toContain("The data has: en.1 2015-16 to 2024-25.");
  });
});

test("the library's example runs against the built package", () => {
  const output = execFileSync(process.execPath, [packagePath("examples/forecast.js")], {
    encoding: "utf8",
  });
  const { result, thinHistory } = JSON.parse(output);
  expect(thinHistory).toBe(true);
  expect(result.home.probability).toBeGreaterThan(result.away.probability);
});
