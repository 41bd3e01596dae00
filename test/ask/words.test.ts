import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { holdsGoldRows } from "../../src/ask/same-rows.js";
import { unsupportedClaims } from "../../src/ask/agent/grounding.js";
import { formatRows } from "../../src/ask/queries/format.js";
import { csvOf } from "../../src/platform/csv.js";
import { readSynonyms, spellingsIn } from "../../src/ask/knowledge/synonyms.js";
import { leagueName, teamName } from "../../src/ask/plain/sentences.js";
import { LEAGUES } from "../../src/football/competitions/listed.js";
import { leagueWords } from "../../src/presentation/names.js";

const synonyms = readSynonyms();

test("every club with a Chinese name is one that the importer knows by that spelling", () => {
  const clubs = Object.entries(synonyms.clubs).filter(([, words]) =>
    /\p{sc=Han}/u.test(words.join()),
  );
  expect(clubs.length).toBeGreaterThan(164);
  expect(clubs.filter(([name, words]) => words[0] !== name)).toEqual([]);
});

test.each([
  [
    "国际米兰和洛里昂在意甲",
    ["国际米兰 is team 'Inter'", "洛里昂 is team 'Lorient'", "意甲 is league 'it.1'"],
  ],
  ["Is man united's winter form interesting?", ["Man United is team 'Manchester United'"]],
])("names in %s are given as the data spells them", (question, spellings) => {
  expect(spellingsIn(question)).toEqual(spellings);
});

test.each([
  ["Inter won 45.7% of 1,204 matches in 2023-24, about 46%.", []],
  ["1. Inter\n2. The other of the top 2", []],
  ["Inter won 47% of 1,205.", ["47", "1,205"]],
  ["Napoli came next, interestingly.", ["Napoli"]],
])("checks the claims of %j against the result", (answer, unsupported) => {
  const evidence = { text: "Inter | 0.4567 | 1204 | 2023-24", rowCount: 2, names: synonyms.clubs };
  expect(unsupportedClaims(answer, evidence)).toEqual(unsupported);
});

test("quantities get separators and rounding, and years and ids do not", () => {
  const result = {
    columns: ["year", "match_id", "fans", "xg", "rps"],
    rows: [[2024, 12345, 12345, 1.6667, 0.198765]],
  };
  expect(formatRows(result)).toEqual([["2024", "12345", "12,345", "1.67", "0.1988"]]);
});

test("any text survives CSV, and none of it can start a formula", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'=+-@\t\r\n ",;a球1') });
  fc.assert(
    fc.property(cell, cell, (name, text) => {
      const read = parse(csvOf([[name], [text]]), { bom: true }).flat();
      expect(read.map((each) => each.replace(/^'/, ""))).toEqual([name, text]);
      expect(read.filter((each) => /^\s*[=+\-@]/.test(each) && !/^-\d+$/.test(each))).toEqual([]);
    }),
    { seed: 5 },
  );
});

test.each([
  [
    "reordered rows and an extra column",
    [
      [2.001, 0, "b"],
      [1, 0, "a"],
    ],
    true,
  ],
  [
    "the right values in the wrong rows",
    [
      ["a", 2],
      ["b", 1],
    ],
    false,
  ],
  ["a missing column", [["a"], ["b"]], false],
  [
    "an extra row",
    [
      ["a", 1],
      ["b", 2],
      ["b", 2],
    ],
    false,
  ],
])("the benchmark scores %s", (_, rows, right) => {
  expect(
    holdsGoldRows(rows, [
      ["a", 1],
      ["b", 2],
    ]),
  ).toBe(right);
});

test("an answer calls a team and a league what the page calls them", () => {
  expect(teamName("Cardiff City").zh).toBe("卡迪夫城");
  expect(teamName("Eibar").zh).toBe("埃瓦尔");
  const stored = [...LEAGUES.values()].filter(({ code }) => code in synonyms.leagues);
  expect(stored.map(({ code }) => leagueName({ names: { stored } } as never, code).zh)).toEqual(
    stored.map(({ name }) => leagueWords(name).zh),
  );
});
