import { Injectable } from '@nestjs/common';
import { Log } from '../log';
import { Postgres } from './postgres';

/** Runs scheduled work in one process at a time: `@nestjs/schedule` fires in every replica. */
@Injectable()
export class Jobs {
  private readonly failing = new Set<string>();

  constructor(
    private readonly postgres: Postgres,
    private readonly log: Log,
  ) {}

  /** Never rejects. A run of failures is logged once, and the next tick tries again. */
  async run(name: string, job: () => Promise<unknown>): Promise<void> {
    try {
      await this.postgres.unlessRunning(name, async () => {
        await job();
        this.failing.delete(name);
      });
    } catch (error) {
      if (!this.failing.has(name) && !this.postgres.stopping)
        this.log.failure(`the ${name} job failed; it will keep trying`, error);
      this.failing.add(name);
    }
  }
}
