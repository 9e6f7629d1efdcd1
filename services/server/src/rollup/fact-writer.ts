import { groupBy } from '@gatewatch/core/statistics/grouping';
import { Injectable } from '@nestjs/common';
import { ClickHouseWriter } from '../stores/clickhouse-writer';
import { Postgres } from '../stores/postgres';
import { sql } from '../stores/sql-files';
import { factRows, type FoldedHistory } from './fact-rows';
import { gatesSeen } from './gates-seen';
import { People } from './people';
import { nextVersion, type RollupState, RollupStateWriter } from './rollup-state';
import { SearchKeyStore } from './search-key';

@Injectable()
export class FactWriter {
  constructor(
    private readonly writer: ClickHouseWriter,
    private readonly postgres: Postgres,
    private readonly people: People,
    private readonly states: RollupStateWriter,
    private readonly searchKey: SearchKeyStore,
  ) {}

  /** Replaces the facts of these requests. Their days are marked unsettled first, so no reader trusts a stale rollup. */
  async write(requests: FoldedHistory[], state: RollupState): Promise<void> {
    if (requests.length === 0) return;
    const names = new Set(
      requests.flatMap(({ reviews }) => reviews.flatMap(({ reviewer }) => reviewer ?? [])),
    );
    const keys = await this.people.enrol([...names]);
    const searchKey = await this.searchKey.key();
    const version = (state.version = nextVersion(state));
    const rows = requests.flatMap((request) => factRows(request, version, keys, searchKey));

    const days = new Set(state.unsettledDays);
    for (const row of rows) days.add(row.utcDay);
    if (days.size > state.unsettledDays.length) await this.states.save(state, { unsettledDays: [...days] });

    await this.postgres.query(sql('rollup/record-gates'), [JSON.stringify(gatesSeen(requests))]);
    // An insert may touch at most 100 monthly partitions.
    for (const ofYear of groupBy(rows, ({ utcDay }) => utcDay.slice(0, 4)).values())
      await this.writer.insert('fact_versions', ofYear);
  }
}
