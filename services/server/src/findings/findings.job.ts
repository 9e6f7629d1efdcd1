import { HOUR, MINUTE } from '@gatewatch/core/time/calendar';
import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { GATEWATCH } from '../access/credentials';
import { Gates } from '../analytics/gates';
import { Clock } from '../clock';
import { RollupProgress } from '../rollup/rollup-progress';
import { Jobs } from '../stores/jobs';
import { Postgres } from '../stores/postgres';
import { Digest } from './digest';
import { FindingsTracker } from './findings-tracker';

/** Further behind than this, the rollup is rebuilding or catching up, and its numbers are partial. */
const MOST_ENTRIES_BEHIND = 50_000;

@Injectable()
export class FindingsJob {
  private readonly lastJudged = new Map<string, { at: number; lastReceivedAt: string }>();

  constructor(
    private readonly jobs: Jobs,
    private readonly postgres: Postgres,
    private readonly gates: Gates,
    private readonly progress: RollupProgress,
    private readonly tracker: FindingsTracker,
    private readonly digest: Digest,
    private readonly clock: Clock,
  ) {}

  /** A gate is judged within a minute of new events, and hourly without any, as its window moves on. */
  @Interval(MINUTE)
  judge(): Promise<void> {
    return this.jobs.run('findings', async () => {
      for (const summary of await this.gates.visibleTo(GATEWATCH)) {
        const { gate, lastReceivedAt } = summary;
        const last = this.lastJudged.get(gate);
        if (last?.lastReceivedAt === lastReceivedAt && this.clock.now() - last.at < HOUR) continue;
        const { logPosition, rollupPosition } = await this.progress.freshness();
        if (this.postgres.stopping || logPosition - (rollupPosition ?? 0) > MOST_ENTRIES_BEHIND) return;
        await this.tracker.track(gate);
        await this.digest.queueIfDue(summary);
        this.lastJudged.set(gate, { at: this.clock.now(), lastReceivedAt });
      }
    });
  }
}
