import { Controller, Get } from '@nestjs/common';
import { Postgres } from '../stores/postgres';
import { Public } from './route-rule';

@Controller()
export class HealthController {
  constructor(private readonly postgres: Postgres) {}

  @Get('healthz')
  @Public()
  async health(): Promise<{ status: 'ok' }> {
    await this.postgres.query('SELECT 1');
    return { status: 'ok' };
  }
}
