import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Freshness } from '@gatewatch/core/metrics/gate-summary';
import { Injectable } from '@nestjs/common';
import { Problem } from '../http/problem';
import { LedgerReader } from '../ledger/ledger-reader';
import { ClickHouse } from '../stores/clickhouse';
import { Postgres } from '../stores/postgres';
import { NOTHING_ROLLED_UP, type RollupState } from './rollup-state';

const POLL_MS = 20;
/** A wait gives up only when the rollup has stood still this long. */
const STALL_MS = 30_000;

/** How far the rollup has come, for readers in any process. Emits `awaited` while one is waiting. */
@Injectable()
export class RollupProgress extends EventEmitter<{ awaited: [] }> {
  constructor(
    private readonly clickHouse: ClickHouse,
    private readonly ledger: LedgerReader,
    private readonly postgres: Postgres,
  ) {
    super();
  }

  async current(): Promise<RollupState> {
    const [state] = await this.clickHouse.query<RollupState>(
      'SELECT * FROM rollup_state ORDER BY version DESC LIMIT 1',
    );
    return state ?? { ...NOTHING_ROLLED_UP };
  }

  async reach(position = 0): Promise<RollupState> {
    let state = await this.current();
    if (state.position >= position) return state;
    const size = await this.ledger.size();
    if (position > size)
      throw Problem.ofField('minPosition', `is past the end of the log, which is at ${size}`);

    for (
      let movedAt = Date.now(), pause = POLL_MS;
      state.position < position;
      pause = Math.min(pause * 1.2, 250)
    ) {
      if (Date.now() - movedAt > STALL_MS) {
        throw new Problem(
          503,
          `The rollup stands at ${state.position} of ${size}. Check that a scheduler is running.`,
        );
      }
      this.emit('awaited');
      await sleep(pause);
      const { version } = state;
      state = await this.current();
      if (state.version !== version) movedAt = Date.now();
    }
    return state;
  }

  /** Waits for everything that has been acknowledged so far. */
  async reachEnd(): Promise<RollupState> {
    return this.reach(await this.ledger.size());
  }

  /** Keeps a copy of the position where it can be read without ClickHouse. */
  async mark(position: number): Promise<void> {
    await this.postgres.query('UPDATE rollup_mark SET position = $1 WHERE position <> $1', [position]);
  }

  private async marked(): Promise<number> {
    const [mark] = await this.postgres.query<{ position: number }>('SELECT position FROM rollup_mark');
    return mark?.position ?? 0;
  }

  async freshness(): Promise<Freshness> {
    const rollupPosition = await this.clickHouse.promptly(this.current()).then(
      ({ position }) => position,
      () => null,
    );
    const waiting = await this.ledger.receivedAt((rollupPosition ?? (await this.marked())) + 1);
    return {
      logPosition: await this.ledger.size(),
      rollupPosition,
      behindSince: waiting?.toISOString() ?? null,
    };
  }
}
