import { LRUCache } from "lru-cache";

/** Keeps up to `max` results of a pure function, then starts afresh. Ranking them would cost more than most do. */
export function memoised<Key extends string | number, Value>(
  compute: (key: Key) => Value,
  max = 10_000,
): (key: Key) => Value {
  const kept = new Map<Key, Value>();
  return (key) => {
    const known = kept.get(key);
    if (known !== undefined || kept.has(key)) return known as Value;
    const value = compute(key);
    if (kept.size >= max) kept.clear();
    kept.set(key, value);
    return value;
  };
}

/** Computes a value when it is first asked for. */
export function once<Value>(compute: () => Value): () => Value {
  let kept: [Value] | undefined;
  return () => (kept ??= [compute()])[0];
}

export type AsyncCache<Value> = (key: unknown[], compute: () => Promise<Value>) => Promise<Value>;

/** Keeps the last `max` values by key. Concurrent callers share one computation; failures pass. */
export function asyncCache<Value extends object>(max: number): AsyncCache<Value> {
  const cache = new LRUCache<string, Value, () => Promise<Value>>({
    max,
    // A value pushed out while it is being computed must still reach those who wait for it.
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => context(),
  });
  return (key, compute) => cache.forceFetch(JSON.stringify(key), { context: compute });
}
