import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Jobs } from './jobs';
import { Postgres } from './postgres';

const CHECKPOINT_AFTER_BYTES = 128 * 2 ** 20;
const VACUUM_EVERY_MS = 10 * 60_000;

/** Embedded Postgres has no background workers, so their work is scheduled here. */
@Injectable()
export class UpkeepJob {
  constructor(
    private readonly postgres: Postgres,
    private readonly jobs: Jobs,
  ) {}

  /** Bounds the write-ahead log, and with it the time that a start after a crash takes. */
  @Interval(5000)
  async checkpoint(): Promise<void> {
    await this.whenEmbedded(async () => {
      const [since] = await this.postgres.query<{ bytes: number }>(
        'SELECT (pg_current_wal_insert_lsn() - redo_lsn)::bigint AS bytes FROM pg_control_checkpoint()',
      );
      if (since && since.bytes > CHECKPOINT_AFTER_BYTES) await this.postgres.query('CHECKPOINT');
    });
  }

  @Interval(VACUUM_EVERY_MS)
  async vacuum(): Promise<void> {
    await this.whenEmbedded(() => this.postgres.query('VACUUM (ANALYZE)'));
  }

  private async whenEmbedded(job: () => Promise<unknown>): Promise<void> {
    if (this.postgres.isEmbedded) await this.jobs.run('upkeep', job);
  }
}
