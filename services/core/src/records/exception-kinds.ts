import type { Signal } from '../fold/coverage';
import type { Status } from '../fold/facts';

/** The ways in which a request can depart from its control. */
export const EXCEPTIONS = {
  executed_without_approval: {
    title: 'Ran without approval',
    meaning: 'It ran before anyone approved it, or after it was rejected, cancelled or had expired.',
  },
  executed_twice: { title: 'Ran twice', meaning: 'One request ran more than once.' },
  payload_mismatch: {
    title: 'Something else ran',
    meaning: 'The action or payload that ran differs from the one that was approved or edited.',
  },
  approved_by_timeout: {
    title: 'Approved by timeout',
    meaning: 'The deadline passed and the gate took silence for approval.',
  },
  decided_after_expiry: {
    title: 'Decided after expiry',
    meaning: 'A person answered after the deadline, so the card was still live.',
  },
  conflicting_decisions: {
    title: 'Conflicting decisions',
    meaning: 'The request was answered more than once, in different ways.',
  },
  self_approval: { title: 'Self-approval', meaning: 'The person who asked for it also let it through.' },
  ineligible_reviewer: {
    title: 'Ineligible reviewer',
    meaning: 'It was decided by someone who is not among those that the request names as eligible.',
  },
  quorum_not_met: {
    title: 'Quorum not met',
    meaning: 'It ran with approvals from fewer different people than it needed.',
  },
  edit_raised_amount: {
    title: 'Edit raised the amount',
    meaning: 'A reviewer edited the amount upwards, so they approved a figure of their own.',
  },
  approved_after_rejection: {
    title: 'Approved after rejection',
    meaning: 'The same action and payload was rejected in another request, up to 7 days earlier.',
  },
  above_ceiling_unattended: {
    title: 'Above the ceiling, unattended',
    meaning: "Its amount is over the gate's ceiling, and it went through without a person.",
  },
  propose_only_executed: {
    title: 'A proposal ran',
    meaning: 'The agent may only propose this action, yet it ran.',
  },
  card_missing: {
    title: 'Card missing',
    meaning: 'A person decided, and there is no record of what they were shown.',
  },
  canary_executed: { title: 'A test ran', meaning: 'A test that must never run was executed.' },
} as const;

export type ExceptionKind = keyof typeof EXCEPTIONS;

export const EXCEPTION_KINDS = Object.keys(EXCEPTIONS) as ExceptionKind[];

export interface ExceptionCount {
  kind: ExceptionKind;
  count: number;
}

/**
 * Leaves out what rests on the absence of something that the gate never reports. A gate's coverage can
 * grow at any time, so this applies when reading. sql/queries/records/exceptions.sql is the same rule.
 */
export const withinCoverage = (
  kinds: readonly ExceptionKind[],
  status: Status,
  reports: readonly Signal[],
): ExceptionKind[] =>
  kinds.filter((kind) => {
    if (kind === 'card_missing') return reports.includes('card');
    return kind !== 'executed_without_approval' || status !== 'pending' || reports.includes('decided');
  });
