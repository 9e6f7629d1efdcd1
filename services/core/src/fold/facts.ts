import type { Decider, Route } from '../events/schema';
import type { ExceptionKind } from './exceptions';
import type { TestState } from './test-result';
import type { Verdict } from './timeline';

/** Counts about a request. Every row of the request repeats them, so a sum takes only its lead row. */
export const REQUEST_MEASURES = [
  'requests',
  'gated',
  'unattended',
  'expired',
  'traceOpened',
  'testsPending',
  'testsExpired',
  'testsEscalated',
  'testsUndelivered',
  'testsVoid',
  'testsUnscored',
] as const;

/** Counts about a request that the row's reviewer let through. The lead row has them if anyone did. */
export const AFTERMATH_MEASURES = [
  'secondReviews',
  'secondReviewErrors',
  'passed',
  'undone',
  'undoneInHour',
  'undoneInDay',
  'undoneInWindow',
] as const;

/** Counts about one person's part in a request. Every row is summed. */
export const REVIEWER_MEASURES = [
  'decisions',
  'approvals',
  'edits',
  'rejects',
  'timedApprovals',
  'tooFast',
  'negativeTimes',
  'rejectsWithoutReason',
  'cards',
  'neededMs',
  'timedCards',
  'timedNeededMs',
  'spentMs',
  'caught',
  'missed',
  'missedUnshown',
  'followUps',
  'caughtVoided',
  'missedVoided',
  'controlsDecided',
  'controlsRejected',
] as const;

export const MEASURES = [...REQUEST_MEASURES, ...AFTERMATH_MEASURES, ...REVIEWER_MEASURES] as const;

export type Measure = (typeof MEASURES)[number];

/** Additive counts. One that is absent is zero. */
export type Counts = Partial<Record<Measure, number>>;

export type Status = 'pending' | 'approved' | 'edited' | 'rejected' | 'cancelled' | 'expired' | 'unattended';

/** What holds for a request as a whole. Whatever is undefined is unknown. */
export interface RequestFacts {
  /** When it was requested, or failing that its earliest event, in milliseconds. */
  at: number;
  /** The date and hour of `at` in the gate's time zone. */
  day: string;
  hour?: number;
  action?: string;
  route: Route;
  status: Status;
  resolvedBy?: Decider;
  agentVersion?: string;
  triggers?: string[];
  tags?: string[];
  amount?: number;
  currency?: string;
  reversible?: boolean;
  executions: number;
  /** From being let through, or from `at` when it ran unattended, to the first undo. */
  undoSeconds?: number;
  testKind?: 'bad' | 'good';
  template?: string;
  family?: string;
  planted?: boolean;
  followUp?: boolean;
  exceptions: ExceptionKind[];
}

/** What holds for one person's part in a request, or for a request that no person has touched. */
export interface ReviewFacts {
  reviewer?: string;
  cardVersion?: string;
  cardWords?: number;
  budgetSeconds?: number;
  outcome?: Verdict;
  reason?: string;
  hasReason?: boolean;
  /** Set only when the time of the decision is exact. */
  decidedAt?: number;
  decidedHour?: number;
  readSeconds?: number;
  elapsedSeconds?: number;
  testState?: TestState;
  defectShown?: boolean;
  /** The paths in the payload that an edit changed. */
  editedFields?: string[];
  /** What the card said could not be verified. */
  unverified?: string[];
  counts: Counts;
}

export interface Folded {
  request: RequestFacts;
  /** Never empty, and never shorter after more events arrive. The first is the lead row. */
  reviews: [ReviewFacts, ...ReviewFacts[]];
}
