/** A `time` is milliseconds since 1970, a `date` is the same at midnight UTC, and `json` is JSON text. */
export type ColumnType = 'text' | 'json' | 'list' | 'time' | 'date' | 'number' | 'integer' | 'flag';

/** An export's columns, in order. Null is unknown in any of them. */
export type Columns = Record<string, ColumnType>;

export type Cell = string | number | boolean | string[] | null;

export type ExportRow<Names extends Columns = Columns> = Record<keyof Names, Cell>;

/** sql/queries/exports/requests.sql selects these, under the same names. */
export const REQUEST_COLUMNS = {
  gate: 'text',
  requestId: 'text',
  at: 'time',
  exact: 'flag',
  day: 'date',
  action: 'text',
  route: 'text',
  status: 'text',
  resolvedBy: 'text',
  amount: 'number',
  currency: 'text',
  triggers: 'list',
  tags: 'list',
  agentVersion: 'text',
  reviewer: 'text',
  outcome: 'text',
  reason: 'text',
  decidedAt: 'time',
  cardVersion: 'text',
  readSeconds: 'number',
  elapsedSeconds: 'number',
  tooFast: 'flag',
  executions: 'integer',
  undone: 'flag',
  testKind: 'text',
  testState: 'text',
  template: 'text',
  exceptions: 'list',
} as const satisfies Columns;
