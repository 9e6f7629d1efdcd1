// RFC 6962 inclusion and consistency proofs. Hashes are lower-case hex, and indexes count from 0.
import { nodeHash } from './tree';

/** The leaves from `start` up to, not including, `end`. Its hash is one element of a proof. */
export type Range = readonly [start: number, end: number];

/** Where RFC 6962 splits a range: after the largest power of two that is smaller than it. */
function splitOf(start: number, end: number): number {
  let left = 1;
  while (left * 2 < end - start) left *= 2;
  return start + left;
}

/** The ranges whose hashes prove that leaf `index` is in the tree of `size`, from the leaf upwards. */
export function inclusionRanges(index: number, size: number): Range[] {
  const ranges: Range[] = [];
  for (let [start, end] = [0, size]; end - start > 1;) {
    const split = splitOf(start, end);
    ranges.unshift(index < split ? [split, end] : [start, split]);
    [start, end] = index < split ? [start, split] : [split, end];
  }
  return ranges;
}

/** The ranges whose hashes prove that the tree of `size` extends the tree of `oldSize`, which is at least 1. */
export function consistencyRanges(oldSize: number, size: number): Range[] {
  const ranges: Range[] = [];
  let [start, end] = [0, size];
  while (end !== oldSize) {
    const split = splitOf(start, end);
    ranges.unshift(oldSize <= split ? [split, end] : [start, split]);
    [start, end] = oldSize <= split ? [start, split] : [split, end];
  }
  return start === 0 ? ranges : [[start, end], ...ranges];
}

/** The root that an inclusion proof leads to, or undefined when it has the wrong length. */
export function rootOfInclusion(
  hash: string,
  index: number,
  size: number,
  proof: string[],
): string | undefined {
  const ranges = inclusionRanges(index, size);
  if (index >= size || ranges.length !== proof.length) return undefined;
  return ranges.reduce((below, [start], step) => {
    const sibling = proof[step] as string;
    return start > index ? nodeHash(below, sibling) : nodeHash(sibling, below);
  }, hash);
}
