import { readFileSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { sheetsOf } from "../../src/forecasts/situation/stored-team-news.js";
import { selectionOf } from "../../src/forecasts/situation/team-news.js";
import { teamNewsOf } from "../../src/maths/ratings/team-news.js";
import { followRun } from "../../src/operations/use-cases/runs.js";
import { readFiles } from "../../src/data/files/files.js";
import { importContents } from "../../src/data/imports/import.js";
import { hasRealData, realData } from "../support/data.js";
import { startModelServer } from "../support/model-server.js";
import { startTestStack } from "../support/stack.js";
import { csv, emptyDatabase } from "./samples.js";
import { event, startServices } from "./services.js";

const NOW = "2026-03-04T10:00:00Z";
const EARLIER = [
  ["2026-02-14", "Everton"],
  ["2026-02-21", "Fulham"],
  ["2026-02-28", "Burnley"],
];
const SURNAMES = "Star Ash Birch Cedar Elm Fir Hazel Larch Maple Oak Pine Reserve".split(" ");
const USUAL = SURNAMES.slice(0, 11);
const WEAKENED = SURNAMES.slice(1);
let services, model, app;

beforeAll(async () => {
  [services, model] = await Promise.all([startServices(), startModelServer()]);
  const env = { ...services.env, ...model.env, TOUCHLINE_LEAGUES: "en.1" };
  app = await startTestStack({ now: NOW, env: { ...env, TOUCHLINE_SOURCES: "-api-football" } });
});
afterAll(() => Promise.all([app.stop(), services.close(), model.close()]));
beforeEach(async () => {
  services.reset();
  app.setNow(NOW);
  await emptyDatabase(app.db);
});

async function ingest(source) {
  const started = await app.api.post(`/ingest/${source}`, { league: "en.1", season: "2025-26" });
  expect(await followRun(app.stack, started.body.id, () => {})).toMatchObject({ error: null });
}

async function lineupsDue() {
  const workflowId = `lineups-${Math.random()}`;
  const taskQueue = app.stack.config.TEMPORAL_TASK_QUEUE;
  return app.stack.temporal.workflow.execute("lineupsDue", { workflowId, taskQueue });
}

const nextMatch = async () => (await app.api.get("/matches?status=scheduled")).body.items[0];
const sideOf = async ({ id }) => (await app.api.get(`/matches/${id}/lineups`)).body.home;
const predict = async ({ id }) =>
  (await app.api.post("/predict", { match_id: id, mode: "baseline" })).body;
const newsTerm = ({ explanation }) => explanation.find(({ factor }) => factor === "team_news");

function serveEleven(id, lineup_status, names) {
  const players = names.map((name) => ({ id: SURNAMES.indexOf(name), name: `Sam ${name}` }));
  const lineups = { home: { formation: "4-4-2", players, substitutes: [] }, away: null };
  services.serve(`/bzzoiro/events/${id}/lineups/`, {
    lineup_status,
    lineups,
    unavailable_players: null,
  });
}

function serveFpl(starStatus) {
  const clubs = ["Arsenal", "Chelsea", ...EARLIER.map(([, club]) => club)];
  services.serve("/fpl/bootstrap-static/", {
    teams: clubs.map((name, id) => ({ id, name })),
    elements: SURNAMES.map((name, id) => ({
      ...{ id, team: 0, web_name: name, first_name: "Samuel", second_name: name, element_type: 3 },
      ...{ now_cost: id === 0 ? 135 : 45, status: id === 0 ? starStatus : "a" },
    })),
  });
  services.serve(
    "/fpl/fixtures/",
    EARLIER.map(([day], id) => ({
      ...{ id, event: id + 1, team_h: 0, team_a: id + 2, kickoff_time: `${day}T15:00:00Z` },
      ...{ finished: true, team_h_score: 1, team_a_score: 0 },
    })),
  );
  for (const fixture of EARLIER.keys()) {
    const elements = SURNAMES.map((_, id) => ({
      id,
      stats: { starts: +(id < 11) },
      explain: [{ fixture }],
    }));
    services.serve(`/fpl/event/${fixture + 1}/live/`, { elements });
  }
}

test("absences give way to a predicted eleven, and that to the one confirmed before kick-off", async () => {
  services.serveEvents([event(9, "Arsenal", "Chelsea", "2026-03-07")]);
  await ingest("bzzoiro");
  const match = await nextMatch();
  serveFpl("i");
  await ingest("fpl");
  const injured = await predict(match);
  const news = injured.baseline.situation.home.team_news;
  expect(news).toMatchObject({ basis: "absences", missing: ["Star"] });
  expect(newsTerm(injured).home_goals).toBeLessThan(0);
  expect(injured.baseline.inputs).toBe("goals");

  app.setNow("2026-03-05T10:00:00Z");
  serveFpl("a");
  await ingest("fpl");
  serveEleven(9, "predicted", USUAL);
  await ingest("bzzoiro");
  const usual = await predict(match);
  expect(usual.baseline.situation.home.team_news).toMatchObject({
    basis: "predicted",
    missing: [],
  });
  expect(newsTerm(usual).home_goals).toBeCloseTo(0, 9);
  await ingest("bzzoiro");
  expect(await predict(match)).toMatchObject({ cached: true });

  const [sheets] = await sheetsOf(app.db, [match], true);
  const without = selectionOf(sheets!.home, ["star", "Nobody"])!;
  expect(without.found).toEqual(["star"]);
  expect(teamNewsOf(without)).toMatchObject({ missing: ["Sam Star"] });
  expect(teamNewsOf(without)!.change).toBeLessThanOrEqual(-Math.log(3));

  serveEleven(9, "confirmed", WEAKENED);
  expect(await lineupsDue()).toBeNull();
  app.setNow("2026-03-07T14:05:00Z");
  expect(await lineupsDue()).toMatchObject({ predicted: 2, errors: [] });
  expect(model.calls).toEqual([]);
  const confirmed = await predict(match);
  expect(confirmed).toMatchObject({ cached: true, retrospective: false });
  expect(confirmed.probabilities.home).toBeLessThan(usual.probabilities.home - 0.02);
  const { lineup, snapshots, team_news } = await sideOf(match);
  expect(lineup).toMatchObject({ status: "confirmed", source: "bzzoiro", formation: "4-4-2" });
  expect(snapshots.map(({ status }) => status)).toEqual(["confirmed", "predicted", "squad"]);
  expect(team_news).toMatchObject({ basis: "confirmed", missing: ["Sam Star"] });
  const starters = "SELECT FROM football.lineups WHERE match_id = $1 AND started";
  expect(await app.db.query(starters, [match.id])).toHaveLength(11);
});

test("a file's elevens find their league, and can be replaced and undone", async () => {
  const sheet = (day, away, names) =>
    SURNAMES.map((name) => `${day},Arsenal FC,${away},home,${name},M,${+names.includes(name)}`);
  const lineups = (last) =>
    ["date,home,away,side,player,position,started"]
      .concat(EARLIER.flatMap(([day, club]) => sheet(day, club, USUAL)))
      .concat(sheet("07/03/2026", "Chelsea", last), sheet("2026-01-01", "Leeds", USUAL))
      .join("\n");
  const results = csv(
    ...EARLIER.map(([day, club]) => `E0,${day},Arsenal,${club},1,0`),
    "E0,2026-03-07,Arsenal,Chelsea,,",
  );
  const bring = async (files, options = {}) => {
    const given = Object.entries<string>(files).map(([name, text]) => ({
      name,
      bytes: Buffer.from(text),
    }));
    return importContents(app.stack, await readFiles(given, {}), options);
  };
  const first = await bring({ "elevens.csv": lineups(WEAKENED), "E0.csv": results });
  expect(first).toMatchObject({ added: 4, lineups: 4, leagues: ["en.1"], rejected: 0 });
  expect(first.problems.map(({ message }) => message).join()).toMatch(/1 of its 5 .*Leeds/);
  const match = await nextMatch();
  const missing = async () => (await predict(match)).baseline.situation.home.team_news?.missing;
  expect(await missing()).toEqual(["Star"]);
  const second = await bring({ "elevens.csv": lineups(USUAL) }, { replace: true });
  expect(await missing()).toEqual([]);
  expect((await app.api.send("DELETE", `/imports/${second.import_id}`)).body.lineups).toBe(4);
  expect(await missing()).toEqual(["Star"]);
  await app.api.send("DELETE", `/imports/${first.import_id}`);
  expect(await app.db.query("SELECT FROM lineups")).toEqual([]);
});

test.skipIf(!hasRealData)("recorded elevens of bzzoiro and API-Football are stored", async () => {
  const recorded = (name) => JSON.parse(readFileSync(realData("replies", name), "utf8"));
  await app.restart({ TOUCHLINE_SOURCES: "" });
  services.serveEvents([event(9, "Manchester City", "Everton", "2026-03-07")]);
  services.serve("/bzzoiro/events/9/lineups/", recorded("bzzoiro-lineups-predicted.json"));
  await ingest("bzzoiro");
  const match = await nextMatch();
  expect((await sideOf(match)).lineup).toMatchObject({ status: "predicted", formation: "4-4-2" });
  const teams = { home: { id: 50, name: "Manchester City" }, away: { id: 45, name: "Everton" } };
  services.serve("/api-football/fixtures", {
    errors: [],
    response: [{ fixture: { id: 7 }, teams }],
  });
  services.serve("/api-football/fixtures/lineups", recorded("api-football/lineups.json"));
  app.setNow("2026-03-07T14:30:00Z");
  await lineupsDue();
  const { lineup } = await sideOf(match);
  expect(lineup).toMatchObject({ status: "confirmed", source: "api-football" });
  expect(lineup.players[0]).toMatchObject({ name: "Ederson", position: "G", started: true });
});
