import { Argument } from "commander";
import { scheduleName } from "../../operations/use-cases/schedules.js";
import { WHOLE_LIST } from "../../platform/db/paging.js";
import { Refusal } from "../../platform/errors.js";
import { perform } from "../../operations/operation.js";
import { listSchedules, steerSchedule } from "../../operations/service.js";
import { command, type JsonOption } from "../command.js";
import { print, table, utcTime } from "../output.js";
import { withStack } from "../with-stack.js";

async function schedules(
  action: "list" | "pause" | "resume" | "run",
  name: string | undefined,
  options: JsonOption,
): Promise<void> {
  const named = scheduleName.safeParse(name);
  if (action !== "list" && !named.success) {
    throw new Refusal(
      "invalid",
      `Name the schedule to ${action}: ${scheduleName.options.join(", ")}.`,
    );
  }
  const items = await withStack({ worker: false }, async (stack) =>
    action === "list"
      ? (await perform(listSchedules, stack, WHOLE_LIST)).items
      : [await perform(steerSchedule, stack, { name: named.data!, action })],
  );
  const rows = items.map((each) => [
    each.name,
    each.when,
    each.paused ? "paused" : each.running ? "running" : "waiting",
    each.last_run_at && utcTime(each.last_run_at),
    each.last_run_error ?? each.last_run_status,
    each.next_run_at && utcTime(each.next_run_at),
  ]);
  print(options, { items, next_cursor: null }, () =>
    items.length > 0
      ? table(["Schedule", "When", "State", "Last (UTC)", "Outcome", "Next (UTC)"], rows)
      : 'There are no schedules. "touchline up" creates them.',
  );
}

export default command("schedules", "list the schedules, or pause, resume or run one")
  .addArgument(new Argument("[action]").choices(["list", "pause", "resume", "run"]).default("list"))
  .argument("[name]", scheduleName.options.join(", "))
  .action(schedules);
