import type { Json } from '../events/fields';

/** One row of any kind of file. The rows of a table share one `columns` array. */
export interface Row {
  number: number;
  columns: string[];
  cells: (Json | undefined)[];
  /** The row as written, when it is a JSON object. */
  object?: Record<string, Json>;
  /** Roughly how many characters a JSON row took. */
  size?: number;
  /** Set when the row could not be split into cells. */
  broken?: string;
}

/** A cell that cannot be read. The message follows the cell's value in a sentence. */
export class Unreadable {
  constructor(readonly message: string) {}
}

export const isBlank = (cell: Json | undefined): cell is '' | null | undefined =>
  cell === undefined || cell === null || (typeof cell === 'string' && cell.trim() === '');

const SHOWN_LENGTH = 80;

export function excerpt(cell: Json | undefined): string {
  // Stringifying a value that is nested very deeply would overflow the stack.
  const text = JSON.stringify(cell ?? '', (key, value: Json) =>
    key && value && typeof value === 'object' ? '…' : value,
  );
  const plain = typeof cell === 'string' ? cell : text === '""' ? '' : text;
  return plain.length > SHOWN_LENGTH ? `${plain.slice(0, SHOWN_LENGTH)}…` : plain;
}
