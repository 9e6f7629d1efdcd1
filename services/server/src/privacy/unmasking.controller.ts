import type { Unmasking } from '@gatewatch/core/access/masking';
import type { Principal } from '@gatewatch/core/access/roles';
import { remark } from '@gatewatch/core/canaries/api';
import { Body, Controller, Get, Post } from '@nestjs/common';
import { z } from 'zod';
import { Label } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { Unmaskings } from './unmaskings';

const unmaskingSchema = z.strictObject({ reason: remark });

@Controller('v1/gates/:gate/unmasking')
export class UnmaskingController {
  constructor(private readonly unmaskings: Unmaskings) {}

  @Get()
  @Needs('read')
  current(@Label('gate') gate: string, @Caller() caller: Principal): Promise<Unmasking> {
    return this.unmaskings.of(gate, caller);
  }

  @Post()
  @Needs('read')
  unmask(
    @Label('gate') gate: string,
    @Body({ schema: unmaskingSchema }) { reason }: z.infer<typeof unmaskingSchema>,
    @Caller() caller: Principal,
  ): Promise<Unmasking> {
    return this.unmaskings.start(gate, caller, reason);
  }
}
