import type { MetricsRow } from '../metrics/metrics-row';
import type { Dimension } from '../metrics/query';
import type { Cell, ColumnType, Columns, ExportRow } from './columns';

const RATES = [
  'approvalRate',
  'editRate',
  'rejectRate',
  'editShare',
  'catchRate',
  'falseRejectRate',
  'undoRate',
  'gateRate',
  'expiryRate',
  'traceOpenRate',
  'tooFastRate',
] as const;
const SPREADS = ['readSeconds', 'elapsedSeconds'] as const;
const DIMENSION_TYPES: Partial<Record<Dimension, ColumnType>> = {
  hour: 'integer',
  day: 'date',
  week: 'date',
};

type Column = [name: string, type: ColumnType, cellOf: (row: MetricsRow) => Cell];

const groupColumn = (dimension: Dimension): Column => {
  const type = DIMENSION_TYPES[dimension] ?? 'text';
  return [
    dimension,
    type,
    ({ group: { [dimension]: value = null } }) => (type === 'date' ? Date.parse(String(value)) : value),
  ];
};

// The counts of a rate are not 32-bit integers, as tallies can add up to more.
const FIGURES: Column[] = [
  ['requests', 'integer', (row) => row.requests],
  ['decisions', 'integer', (row) => row.decisions],
  ...RATES.flatMap((name): Column[] => [
    [name, 'number', (row) => row[name].value],
    [`${name}Count`, 'number', (row) => row[name].count],
    [`${name}Of`, 'number', (row) => row[name].of],
    [`${name}Low`, 'number', (row) => row[name].low],
    [`${name}High`, 'number', (row) => row[name].high],
  ]),
  ...SPREADS.flatMap((name): Column[] => [
    [`${name}Of`, 'number', (row) => row[name]?.of ?? null],
    [`${name}P10`, 'number', (row) => row[name]?.p10 ?? null],
    [`${name}P50`, 'number', (row) => row[name]?.p50 ?? null],
    [`${name}P90`, 'number', (row) => row[name]?.p90 ?? null],
  ]),
];

/** A group that exists only for its pending tests would give them away. */
const isOnlyPending = ({
  requests,
  catchRate,
  falseRejectRate,
  otherTests: { pending, ...closed },
}: MetricsRow) =>
  pending > 0 &&
  [requests, catchRate.of, falseRejectRate.of, ...Object.values(closed)].every((count) => count === 0);

/** Metrics as a flat table: the dimensions, then each rate with its counts and interval, then the spreads. */
export function metricTable(rows: MetricsRow[], by: Dimension[]): { columns: Columns; rows: ExportRow[] } {
  const columns = [...by.map(groupColumn), ...FIGURES];
  return {
    columns: Object.fromEntries(columns.map(([name, type]) => [name, type])),
    rows: rows
      .filter((row) => by.length === 0 || !isOnlyPending(row))
      .map((row) => Object.fromEntries(columns.map(([name, , cellOf]) => [name, cellOf(row)]))),
  };
}
