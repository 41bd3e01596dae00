import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { askingOf, planFor } from "../../src/ask/plain/answer.js";
import { QUESTIONS } from "../../src/ask/plain/nearest.js";
import { readQuestion } from "../../src/ask/plain/reading.js";
import { readFiles } from "../../src/data/files/files.js";
import { importContents } from "../../src/data/imports/import.js";
import { hasRealPostgres } from "../support/database.js";
import { addMatch } from "../support/league.js";
import { startTestStack, type TestStack } from "../support/stack.js";
import { seedMatches, signIn } from "./support.js";

/** A Tuesday. */
const NOW = "2024-08-20T12:00:00Z";
const NO_NAMES = { stored: [], leagues: new Map(), countries: new Map(), teams: new Map() };
const read = (text: string) => readQuestion(text, NO_NAMES, new Date(NOW));

test.each([
  ["last weekend", false, "2024-08-17", "2024-08-18"],
  ["本周末", true, "2024-08-24", "2024-08-25"],
  ["on Saturday", false, "2024-08-17", "2024-08-17"],
  ["on Saturday", true, "2024-08-24", "2024-08-24"],
  ["in February", false, "2024-02-01", "2024-02-29"],
  ["in February", true, "2025-02-01", "2025-02-28"],
  ["since March", false, "2024-03-01", "2024-08-20"],
  ["May 3rd, 2021", true, "2021-05-03", "2021-05-03"],
  ["2021年十二月", false, "2021-12-01", "2021-12-31"],
])("%s (looking ahead: %s) is %s to %s", (text, ahead, from, to) => {
  expect(read(text).days!(ahead)).toEqual({ from, to });
});

test.each(["31 February 2021", "2021-23", "3/4/2021"])("%s is no date or season", (text) => {
  expect(read(text).unknown).not.toEqual([]);
});

test("any text can be read", () => {
  const word = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("since", "十十月", "99月", "may 0", "周日", "top 0"),
  );
  fc.assert(
    fc.property(fc.array(word), (parts) => void read(parts.join(" ")).days?.(true)),
    { seed: 15 },
  );
});

describe.skipIf(!hasRealPostgres)("a fan's questions, with no model", () => {
  let t: TestStack;
  const ask = async (question: string) => (await t.api.post("/ask", { question })).body;
  const plan = async (question: string) => planFor(await askingOf(t.db, question, new Date(NOW)));
  const warnings = async (sql: string) => (await t.api.post("/ask/sql", { sql })).body.warnings;
  beforeAll(async () => {
    t = await startTestStack({ now: NOW });
    await seedMatches(t.db);
    await addMatch(t.db, "2099-08-24", "Arsenal", "Everton", undefined, { league: "en.1" });
    await t.db.query(`
      INSERT INTO leagues (code, name, country, tier, time_zone, kind, pool, scope, own)
      VALUES ('wsl', 'Women''s League', 'en', 1, 'UTC', 'league', 'women', 'women', true);
      INSERT INTO teams (pool, country, name) VALUES ('women', 'en', 'Arsenal'), ('women', 'en', 'O''Neill');
      INSERT INTO matches (league, season, match_day, kickoff, status, home_id, away_id, home_goals, away_goals)
      SELECT 'wsl', '2023-24', '2024-05-01', '2024-05-01', 'finished', min(id), max(id), 9, 0
      FROM teams WHERE pool = 'women'`);
  });
  afterAll(() => t.stop());

  test("a team is known by the page's Chinese name for it", async () => {
    await t.db.query("INSERT INTO teams (country, name) VALUES ('en', 'Barnsley')");
    const read = await askingOf(t.db, "巴恩斯利的赛程", new Date(NOW));
    expect(read).toMatchObject({ teams: [{ name: "Barnsley" }], unknown: [] });
  });

  test.each([
    "Which league has the most goals per game?",
    "what division scores the fewest goals",
    "highest scoring league",
    "the league with the most draws",
    "most goals per game by league",
    "in which league are the most goals scored",
    "best defence, which league?",
    "哪个联赛的球队进球最多",
    "进球最多的联赛",
  ])("%s is not answered with a club", async (question) => {
    expect(await plan(question)).toBeUndefined();
  });

  test.each([
    "most goals in the league",
    "who has the most league goals",
    "联赛中哪支球队进球最多",
  ])("%s is about clubs", async (question) =>
    expect(await plan(question)).toMatchObject({ topic: "ranking" }),
  );

  test("today is where the asker is, and a club's row has no count of the league's matches", async () => {
    const late = new Date("2024-08-20T20:00:00Z");
    expect(readQuestion("today", NO_NAMES, late, "Asia/Shanghai").days(true).from).toBe(
      "2024-08-21",
    );
    expect((await plan("Will Chelsea win the league?")).sql).not.toContain("remaining_matches");
  });

  test.each([
    ["how many goals did the Gunners score last season?", "Arsenal scored 5 goals in 3 matches"],
    ["阿森纳上赛季丢了多少球", "失球数为2"],
    ["best defence in England in 2023/24", "Arsenal conceded the fewest: 2 goals"],
    ["Everton v Arsenel head to head", "Everton won 0, drew 1 and lost 1 of their 2 matches"],
    ["who beat Chelsea in 2023", "defeat of Chelsea in 2023 is Arsenal 2-1 Chelsea"],
    ["who did Chelsea beat in 2023", "win of Chelsea in 2023 is Chelsea 4-2 Everton"],
    ["when do Everton play next", "Arsenal v Everton in the Premier League, on 24 August 2099"],
    ["where did Everton finish last season", "3rd in the Premier League 2023-24, with 0 points"],
    ["who had the fewest points in England last season", "Everton had the fewest: 0 points"],
    ["who won the league this season", "not complete, so they show no champion"],
    ["Everton's form", "LLDW"],
    ["Arsenal's biggest win", "Everton 1-3 Arsenal"],
    ["O'Neill's last result", "Arsenal 9-0 O'Neill"],
    ["who won la liga in 2022", "No match of La Liga is stored"],
  ])("%s", async (question, said) => {
    expect((await ask(question)).answer).toContain(said);
  });

  test.each([
    "who scored the most goals for Arsenal",
    "who scored the most goals against Arsenal",
    "who plays for Arsenal",
    "who conceded the most shots",
    "second best defence in England",
    "which teams did not win at home",
    "Arsenal and Chelsea results",
    "Arsenal results in 2022 and 2023",
    "Arsenal's record win",
    "how many goals in Arsenal v Chelsea",
    "who was relegated to the Premier League",
    "who was top on 1 September 2023",
    "Arsenal results = wins",
    "阿森纳上次被切尔西击败是什么时候",
    "阿森纳没赢的比赛",
  ])("%s is not taken for a simpler question", async (question) => {
    expect(await plan(question)).toBeUndefined();
  });

  test("a question that is not understood names the word, and offers three that work", async () => {
    const { status, answer } = await ask("how many goals has Saka scored for Arsenal");
    const offered = answer.split("\n- ").slice(1);
    expect([status, offered.length]).toEqual(["failed", 3]);
    expect(answer).toContain('"saka"');
    expect(offered[0]).toBe("How many goals have Arsenal scored this season?");
  });

  test("each question that is offered has one topic in both languages, and SQL that runs", async () => {
    const fill = (text: string) =>
      text.replace("{league}", "EPL").replace("{team}", "Arsenal").replace("{rival}", "Everton");
    for (const { en, zh } of QUESTIONS) {
      const [english, chinese] = [await plan(fill(en)), await plan(fill(zh))];
      expect([en, chinese?.topic]).toEqual([en, english?.topic ?? "a topic"]);
      const { status, body } = await t.api.post("/ask/sql", { sql: english!.sql });
      expect([en, status, body.detail]).toEqual([en, 200, undefined]);
    }
  });

  test("the views of ratings and projections agree with the routes, and follow new results", async () => {
    const clubs = ["Ayr", "Bute", "Coll", "Dee"];
    let day = 1;
    const play = (home: string, away: string, score: [number, number]) =>
      addMatch(t.db, `2024-08-${String(day++).padStart(2, "0")}`, home, away, score);
    for (const [at, home] of clubs.entries())
      for (const away of clubs.slice(at + 1)) await play(home, away, [2, 0]);
    const { post } = await signIn(t, "ana", "analyst");
    const { get } = await signIn(t, "bo", "admin");
    const compare = async (view: string, route: string, column: string) => {
      const sql = `SELECT team, ${column} FROM ${view} WHERE league = 'xx.1'`;
      const { items } = (await get(`/leagues/xx.1/${route}`)).body;
      expect(items).toHaveLength(4);
      const expected = items.map((item) => [item.team.name, item[column]]);
      expect((await post("/ask/sql", { sql })).body.rows.sort()).toEqual(expected.sort());
    };
    await compare("ratings", "ratings", "attack");
    await compare("projections", "projection", "title");
    await play("Dee", "Ayr", [5, 0]);
    await compare("projections", "projection", "title");
    t.api = t.api.withKey((await signIn(t, "cy", "admin")).key);
  });

  test("a missing result is warned of only where it counts, in the question's language", async () => {
    await addMatch(t.db, "2023-08-15", "Chelsea", "Arsenal", undefined, {
      league: "en.1",
      season: "2023-24",
    });
    const touched = async (sql: string) =>
      JSON.stringify(await warnings(sql)).includes("2023-24 (1)");
    for (const [sql, expected] of [
      ["SELECT points FROM standings WHERE season = '2023-24' AND team = 'Arsenal'", true],
      ["SELECT points FROM standings WHERE season = '2023-24' AND team = 'Everton'", false],
      ["SELECT position FROM standings WHERE season = '2023-24' AND team = 'Everton'", true],
      ["SELECT * FROM team_matches t WHERE t.team = 'Arsenal' AND venue = 'home'", false],
      ["SELECT * FROM team_matches WHERE team = 'Everton' OR goals_for > 1", true],
      ["SELECT * FROM matches WHERE league = 'xx.1'", false],
      [
        "SELECT match_day FROM team_matches WHERE team = 'Arsenal' ORDER BY match_day DESC LIMIT 1",
        false,
      ],
      [
        "SELECT match_day FROM team_matches WHERE team = 'Chelsea' ORDER BY match_day DESC LIMIT 3",
        true,
      ],
    ] as const) {
      expect([sql, await touched(sql)]).toEqual([sql, expected]);
    }
    expect((await ask("切尔西上赛季进了多少球")).warnings).toMatchObject([
      { message: expect.stringContaining("缺少") },
    ]);
  });

  test("a cup's answers tell of its final, extra time, shoot-outs and neutral grounds", async () => {
    const text = `Date,Round,Home,Away,Score,Neutral
      2022-05-14,Final,Chelsea,Everton,0-0 aet (5-6 pens),true
      2023-04-22,Semi-finals,Everton,Arsenal,0-1,true
      2023-06-03,Final,Arsenal,Chelsea,2-1 aet (1-1),true
      2024-08-15,Semi-finals,Arsenal,Fulham,1-0,true
      2024-08-15,Semi-finals,Everton,Chelsea,1-0,true
      2024-08-30,Final,Arsenal,Everton,,true`;
    const nations = `date,home_team,away_team,home_score,away_score,tournament,neutral
      2023-11-19,Spain,Georgia,3,1,UEFA Euro qualification,FALSE
      2024-07-14,Spain,England,2,1,UEFA Euro,TRUE`;
    for (const [file, league] of [[text, "en.fa"], [nations]]) {
      const contents = await readFiles([{ name: "cup.csv", bytes: Buffer.from(file!) }], {
        league,
      });
      expect(await importContents(t.stack, contents)).toMatchObject({ rejected: 0 });
    }
    for (const [question, said] of [
      [
        "who won the FA Cup in 2022",
        "Everton won the FA Cup 2021-22. The final was Chelsea 0-0 Everton (5-6 on penalties)",
      ],
      ["who won the last FA Cup", "Arsenal 2-1 Chelsea after extra time, on 3 June 2023"],
      ["2023年足总杯决赛比分", "冠军是阿森纳"],
      ["who won the FA Cup in 2025", "No result of the final of the FA Cup 2024-25"],
      ["how many times have Everton won the FA Cup", "Everton won 1, the latest in 2021-22"],
      ["when did Arsenal last beat Chelsea in the FA Cup", "2-1 Chelsea after extra time"],
      ["who will win the FA Cup", "winning the trophy is likeliest for"],
      ["Fulham's chances of winning the FA Cup", "is under 1%"],
      ["who won Euro 2024", "end with Spain 2-1 England, on 14 July 2024. Their source does not"],
      ["Spain national team's last result at home", "Spain 3-1 Georgia"],
      ["Spain's longest winning run", "is 2 matches, from 19 November 2023"],
    ]) {
      expect([question, (await ask(question!)).answer]).toEqual([
        question,
        expect.stringContaining(said!),
      ]);
    }
    for (const question of [
      "how many times have Spain won the Euros",
      "who will finish top of the FA Cup",
      "FA Cup semi final",
    ]) {
      expect([question, await plan(question)]).toEqual([question, undefined]);
    }
  });
});
