import { z } from 'zod';

/** An entry as it leaves the server, for anyone to check. */
export interface LogEntry {
  /** Its place in the tree, from 0. */
  index: number;
  /** The leaf's hash as it was stored when the entry was appended, in base64. */
  hash: string;
  /** The bytes that are hashed under RFC 6962, in base64. */
  leaf: string;
  /** Hex. Null once the entry is erased. */
  salt: string | null;
  /** Canonical JSON: the event or operation, or what an erasure left of it. */
  body: string;
}

/** An entry that the reader may not see. Its hash tells nothing, and lets the root be computed. */
export type SealedEntry = Pick<LogEntry, 'index' | 'hash'>;

/** An entry that is listed without its content. */
export type ListedEntry = Pick<LogEntry, 'index' | 'hash' | 'leaf'>;

export type AnyEntry = LogEntry | ListedEntry | SealedEntry;

export interface EntryPage {
  entries: LogEntry[];
  sealed: SealedEntry[];
  /** The index to ask for next. Null at the end of the log. */
  next: number | null;
}

const wholeNumber = z.coerce.number('must be a whole number').int().min(0, 'must be at least 0');

export const entriesQuerySchema = z.strictObject({
  start: wholeNumber.default(0),
  count: wholeNumber
    .min(1, 'must be at least 1')
    .default(100)
    .describe('At most 5,000 come back, and fewer when they are large.'),
});

export const inclusionQuerySchema = z.strictObject({ index: wholeNumber, size: wholeNumber.optional() });

export const consistencyQuerySchema = z.strictObject({ from: wholeNumber, to: wholeNumber.optional() });

export const hexToBase64 = (hex: string): string => Buffer.from(hex, 'hex').toString('base64');

/** Throws unless the line has the shape of an entry. Whether it is true is for EntryChecker. */
export function parseEntry(line: string): AnyEntry {
  const entry = JSON.parse(line) as Partial<Record<keyof LogEntry, unknown>>;
  const { index, hash, leaf, salt, body } = entry;
  const listed = leaf === undefined || typeof leaf === 'string';
  const whole =
    typeof leaf === 'string' && typeof body === 'string' && (salt === null || typeof salt === 'string');
  if (Number.isInteger(index) && typeof hash === 'string' && (body === undefined ? listed : whole))
    return entry as AnyEntry;
  throw new TypeError('not an entry');
}
