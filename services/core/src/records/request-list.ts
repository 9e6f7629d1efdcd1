import { z } from 'zod';
import { label } from '../events/fields';
import type { Decider, Route } from '../events/schema';
import type { Status } from '../fold/facts';
import type { TestState } from '../fold/test-result';
import type { Verdict } from '../fold/timeline';
import { filtersSchema } from '../metrics/query';
import { EXCEPTION_KINDS, type ExceptionKind } from './exception-kinds';

/** The requests behind each number. */
export const SUBSETS = {
  decided: 'Decided by a person',
  gated: 'Sent to a person',
  too_fast: 'Approved too fast',
  undone: 'Later undone',
  expired: 'Expired',
  trace_opened: 'Trace opened',
  no_reason: 'Rejected without a reason',
  tests: 'Tests',
  caught: 'Tests caught',
  missed: 'Tests missed',
  control_rejected: 'Controls rejected',
} as const;

export type Subset = keyof typeof SUBSETS;

/** A person's verdict, or how a request ended without one. */
export const LISTED_OUTCOMES = [
  'approve',
  'edit',
  'reject',
  'cancel',
  'expired',
  'pending',
  'unattended',
] as const;

const amount = z.coerce.number('must be a number').optional();

export const requestFiltersSchema = filtersSchema.extend({
  ref: label
    .optional()
    .describe('A business id or a request id. Without `from` and `to`, every date is searched.'),
  requestId: label.optional(),
  q: z.string().max(500).optional().describe("Words that must all be on the card or in a reviewer's reason."),
  outcome: z.enum(LISTED_OUTCOMES).optional(),
  exception: z.enum(['any', ...EXCEPTION_KINDS]).optional(),
  only: z.enum(Object.keys(SUBSETS) as Subset[]).optional(),
  reason: label.optional(),
  tag: z.string().min(1).max(513).optional(),
  hour: z.coerce.number().int().min(0).max(23).optional(),
  family: label.optional(),
  template: label.optional(),
  agentVersion: label.optional(),
  minAmount: amount,
  maxAmount: amount,
  currency: label.optional(),
});

export type RequestFilters = z.infer<typeof requestFiltersSchema>;

export const requestQuerySchema = requestFiltersSchema.extend({
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  cursor: z.string().max(4096).optional().describe('The `next` of the page before.'),
});

export type RequestQuery = z.infer<typeof requestQuerySchema>;

export interface ReviewSummary {
  reviewer: string;
  outcome: Verdict | null;
  reason: string | null;
  /** Null unless the gate gave the exact time. */
  decidedAt: string | null;
  cardVersion: string | null;
  readSeconds: number | null;
  elapsedSeconds: number | null;
  tooFast: boolean;
}

/** A request in one row. */
export interface RequestSummary {
  gate: string;
  requestId: string;
  at: string;
  /** False when `at` gives the day and nothing finer. */
  exact: boolean;
  action: string | null;
  route: Route;
  status: Status;
  resolvedBy: Decider | null;
  amount: number | null;
  currency: string | null;
  refs: string[];
  triggers: string[];
  /** Everyone who was shown it or answered it, those who let it through first. */
  reviews: ReviewSummary[];
  executions: number;
  undone: boolean;
  /** Null for a real request, and for a planted canary that is still undecided. */
  test: { kind: 'bad' | 'good'; state: TestState | null; template: string | null } | null;
  exceptions: ExceptionKind[];
  imported: boolean;
  erased: boolean;
}

export interface RequestPage {
  position: number;
  /** How many requests match, on all pages. */
  total: number;
  requests: RequestSummary[];
  next: string | null;
}
