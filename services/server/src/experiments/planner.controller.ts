import type { Principal } from '@gatewatch/core/access/roles';
import {
  type Forecast,
  forecastOf,
  type PlannerQuery,
  plannerQuerySchema,
  type Traffic,
} from '@gatewatch/core/experiments/planner';
import { daysIn } from '@gatewatch/core/time/calendar';
import { Controller, Get, Query } from '@nestjs/common';
import { type Scope, Scopes } from '../analytics/scope';
import { Label } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { SettingsStore } from '../settings/settings-store';
import { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';

type Totals = Record<'gatedRequests' | 'decided' | 'ownTests' | 'plantedTests', number>;

@Controller('v1/gates/:gate/experiment-planner')
export class PlannerController {
  constructor(
    private readonly scopes: Scopes,
    private readonly settings: SettingsStore,
    private readonly clickHouse: ClickHouse,
  ) {}

  @Get()
  @Needs('read')
  async forecast(
    @Label('gate') gate: string,
    @Query({ schema: plannerQuerySchema }) query: PlannerQuery,
    @Caller() caller: Principal,
  ): Promise<Forecast> {
    const { from, to, action, minPosition } = query;
    const scope = await this.scopes.of({ gate, from, to, action, minPosition }, caller);
    const settingsOf = await this.settings.of(gate);
    return forecastOf(query, await this.trafficIn(scope), settingsOf(action));
  }

  private async trafficIn({ where, parameters, from, to, gates: [gate] }: Scope): Promise<Traffic> {
    const [totals] = await this.clickHouse.query<Totals>(
      sql('experiments/traffic', { scope: where }),
      parameters,
    );
    // The days before a gate's first request were not quiet days.
    const days = Math.max(1, daysIn(gate && gate.firstDay > from ? gate.firstDay : from, to));
    const perDay = (total: keyof Totals) => (totals?.[total] ?? 0) / days;
    return {
      days,
      gatedPerDay: perDay('gatedRequests'),
      decisionsPerDay: perDay('decided'),
      ownTestsPerDay: perDay('ownTests'),
      plantedPerDay: perDay('plantedTests'),
    };
  }
}
