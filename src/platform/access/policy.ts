import { createHash } from "node:crypto";
import { z } from "zod";
import { messageOf, Refusal } from "../errors.js";
import { packagePath } from "../paths.js";
import { parseYaml, readText } from "../settings/files.js";
import { BUILT_IN_ROLES, permission, type Permission } from "./caller.js";

/** The name of Touchline's own database, and the only schema of it that can be asked about. */
export const OWN_DATABASE = "touchline";
export const OWN_SCHEMA = "football";

const name = z.string().regex(/^[a-z][\w-]{0,39}$/i, "must be letters, digits, _ or -");
const names = z.array(z.string().min(1));

const databaseRules = z
  .strictObject({
    kind: z
      .preprocess(
        (kind) => (typeof kind === "string" ? kind.toLowerCase() : kind),
        z.enum(["postgres", "postgresql", "clickhouse"]),
      )
      .default("postgres"),
    description: z.string().default(""),
    url_env: z.string().optional(),
    schemas: names.min(1).optional(),
    extension_schemas: names.default([]),
    functions: names.default([]),
    types: names.default([]),
    sensitive: z.record(z.string(), names).default({}),
    synonyms: z.record(z.string(), names).default({}),
    allow_privileged_login: z.boolean().default(false),
  })
  .transform(({ schemas, ...rules }) => ({
    ...rules,
    // For ClickHouse, none means the database of its address.
    schemas: schemas ?? (rules.kind === "clickhouse" ? [] : ["public"]),
  }));
export type DatabaseRules = z.output<typeof databaseRules>;

const isAll = (rule: unknown): boolean => typeof rule === "string" && rule.toLowerCase() === "all";

const tableRule = z.preprocess(
  (rule) => (isAll(rule) ? {} : rule),
  z.strictObject({
    columns: names.min(1).optional(),
    hide: names.default([]),
    filter: z.string().trim().min(1).optional(),
  }),
);
export type TableRule = z.output<typeof tableRule>;

/** `all` becomes the key `*`, which stands alone: a view could undo a rule beside it. */
const tableRules = z.preprocess(
  (tables) => (isAll(tables) ? { "*": {} } : tables),
  z
    .record(z.string(), tableRule, "must be `all`, or a rule for each table")
    .refine(({ "*": all, ...named }) => {
      const restricts = all && (all.columns ?? all.filter ?? all.hide[0]) !== undefined;
      return !all || (!restricts && Object.keys(named).length === 0);
    }, "give either `all` or a rule for each table"),
);

const roleRules = z.strictObject({
  permissions: z.array(permission).optional(),
  review: z.boolean().default(false),
  databases: z.record(name, tableRules).default({}),
});
type RoleRules = z.output<typeof roleRules>;

const policyFile = z.strictObject({
  databases: z.record(name, databaseRules).default({}),
  roles: z.record(name, roleRules).default({}),
});

export interface Policy {
  /** A hash of the file. Cached answers and approvals are bound to it. */
  version: string;
  databases: Map<string, DatabaseRules>;
  roles: Map<string, RoleRules>;
}

function faultsOf({ databases, roles }: Policy): string[] {
  const faults: string[] = [];
  for (const [database, { url_env, allow_privileged_login }] of databases) {
    if (database !== OWN_DATABASE && !url_env) {
      faults.push(`databases.${database}: give url_env, the variable that holds its address`);
    }
    if (database === OWN_DATABASE && (url_env ?? allow_privileged_login)) {
      faults.push(`databases.${database}: has a login of its own; ASK_DATABASE_URL sets another`);
    }
  }
  for (const [role, rules] of roles) {
    if (BUILT_IN_ROLES.has(role) && rules.permissions) {
      faults.push(`roles.${role}.permissions: a built-in role's are fixed; add a new role`);
    }
    for (const database of Object.keys(rules.databases).filter((each) => !databases.has(each))) {
      faults.push(`roles.${role}.databases.${database}: is not listed under databases`);
    }
  }
  return faults;
}

/** Unknown keys are faults, because a misspelt `filter` would otherwise open every row. */
export function parsePolicy(text: string): Policy {
  const file = parseYaml(text, policyFile);
  const own = file.databases[OWN_DATABASE] ?? databaseRules.parse({});
  const policy = {
    version: createHash("sha256").update(text).digest("hex").slice(0, 16),
    databases: new Map(Object.entries(file.databases)),
    roles: new Map(Object.entries(file.roles)),
  };
  policy.databases.set(OWN_DATABASE, { ...own, kind: "postgres", schemas: [OWN_SCHEMA] });
  const faults = faultsOf(policy);
  if (faults.length > 0) throw new Error(faults.join("; "));
  return policy;
}

/** Returns a reader of the policy as the file now stands, so that an edit needs no restart. */
export function policyReader(path = packagePath("config/policy.yaml")): () => Policy {
  let last: { text: string; policy: Policy } | undefined;
  return () => {
    try {
      const text = readText(path);
      if (last?.text !== text) last = { text, policy: parsePolicy(text) };
      return last.policy;
    } catch (error) {
      throw new Refusal("unavailable", `Fix the policy file ${path}: ${messageOf(error)}`);
    }
  };
}

/** Undefined for a role that does not exist. A faulty file does not lock out the built-in roles. */
export function permissionsOf(role: string, policy: () => Policy): Permission[] | undefined {
  const builtIn = BUILT_IN_ROLES.get(role);
  if (builtIn) return builtIn;
  const rules = policy().roles.get(role);
  // Every role reads: a run's steps, and who the caller is, are behind that permission.
  return rules && [...new Set<Permission>(["read", ...(rules.permissions ?? ["ask"])])];
}
