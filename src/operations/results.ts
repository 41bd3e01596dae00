import { z } from "zod";
import { entered, entry, newMatchEntry } from "../data/imports/entries.js";
import { leagueCode, rowId, seasonName, text } from "../platform/fields.js";
import type { Store } from "../threads/tasks.js";
import { operation } from "./operation.js";
import { settled, teamOfSeason } from "./use-cases/season.js";

const MOST_AT_ONCE = 200;

const anEntry = {
  permission: "admin",
  returns: "The matches as they now are, and the id by which to undo this",
  output: entered,
} as const;

export const enterResult = operation({
  ...anEntry,
  name: "enter_result",
  route: "PUT /matches/{id}/result",
  summary: "Enter or correct a match's score, give a walkover, or postpone or move it",
  input: entry.extend({ id: rowId }),
  run: async (store: Store, given) => settled(store, await store.importer.enter([given])),
});

export const enterResults = operation({
  ...anEntry,
  name: "enter_results",
  route: "POST /results",
  summary: "The same for several matches, such as a round's, to be undone together",
  input: z.object({
    results: z
      .array(entry.extend({ id: z.int32().min(1) }))
      .min(1)
      .max(MOST_AT_ONCE),
  }),
  run: async (store: Store, { results }) => settled(store, await store.importer.enter(results)),
});

export const addMatch = operation({
  ...anEntry,
  name: "add_match",
  route: "POST /matches",
  summary: "Add a match, with or without its result",
  input: newMatchEntry,
  creates: true,
  run: async (store: Store, given) => settled(store, await store.importer.addMatch(given)),
});

export const withdrawTeam = operation({
  ...anEntry,
  name: "withdraw_team",
  route: "POST /leagues/{code}/withdrawals",
  summary: "Strike out a team's results and fixtures, and take it out of the season's table",
  input: z.object({
    code: leagueCode,
    team: text(100).describe("Any known spelling"),
    season: seasonName.optional(),
  }),
  async run(store: Store, { code, team: name, season: wanted }) {
    const { season, team } = await teamOfSeason(store, code, name, wanted);
    return settled(store, await store.importer.withdraw({ league: code, season, team }));
  },
});
