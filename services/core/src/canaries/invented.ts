// Values that belong to nobody.
import { below, pick, type Random } from '../statistics/random';

const FIRST = [
  'Alder',
  'Brisk',
  'Cobalt',
  'Dune',
  'Ember',
  'Fenwick',
  'Garnet',
  'Harlow',
  'Ivory',
  'Juniper',
  'Kestrel',
  'Linden',
  'Marlow',
  'Norcott',
  'Orchard',
  'Pinecrest',
  'Quarry',
  'Redfern',
  'Selby',
  'Thornton',
];
const SECOND = [
  'Analytics',
  'Foods',
  'Freight',
  'Labs',
  'Media',
  'Outfitters',
  'Partners',
  'Studio',
  'Supply',
  'Works',
];
const MAILBOXES = ['accounts', 'billing', 'finance', 'hello', 'office', 'orders', 'team'];

const ALPHABETS: Record<string, string> = {
  '#': '0123456789',
  '?': 'abcdefghijklmnopqrstuvwxyz',
  '^': 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
};

export const inventedName = (random: Random): string => `${pick(random, FIRST)} ${pick(random, SECOND)}`;

export const inventedEmail = (random: Random): string =>
  `${pick(random, MAILBOXES)}@${inventedName(random).replace(' ', '').toLowerCase()}.example`;

export const fillPattern = (random: Random, pattern: string): string =>
  pattern.replace(/[#?^]/g, (symbol) => {
    const alphabet = ALPHABETS[symbol] as string;
    return alphabet.charAt(below(random, alphabet.length));
  });

/** The pattern of a text, which keeps its punctuation and none of its letters or digits. */
export const patternOf = (text: string): string =>
  text.replace(/[\p{L}\p{N}]/gu, (character) =>
    /\p{N}/u.test(character) ? '#' : /\p{Lu}/u.test(character) ? '^' : '?',
  );

/** Something of the same kind as `text` that has nothing of it. */
export function disguise(random: Random, text: string): string {
  if (text.includes('@')) return inventedEmail(random);
  return /\d/.test(text) ? fillPattern(random, patternOf(text)) : inventedName(random);
}
