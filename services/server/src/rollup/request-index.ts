import { CONTENT_ERASED } from '@gatewatch/core/records/erased';
import { termsOf } from '@gatewatch/core/records/terms';
import { Injectable } from '@nestjs/common';
import type { RequestKey } from '../ledger/ledger-reader';
import { ClickHouse } from '../stores/clickhouse';
import { ClickHouseWriter } from '../stores/clickhouse-writer';
import { Postgres } from '../stores/postgres';
import { sql } from '../stores/sql-files';
import { type FoldedHistory, timestamp } from './fact-rows';
import { type Follower, Rollup } from './rollup';
import { askingOf, type SearchKey, SearchKeyStore } from './search-key';

/** Parameters travel in a URL, whose length a ClickHouse server limits. */
const KEYS_AT_ONCE = 400;
const THESE = '(gate, requestId) IN arrayZip({gates:Array(String)}, {requestIds:Array(String)})';

const erasuresOf = ({ entries }: FoldedHistory): number =>
  entries.filter(({ body }) => body.type === CONTENT_ERASED).length;

const columnsOf = (keys: RequestKey[]) => ({
  gates: keys.map(({ gate }) => gate),
  requestIds: keys.map(({ requestId }) => requestId),
});

const wasEverRejected = ({ entries }: FoldedHistory): boolean =>
  entries.some(
    ({ source, body }) => source !== 'gatewatch' && body.type === 'decided' && body.outcome === 'reject',
  );

function rowOf(folded: FoldedHistory, { termKey }: SearchKey): object {
  const { gate, requestId, request, entries } = folded;
  const { ids, words } = termsOf(requestId, entries, termKey);
  return { gate, requestId, at: timestamp(request.at), ids, words, erasures: erasuresOf(folded) };
}

/** Keeps `request_index` and `rejections` level with the ledger, and removes what ClickHouse still holds from before an erasure. */
@Injectable()
export class RequestIndex implements Follower {
  constructor(
    private readonly postgres: Postgres,
    private readonly clickHouse: ClickHouse,
    private readonly writer: ClickHouseWriter,
    private readonly searchKey: SearchKeyStore,
    rollup: Rollup,
  ) {
    rollup.addFollower(this);
  }

  async follow(requests: FoldedHistory[]): Promise<void> {
    const erased = requests.filter((request) => erasuresOf(request) > 0);
    for (let start = 0; start < erased.length; start += KEYS_AT_ONCE)
      await this.purge(erased.slice(start, start + KEYS_AT_ONCE));
    const key = await this.searchKey.key();
    const rejections = requests.filter(wasEverRejected).map((folded) => ({
      ...askingOf(folded, key),
      ...(folded.request.status !== 'rejected' && { asking: null }),
    }));
    if (rejections.length > 0)
      await this.postgres.query(sql('records/record-rejections'), [JSON.stringify(rejections)]);
    await this.writer.insert(
      'request_index',
      requests.map((request) => rowOf(request, key)),
    );
  }

  async forget(): Promise<void> {
    await this.postgres.query('DELETE FROM rejections');
    await this.writer.command('TRUNCATE TABLE request_index');
  }

  /** A replaced row lingers until a merge that may never come, so it is deleted outright. */
  private async purge(erased: FoldedHistory[]): Promise<void> {
    const stored = await this.clickHouse.query<RequestKey & { fewest: number }>(
      sql('records/stale-copies'),
      columnsOf(erased),
    );
    const fewest = new Map(stored.map((row) => [`${row.gate}\n${row.requestId}`, row.fewest]));
    const stale = erased.filter(
      (request) => (fewest.get(`${request.gate}\n${request.requestId}`) ?? Infinity) < erasuresOf(request),
    );
    if (stale.length === 0) return;
    const keys = columnsOf(stale);
    // The facts of these requests have just been written, under one version.
    const [newest] = await this.clickHouse.query<{ newest: string }>(
      `SELECT toString(max(version)) AS newest FROM fact_versions WHERE ${THESE}`,
      keys,
    );
    await this.writer.command(
      `ALTER TABLE fact_versions DELETE WHERE ${THESE} AND version < {newest:UInt64} SETTINGS mutations_sync = 2`,
      { ...keys, ...newest },
    );
    await this.writer.command(
      `ALTER TABLE request_index DELETE WHERE ${THESE} SETTINGS mutations_sync = 2`,
      keys,
    );
  }
}
