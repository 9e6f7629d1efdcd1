import type { Principal } from '@gatewatch/core/access/roles';
import { acknowledgementSchema } from '@gatewatch/core/advice/api';
import type { FindingRecord, Findings } from '@gatewatch/core/findings/finding';
import { type Filters, filtersSchema } from '@gatewatch/core/metrics/query';
import { Body, Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import { Label } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { FindingsReader } from './findings-reader';
import { FindingsTracker } from './findings-tracker';

@Controller('v1')
export class FindingsController {
  constructor(
    private readonly reader: FindingsReader,
    private readonly tracker: FindingsTracker,
  ) {}

  @Get('findings')
  @Needs('read')
  findings(
    @Query({ schema: filtersSchema }) filters: Filters,
    @Caller() caller: Principal,
  ): Promise<Findings> {
    return this.reader.read(filters, caller);
  }

  @Get('gates/:gate/findings')
  @Needs('read')
  async history(@Label('gate') gate: string): Promise<{ findings: FindingRecord[] }> {
    return { findings: await this.tracker.history(gate) };
  }

  @Post('gates/:gate/findings/:id/acknowledgement')
  @HttpCode(204)
  @Needs('manage')
  acknowledge(
    @Label('gate') gate: string,
    @Label('id') id: string,
    @Body({ schema: acknowledgementSchema }) { note }: z.infer<typeof acknowledgementSchema>,
    @Caller() caller: Principal,
  ): Promise<void> {
    return this.tracker.acknowledge(gate, id, note, caller);
  }
}
