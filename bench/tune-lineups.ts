// Chooses what an eleven is worth, and writes that to src/maths/ratings/team-news-weights.ts.
// Each weight is a regression of the closing odds on what is forecast without the elevens.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cross, least, mean, sum } from "d3-array";
import { format, resolveConfig } from "prettier";
import { walkForward } from "../src/forecasts/backtest/backtest.js";
import { readMatches } from "../src/forecasts/backtest/files.js";
import { selectionsIn } from "../src/forecasts/situation/team-news.js";
import { say, table } from "../src/cli/output.js";
import { impliedLogRates } from "../src/maths/ratings/log-rates.js";
import { teamNewsOf, type Selection } from "../src/maths/ratings/team-news.js";
import type { TeamNewsWeights } from "../src/maths/ratings/team-news-weights.js";
import { packagePath } from "../src/platform/paths.js";
import { historyFolder } from "./fitting/data.js";
import { SIDES } from "../src/presentation/sides.js";

/** The first season whose files say who started, and the last before those that are scored. */
const SEASON = "2022-23";

const lineups = join(historyFolder(), "..", "lineups", `${SEASON}.csv`);
const matches = readMatches([historyFolder(), lineups], ["en.1"]).matches.filter(
  ({ season }) => season <= SEASON,
);
const selectionOf = selectionsIn(matches);
const rows = [...walkForward(matches, { leagues: ["en.1"], from: SEASON })].flatMap(
  ({ match, expectedGoals }) => {
    const close = impliedLogRates(match.closingPrices ?? {});
    const sides = SIDES.flatMap((side) => selectionOf(match, side) ?? []);
    if (!close || sides.length < 2 || !sides.every((side) => teamNewsOf(side))) return [];
    return { sides, missed: close.supremacy - Math.log(expectedGoals.home / expectedGoals.away) };
  },
);

/** The slope of what was missed on the difference in change, and the mean squared error left. */
function fit(weights: TeamNewsWeights): { slope: number; error: number } {
  const changeOf = (side: Selection): number => teamNewsOf(side, weights)!.change;
  const leads = rows.map(({ sides }) => changeOf(sides[0]!) - changeOf(sides[1]!));
  const slope = sum(rows, ({ missed }, i) => missed * leads[i]!) / sum(leads, (lead) => lead ** 2);
  return { slope, error: mean(rows, ({ missed }, i) => (missed - slope * leads[i]!) ** 2)! };
}

const shapes = cross([0.6, 0.7, 0.8, 0.9, 1], [0, 0.05, 0.1, 0.2, 0.3, 0.5], (decay, regular) => ({
  ...{ decay, regular, regularUnpriced: 1, supremacy: 0 },
}));
const shape = least(shapes, (each) => fit(each).error)!;
const priced = fit(shape);
for (const { recent, eleven } of rows.flatMap(({ sides }) => sides)) {
  for (const player of [...recent.flat(), ...eleven!.players]) player.value = null;
}
const unpriced = fit(shape);
say(
  table(
    [`Over ${rows.length} matches`, "Squared error in supremacy"],
    [
      ["No elevens", mean(rows, ({ missed }) => missed ** 2)!.toFixed(5)],
      ["Elevens, without prices", unpriced.error.toFixed(5)],
      ["Elevens and prices", priced.error.toFixed(5)],
    ],
  ),
);

const best = { ...shape, regularUnpriced: unpriced.slope / priced.slope, supremacy: priced.slope };
const filepath = packagePath("src/maths/ratings/team-news-weights.ts");
const constants = JSON.stringify(best, (_key, value: unknown) =>
  typeof value === "number" ? Number(value.toPrecision(3)) : value,
);
const source = readFileSync(filepath, "utf8").replace(/(?<=TeamNewsWeights = )[^;]*/, constants);
writeFileSync(filepath, await format(source, { ...(await resolveConfig(filepath)), filepath }));
say(`Wrote ${constants} to ${filepath}`);
