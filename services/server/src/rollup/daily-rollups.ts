import { MEASURES } from '@gatewatch/core/fold/facts';
import { Injectable } from '@nestjs/common';
import { ClickHouseWriter } from '../stores/clickhouse-writer';
import { sql } from '../stores/sql-files';
import { type RollupState, RollupStateWriter } from './rollup-state';

/** The columns by which `daily` is kept. A question about any other is answered from facts. */
const DAILY_COLUMNS = [
  'gate',
  'utcDay',
  'day',
  'action',
  'reviewer',
  'cardVersion',
  'agentVersion',
  'triggers',
  'reason',
  'lead',
];

const DAYS_AT_ONCE = 60;

const SLOTS = {
  dimensions: DAILY_COLUMNS.join(', '),
  measures: MEASURES.join(', '),
  sums: MEASURES.map((measure) => `toInt64(sum(${measure})) AS ${measure}`).join(', '),
  signedSums: MEASURES.map((measure) => `sum(sign * ${measure})`).join(', '),
};

@Injectable()
export class DailyRollups {
  constructor(
    private readonly writer: ClickHouseWriter,
    private readonly states: RollupStateWriter,
  ) {}

  /** Brings the stored rollup of every unsettled day level with its facts. */
  async settle(state: RollupState): Promise<void> {
    while (state.unsettledDays.length > 0) {
      const days = state.unsettledDays.toSorted();
      await this.writer.command(sql('rollup/settle-days', SLOTS), { days: days.slice(0, DAYS_AT_ONCE) });
      await this.states.save(state, { unsettledDays: days.slice(DAYS_AT_ONCE) });
    }
  }
}
