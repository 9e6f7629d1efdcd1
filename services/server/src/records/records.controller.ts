import type { Principal } from '@gatewatch/core/access/roles';
import { type Filters, filtersSchema } from '@gatewatch/core/metrics/query';
import type { ExceptionCount } from '@gatewatch/core/records/exception-kinds';
import {
  type RequestPage,
  type RequestQuery,
  requestQuerySchema,
} from '@gatewatch/core/records/request-list';
import type { RequestRecord } from '@gatewatch/core/records/request-record';
import { Controller, Get, Query } from '@nestjs/common';
import { Scopes } from '../analytics/scope';
import { Label } from '../http/path-params';
import { Caller, Needs } from '../http/route-rule';
import { RollupProgress } from '../rollup/rollup-progress';
import { ExceptionCounts } from './exception-counts';
import { RecordReader } from './record-reader';
import { RequestSearch } from './request-search';

@Controller('v1')
export class RecordsController {
  constructor(
    private readonly search: RequestSearch,
    private readonly reader: RecordReader,
    private readonly scopes: Scopes,
    private readonly counts: ExceptionCounts,
    private readonly progress: RollupProgress,
  ) {}

  @Get('requests')
  @Needs('read')
  list(
    @Query({ schema: requestQuerySchema }) query: RequestQuery,
    @Caller() caller: Principal,
  ): Promise<RequestPage> {
    return this.search.page(query, caller);
  }

  @Get('gates/:gate/requests/:requestId')
  @Needs('read')
  async record(
    @Label('gate') gate: string,
    @Label('requestId') requestId: string,
    @Query({ schema: filtersSchema.pick({ minPosition: true }) }) { minPosition }: Filters,
    @Caller() caller: Principal,
  ): Promise<RequestRecord> {
    if (minPosition) await this.progress.reach(minPosition);
    return this.reader.read({ gate, requestId }, caller);
  }

  @Get('exceptions')
  @Needs('read')
  async exceptions(
    @Query({ schema: filtersSchema }) filters: Filters,
    @Caller() caller: Principal,
  ): Promise<{ position: number; exceptions: ExceptionCount[] }> {
    const scope = await this.scopes.of(filters, caller);
    return { position: scope.rollup.position, exceptions: await this.counts.of(scope) };
  }
}
