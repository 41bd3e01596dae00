import { z } from "zod";
import { Refusal } from "../platform/errors.js";
import { day, text } from "../platform/fields.js";
import { validated, type Operation } from "../operations/operation.js";
import type { Stack } from "../operations/use-cases/connection.js";
import { fixtureNamed, nameResolver, seasonSpelt } from "./by-name.js";
import { jsonSchemaOf, type JsonSchema, type ObjectSchema } from "./json-schema.js";

const PAGE_SIZE = 20;
const LEAGUE = { type: "string", description: "A name or a code, like Premier League or en.1" };

/** What may stand in for a `match_id`. */
const namedFixture = z.object({
  home: text(100).describe("The home team's name. With away, in place of match_id"),
  away: text(100).describe("The away team's name"),
  date: day.optional().describe("By default, their next meeting"),
  league: text(100).optional().describe(LEAGUE.description),
});

function fieldsOf({ input }: Operation): Required<Pick<JsonSchema, "properties" | "required">> {
  const { properties = {}, required = [] } = input ? jsonSchemaOf(input, "input") : {};
  return { properties, required };
}

const needsMatch = ({ input }: Operation): boolean =>
  input?.shape.match_id?.safeParse(undefined).success === false;

/** The operation's input, with a league always called `league` and taken by name. */
export function inputSchemaOf(operation: Operation): ObjectSchema {
  const fields = fieldsOf(operation);
  const renamed = (name: string): string => (name === "code" ? "league" : name);
  const properties = Object.fromEntries(
    Object.entries(fields.properties).map(([name, field]): [string, JsonSchema] => {
      if (renamed(name) === "league") return ["league", LEAGUE];
      return [name, name === "limit" ? { ...field, default: PAGE_SIZE } : field];
    }),
  );
  const required = fields.required.map(renamed).filter((name) => name !== "match_id");
  const named = needsMatch(operation) ? jsonSchemaOf(namedFixture, "input").properties : {};
  return { type: "object", properties: { ...named, ...properties }, required };
}

/** A model's arguments as the operation's checked input. */
export async function inputFrom(
  stack: Stack,
  operation: Operation,
  offered: JsonSchema,
  sent: Record<string, unknown>,
): Promise<Record<string, unknown>> {
  const { properties } = fieldsOf(operation);
  // Models often send null for a field that they have no use for.
  const given = Object.fromEntries(Object.entries(sent).filter(([, value]) => value !== null));
  const known = Object.keys(offered.properties!);
  const unknown = Object.keys(given).find(
    (name) => !known.includes(name) && !Object.hasOwn(properties, name),
  );
  if (unknown !== undefined) {
    const list = known.join(", ") || "none";
    throw new Refusal(
      "invalid",
      `There is no argument ${unknown.slice(0, 60)}. It takes: ${list}.`,
    );
  }

  const resolve = nameResolver(stack);
  const named = given.league ?? given.code;
  if (named === undefined && offered.required!.includes("league")) {
    throw new Refusal("invalid", `league: give ${LEAGUE.description.toLowerCase()}.`);
  }
  const league = named === undefined ? undefined : await resolve.league(named);
  if (league) given["code" in properties ? "code" : "league"] = league;
  for (const [name, value] of Object.entries(given)) {
    if (typeof value === "number" && /^(team|season)$/.test(name)) given[name] = String(value);
    if (typeof value !== "string") continue;
    if (name === "season") given[name] = seasonSpelt(value);
    // Beside a draw, home and away are prices.
    if (/^(team|home|away)$/.test(name) && !("draw" in properties))
      given[name] = await resolve.team(value, league);
  }
  if ("limit" in properties) given.limit ??= PAGE_SIZE;
  if (needsMatch(operation) && given.match_id === undefined) {
    given.match_id = await fixtureNamed(stack, validated(namedFixture, given));
  }
  return operation.input ? validated(operation.input, given) : {};
}
