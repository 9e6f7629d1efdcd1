import { z } from 'zod';
import { remark } from '../canaries/api';
import { calendarDate, type Json, label } from '../events/fields';
import type { Card } from '../events/schema';
import type { Standing } from '../findings/finding';
import type { Feedback } from '../canaries/contract';
import type { Signal } from '../fold/coverage';
import type { MetricsRow } from '../metrics/metrics-row';
import { filtersSchema } from '../metrics/query';
import type { Rate } from '../statistics/wilson';
import type { ActionAdvice } from './graduation';

/** The filters of a read whose gate is in its path. */
export const gateFiltersSchema = filtersSchema.omit({ gate: true });

export type GateFilters = z.infer<typeof gateFiltersSchema>;

export interface Load {
  cardsPerDay: number;
  neededMinutesPerDay: number;
  budgetMinutesPerDay: number;
  /** On the cards whose read time is known. Null when none is. */
  spentMinutesPerDay: number | null;
  timedCards: Rate;
}

export interface Slice {
  label: string;
  decisions: number;
  medianReadSeconds: number | null;
  catchRate: Rate;
}

export interface Attention {
  /** Days on which anything was sent to a person. Daily figures are averages over these. */
  days: number;
  reviewers: number;
  rota: Load;
  busiest: (Load & { reviewer: string }) | null;
  byPosition: Slice[];
  byHour: Slice[];
}

export interface ActionReport {
  action: string;
  metrics: MetricsRow;
  advice: ActionAdvice;
  /** Its currencies, commonest first. Null stands for amounts without one. */
  currencies: (string | null)[];
}

export const whatIfSchema = gateFiltersSchema.extend({
  action: label,
  ceiling: z.coerce.number().min(0, 'must not be negative'),
  currency: label.toUpperCase().optional(),
});

export interface WhatIf {
  /** Of all the action's gated requests, those at or under the ceiling in this currency. */
  cardsRemoved: Rate;
  hoursFreed: number;
  /** What would have run with nobody looking. */
  rejected: { requests: number; amount: number };
  edited: { requests: number; amount: number };
  amount: number;
  /** Gated requests with no amount, or one in another currency. They stay gated. */
  notComparable: number;
}

export interface Lessons {
  rejections: { by: 'reason' | 'tag' | 'hour'; value: string; decisions: number; rejects: number }[];
  editedFields: { field: string; edits: number }[];
  unverified: { text: string; cards: number }[];
}

/** One kind of card, as one person and as everyone else handled it. */
export interface Comparison {
  action: string | null;
  cardVersion: string | null;
  own: Pick<MetricsRow, 'decisions' | 'approvalRate' | 'tooFastRate' | 'catchRate'> & {
    medianReadSeconds: number | null;
  };
  others: Comparison['own'];
}

export interface AnsweredTest extends Feedback {
  requestId: string;
  at: string;
  dispute: 'open' | 'voided' | 'stands' | null;
}

export interface ReviewerReport {
  reviewer: string;
  standing: Pick<Standing, 'state' | 'summary' | 'catchRate' | 'gateWide'> | null;
  metrics: Pick<
    MetricsRow,
    | 'decisions'
    | 'approvalRate'
    | 'editShare'
    | 'catchRate'
    | 'missesNotShown'
    | 'falseRejectRate'
    | 'undoRate'
    | 'tooFastRate'
    | 'readSeconds'
  >;
  comparisons: Comparison[];
  tests: AnsweredTest[];
  /** What the gate told its reviewers about tests. */
  notice: string | null;
  /** What the gate reports, and so what is recorded about the person. */
  reports: Signal[];
}

export const noteSchema = z.strictObject({ date: calendarDate, text: remark });
export const acknowledgementSchema = z.strictObject({ note: remark });

/** Something that happened on a date, for a chart. */
export interface Mark {
  date: string;
  kind: 'note' | 'card' | 'agent' | 'settings' | 'canaries';
  text: string;
}

export const secondReviewSchema = z.strictObject({
  verdict: z.enum(['right', 'wrong']),
  note: remark.optional(),
});

export interface SecondReviewQueue {
  /** Left in the sample for this caller. */
  waiting: number;
  /** Without who decided it, when, or how quickly. */
  next: { requestId: string; action: string | null; card: Card | null; payload?: Json; facts?: Json } | null;
  errorRate: Rate;
  toleratedErrorRate: number;
}
