import { Controller, Get } from '@nestjs/common';
import { Config } from '../config';
import { ClickHouse } from '../stores/clickhouse';
import { Postgres } from '../stores/postgres';
import { Problem } from './problem';
import { Readiness } from './readiness';
import { Public } from './route-rule';

const NO_CLICKHOUSE = 'ClickHouse cannot be reached.';

@Controller()
export class HealthController {
  constructor(
    private readonly config: Config,
    private readonly postgres: Postgres,
    private readonly clickHouse: ClickHouse,
    private readonly readiness: Readiness,
  ) {}

  @Get('healthz')
  @Public()
  async health(): Promise<{ status: 'ok' | 'degraded'; detail?: string }> {
    const trouble = this.readiness.notYet ?? (await this.postgres.trouble());
    if (trouble) throw new Problem(503, trouble);

    const [ingest, api, scheduler] = (['ingest', 'api', 'scheduler'] as const).map((role) =>
      this.config.runs(role),
    );
    if (!(api || scheduler) || (await this.clickHouse.answers())) return { status: 'ok' };
    // Events can still be stored, and the dashboard must stay reachable to say what is wrong.
    if (ingest || api) return { status: 'degraded', detail: NO_CLICKHOUSE };
    throw new Problem(503, NO_CLICKHOUSE);
  }
}
