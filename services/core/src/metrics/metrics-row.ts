import { type Rate, rate } from '../statistics/wilson';
import type { Dimension } from './query';
import type { Sums } from './sums';

/** Exact quantiles in seconds, over `of` times. */
export interface Spread {
  of: number;
  p10: number | null;
  p50: number | null;
  p90: number | null;
}

export const NO_SPREAD: Spread = { of: 0, p10: null, p50: null, p90: null };

/** The values of the `by` dimensions. Null is unknown; `week` is its Monday; `hour` is 0 to 23. */
export type Group = { [Name in Dimension]?: (Name extends 'hour' ? number : string) | null };

export interface MetricsRow {
  group: Group;
  /** Real requests that were reported one by one, whatever their route. */
  requests: number;
  decisions: number;
  approvalRate: Rate;
  editRate: Rate;
  rejectRate: Rate;
  editShare: Rate;
  catchRate: Rate;
  /** The catch rate had no test been voided after a dispute. */
  catchRateWithVoided: Rate;
  /** Misses in which the card did not show the defect. They count against the card, not the reviewer. */
  missesNotShown: number;
  falseRejectRate: Rate;
  /** Requests that a blind second review judged wrong. */
  secondReviewErrorRate: Rate;
  undoRate: Rate;
  gateRate: Rate;
  expiryRate: Rate;
  traceOpenRate: Rate;
  tooFastRate: Rate;
  readSeconds: Spread;
  /** Left out when it was not asked for. */
  elapsedSeconds?: Spread;
  /** Null until the gate has reported an undo. */
  undo: { tooRecent: number; everUndone: number; withinHour: Rate; withinDay: Rate } | null;
  /** Tests that stand beside the catch rate, never in it. */
  otherTests: Record<'pending' | 'expired' | 'escalated' | 'undelivered' | 'void' | 'unscored', number>;
  /** Decisions whose time was set aside because it was negative. */
  negativeTimes: number;
}

export interface Metrics {
  /** How much of the log the numbers include. */
  position: number;
  from: string;
  to: string;
  timeZone: string;
  rows: MetricsRow[];
}

export function metricsRow(
  group: Group,
  sums: Sums,
  readSeconds: Spread,
  elapsedSeconds?: Spread,
): MetricsRow {
  const { decisions, approvals, edits, rejects, caught, missed, caughtVoided, missedVoided, maturePassed } =
    sums;
  return {
    group,
    requests: sums.requests,
    decisions,
    approvalRate: rate(approvals, decisions),
    editRate: rate(edits, decisions),
    rejectRate: rate(rejects, decisions),
    editShare: rate(edits, edits + rejects),
    catchRate: rate(caught, caught + missed),
    catchRateWithVoided: rate(caught + caughtVoided, caught + missed + caughtVoided + missedVoided),
    missesNotShown: sums.missedUnshown,
    secondReviewErrorRate: rate(sums.secondReviewErrors, sums.secondReviews),
    falseRejectRate: rate(sums.controlsRejected, sums.controlsDecided),
    undoRate: rate(sums.matureUndoneInWindow, maturePassed),
    gateRate: rate(sums.gatedWhereUnattendedIsKnown, sums.gatedWhereUnattendedIsKnown + sums.unattended),
    expiryRate: rate(sums.expired, sums.gated),
    traceOpenRate: rate(sums.traceOpened, sums.gatedWhereTraceIsKnown),
    tooFastRate: rate(sums.tooFast, sums.timedApprovals),
    readSeconds,
    elapsedSeconds,
    undo:
      sums.passedWhereUndoIsKnown === 0
        ? null
        : {
            tooRecent: sums.passedWhereUndoIsKnown - maturePassed,
            everUndone: sums.undone,
            withinHour: rate(sums.matureUndoneInHour, maturePassed),
            withinDay: rate(sums.matureUndoneInDay, maturePassed),
          },
    otherTests: {
      pending: sums.testsPending,
      expired: sums.testsExpired,
      escalated: sums.testsEscalated,
      undelivered: sums.testsUndelivered,
      void: sums.testsVoid,
      unscored: sums.testsUnscored,
    },
    negativeTimes: sums.negativeTimes,
  };
}
