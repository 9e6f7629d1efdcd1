import { createHash } from 'node:crypto';
import { consistencyRanges, inclusionRanges, rootOfInclusion } from './proofs';
import { openCheckpoint, Signer } from './signed-note';
import { combineSubtrees, Frontier, leafHash, subtreesOf } from './tree';

const SIZE = 1000;
const sha = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
const hex = (hash) => hash.toString('hex');

// RFC 6962, section 2.1, word for word, over the leaves from `start` to `end`.
const known = new Map();
const split = (n) => 2 ** Math.ceil(Math.log2(n) - 1);
function mth(start, end) {
  const key = `${start} ${end}`;
  if (known.has(key)) return known.get(key);
  const k = start + split(end - start);
  const hash =
    end - start === 1
      ? sha(Buffer.of(0), Buffer.from(`leaf ${start}`))
      : sha(Buffer.of(1), mth(start, k), mth(k, end));
  known.set(key, hash);
  return hash;
}
function path(m, start, end) {
  if (end - start === 1) return [];
  const k = start + split(end - start);
  return m < k ? [...path(m, start, k), mth(k, end)] : [...path(m, k, end), mth(start, k)];
}
function subproof(m, start, end, whole) {
  if (m === end) return whole ? [] : [mth(start, end)];
  const k = start + split(end - start);
  return m <= k
    ? [...subproof(m, start, k, whole), mth(k, end)]
    : [...subproof(m, k, end, false), mth(start, k)];
}

test('roots and proofs agree with the definitions of RFC 6962 at every size to 1,000', () => {
  const frontier = new Frontier();
  const stored = [[]] as string[][];
  const hashOf = ([start, end]) =>
    combineSubtrees(subtreesOf(start, end).map(({ position, level }) => stored[position][level]));
  for (let size = 1; size <= SIZE; size++) {
    stored.push(frontier.append(leafHash(`leaf ${size - 1}`)));
    const root = hex(mth(0, size));
    expect([frontier.root(), hashOf([0, size])]).toEqual([root, root]);

    for (const index of size <= 33
      ? Array(size).keys()
      : [0, ((size * 37) % 101) % size, size >> 1, size - 1]) {
      const proof = inclusionRanges(index, size).map(hashOf);
      expect(proof).toEqual(path(index, 0, size).map(hex));
      expect(rootOfInclusion(stored[index + 1][0], index, size, proof)).toBe(root);
      expect(consistencyRanges(index + 1, size).map(hashOf)).toEqual(
        subproof(index + 1, 0, size, true).map(hex),
      );
    }
  }
});

test('a proof reads a number of nodes that grows with the logarithm of the size', () => {
  const reads = inclusionRanges(12_345, 2 ** 30 - 1).flatMap(([start, end]) => subtreesOf(start, end));
  expect(reads.length).toBeLessThan(60);
});

describe('checkpoints', () => {
  const signer = new Signer('example.test/log', Buffer.alloc(32, 7));
  const root = 'ab'.repeat(32);
  const note = signer.checkpoint(12, root);

  test('open under their key, however an editor saved them', () => {
    const saved = note.replaceAll('\n', '\r\n').trim();
    expect(openCheckpoint(saved, `${signer.verifierKey}\n`, 'It')).toEqual({
      origin: 'example.test/log',
      size: 12,
      root,
    });
    expect(Signer.parse(signer.signerKey)?.verifierKey).toBe(signer.verifierKey);
  });

  test('do not open once changed, or under another key of the same name', () => {
    const other = new Signer('example.test/log', Buffer.alloc(32, 8));
    expect(() => openCheckpoint(note.replace('\n12\n', '\n11\n'), signer.verifierKey, 'It')).toThrow(
      'is not signed',
    );
    expect(() => openCheckpoint(note, other.verifierKey, 'It')).toThrow('is not signed');
    expect(() => openCheckpoint(note, 'nonsense', 'It')).toThrow('not a verifier key');
  });
});
