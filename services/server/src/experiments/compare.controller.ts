import type { Principal } from '@gatewatch/core/access/roles';
import {
  type CompareQuery,
  compareQuerySchema,
  compareVersions,
  type ComparisonReply,
} from '@gatewatch/core/experiments/comparison';
import { Controller, Get, Query } from '@nestjs/common';
import { MetricsReader } from '../analytics/metrics-reader';
import { type Scope, Scopes } from '../analytics/scope';
import { CardVersions } from '../cards/card-versions';
import { Caller, Needs } from '../http/route-rule';
import { ExperimentFacts } from './experiment-facts';
import { ExperimentStore } from './experiment-store';

@Controller('v1/compare')
export class CompareController {
  constructor(
    private readonly scopes: Scopes,
    private readonly metrics: MetricsReader,
    private readonly versions: CardVersions,
    private readonly store: ExperimentStore,
    private readonly facts: ExperimentFacts,
  ) {}

  @Get()
  @Needs('read')
  async compare(
    @Query({ schema: compareQuerySchema }) { a, b, ...filters }: CompareQuery,
    @Caller() caller: Principal,
  ): Promise<ComparisonReply> {
    const { gate, action } = filters;
    const scope = await this.scopes.of(filters, caller);
    await this.versions.requireKnown(await this.scopes.of({ gate, action }, caller), { a, b });
    const groups = await this.metrics.sums(scope, ['reviewer', 'cardVersion']);
    const rows = groups.map(({ group: { reviewer = null, cardVersion = null }, sums }) => ({
      ...sums,
      reviewer,
      version: cardVersion,
    }));
    const experiment = await this.experimentBehind(gate, scope, [a, b]);
    const { from, to, timeZone, rollup } = scope;
    return {
      position: rollup.position,
      from,
      to,
      timeZone,
      experiment,
      ...compareVersions(a, b, rows, experiment !== null),
    };
  }

  private async experimentBehind(gate: string, scope: Scope, versions: string[]): Promise<string | null> {
    for (const experiment of await this.store.list(gate)) {
      const hasBoth = versions.every((wanted) => experiment.arms.some(({ version }) => version === wanted));
      if (hasBoth && (await this.facts.randomised(scope, experiment, versions))) return experiment.name;
    }
    return null;
  }
}
