import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { Clock } from '../clock';
import { Config } from '../config';
import { LedgerReader } from '../ledger/ledger-reader';
import { RollupProgress } from '../rollup/rollup-progress';

const SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 5, 30];

/** How this process and the stores are doing. */
@Injectable()
export class ServiceMetrics implements OnModuleInit {
  private readonly calls = new Histogram({
    name: 'gatewatch_http_request_duration_seconds',
    help: 'Calls that this process has answered.',
    labelNames: ['method', 'route', 'status'],
    buckets: SECONDS,
    registers: [],
  });
  private process: Registry | undefined;

  constructor(
    private readonly http: HttpAdapterHost,
    private readonly ledger: LedgerReader,
    private readonly rollup: RollupProgress,
    private readonly config: Config,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.http.httpAdapter.getInstance<FastifyInstance>().addHook('onResponse', (request, reply, done) => {
      // The route's pattern, never its URL, which may name a person.
      const route = request.routeOptions.url ?? 'unknown';
      this.calls.observe(
        { method: request.method, route, status: reply.statusCode },
        reply.elapsedTime / 1000,
      );
      done();
    });
  }

  async collect(): Promise<Registry> {
    // Sampling the event loop costs a little, so it starts with the first scrape.
    if (!this.process) collectDefaultMetrics({ register: (this.process = new Registry()) });
    const registry = Registry.merge([this.process]);
    registry.registerMetric(this.calls);
    const gauge = (name: string, help: string, value: number) =>
      new Gauge({ name: `gatewatch_${name}`, help, registers: [registry] }).set(value);

    const size = await this.ledger.size().catch(() => undefined);
    gauge('postgres_up', 'Whether Postgres answers.', Number(size !== undefined));
    if (size === undefined) return registry;
    gauge('log_entries', 'Entries in the log. Its rate is the rate of ingest.', size);
    // A process that only ingests never touches ClickHouse.
    if (!this.config.runs('api') && !this.config.runs('scheduler')) return registry;

    const { logPosition, rollupPosition, behindSince } = await this.rollup.freshness();
    gauge('clickhouse_up', 'Whether ClickHouse answers.', Number(rollupPosition !== null));
    if (rollupPosition === null) return registry;
    const waited = behindSince ? Math.max(0, this.clock.now() - Date.parse(behindSince)) / 1000 : 0;
    gauge('rollup_lag_entries', 'Entries that the numbers do not include yet.', logPosition - rollupPosition);
    gauge('rollup_lag_seconds', 'How long the oldest of those entries has waited.', waited);
    return registry;
  }
}
