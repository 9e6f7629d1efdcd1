import { Readable } from 'node:stream';
import type { Principal } from '@gatewatch/core/access/roles';
import { REQUEST_COLUMNS } from '@gatewatch/core/exports/columns';
import { EVAL_COLUMNS, evalRows } from '@gatewatch/core/exports/eval-rows';
import { metricTable } from '@gatewatch/core/exports/metric-rows';
import { type ExportKind, type ExportQuery, type Format, FORMATS } from '@gatewatch/core/exports/query';
import type { Filters } from '@gatewatch/core/metrics/query';
import { Injectable, StreamableFile } from '@nestjs/common';
import { MetricsReader } from '../analytics/metrics-reader';
import { type Scope, Scopes } from '../analytics/scope';
import { Ledger } from '../ledger/ledger';
import { LedgerReader } from '../ledger/ledger-reader';
import { Log } from '../log';
import { RequestSearch } from '../records/request-search';
import { People } from '../rollup/people';
import { ClickHouse } from '../stores/clickhouse';
import { batchesOfRows, type Dataset } from './dataset';
import { requestBatches } from './request-batches';
import { RequestPages } from './request-pages';
import { writeArrow } from './write-arrow';
import { writeParquet } from './write-parquet';
import { writeCsv, writeNdjson } from './write-text';

const WRITERS = { arrow: writeArrow, parquet: writeParquet, csv: writeCsv, ndjson: writeNdjson };

/** The log says that these were used and not their values, which an erasure would have to find. */
const PERSONAL_FILTERS = ['reviewer', 'ref', 'q'];

@Injectable()
export class Exporter {
  constructor(
    private readonly scopes: Scopes,
    private readonly search: RequestSearch,
    private readonly pages: RequestPages,
    private readonly metricsReader: MetricsReader,
    private readonly clickHouse: ClickHouse,
    private readonly people: People,
    private readonly ledger: Ledger,
    private readonly ledgerReader: LedgerReader,
    private readonly log: Log,
  ) {}

  async requests(
    { format, ...filters }: ExportQuery<'requests'>,
    caller: Principal,
  ): Promise<StreamableFile> {
    const scope = await this.search.scopeOf(await this.upToDate(filters), caller);
    // People read text from the top. Tools that read columns sort faster than a page can be sorted here.
    const inOrder = format === 'csv' || format === 'ndjson';
    const batches = requestBatches(
      scope,
      await this.pages.plan(scope),
      this.clickHouse,
      this.people,
      inOrder,
    );
    return this.deliver('requests', { format, ...filters }, scope, caller, {
      columns: REQUEST_COLUMNS,
      batches,
    });
  }

  async metrics(query: ExportQuery<'metrics'>, caller: Principal): Promise<StreamableFile> {
    const { format, by = [], ...filters } = query;
    const scope = await this.scopes.of(await this.upToDate(filters), caller);
    const { columns, rows } = metricTable(await this.metricsReader.rows(scope, by, { elapsed: true }), by);
    return this.deliver('metrics', query, scope, caller, { columns, batches: batchesOfRows(columns, rows) });
  }

  async evals({ format, ...filters }: ExportQuery<'evals'>, caller: Principal): Promise<StreamableFile> {
    const scope = await this.search.scopeOf(await this.upToDate(filters), caller);
    const corrected = this.search.all({ ...scope, where: `${scope.where} AND (edits = 1 OR rejects = 1)` });
    async function* batches() {
      for await (const found of corrected) {
        yield* batchesOfRows(
          EVAL_COLUMNS,
          found.flatMap((request) => evalRows(request, filters)),
        );
      }
    }
    return this.deliver('evals', { format, ...filters }, scope, caller, {
      columns: EVAL_COLUMNS,
      batches: batches(),
    });
  }

  /** An export holds everything that was acknowledged before it was asked for. */
  private async upToDate<Given extends Filters>(filters: Given): Promise<Given> {
    return { ...filters, minPosition: filters.minPosition ?? (await this.ledgerReader.size()) };
  }

  /** No byte leaves before the export is in the log. */
  private async deliver(
    kind: ExportKind,
    { format, ...filters }: Filters & { format: Format },
    { from, to, gates }: Scope,
    caller: Principal,
    dataset: Dataset,
  ): Promise<StreamableFile> {
    const used = Object.entries(filters).map(([name, value]) => [
      name,
      PERSONAL_FILTERS.includes(name) || value,
    ]);
    const detail = { of: kind, format, from, to, filters: Object.fromEntries(used) };
    await this.ledger.record(
      ...gates.map(({ gate }) => ({ type: 'exported', gate, actor: caller.name, detail })),
    );

    const stream = Readable.from(WRITERS[format](dataset), { objectMode: false });
    stream.on('error', (error) => this.log.failure('an export failed', error));
    const name = [
      filters.gate?.replace(/[^\w-]+/g, '_').slice(0, 60) ?? 'gatewatch',
      kind,
      from,
      'to',
      to,
    ].join('-');
    return new StreamableFile(stream, {
      type: FORMATS[format].mediaType,
      disposition: `attachment; filename="${name}.${format}"`,
    });
  }
}
