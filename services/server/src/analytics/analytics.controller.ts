import type { Principal } from '@gatewatch/core/access/roles';
import type { GateList } from '@gatewatch/core/metrics/gate-summary';
import type { Metrics } from '@gatewatch/core/metrics/metrics-row';
import {
  type Filters,
  filtersSchema,
  type MetricsQuery,
  metricsQuerySchema,
} from '@gatewatch/core/metrics/query';
import { Controller, Get, Query } from '@nestjs/common';
import { Caller, Needs } from '../http/route-rule';
import { RollupProgress } from '../rollup/rollup-progress';
import { Gates } from './gates';
import { MetricsReader } from './metrics-reader';
import { Scopes } from './scope';

@Controller('v1')
export class AnalyticsController {
  constructor(
    private readonly scopes: Scopes,
    private readonly reader: MetricsReader,
    private readonly gates: Gates,
    private readonly progress: RollupProgress,
  ) {}

  @Get('metrics')
  @Needs('read')
  async metrics(
    @Query({ schema: metricsQuerySchema }) { by = [], elapsed, ...filters }: MetricsQuery,
    @Caller() caller: Principal,
  ): Promise<Metrics> {
    const scope = await this.scopes.of(filters, caller);
    const { from, to, timeZone, rollup } = scope;
    return {
      position: rollup.position,
      from,
      to,
      timeZone,
      rows: await this.reader.rows(scope, by, { elapsed }),
    };
  }

  @Get('gates')
  @Needs(['read', 'review'])
  async list(
    @Query({ schema: filtersSchema.pick({ minPosition: true }) }) { minPosition }: Filters,
    @Caller() caller: Principal,
  ): Promise<GateList> {
    if (minPosition) await this.progress.reach(minPosition);
    return { gates: await this.gates.visibleTo(caller), freshness: await this.progress.freshness() };
  }
}
