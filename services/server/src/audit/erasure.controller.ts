import type { Principal } from '@gatewatch/core/access/roles';
import {
  type Erased,
  type ErasureSummary,
  holdSchema,
  type PersonErasure,
  personErasureSchema,
  requestErasureSchema,
  type Retention,
  retentionSchema,
} from '@gatewatch/core/audit/erasure';
import { Body, Controller, Delete, Get, HttpCode, Post, Put } from '@nestjs/common';
import type { z } from 'zod';
import { Label, Uuid } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { Ledger } from '../ledger/ledger';
import { Postgres } from '../stores/postgres';
import { Eraser, ERASURE_MADE } from './eraser';
import { Holds, standingHolds } from './holds';
import { requireGate } from './known-gate';
import { operationsOf } from './log-rows';
import { RETENTION_SET } from './retention.job';

const MOST_LISTED = 500;

@Controller('v1')
export class ErasureController {
  constructor(
    private readonly postgres: Postgres,
    private readonly ledger: Ledger,
    private readonly eraser: Eraser,
    private readonly holds: Holds,
  ) {}

  @Post('gates/:gate/requests/:requestId/erasure')
  @HttpCode(200)
  @Needs('administer')
  eraseRequest(
    @Label('gate') gate: string,
    @Label('requestId') requestId: string,
    @Body({ schema: requestErasureSchema }) { reason }: z.infer<typeof requestErasureSchema>,
    @Caller() caller: Principal,
  ): Promise<Erased> {
    return this.eraser.eraseRequests([{ gate, requestId }], { of: 'request', actor: caller.name, reason });
  }

  /** The name is in the body, which no proxy's log keeps. */
  @Post('people/erasure')
  @HttpCode(200)
  @Needs('administer')
  erasePerson(
    @Body({ schema: personErasureSchema }) person: PersonErasure,
    @Caller() caller: Principal,
  ): Promise<Erased> {
    return this.eraser.erasePerson(person, caller.name);
  }

  @Get('gates/:gate/retention')
  @Needs('read')
  async retention(@Label('gate') gate: string, @Caller() caller: Principal): Promise<Retention> {
    const { manager } = this.postgres;
    const erasures = (await operationsOf(manager, [ERASURE_MADE]))
      .filter((erasure) => (erasure.gate === undefined ? caller.gates === null : erasure.gate === gate))
      .map(({ at, actor, gate = null, detail }) => ({
        at,
        actor,
        gate,
        requestId: null,
        reason: null,
        ...detail,
      }));
    return {
      days: ((await operationsOf(manager, [RETENTION_SET], gate)).at(-1)?.detail.days ?? null) as
        number | null,
      holds: await standingHolds(manager, gate),
      erasures: erasures.slice(-MOST_LISTED).reverse() as ErasureSummary[],
    };
  }

  @Put('gates/:gate/retention')
  @Needs('administer')
  async setRetention(
    @Label('gate') gate: string,
    @Body({ schema: retentionSchema }) { days }: z.infer<typeof retentionSchema>,
    @Caller() caller: Principal,
  ): Promise<{ position: number }> {
    await requireGate(this.postgres.manager, gate);
    return {
      position: await this.ledger.record({ type: RETENTION_SET, gate, actor: caller.name, detail: { days } }),
    };
  }

  @Post('gates/:gate/holds')
  @Needs('administer')
  async hold(
    @Label('gate') gate: string,
    @Body({ schema: holdSchema }) hold: z.infer<typeof holdSchema>,
    @Caller() caller: Principal,
  ): Promise<{ id: string; position: number }> {
    await requireGate(this.postgres.manager, gate);
    return this.holds.place(gate, hold, caller.name);
  }

  @Delete('gates/:gate/holds/:id')
  @Needs('administer')
  async release(
    @Label('gate') gate: string,
    @Uuid('id') id: string,
    @Caller() caller: Principal,
  ): Promise<{ position: number }> {
    return { position: await this.holds.release(gate, id, caller.name) };
  }
}
