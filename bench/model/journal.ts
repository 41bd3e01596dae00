import { appendFileSync, readFileSync } from "node:fs";

/** Finished work, one JSON line each, so that a run of hours can be stopped and continued. */
export interface Journal<Entry> {
  earlier: Entry[];
  record(entry: Entry): void;
}

/** With no file, nothing is kept. */
export function openJournal<Entry>(file: string | undefined): Journal<Entry> {
  if (!file) return { earlier: [], record: () => undefined };
  const lines = readFileSync(file, { encoding: "utf8", flag: "a+" }).split("\n").filter(Boolean);
  return {
    earlier: lines.map((line) => JSON.parse(line) as Entry),
    record: (entry) => appendFileSync(file, `${JSON.stringify(entry)}\n`, { flush: true }),
  };
}
