import type { Principal } from '@gatewatch/core/access/roles';
import { Controller, HttpCode, Post } from '@nestjs/common';
import { Caller, Needs } from '../http/route-rule';
import { Ledger } from '../ledger/ledger';
import { Postgres } from '../stores/postgres';
import { Rollup, ROLLUP_LOCK } from './rollup';

@Controller('v1')
export class RebuildController {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly rollup: Rollup,
  ) {}

  @Post('rebuild')
  @HttpCode(200)
  @Needs('administer')
  async rebuild(@Caller() caller: Principal): Promise<{ position: number }> {
    await this.ledger.record({ type: 'rebuild_started', actor: caller.name, detail: {} });
    const { position } = await this.postgres.exclusively(ROLLUP_LOCK, () => this.rollup.rebuild());
    return { position };
  }
}
