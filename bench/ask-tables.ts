// Whether the first prompt describes the tables that a question needs. No model is called.
import { writeFileSync } from "node:fs";
import { mean } from "d3-array";
import { openingPrompt } from "../src/ask/agent/prompt.js";
import { freeTables } from "../src/ask/backends/cross/tables.js";
import { parseSelect } from "../src/ask/guard/tree.js";
import { percent, table } from "../src/cli/output.js";
import type { Stack } from "../src/operations/use-cases/connection.js";
import * as gold from "./text-to-sql.js";

/** Every other database in alphabetical order, fixed before any result was seen, and `broker`, whose misses were then read. */
const TUNING = ["academic", "atis", "broker", "car_dealership", "ewallet", "restaurants"];

export interface Retrieval {
  database: string;
  question: string;
  missed: string[];
  characters: number;
}

/** Each of defog's questions, asked by one role that has all eleven databases. */
export async function measureTables(
  { config, databases }: Stack,
  folder: string,
  tuningOnly: boolean,
): Promise<Retrieval[]> {
  const questions = gold.goldQuestions(folder).filter(({ set }) => set === "defog");
  const loaded = await gold.attachGoldDatabases(config.DATABASE_URL, folder, questions);
  const everything = Object.fromEntries(loaded.map(({ name }) => [name, "all"]));
  const policy = JSON.parse(gold.openPolicy(loaded)) as object;
  writeFileSync(
    config.ASK_POLICY!,
    JSON.stringify({ ...policy, roles: { all: { databases: everything } } }),
  );
  const view = await databases.viewFor("all");
  const bare = { history: [], examples: [], terms: [], today: "2026-01-01 in UTC" };
  return questions
    .filter(({ database }) => !tuningOnly || TUNING.includes(database))
    .map(({ database, question, gold: [statement] }) => {
      const briefing = { ...bare, question, topic: question, view };
      const { messages, tables } = openingPrompt(briefing);
      const described = tables
        .filter((each) => each.database === database)
        .map(({ name }) => name.split(".").at(-1));
      const needed = freeTables(parseSelect(gold.spellOut(statement!)[0]!));
      return {
        database,
        question,
        missed: needed.map(({ relname }) => relname!).filter((name) => !described.includes(name)),
        characters: messages.map(({ content }) => content).join("").length,
      };
    });
}

export function summariseTables(all: Retrieval[]): string {
  const groups = [
    ...[...new Set(all.map(({ database }) => database))]
      .sort()
      .map((name) => [name, [name]] as const),
    ["Tuning", TUNING] as const,
    [
      "Reported",
      all.map(({ database }) => database).filter((name) => !TUNING.includes(name)),
    ] as const,
  ];
  const rows = groups.flatMap(([label, names]) => {
    const own = all.filter(({ database }) => names.includes(database));
    const whole = own.filter(({ missed }) => missed.length === 0).length;
    const characters = Math.round(mean(own, (each) => each.characters) ?? 0);
    return own[0] ? [[label, own.length, percent(whole / own.length, 1), characters]] : [];
  });
  return table(["Databases", "Questions", "Every table described", "Mean characters"], rows);
}
