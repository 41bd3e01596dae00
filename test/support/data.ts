import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const root = resolve(process.env.TOUCHLINE_TEST_DATA ?? "../shared/data");

/** Real matches and recorded replies may not be redistributed: tests that read them can be skipped. */
export const hasRealData = existsSync(join(root, "history"));

export const realData = (...parts: string[]) => join(root, ...parts);

export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), "touchline-test-"));
  return { path, remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }) };
}
