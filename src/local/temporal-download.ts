// Runs the dev server that the Temporal SDK downloads and caches: temporal-download.js OPTIONS_JSON
import {
  TestWorkflowEnvironment,
  type LocalTestWorkflowEnvironmentOptions,
} from "@temporalio/testing";

const server = JSON.parse(process.argv[2]!) as LocalTestWorkflowEnvironmentOptions["server"];
const environment = await TestWorkflowEnvironment.createLocal({ server });
const keepAlive = setInterval(() => undefined, 60_000);

process.once("SIGINT", async () => {
  clearInterval(keepAlive);
  await environment.teardown();
});
