import { DAY, HOUR, MINUTE } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Clock } from '../clock';
import type { RequestKey } from '../ledger/ledger-reader';
import { Log } from '../log';
import { Postgres } from '../stores/postgres';
import { sql } from '../stores/sql-files';
import { Eraser } from './eraser';
import { operationsOf } from './log-rows';

export const RETENTION_SET = 'retention_set';

/** Time to take back a mistyped period before it erases anything. */
const GRACE = HOUR;

@Injectable()
export class RetentionJob {
  private dueAt = 0;

  constructor(
    private readonly postgres: Postgres,
    private readonly eraser: Eraser,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  @Interval(MINUTE)
  async tick(): Promise<void> {
    if (this.clock.now() < this.dueAt) return;
    this.dueAt = this.clock.now() + HOUR;
    await this.postgres
      .unlessRunning('retention', () => this.run())
      .catch((error: unknown) => this.log.failure('retention failed; it runs again in an hour', error));
  }

  private async run(): Promise<void> {
    const settings = await operationsOf(this.postgres.manager, [RETENTION_SET]);
    for (const { gate, at, detail } of new Map(settings.map((set) => [set.gate, set])).values()) {
      if (typeof detail.days !== 'number' || this.clock.now() < Date.parse(at) + GRACE) continue;
      const before = new Date(this.clock.now() - detail.days * DAY);
      const keys = await this.postgres.query<RequestKey>(sql('audit/past-retention'), [gate, before]);
      await this.eraser.eraseRequests(keys, { of: 'retention', actor: 'gatewatch' });
    }
  }
}
