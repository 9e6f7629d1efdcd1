// The RFC 6962 Merkle tree, grown one leaf at a time. Hashes are lower-case hex.
import { sha256Hex } from './hashing';

export const leafHash = (leaf: string): string => sha256Hex(`\0${leaf}`);

const nodeInput = Buffer.alloc(65, 1);

export function nodeHash(left: string, right: string): string {
  nodeInput.write(left, 1, 'hex');
  nodeInput.write(right, 33, 'hex');
  return sha256Hex(nodeInput);
}

/** The complete subtree of 2^level leaves whose last leaf is at `position`, counted from 1. */
export interface Subtree {
  position: number;
  level: number;
}

/** The complete subtrees that cover the leaves after `start` up to `end`, largest first. */
export function subtreesOf(start: number, end: number): Subtree[] {
  const subtrees: Subtree[] = [];
  for (let position = start; position < end;) {
    let level = 0;
    while (2 ** (level + 1) <= end - position) level++;
    position += 2 ** level;
    subtrees.push({ position, level });
  }
  return subtrees;
}

/** The hash over adjacent complete subtrees, given largest first. */
export const combineSubtrees = (hashes: readonly string[]): string =>
  hashes.length === 0 ? sha256Hex('') : hashes.reduceRight((right, left) => nodeHash(left, right));

/** The right edge of a tree: all that is needed to extend it or to compute its root. */
export class Frontier {
  /** `hashes` are those of `subtreesOf(0, size)`. */
  constructor(
    public size = 0,
    private readonly hashes: string[] = [],
  ) {}

  /** Adds a leaf. Returns the hashes of the subtrees that it completes, indexed by level. */
  append(hashOfLeaf: string): string[] {
    const completed = [hashOfLeaf];
    let top = hashOfLeaf;
    for (let before = this.size; before % 2 === 1; before = (before - 1) / 2) {
      top = nodeHash(this.hashes.pop() as string, top);
      completed.push(top);
    }
    this.hashes.push(top);
    this.size++;
    return completed;
  }

  root(): string {
    return combineSubtrees(this.hashes);
  }

  copy(): Frontier {
    return new Frontier(this.size, [...this.hashes]);
  }
}
