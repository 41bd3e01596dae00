import { command, type JsonOption } from "../command.js";
import { print } from "../output.js";
import { serve, serveMetrics, serveSchedules, serveWorker } from "../serve.js";

export default command(
  "worker",
  "run a worker, and keep the schedules in line with the settings",
).action((options: JsonOption) =>
  serve({ owner: false, logLevel: "info" }, async (serving) => {
    await serveWorker(serving);
    await Promise.all([serveSchedules(serving), serveMetrics(serving)]);
    const task_queue = serving.stack.config.TEMPORAL_TASK_QUEUE;
    print(options, { task_queue }, () => `The worker is ready on task queue ${task_queue}.`);
  }),
);
