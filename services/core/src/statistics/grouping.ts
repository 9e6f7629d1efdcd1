export const sumOf = <Item>(items: readonly Item[], valueOf: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + valueOf(item), 0);

/** Items whose key is null belong to no group. */
export function groupBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string | null,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === null) continue;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** As `groupBy`, in the order of the keys. */
export const sortedGroups = <Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string | null,
): [string, Item[]][] => [...groupBy(items, keyOf)].sort(([a], [b]) => a.localeCompare(b));
