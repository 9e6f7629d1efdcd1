import { z } from 'zod';
import { metricsQuerySchema } from '../metrics/query';
import { requestFiltersSchema } from '../records/request-list';

export const FORMATS = {
  csv: { label: 'CSV', mediaType: 'text/csv; charset=utf-8' },
  parquet: { label: 'Parquet', mediaType: 'application/vnd.apache.parquet' },
  arrow: { label: 'Arrow', mediaType: 'application/vnd.apache.arrow.file' },
  ndjson: { label: 'NDJSON', mediaType: 'application/x-ndjson' },
} as const;

export type Format = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as Format[];

const format = z.enum(FORMAT_NAMES);

/** Each export takes the filters of the view that it exports. */
export const EXPORT_QUERIES = {
  requests: requestFiltersSchema.extend({ format: format.default('csv') }),
  metrics: metricsQuerySchema.omit({ elapsed: true }).extend({ format: format.default('csv') }),
  evals: requestFiltersSchema.extend({ format: format.default('ndjson') }),
};

export type ExportKind = keyof typeof EXPORT_QUERIES;
export type ExportQuery<Kind extends ExportKind> = z.infer<(typeof EXPORT_QUERIES)[Kind]>;
