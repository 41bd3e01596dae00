import { z } from "zod";
import { LOCAL_ADMIN, me } from "../platform/access/caller.js";
import * as keys from "../platform/access/keys.js";
import { policyReader } from "../platform/access/policy.js";
import { attributesOf, expiryOf, userName, type ApiKey } from "../platform/access/schemas.js";
import { audit } from "../ask/governance/audit.js";
import { withdrawRevoked } from "../ask/governance/revocation.js";
import { rowId } from "../platform/fields.js";
import { operation } from "./operation.js";
import type { Store } from "../threads/tasks.js";

export const whoAmI = operation({
  name: "who_am_i",
  route: "GET /me",
  summary: "The caller's user, role and permissions",
  permission: "read",
  returns: "The caller",
  output: me,
  run: async ({ config }: Store, _, { caller }) => ({
    ...caller,
    local: caller.user === LOCAL_ADMIN.user,
    ...(config.ASK_ALONE && { ask_alone: true as const }),
  }),
});

function describeKey(key: ApiKey): string {
  const rights = [
    key.role,
    ...attributesOf(key),
    ...(key.expires_at ? [`until ${key.expires_at}`] : []),
  ];
  return `Key ${key.id} (${key.prefix}…) of ${key.user}: ${rights.join(", ")}`;
}

// Keys have no routes, so that an admin cannot mint a second approver.

export const createKey = operation({
  name: "create_key",
  summary: "Make a key",
  permission: "admin",
  input: z.object({
    user: userName,
    role: z.string(),
    attributes: me.shape.attributes,
    expires: z.string().optional(),
  }),
  returns: "The key, which is not shown again",
  run: ({ db, config, clock }: Store, { expires, ...who }, { caller }) =>
    db.transaction(async (sql) => {
      const expires_at = expires === undefined ? undefined : expiryOf(expires, clock());
      const made = await keys.createKey(
        sql,
        policyReader(config.ASK_POLICY),
        { ...who, expires_at },
        clock(),
      );
      await audit(sql, caller, { status: "key_created", reason: describeKey(made) }, clock());
      return made;
    }),
});

export const listKeys = operation({
  name: "list_keys",
  summary: "The keys, revoked ones too",
  permission: "admin",
  returns: "All of them, oldest first",
  run: ({ db }: Store) => keys.listKeys(db),
});

export const revokeKey = operation({
  name: "revoke_key",
  summary: "Revoke a key",
  permission: "admin",
  input: z.object({ id: rowId }),
  returns: "The revoked key",
  run: ({ db, clock }: Store, { id }, { caller }) =>
    db.transaction(async (sql) => {
      const revoked = await keys.revokeKey(sql, id, clock());
      await audit(sql, caller, { status: "key_revoked", reason: describeKey(revoked) }, clock());
      await withdrawRevoked(sql, caller, clock());
      return revoked;
    }),
});

export const forgetKeys = operation({
  name: "forget_keys",
  summary: "Forget every key, so that a local caller is the admin again",
  permission: "admin",
  returns: "How many",
  run: ({ db, clock }: Store, _, { caller }) =>
    db.transaction(async (sql) => {
      const removed = await keys.forgetKeys(sql);
      const reason = `All ${removed} keys were forgotten`;
      await audit(sql, caller, { status: "key_revoked", reason }, clock());
      await withdrawRevoked(sql, caller, clock());
      return { removed };
    }),
});
