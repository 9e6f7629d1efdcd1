import { HOUR } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Checkpoints } from '../audit/checkpoints';
import { Clock } from '../clock';
import { Jobs } from '../stores/jobs';
import { Postgres } from '../stores/postgres';
import { Outbox } from './outbox';

/** Sends the signed checkpoint to whoever keeps one outside, once an hour. */
@Injectable()
export class CheckpointJob {
  constructor(
    private readonly jobs: Jobs,
    private readonly postgres: Postgres,
    private readonly checkpoints: Checkpoints,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  @Interval(30_000)
  send(): Promise<void> {
    return this.jobs.run('checkpoint', async () => {
      const alert = {
        key: `checkpoint ${Math.floor(this.clock.now() / HOUR)}`,
        type: 'log.checkpoint',
        gate: null,
      } as const;
      if (!(await this.outbox.isAwaited(alert))) return;
      const { note, size, verifierKey } = await this.checkpoints.sign();
      await this.outbox.add(this.postgres.manager, {
        ...alert,
        text: note,
        page: { path: '/audit/' },
        data: { checkpoint: note, size, key: verifierKey },
      });
    });
  }
}
