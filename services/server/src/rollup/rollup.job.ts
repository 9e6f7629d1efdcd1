import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { LedgerReader } from '../ledger/ledger-reader';
import { Log } from '../log';
import { Postgres } from '../stores/postgres';
import { DailyRollups } from './daily-rollups';
import { Rollup, ROLLUP_LOCK } from './rollup';
import { RollupProgress } from './rollup-progress';

/** Even with nothing new, ClickHouse is checked this often: it may have lost its data. */
const RECHECK_MS = 5000;
/** Days are settled once the log falls quiet, or this rarely under steady load. Until then readers use facts. */
const SETTLE_EVERY_MS = 60_000;
const PAUSE_AFTER_FAILURE_MS = 1000;

@Injectable()
export class RollupJob {
  private reached = -1;
  private dueAt = 0;
  private settledAt = Date.now();
  private failing = false;

  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: LedgerReader,
    private readonly rollup: Rollup,
    private readonly daily: DailyRollups,
    private readonly log: Log,
    private readonly progress: RollupProgress,
  ) {
    progress.on('awaited', () => void this.tick());
  }

  @Interval(250)
  async tick(): Promise<void> {
    try {
      const due = Date.now() >= this.dueAt;
      if (this.postgres.stopping || (this.failing && !due)) return;
      if (!due && (await this.ledger.size()) === this.reached) return;
      await this.postgres.unlessRunning(ROLLUP_LOCK, () => this.run());
    } catch (error) {
      if (!this.failing && !this.postgres.stopping)
        this.log.failure('the rollup failed; it will keep trying', error);
      this.failing = true;
      this.dueAt = Date.now() + PAUSE_AFTER_FAILURE_MS;
    }
  }

  private async run(): Promise<void> {
    const state = await this.rollup.catchUp();
    const quiet = state.position === this.reached;
    if (!quiet) await this.progress.mark(state.position);
    if (quiet || Date.now() - this.settledAt > SETTLE_EVERY_MS) {
      await this.daily.settle(state);
      this.settledAt = Date.now();
    }
    this.reached = state.position;
    this.dueAt = Date.now() + RECHECK_MS;
    this.failing = false;
  }
}
