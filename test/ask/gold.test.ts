import { expect, inject, test } from "vitest";
import * as gold from "../../bench/text-to-sql.js";
import { loadParser } from "../../src/ask/guard/tree.js";
import { hasRealData, realData } from "../support/data.js";
import { hasRealPostgres } from "../support/database.js";

test.skipIf(!hasRealData || !hasRealPostgres)(
  "at least 99.5% of published gold statements are admitted and give the same rows",
  async () => {
    await loadParser();
    const folder = realData("text-to-sql");
    const questions = gold.goldQuestions(folder);
    const outcomes = [];
    for (const name of new Set(questions.map(({ database }) => database))) {
      const database = await gold.loadGoldDatabase(inject("postgresUrl"), folder, name);
      const grants = await gold.openGrants(database);
      outcomes.push(
        ...(await gold.compareWithGuard(database, grants, gold.statementsOf(questions, name))),
      );
    }
    const faults = outcomes.filter(({ fault }) => fault);
    expect(outcomes).toHaveLength(1123);
    expect(faults.length, JSON.stringify(faults, null, 1)).toBeLessThanOrEqual(0.005 * 1123);
  },
  240_000,
);
