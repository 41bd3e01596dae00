import type { Words } from "../../platform/language.js";

/** Of several ways to say a kind of thing, one that it has not yet used, if any is left. */
export type Voice = (kind: string, ...ways: Words[]) => Words | undefined;

/** The writer of one page, who never repeats a phrase. */
export function newVoice(): Voice {
  const used = new Map<string, number>();
  return (kind, ...ways) => {
    const count = used.get(kind) ?? 0;
    used.set(kind, count + 1);
    return ways[count];
  };
}
