import { loadConfig } from "../../platform/settings/config.js";
import { migrate } from "../../platform/db/migrate.js";
import { command, type JsonOption } from "../command.js";
import { print } from "../output.js";
import { withDatabase } from "../with-database.js";

export default command("migrate", "bring the database's schema up to date").action(
  async (options: JsonOption) => {
    const url = loadConfig().DATABASE_URL;
    const applied = await (url
      ? migrate(url)
      : withDatabase(({ config }) => migrate(config.DATABASE_URL)));
    print(options, { applied }, () =>
      [...applied.map((name) => `Applied ${name}`), "The schema is up to date."].join("\n"),
    );
  },
);
