import type { Principal } from '@gatewatch/core/access/roles';
import { type CardCheck, checkCard } from '@gatewatch/core/cards/card-checks';
import {
  type CardExample,
  type CardHistory,
  type CardsQuery,
  cardsQuerySchema,
  type ExampleQuery,
  exampleQuerySchema,
  type Registration,
  registrationSchema,
} from '@gatewatch/core/cards/versions';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { Scopes } from '../analytics/scope';
import { Label } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { CardExamples } from './card-examples';
import { CardVersions } from './card-versions';

@Controller('v1/gates/:gate/cards')
export class CardsController {
  constructor(
    private readonly scopes: Scopes,
    private readonly versions: CardVersions,
    private readonly examples: CardExamples,
  ) {}

  @Get()
  @Needs('read')
  async history(
    @Label('gate') gate: string,
    @Query({ schema: cardsQuerySchema }) filters: CardsQuery,
    @Caller() caller: Principal,
  ): Promise<CardHistory> {
    return this.versions.history(await this.scopes.of({ ...filters, gate }, caller));
  }

  @Get('example')
  @Needs('read')
  example(
    @Label('gate') gate: string,
    @Query({ schema: exampleQuerySchema }) query: ExampleQuery,
    @Caller() caller: Principal,
  ): Promise<CardExample> {
    return this.examples.of(gate, query, caller);
  }

  @Post()
  @Needs(['manage', 'report'])
  async register(
    @Label('gate') gate: string,
    @Body({ schema: registrationSchema }) registration: Registration,
    @Caller() caller: Principal,
  ): Promise<{ position: number; checks: CardCheck[] }> {
    const position = await this.versions.register(gate, registration, caller.name);
    return { position, checks: checkCard(registration.card) };
  }
}
