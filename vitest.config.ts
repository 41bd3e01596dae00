import { readFileSync, readdirSync } from "node:fs";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const FILES = readdirSync("test", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => `test/${name.replaceAll("\\", "/")}`);

/** Loading the product takes seconds, so files share a process unless they change its globals. */
const ALONE = FILES.filter((file) =>
  /\bvi\.(stub|spyOn|mock|useFake)|globalThis/.test(readFileSync(file, "utf8")),
);

const SLOW = /\/test\/(docs\/|local\/up|cli\/processes|web\/(app|ask|competitions)\.)/;

/** Starts the longest files first, so that none of them is left to run alone at the end. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId, project }: TestSpecification): number =>
      project.name === "alone" ? 0 : SLOW.test(moduleId) ? 1 : 2;
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

const common = { env: { TOUCHLINE_OFFLINE: "1" }, testTimeout: 90_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    globalSetup: ["test/support/global-setup.ts"],
    sequence: { sequencer: SlowFirst },
    // On two cores, the third works while another waits for a server.
    maxWorkers: 3,
    projects: [
      { test: { ...common, name: "alone", include: ALONE } },
      {
        test: {
          ...common,
          name: "shared",
          include: ["test/**/*.test.ts"],
          exclude: ALONE,
          isolate: false,
        },
      },
    ],
  },
});
