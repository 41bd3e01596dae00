import { z } from "zod";
import { followRun } from "../../operations/use-cases/runs.js";
import { Refusal } from "../../platform/errors.js";
import { leagueCode, seasonName } from "../../platform/fields.js";
import { perform } from "../../operations/operation.js";
import { ingest } from "../../operations/sources.js";
import { setting } from "../../platform/settings/kinds.js";
import { ingestRunsOf } from "../../data/ingest/runs.js";
import { describeProblem } from "../../data/problems.js";
import { listClubs } from "../../football/teams/unsure.js";
import { command, parsedBy, type JsonOption } from "../command.js";
import { print, say, table } from "../output.js";
import { sayUnsure } from "../render-clubs.js";
import { withStack } from "../with-stack.js";

interface IngestOptions extends JsonOption {
  league?: string[];
  season?: string;
}

async function ingestAction(source: string | undefined, options: IngestOptions): Promise<void> {
  const { league: leagues, season } = options;
  await withStack({ worker: true }, async (stack) => {
    const { runId: id } = await perform(ingest, stack, { source, leagues, season });
    const { error } = await followRun(stack, id, ({ name }) => say(`Ended: ${name}`));
    const items = await ingestRunsOf(stack.db, id);
    if (error && items.length === 0) throw new Refusal("unavailable", error);
    for (const run of items) {
      for (const problem of run.problems) say(describeProblem(problem));
      if (run.error && !error?.startsWith(run.error)) say(run.error);
    }
    if (error) say(error);
    sayUnsure(await listClubs(stack.db, { unsure: true }));
    print(options, { items, next_cursor: null }, () =>
      table(
        ["Source", "League", "Season", "Status", "New", "Changed", "Rejected", "Absence lists"],
        items.map((run) => [
          ...[run.source, run.league, run.season, run.status],
          ...[run.added, run.changed, run.rejected, run.absence_lists],
        ]),
      ),
    );
    if (error) process.exitCode = 1;
  });
}

const leagues = parsedBy(setting.list.pipe(z.array(leagueCode)));

export default command("ingest", "fetch matches and absences now")
  .argument("[source]", "one source, or demo; by default every source that is on")
  .option("--league <codes>", "instead of TOUCHLINE_LEAGUES, as in en.1,es.1", leagues)
  .option("--season <season>", "instead of whatever is due", parsedBy(seasonName))
  .action(ingestAction);
