import { loadParser } from "../../ask/guard/tree.js";
import { OWN_DATABASE } from "../../platform/access/policy.js";
import { namedTable } from "../../ask/guard/grants.js";
import { checkKnowledge } from "../../ask/knowledge/faults.js";
import { counted } from "../../platform/language.js";
import { isPglite } from "../../ask/backends/pglite/copies.js";
import type { Stack } from "../../operations/use-cases/connection.js";
import { check, type Check } from "./check.js";

/** Only a superuser can limit temporary files, so the operator may have to. */
async function tempFileAdvice(
  { databases, config, db }: Stack,
  database: string,
): Promise<string | undefined> {
  if (databases.policy().databases.get(database)!.kind === "clickhouse") return undefined;
  if (database === OWN_DATABASE && (await isPglite(db))) return undefined;
  const [login] = await databases.read(database, ({ trusted }) =>
    trusted.query<{ name: string }>(
      "SELECT quote_ident(current_user) AS name WHERE current_setting('temp_file_limit') = '-1'",
    ),
  );
  return (
    login &&
    "A query can fill this server's disk. As a superuser, run " +
      `ALTER ROLE ${login.name} SET temp_file_limit = '${config.ASK_TEMP_MB}MB'.`
  );
}

/** A line for each bad term or verified query, and one for the rest. */
async function knowledgeChecks(stack: Stack): Promise<Check[]> {
  const { terms, queries, faults } = await checkKnowledge(stack);
  if (!stack.config.ASK_KNOWLEDGE && faults.length === 0) return [];
  const name = "ask: knowledge";
  const detail = `${counted(terms, "term")} and ${counted(queries, "verified query", "verified queries")} fit the schema`;
  const fix = "Mend or remove it. See docs/knowledge.md.";
  return [
    { name, ok: true, detail },
    ...faults.map((fault) => ({ name, ok: false, detail: fault, fix })),
  ];
}

/** Each database's login and catalog, then the policy against them. */
export async function checkAsk(stack: Stack): Promise<Check[]> {
  const { databases } = stack;
  const usable = await check("ask", "See docs/ask.md.", async () => {
    await loadParser();
    return `policy ${databases.policy().version}`;
  });
  if (!usable.ok) return [usable];

  const { roles, databases: named } = databases.policy();
  const checks = [...named.keys()].map(async (database) => {
    const checked = await check(`ask: ${database}`, "See docs/databases.md.", async () => {
      const catalog = await databases.refresh(database);
      for (const [role, rules] of roles) {
        const fault = (await databases.viewFor(role)).unreachable.get(database);
        if (fault) throw fault;
        const tables = Object.keys(rules.databases[database] ?? {});
        const unknown = tables.find((name) => name !== "*" && !namedTable(catalog, name));
        if (unknown)
          throw new Error(`The ${role} role is given ${unknown}, which the login cannot see.`);
      }
      return `${catalog.tables.length} tables and views`;
    });
    return checked.ok ? { ...checked, fix: await tempFileAdvice(stack, database) } : checked;
  });
  const checked = await Promise.all(checks);
  return [
    usable,
    ...checked,
    ...(checked.some(({ ok }) => ok) ? await knowledgeChecks(stack) : []),
  ];
}
