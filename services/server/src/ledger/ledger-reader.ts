import type { Entry, History, OperationEntry, Source } from '@gatewatch/core/events/operations';
import { combineSubtrees, type Subtree, subtreesOf } from '@gatewatch/core/log/tree';
import { Injectable } from '@nestjs/common';
import { Postgres } from '../stores/postgres';
import { sql } from '../stores/sql-files';
import { readSize, readSubtreeHashes } from './ledger-table';

export interface RequestKey {
  gate: string;
  requestId: string;
}

/** The entries after one position up to another, optionally of one gate. */
export interface Span {
  after: number;
  upTo: number;
  gate?: string;
}

interface EntryRow {
  position: number;
  receivedAt: number;
  source: Source;
  erased: boolean;
  body: string;
}

const REQUESTS_PER_READ = 2000;
const BYTES_PER_READ = 16 * 2 ** 20;

const entryOf = ({ position, receivedAt, source, erased, body }: EntryRow, batchSize?: number): Entry =>
  ({ position, receivedAt, source, erased, batchSize, body: JSON.parse(body) as unknown }) as Entry;

@Injectable()
export class LedgerReader {
  constructor(private readonly postgres: Postgres) {}

  size(): Promise<number> {
    return readSize(this.postgres.manager);
  }

  subtreeHashes(subtrees: Subtree[]): Promise<string[]> {
    return readSubtreeHashes(this.postgres.manager, subtrees);
  }

  async rootAt(size: number): Promise<string> {
    return combineSubtrees(await this.subtreeHashes(subtreesOf(0, size)));
  }

  async receivedAt(position: number): Promise<Date | undefined> {
    const query = 'SELECT received_at AS at FROM ledger WHERE position = $1';
    const [row] = await this.postgres.query<{ at: Date }>(query, [position]);
    return row?.at;
  }

  touchedRequests({ after, upTo, gate }: Span): Promise<RequestKey[]> {
    return this.postgres.query(sql('ledger/touched-requests'), [after, upTo, gate]);
  }

  async entriesWithoutRequest({ after, upTo, gate }: Span): Promise<Entry[]> {
    const rows = await this.postgres.query<EntryRow>(sql('ledger/entries-without-request'), [
      after,
      upTo,
      gate,
    ]);
    return rows.map((row) => entryOf(row));
  }

  /** The latest operations of these types, newest first. A null gate means those of the whole install. */
  async operations(types: string[], gate: string | null, limit = 200): Promise<OperationEntry[]> {
    const rows = await this.postgres.query<EntryRow>(sql('ledger/operations'), [types, gate, limit]);
    return rows.map((row) => entryOf(row) as OperationEntry);
  }

  async history(key: RequestKey): Promise<History | undefined> {
    for await (const [history] of this.histories([key])) return history;
    return undefined;
  }

  /** The whole history of each request that exists, in the order asked for, in chunks of bounded size. */
  async *histories(keys: RequestKey[]): AsyncGenerator<History[]> {
    for (let start = 0, count = REQUESTS_PER_READ; start < keys.length;) {
      const wanted = keys.slice(start, start + count);
      const rows = await this.postgres.query<EntryRow & { number: number; batchKey: string | null }>(
        sql('ledger/histories'),
        [wanted.map(({ gate }) => gate), wanted.map(({ requestId }) => requestId), BYTES_PER_READ],
      );
      const batchSizes = await this.batchSizes(rows.flatMap(({ batchKey }) => batchKey ?? []));
      const histories: History[] = [];
      for (const row of rows.sort((a, b) => a.position - b.position)) {
        const { gate, requestId } = wanted[row.number - 1] as RequestKey;
        const history = (histories[row.number - 1] ??= { gate, requestId, entries: [] });
        history.entries.push(
          entryOf(row, row.batchKey ? batchSizes.get(row.batchKey + requestId) : undefined),
        );
      }
      const read = histories.length || wanted.length;
      start += read;
      count = Math.min(REQUESTS_PER_READ, read * 2);
      if (histories.length > 0) yield histories.filter(Boolean);
    }
  }

  /** By batch key and request id, joined. */
  private async batchSizes(batchKeys: string[]): Promise<Map<string, number>> {
    if (batchKeys.length === 0) return new Map();
    const rows = await this.postgres.query<{ batchKey: string; requestId: string; size: number }>(
      sql('ledger/batch-sizes'),
      [[...new Set(batchKeys)]],
    );
    return new Map(rows.map(({ batchKey, requestId, size }) => [batchKey + requestId, size]));
  }
}
