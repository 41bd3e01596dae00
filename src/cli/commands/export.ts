import { once } from "node:events";
import { Argument } from "commander";
import { createBaselines } from "../../forecasts/baselines.js";
import { playedSeasons } from "../../forecasts/backtest/backtest.js";
import { getLeagueSeason, listLeagues } from "../../football/competitions/leagues.js";
import { exportMatches, rankEurope } from "../../operations/exports.js";
import { pagesOf } from "../../operations/formats.js";
import { perform } from "../../operations/operation.js";
import { csvOf, type CsvRow } from "../../platform/csv.js";
import { Refusal } from "../../platform/errors.js";
import { day, seasonName, typedLeague } from "../../platform/fields.js";
import type { Store } from "../../threads/tasks.js";
import { command, parsedBy, type JsonOption } from "../command.js";
import { withDatabase } from "../with-database.js";

interface ExportOptions extends JsonOption {
  league?: string;
  season?: string;
  asOf?: string;
}

type Source = (store: Store, options: ExportOptions) => AsyncGenerator<CsvRow[]>;

const ROWS_AT_ONCE = 500;

async function leaguesOf(
  { db, clock }: Store,
  { league, season }: ExportOptions,
): Promise<string[]> {
  if (!league) return (await listLeagues(db, clock())).map(({ code }) => code);
  await getLeagueSeason(db, clock(), league, season);
  return [league];
}

/** Each gives its rows a few hundred at a time, so that none is held for long. */
const SOURCES = {
  async *matches(store, options) {
    for (const league of await leaguesOf(store, options)) {
      // Its own baselines, so that no earlier league's ratings stay in memory.
      const own = { ...store, baselines: createBaselines(store.db) };
      const query = { league, season: options.season, limit: ROWS_AT_ONCE };
      for await (const { items } of pagesOf(exportMatches, own, query)) yield items;
    }
  },
  async *ratings(store, options) {
    for (const { league, season } of await playedSeasons(
      store.db,
      await leaguesOf(store, options),
    )) {
      if (season !== (options.season ?? season)) continue;
      const { items } = await store.leagueViews.ratings({ league, season });
      yield items.flatMap(({ team, history }) =>
        history.map((week) => ({ league, season, team: team.name, ...week })),
      );
    }
  },
  async *europe(store, { asOf }) {
    yield rankEurope.csv!(await perform(rankEurope, store, { as_of: asOf }));
  },
} satisfies Record<string, Source>;

async function write(batches: AsyncGenerator<CsvRow[]>, json = false): Promise<void> {
  let count = 0;
  for await (const rows of batches) {
    if (rows.length === 0) continue;
    const text = json
      ? (count > 0 ? ",\n" : '{"items":[\n') + rows.map((row) => JSON.stringify(row)).join(",\n")
      : csvOf([...(count > 0 ? [] : [Object.keys(rows[0]!)]), ...rows.map(Object.values)], {
          bom: false,
        });
    count += rows.length;
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
  }
  if (count === 0)
    throw new Refusal("not_found", 'Nothing stored fits. "touchline leagues" lists what there is.');
  if (json) process.stdout.write('\n],"next_cursor":null}\n');
}

export default command(
  "export",
  "print CSV: a wide row for each match, ratings week by week, or Europe's ranking",
)
  .addArgument(new Argument("[what]").choices(Object.keys(SOURCES)).default("matches"))
  .option("--league <code>", "only this league", parsedBy(typedLeague))
  .option("--season <season>", "only this season", parsedBy(seasonName))
  .option("--as-of <day>", "the morning of Europe's ranking (default: today)", parsedBy(day))
  .action((what: keyof typeof SOURCES, options: ExportOptions) => {
    if (what === "europe" ? (options.league ?? options.season) : options.asOf) {
      throw new Refusal(
        "invalid",
        "--as-of is for europe, and --league and --season are for the others.",
      );
    }
    return withDatabase((store) => write(SOURCES[what](store, options), options.json));
  });
