import { z } from 'zod';
import { importOptionsSchema } from '../imports/options';
import { filtersSchema } from '../metrics/query';

export const MOST_ACTIONS = 1_000_000;
/** An action in the period may rest on an approval from this long before it. */
export const LOOKBACK_DAYS = 30;

export const reconciliationQuerySchema = z.strictObject({
  ...filtersSchema.pick({ from: true, to: true, action: true }).shape,
  ...importOptionsSchema.pick({ decimal: true, sheet: true, encoding: true }).shape,
  idColumn: z.string().optional().describe('The column of request ids or business ids.'),
  amountColumn: z.string().optional(),
});

export type ReconciliationQuery = z.infer<typeof reconciliationQuerySchema>;

/** Why an action has no approval. */
export const CAUSES = {
  unknown: `No request has this id, in the period or the ${LOOKBACK_DAYS} days before`,
  pending: 'Nobody answered its request',
  rejected: 'Its request was rejected',
  cancelled: 'Its request was cancelled',
  expired: 'Its request expired, with no approval by a person',
  proposal: 'Its request was only a proposal',
  test: 'Its request was a test',
  repeated: 'Its approval was already used by another row',
  other_amount: 'Another amount or currency was approved',
} as const;

export type Cause = keyof typeof CAUSES;

export interface Sum {
  amount: number | null;
  currency: string | null;
}

/** A row of the file of what really executed. */
export interface Action extends Sum {
  row: number;
  id: string;
}

export interface UnapprovedAction extends Action {
  cause: Cause;
  request: (Sum & { requestId: string }) | null;
}

export interface UnusedApproval extends Sum {
  requestId: string;
  refs: string[];
  action: string | null;
  at: string;
}

export interface Matching {
  actions: number;
  /** Actions that a person approved, and those that the gate let through by itself. */
  approved: number;
  unattended: number;
  withoutApproval: UnapprovedAction[];
  withoutAction: UnusedApproval[];
}

export interface Reconciliation extends Matching {
  from: string;
  to: string;
  /** Null when the file has no such column, and amounts were not compared. */
  amountColumn: string | null;
  /** Totals and notes in the file, which were not read as actions. */
  skippedRows: number[];
}
