import type { Principal } from '@gatewatch/core/access/roles';
import { Controller, Get, Header } from '@nestjs/common';
import { Registry } from 'prom-client';
import { Config } from '../config';
import { Caller, Needs } from '../http/route-rule';
import { Log } from '../log';
import { GateMetrics } from './gate-metrics';
import { ServiceMetrics } from './service-metrics';

/** Served by every process, whatever its roles. */
@Controller()
export class PrometheusController {
  constructor(
    private readonly service: ServiceMetrics,
    private readonly gates: GateMetrics,
    private readonly config: Config,
    private readonly log: Log,
  ) {}

  @Get('metrics')
  @Needs('read')
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  async scrape(@Caller() caller: Principal): Promise<string> {
    const registries: Registry[] = [];
    // The service's figures are sums over every gate, which a key for some gates must not learn.
    if (caller.gates === null) registries.push(await this.service.collect());
    try {
      if (this.config.runs('api')) registries.push(await this.gates.collect(caller));
    } catch (error) {
      // When a store is down, the service's figures are what says so.
      if (registries.length === 0) throw error;
      this.log.failure("the gates' figures could not be read", error);
    }
    return Registry.merge(registries).metrics();
  }
}
