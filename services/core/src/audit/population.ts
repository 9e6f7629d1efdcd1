import { stringify } from 'csv-stringify/sync';
import type { Entry, LoggedOperation } from '../events/operations';
import { noteSignals, type Signal } from '../fold/coverage';
import { type Ceiling, isAboveCeiling, wentUnattended } from '../fold/exceptions';
import type { Status } from '../fold/facts';
import { foldRequest } from '../fold/fold';
import { requestOf, timelineOf } from '../fold/timeline';
import { type ExceptionKind, withinCoverage } from '../records/exception-kinds';
import { askingKey, REJECTION_STANDS } from '../records/payloads';
import { refsOf } from '../records/terms';
import { DEFAULT_SETTINGS } from '../settings/gate-settings';

export const POPULATION_COLUMNS = [
  'requestId',
  'refs',
  'requestedAt',
  'action',
  'amount',
  'currency',
  'status',
  'resolvedBy',
  'decidedBy',
  'decidedAt',
  'executions',
  'undone',
  'test',
  'testResult',
  'imported',
  'erased',
  'exceptions',
];

/** A request in as little memory as will do: a pack may hold millions. */
export interface PopulationRow {
  requestId: string;
  at: number;
  status: Status;
  /** Every column between the first and the last, joined by tabs, which no label can hold. */
  cells: string;
  exceptions: ExceptionKind[];
  test?: string;
  asking?: number;
  unattended?: { action: string; amount: number; currency?: string };
}

const AMOUNT_CELL = POPULATION_COLUMNS.indexOf('amount') - 1;
const NONE: ExceptionKind[] = [];
const ROWS_PER_CHUNK = 1000;
const defaults = () => DEFAULT_SETTINGS;
const iso = (time: number | undefined) => (time === undefined ? '' : new Date(time).toISOString());

type Change = { name: string; to: number | string | null };

/** The ceiling of each action, from the gate's own record of changes. */
function ceilingsAfter(operations: LoggedOperation[]): (action: string) => Ceiling {
  const overrides = new Map<unknown, Map<string, Change['to']>>();
  for (const { detail } of operations.filter(({ type }) => type === 'settings_changed')) {
    const values = overrides.get(detail.action) ?? new Map<string, Change['to']>();
    for (const { name, to } of detail.changes as Change[]) values.set(name, to);
    overrides.set(detail.action, values);
  }
  const valueOf = (action: string, name: string) =>
    overrides.get(action)?.get(name) ?? overrides.get(null)?.get(name) ?? null;
  return (action) => ({
    ceilingAmount: valueOf(action, 'ceilingAmount') as number | null,
    ceilingCurrency: valueOf(action, 'ceilingCurrency') as string | null,
  });
}

/** The requests of a pack, computed from its entries and nothing else. */
export class Population {
  readonly rows: PopulationRow[] = [];
  private readonly signals = new Set<Signal>();
  private readonly rejections = new Map<number, number[]>();

  add(requestId: string, entries: Entry[]): PopulationRow {
    const { request, reviews } = foldRequest(entries, defaults);
    const { at, status, action, amount, currency, testKind } = request;
    const timeline = timelineOf(entries);
    const requested = requestOf(timeline)?.event;
    const decided = reviews.filter(({ outcome }) => outcome);
    for (const entry of entries) if (entry.source !== 'gatewatch') noteSignals(this.signals, entry.body);

    const cells = [
      refsOf(requested).join(' '),
      !requested || requested.timing === 'unknown'
        ? ''
        : requested.timing
          ? requested.at.slice(0, 10)
          : iso(at),
      action ?? '',
      amount ?? '',
      currency ?? '',
      status,
      request.resolvedBy ?? '',
      decided.map(({ reviewer }) => reviewer).join('; '),
      iso(decided[0]?.decidedAt),
      request.executions,
      request.undoSeconds === undefined ? '' : 'yes',
      testKind ?? '',
      reviews[0].testState ?? '',
      entries.some(({ source }) => source === 'import') ? 'yes' : '',
      entries.some(({ erased }) => erased) ? 'yes' : '',
    ];
    const exceptions = request.exceptions.length > 0 ? request.exceptions : NONE;
    const row: PopulationRow = {
      requestId,
      at,
      status,
      cells: cells.join('\t'),
      exceptions,
      asking: undefined,
    };
    if (testKind) row.test = reviews[0].testState;
    else if (requested) {
      const key = status === 'approved' || status === 'rejected' ? askingKey(requested) : undefined;
      const asking = key === undefined ? undefined : parseInt(key, 16);
      if (status === 'approved') row.asking = asking;
      else if (asking) this.rejections.set(asking, [...(this.rejections.get(asking) ?? []), at]);
      if (amount !== undefined && wentUnattended(timeline))
        row.unattended = { action: requested.action, amount, currency };
    }
    this.rows.push(row);
    return row;
  }

  /** Puts the rows in order of time, and settles the exceptions that depend on the rest of the pack. */
  close(operations: LoggedOperation[]): void {
    const ceilingOf = ceilingsAfter(operations);
    const reports = [...this.signals];
    for (const row of this.rows) {
      const { unattended, asking, at } = row;
      const kinds = withinCoverage(row.exceptions, row.status, reports);
      if (unattended && isAboveCeiling(unattended, ceilingOf(unattended.action)))
        kinds.push('above_ceiling_unattended');
      if (asking && this.rejections.get(asking)?.some((time) => time < at && at - time <= REJECTION_STANDS))
        kinds.push('approved_after_rejection');
      row.exceptions = kinds.length > 0 ? kinds : NONE;
    }
    this.rows.sort((a, b) => a.at - b.at || (a.requestId < b.requestId ? -1 : 1));
  }

  *csv(): Generator<string> {
    yield stringify([POPULATION_COLUMNS]);
    for (let start = 0; start < this.rows.length; start += ROWS_PER_CHUNK) {
      yield stringify(this.rows.slice(start, start + ROWS_PER_CHUNK).map(cellsOf), { escape_formulas: true });
    }
  }
}

export const cellsOf = ({ requestId, cells, exceptions }: PopulationRow): (string | number)[] => [
  requestId,
  ...cells.split('\t').map((cell, column) => (column === AMOUNT_CELL && cell !== '' ? Number(cell) : cell)),
  exceptions.join(' '),
];
