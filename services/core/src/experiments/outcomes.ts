import type { Tally } from '../statistics/difference';

export const OUTCOME_RATES = ['catchRate', 'falseRejectRate', 'approvalRate'] as const;

export type OutcomeRate = (typeof OUTCOME_RATES)[number];

export type OutcomeCounts = Record<
  'caught' | 'missed' | 'controlsRejected' | 'controlsDecided' | 'approvals' | 'decisions',
  number
>;

const TALLY: Record<OutcomeRate, (counts: OutcomeCounts) => Tally> = {
  catchRate: ({ caught, missed }) => ({ count: caught, of: caught + missed }),
  falseRejectRate: ({ controlsRejected, controlsDecided }) => ({
    count: controlsRejected,
    of: controlsDecided,
  }),
  approvalRate: ({ approvals, decisions }) => ({ count: approvals, of: decisions }),
};

/** Where each rate usually lies. Catch rates lie anywhere. */
export const USUAL: Partial<Record<OutcomeRate, number>> = { falseRejectRate: 0.05, approvalRate: 0.95 };

export const tallyOf = (outcome: OutcomeRate, rows: OutcomeCounts[]): Tally =>
  rows
    .map(TALLY[outcome])
    .reduce((sum, { count, of }) => ({ count: sum.count + count, of: sum.of + of }), { count: 0, of: 0 });

export const eachOutcome = <Value>(valueOf: (outcome: OutcomeRate) => Value): Record<OutcomeRate, Value> => ({
  catchRate: valueOf('catchRate'),
  falseRejectRate: valueOf('falseRejectRate'),
  approvalRate: valueOf('approvalRate'),
});
