// The words and business ids of a request, as keyed hashes. A hash is eight characters of base64, so a
// store can look for one in a string without ever holding the text.
import { cardText } from '../cards/card-text';
import type { Entry } from '../events/operations';
import type { EventOf } from '../events/schema';

/** Two secret 32-bit numbers. */
export type TermKey = readonly [number, number];

const HASH_BYTES = 6;
// Scripts that are written without spaces are searched character by character.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

/** Lower case and without accents. Every character past ASCII that remains belongs to a word. */
function plain(text: string): string {
  const lower = text.toLowerCase();
  if (Buffer.byteLength(lower) === lower.length) return lower;
  return lower
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\p{L}\p{N}]/gu, ' ')
    .replace(UNSPACED, ' $& ');
}

const inWord = (code: number): boolean =>
  (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || code > 127;

/** The two lanes of cyrb53, cut to 48 bits. */
function hashOf(text: string, start: number, end: number, key: TermKey): number {
  let a = key[0];
  let b = key[1];
  for (let index = start; index < end; index++) {
    const code = text.charCodeAt(index);
    a = Math.imul(a ^ code, 2654435761);
    b = Math.imul(b ^ code, 1597334677);
  }
  a = Math.imul(a ^ (a >>> 16), 2246822507) ^ Math.imul(b ^ (b >>> 13), 3266489909);
  b = Math.imul(b ^ (b >>> 16), 2246822507) ^ Math.imul(a ^ (a >>> 13), 3266489909);
  return (b >>> 16) * 2 ** 32 + (a >>> 0);
}

/** Sorted, so that the order of the words is not kept. */
function pack(hashes: number[]): string {
  const bytes = Buffer.allocUnsafe(hashes.length * HASH_BYTES);
  let length = 0;
  let previous = -1;
  for (const hash of new Float64Array(hashes).sort()) {
    if (hash !== previous) length = bytes.writeUIntBE(hash, length, HASH_BYTES);
    previous = hash;
  }
  return bytes.toString('base64', 0, length);
}

export function packWords(text: string, key: TermKey): string {
  const words = plain(text);
  const hashes: number[] = [];
  for (let start = 0, end = 0; start < words.length; start = ++end) {
    while (inWord(words.charCodeAt(end))) end++;
    if (end > start) hashes.push(hashOf(words, start, end, key));
  }
  return pack(hashes);
}

/** An id is matched whole, in either letter case. */
export const packIds = (ids: string[], key: TermKey): string =>
  pack(ids.map((id) => id.trim().toLowerCase()).map((id) => hashOf(id, 0, id.length, key)));

export const unpack = (packed: string): string[] => packed.match(/.{8}/g) ?? [];

export const refsOf = (requested: EventOf<'requested'> | undefined): string[] =>
  Object.values(requested?.refs ?? []);

/** What a request can be found by: its business ids and its own id, and the words of its cards and reasons. */
export function termsOf(requestId: string, entries: readonly Entry[], key: TermKey) {
  const ids = [requestId];
  const texts = new Set<string | undefined>();
  for (const entry of entries) {
    if (entry.source === 'gatewatch') continue;
    const event = entry.body;
    if (event.type === 'requested') ids.push(...refsOf(event));
    else if (event.type === 'shown') texts.add(event.card && cardText(event.card));
    else if (event.type === 'decided') texts.add(event.reason?.text);
  }
  return { ids: packIds(ids, key), words: packWords([...texts].join(' '), key) };
}
