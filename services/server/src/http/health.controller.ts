import { Controller, Get } from '@nestjs/common';
import { Postgres } from '../stores/postgres';
import { Problem } from './problem';
import { Readiness } from './readiness';
import { Public } from './route-rule';

@Controller()
export class HealthController {
  constructor(
    private readonly postgres: Postgres,
    private readonly readiness: Readiness,
  ) {}

  @Get('healthz')
  @Public()
  async health(): Promise<{ status: 'ok' }> {
    if (this.readiness.notYet) throw new Problem(503, this.readiness.notYet);
    await this.postgres.query('SELECT 1');
    return { status: 'ok' };
  }
}
