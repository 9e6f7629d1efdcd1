import type { Principal } from '@gatewatch/core/access/roles';
import { type Experiment, planSchema, type Proposal } from '@gatewatch/core/experiments/plan';
import type { Results } from '@gatewatch/core/experiments/results';
import { type Filters, filtersSchema } from '@gatewatch/core/metrics/query';
import { Body, Controller, Get, HttpCode, Patch, Post, Put, Query } from '@nestjs/common';
import { Scopes } from '../analytics/scope';
import { CardVersions } from '../cards/card-versions';
import { Label } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { LedgerReader } from '../ledger/ledger-reader';
import { ExperimentFacts } from './experiment-facts';
import { ExperimentStore, frozenPlan } from './experiment-store';

@Controller('v1/gates/:gate/experiments')
export class ExperimentsController {
  constructor(
    private readonly scopes: Scopes,
    private readonly store: ExperimentStore,
    private readonly facts: ExperimentFacts,
    private readonly versions: CardVersions,
    private readonly ledger: LedgerReader,
  ) {}

  @Get()
  @Needs('read')
  async list(@Label('gate') gate: string): Promise<{ experiments: Experiment[] }> {
    return { experiments: await this.store.list(gate) };
  }

  @Post()
  @Needs('manage')
  async start(
    @Label('gate') gate: string,
    @Body({ schema: planSchema }) proposal: Proposal,
    @Caller() caller: Principal,
  ): Promise<Experiment> {
    const versions = Object.fromEntries(
      proposal.arms.map(({ version }, index) => [`arms.${index}.version`, version]),
    );
    const requireKnown = async (minPosition?: number) =>
      this.versions.requireKnown(
        await this.scopes.of({ gate, action: proposal.action, minPosition }, caller),
        versions,
      );
    // A version first shown a moment ago is known too, so wait for the rollup before refusing one.
    await requireKnown().catch(async () => requireKnown(await this.ledger.size()));
    return this.store.start(gate, proposal, caller.name);
  }

  @Get(':name')
  @Needs('read')
  async results(
    @Label('gate') gate: string,
    @Label('name') name: string,
    @Query({ schema: filtersSchema.pick({ minPosition: true }) }) filters: Filters,
    @Caller() caller: Principal,
  ): Promise<Results & { position: number }> {
    const experiment = await this.store.find(gate, name);
    const scope = await this.scopes.of({ ...filters, gate }, caller);
    return { position: scope.rollup.position, ...(await this.facts.results(scope, experiment)) };
  }

  @Post(':name/stop')
  @HttpCode(200)
  @Needs('manage')
  stop(
    @Label('gate') gate: string,
    @Label('name') name: string,
    @Caller() caller: Principal,
  ): Promise<Experiment> {
    return this.store.stop(gate, name, caller.name);
  }

  @Patch(':name')
  @Needs('manage')
  async refuseChange(@Label('gate') gate: string, @Label('name') name: string): Promise<never> {
    throw frozenPlan(await this.store.find(gate, name));
  }

  @Put(':name')
  @Needs('manage')
  refuseReplacement(@Label('gate') gate: string, @Label('name') name: string): Promise<never> {
    return this.refuseChange(gate, name);
  }
}
