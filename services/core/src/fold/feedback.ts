// What a request says about the agent and its tools, rather than about the reviewer.
import type { Json } from '../events/fields';
import { leavesOf, valueAt } from '../events/json-path';
import type { Card } from '../events/schema';

const MOST = 20;

/** The fields that an edit changed. Positions in lists read as `*`, so that like edits count together. */
export function editedFields(proposed: Json | undefined, edited: Json | undefined): string[] | undefined {
  if (proposed === undefined || edited === undefined) return undefined;
  const [before, after] = [leavesOf(proposed), leavesOf(edited)];
  const changed = [...before.keys(), ...after.keys()].filter(
    (path) => JSON.stringify(before.get(path)) !== JSON.stringify(after.get(path)),
  );
  return [...new Set(changed.map((path) => path.replace(/(?<=^|\.)\d+(?=\.|$)/g, '*') || 'payload'))]
    .sort()
    .slice(0, MOST);
}

/** From the card's elements of role `unverified`, and from a list at `facts.unverified`. */
export function unverifiedLines(card: Card | undefined, facts: Json | undefined): string[] | undefined {
  const listed = valueAt(facts, 'unverified');
  if (!card?.elements && listed === undefined) return undefined;
  const declared = card?.elements?.filter(({ role }) => role === 'unverified').map(({ text }) => text) ?? [];
  const lines = [declared, listed].flat().flatMap((line) => (typeof line === 'string' && line.trim()) || []);
  return [...new Set(lines)].slice(0, MOST);
}
