import { z } from "zod";
import { day, typedLeague } from "../../platform/fields.js";
import type { Probabilities } from "../../maths/markets/grid.js";
import type { WhatIf, WhatIfInput } from "../../forecasts/what-if.js";
import { command, languageOption, parsedBy, repeated, type JsonOption } from "../command.js";
import { chanceCells, pairing, paragraphs, print, table } from "../output.js";
import { renderExplanation, renderScores, renderThrough } from "../render-forecast.js";
import { performReading } from "../reading.js";

type ForecastOptions = JsonOption &
  Omit<WhatIfInput, "home" | "away" | "red_cards"> & { redCards?: WhatIfInput["red_cards"] };

const pair = z
  .string()
  .regex(/^\s*\d+\s*[-–:,]\s*\d+\s*$/, "must be the home side's and the away side's, like 1-0")
  .transform((text) => text.match(/\d+/g)!.map(Number))
  .transform(([home, away]) => ({ home: home!, away: away! }));

function render(reply: WhatIf): string {
  const { home, away, in_play, expected_goals: goals, baseline } = reply;
  const row = (name: string, chances: Probabilities): string[] => [name, ...chanceCells(chances)];
  const occasion =
    reply.match_id === null
      ? `if they met on ${reply.date}`
      : `${reply.league_name}, ${reply.date}`;
  return paragraphs(
    `${pairing(reply)}, ${occasion}${reply.neutral ? ", on neutral ground" : ""}\n` +
      `Results through ${baseline.data_through ?? "none"}`,
    table(
      ["", home.name, "Draw", away.name],
      in_play
        ? [
            row("Before kick-off", in_play.before),
            row(
              `${in_play.score.home}-${in_play.score.away} at ${in_play.minute}'`,
              reply.probabilities,
            ),
          ]
        : [row("Forecast", reply.probabilities)],
    ),
    `Expected goals: ${goals.home.toFixed(2)} - ${goals.away.toFixed(2)}. ${renderScores(reply)}`,
    renderThrough(reply, reply.through),
    reply.out.length > 0 &&
      `Left out: ${reply.out.map(({ name, team }) => `${name} (${team.name})`).join(", ")}.`,
    !in_play && reply.preview,
    renderExplanation(reply.explanation),
    reply.missing && `Warning: ${reply.missing.text.en}`,
    reply.advice?.en,
    ...reply.credits,
  );
}

export default command("forecast", "give the chances of any two teams, before a match or during it")
  .argument("<home>", "a team's name or id")
  .argument("<away>")
  .option("--league <code>", "default: where the two would meet", parsedBy(typedLeague))
  .option("--date <date>", "count only the results before this day", parsedBy(day))
  .option("--neutral", "neither side is at home")
  .option("--out <player>", "a player who misses the match; repeat it for more", repeated)
  .option("--minute <minute>", "45 is half-time", parsedBy(z.coerce.number()))
  .option("--score <score>", "at that minute, as in 1-0", parsedBy(pair))
  .option("--red-cards <cards>", "each side's so far, as in 0-1", parsedBy(pair))
  .addOption(languageOption())
  .action(async (home: string, away: string, { redCards, ...options }: ForecastOptions) => {
    const input = { ...options, home, away, red_cards: redCards };
    const reply = (await performReading("forecast", input)) as WhatIf;
    print(options, reply, () => render(reply));
  });
