import { command, type JsonOption } from "../command.js";
import { print } from "../output.js";
import { serve, serveApi } from "../serve.js";

export default command("api", "run the API and the web app").action((options: JsonOption) =>
  serve({ owner: false, logLevel: "info" }, async (serving) => {
    const url = await serveApi(serving);
    print(options, { url }, () => `The API is ready at ${url}`);
  }),
);
