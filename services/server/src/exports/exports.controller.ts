import type { Principal } from '@gatewatch/core/access/roles';
import { EXPORT_QUERIES, type ExportQuery } from '@gatewatch/core/exports/query';
import { Controller, Get, Query, type StreamableFile } from '@nestjs/common';
import { Caller, Needs } from '../http/route-rule';
import { Exporter } from './exporter';

@Controller('v1/exports')
export class ExportsController {
  constructor(private readonly exporter: Exporter) {}

  @Get('requests')
  @Needs('read')
  requests(
    @Query({ schema: EXPORT_QUERIES.requests }) query: ExportQuery<'requests'>,
    @Caller() caller: Principal,
  ): Promise<StreamableFile> {
    return this.exporter.requests(query, caller);
  }

  @Get('metrics')
  @Needs('read')
  metrics(
    @Query({ schema: EXPORT_QUERIES.metrics }) query: ExportQuery<'metrics'>,
    @Caller() caller: Principal,
  ): Promise<StreamableFile> {
    return this.exporter.metrics(query, caller);
  }

  @Get('evals')
  @Needs('read')
  evals(
    @Query({ schema: EXPORT_QUERIES.evals }) query: ExportQuery<'evals'>,
    @Caller() caller: Principal,
  ): Promise<StreamableFile> {
    return this.exporter.evals(query, caller);
  }
}
