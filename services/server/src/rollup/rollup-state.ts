import { Injectable } from '@nestjs/common';
import { ClickHouseWriter } from '../stores/clickhouse-writer';

/** See sql/clickhouse/0001_initial/rollups.sql. */
export interface RollupState {
  version: number;
  position: number;
  root: string;
  definition: string;
  unsettledDays: string[];
}

export const NOTHING_ROLLED_UP: RollupState = {
  version: 0,
  position: 0,
  root: '',
  definition: '',
  unsettledDays: [],
};

/** A version above every one in use, even one that a crashed attempt wrote and never recorded. */
export const nextVersion = (state: RollupState): number => Math.max(state.version + 1, Date.now() * 1000);

@Injectable()
export class RollupStateWriter {
  constructor(private readonly writer: ClickHouseWriter) {}

  /** Saves the changes, then applies them to `state`. */
  async save(state: RollupState, changes: Partial<RollupState>): Promise<void> {
    const next = { ...state, ...changes, version: nextVersion(state) };
    await this.writer.insert('rollup_state', [next]);
    Object.assign(state, next);
  }
}
