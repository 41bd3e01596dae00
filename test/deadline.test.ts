import { getEventListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { withDeadline } from "../src/deadline.js";

const hang = (signal) => sleep(60_000, undefined, { signal });

test("work is aborted at its deadline, or when its caller cancels", async () => {
  await expect(withDeadline(5, undefined, hang)).rejects.toThrow("aborted");
  const caller = new AbortController();
  const work = withDeadline(60_000, caller.signal, hang);
  caller.abort();
  await expect(work).rejects.toThrow("aborted");
  await expect(withDeadline(60_000, caller.signal, async () => "ran")).rejects.toThrow("aborted");
});

test("a signal is let go once its work is done, even with a listener left on it", async () => {
  const caller = new AbortController();
  const given = await withDeadline(60_000, caller.signal, async (signal) => {
    signal.addEventListener("abort", () => {});
    return new WeakRef(signal);
  });
  await sleep(0);
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  expect(given.deref()).toBeUndefined();
  expect(getEventListeners(caller.signal, "abort")).toEqual([]);
});
