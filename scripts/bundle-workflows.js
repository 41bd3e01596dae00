import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";

const { code } = await bundleWorkflowCode({
  workflowsPath: resolve("dist/workflows/index.js"),
  logger: new DefaultLogger("WARN"),
  // Stack traces need only the map's positions, and a worker holds several copies of the bundle.
  webpackConfigHook: (config) => ({ ...config, devtool: "inline-nosources-source-map" }),
});
await writeFile("dist/workflow-bundle.js", code);
