import type { Json } from './fields';

/** The value at a dotted path such as `lines.0.amount`, or undefined when there is none. */
export function valueAt(root: Json | undefined, path: string): Json | undefined {
  let value = root;
  for (const key of path.split('.')) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, Json>)[key];
  }
  return value;
}

/** Every value that holds no others, by its dotted path. */
export function leavesOf(value: Json, path = '', leaves = new Map<string, Json>()): Map<string, Json> {
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (children.length === 0) leaves.set(path, value);
  for (const [key, child] of children) leavesOf(child, path ? `${path}.${key}` : key, leaves);
  return leaves;
}

/** A copy in which `change` has replaced every value that holds no others. */
export function mapLeaves(value: Json, change: (leaf: Json, path: string) => Json, path = ''): Json {
  if (typeof value !== 'object' || value === null) return change(value, path);
  const below = (child: Json, key: string | number) =>
    mapLeaves(child, change, path ? `${path}.${key}` : `${key}`);
  return Array.isArray(value)
    ? value.map(below)
    : Object.fromEntries(Object.entries(value).map(([key, child]) => [key, below(child, key)]));
}
