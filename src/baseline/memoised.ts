import { LRUCache } from "lru-cache";

export type Memoised<Value> = (key: unknown[], compute: () => Promise<Value>) => Promise<Value>;

/** Keeps the last `max` values by key. Concurrent callers share one computation; failures pass. */
export function memoised<Value extends object>(max: number): Memoised<Value> {
  const cache = new LRUCache<string, Value, () => Promise<Value>>({
    max,
    // A value pushed out while it is being computed must still reach those who wait for it.
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => context(),
  });
  return (key, compute) => cache.forceFetch(JSON.stringify(key), { context: compute });
}
