import type { LogEntry } from '@gatewatch/core/audit/log-entry';
import type { Entry, LoggedOperation } from '@gatewatch/core/events/operations';
import { encodeLeaf, type Leaf } from '@gatewatch/core/log/leaf';
import type { EntityManager } from 'typeorm';
import type { RequestKey } from '../ledger/ledger-reader';
import { sql } from '../stores/sql-files';

/** A row of the ledger. Times are in milliseconds. */
export interface LogRow extends Omit<Leaf, 'at' | 'receivedAt'>, Omit<LogEntry, 'index' | 'leaf'> {
  position: number;
  at: number;
  receivedAt: number;
}

const BYTES_PER_READ = 8 * 2 ** 20;
const ROWS_PER_READ = 5000;
const ALL_BYTES = Number.MAX_SAFE_INTEGER;

/** The first rows after one position and up to another. None only when there are none. */
export function rowsAfter(manager: EntityManager, after: number, upTo: number): Promise<LogRow[]> {
  const chosen = `position > $2 AND position <= least($3, (SELECT min(position) FROM ledger WHERE position > $2) + $4)`;
  return manager.query(sql('audit/rows', { chosen }), [BYTES_PER_READ, after, upTo, ROWS_PER_READ - 1]);
}

export function rowsOf(manager: EntityManager, { gate, requestId }: RequestKey): Promise<LogRow[]> {
  const chosen = 'request_id = $2 AND gate = $3';
  return manager.query(sql('audit/rows', { chosen }), [ALL_BYTES, requestId, gate]);
}

/** The operations of these types, oldest first, of one gate or of all. */
export async function operationsOf(
  manager: EntityManager,
  types: string[],
  gate?: string,
): Promise<LoggedOperation[]> {
  const rows = await manager.query<{ body: string }[]>(
    `SELECT body FROM ledger
     WHERE source = 'gatewatch' AND type = ANY ($1) AND ($2::text IS NULL OR gate = $2) ORDER BY position`,
    [types, gate],
  );
  return rows.map(({ body }) => JSON.parse(body) as LoggedOperation);
}

export function logEntryOf(row: LogRow): LogEntry {
  const { position, hash, salt, body, digest, gate, requestId, source, type } = row;
  const [at, receivedAt] = [new Date(row.at).toISOString(), new Date(row.receivedAt).toISOString()];
  const leaf = Buffer.from(encodeLeaf({ at, digest, gate, receivedAt, requestId, source, type }));
  return { index: position - 1, hash, leaf: leaf.toString('base64'), salt, body };
}

export const entryOfRow = ({ position, receivedAt, source, salt, body }: LogRow): Entry =>
  ({ position, receivedAt, source, erased: salt === null, body: JSON.parse(body) as unknown }) as Entry;

/** Every row after one position and up to another, in chunks of bounded size. */
export async function* scan(manager: EntityManager, after: number, upTo: number): AsyncGenerator<LogRow[]> {
  for (;;) {
    const rows = await rowsAfter(manager, after, upTo);
    if (rows.length === 0) return;
    after = (rows.at(-1) as LogRow).position;
    yield rows;
  }
}

export function rowsAt(manager: EntityManager, positions: number[]): Promise<LogRow[]> {
  return manager.query(sql('audit/rows', { chosen: 'position = ANY ($2::bigint[])' }), [
    ALL_BYTES,
    positions,
  ]);
}
