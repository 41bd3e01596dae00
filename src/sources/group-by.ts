/** Map.groupBy, which Node.js 20 lacks. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The groups of items that agree in every key. */
export function partition<Item>(items: Item[], keys: ((item: Item) => unknown)[]): Item[][] {
  let groups = [items];
  for (const keyOf of keys) {
    const finer: Item[][] = [];
    for (const group of groups) groupBy(group, keyOf).forEach((part) => finer.push(part));
    groups = finer;
  }
  return groups;
}
