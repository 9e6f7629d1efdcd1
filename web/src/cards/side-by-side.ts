import { diffArrays, diffWordsWithSpace } from 'diff';

export interface Piece {
  text: string;
  differs: boolean;
}

/** A side is null where the other has a line of its own. */
export interface DiffRow {
  before: Piece[] | null;
  after: Piece[] | null;
}

export const MOST_LINES = 200;
const MOST_CHARACTERS = 2000;

const lineOf = (whole: string) => {
  const text = whole.length > MOST_CHARACTERS ? `${whole.slice(0, MOST_CHARACTERS)}…` : whole;
  return { text, words: new Set(text.replace(/\S*\d\S*/g, '#').split(/\s+/)) };
};

type Line = ReturnType<typeof lineOf>;

/** Two examples are of different requests, so a line is the same line when most words but its figures are. */
const alike = (a: Line, b: Line): boolean =>
  [...a.words].filter((word) => b.words.has(word)).length > Math.max(a.words.size, b.words.size) / 2;

function paired(before: string, after: string): DiffRow {
  const changes = diffWordsWithSpace(before, after);
  const without = (side: 'added' | 'removed') =>
    changes
      .filter((change) => !change[side])
      .map(({ value, added, removed }) => ({ text: value, differs: added || removed }));
  return { before: without('added'), after: without('removed') };
}

/** Lines up two cards. Nothing is hidden: within a pair of lines, every differing word is marked. */
export function sideBySide(before: string[], after: string[]): DiffRow[] {
  const [old, current] = [before.slice(0, MOST_LINES).map(lineOf), after.slice(0, MOST_LINES).map(lineOf)];
  const take = (lines: Line[]) => (lines.shift() as Line).text;
  return diffArrays(old, current, { comparator: alike }).flatMap(({ added, removed, count }) =>
    Array.from({ length: count }, (): DiffRow => {
      if (added) return { before: null, after: [{ text: take(current), differs: false }] };
      if (removed) return { before: [{ text: take(old), differs: false }], after: null };
      return paired(take(old), take(current));
    }),
  );
}
