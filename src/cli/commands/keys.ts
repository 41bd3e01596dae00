import type { Command } from "commander";
import { DateTime } from "luxon";
import { keysAreRequired } from "../../platform/access/keys.js";
import { attribute, attributesOf, userName, type ApiKey } from "../../platform/access/schemas.js";
import { Refusal } from "../../platform/errors.js";
import { rowId } from "../../platform/fields.js";
import { createKey, forgetKeys, listKeys, revokeKey } from "../../operations/access.js";
import { perform } from "../../operations/operation.js";
import { onDatabase } from "../action.js";
import { command, commandGroup, parsedBy, type JsonOption } from "../command.js";
import { print, say, tableOf } from "../output.js";
import { withDatabase } from "../with-database.js";

type Pair = [name: string, value: string];

const keyTable = (keys: ApiKey[]): string =>
  tableOf(keys, {
    Id: (key) => key.id,
    Key: (key) => `${key.prefix}…`,
    User: (key) => key.user,
    Role: (key) => key.role,
    Attributes: (key) => attributesOf(key).join(" ") || null,
    Created: (key) => DateTime.fromISO(key.created_at).toISODate(),
    Expires: ({ expires_at: at }) => at && DateTime.fromISO(at).toFormat("yyyy-MM-dd HH:mm"),
    Revoked: ({ revoked_at: at }) => at && DateTime.fromISO(at).toISODate(),
  });

type CreateOptions = JsonOption & { role: string; attr?: Pair[]; expires?: string };

function create(user: string, { role, attr = [], expires, json }: CreateOptions): Promise<void> {
  return withDatabase(async (store) => {
    const first = !(await keysAreRequired(store.db));
    const attributes = Object.fromEntries(attr);
    const made = await perform(createKey, store, { user, role, attributes, expires });
    say(`Made key ${made.id} for ${made.user} (${made.role}). It is not shown again.`);
    if (first) say("From now on the API and the web app need a key.");
    print({ json }, made, () => made.key);
  });
}

function requireYes(reset: Command): void {
  if (reset.getOptionValue("yes")) return;
  const effect = "This forgets every key, and makes anyone on this machine an admin.";
  throw new Refusal("invalid", `${effect} Add --yes to do it.`);
}

const NONE = 'There are no keys. "touchline keys create USER --role ROLE" makes one.';

export default commandGroup("keys", "make, list and revoke API keys", [
  command("list", "list the keys, revoked ones too").action(
    onDatabase(listKeys, (keys) => (keys.length > 0 ? keyTable(keys) : NONE)),
  ),
  command("create", "make a key, which is shown once")
    .argument("<user>", "whose key it is", parsedBy(userName))
    .option("--role <role>", "viewer, analyst, admin, or a role of the policy file", "viewer")
    .option(
      "--attr <name=value>",
      "an attribute for row filters; repeat for more",
      (text, earlier: Pair[] = []) => [...earlier, parsedBy(attribute)(text)],
    )
    .option("--expires <when>", "after a span such as 90d or 12h, or at the end of a day")
    .action(create),
  command("revoke", "revoke a key; the API goes on needing one")
    .argument("<id>", "from the list", parsedBy(rowId))
    .action(onDatabase(revokeKey, (key) => keyTable([key]))),
  command("reset", "forget every key, so that a local caller is the admin again")
    .option("--yes", "confirm it")
    .hook("preAction", requireYes)
    .action(onDatabase(forgetKeys, ({ removed }) => `Forgot ${removed} keys.`)),
]);
