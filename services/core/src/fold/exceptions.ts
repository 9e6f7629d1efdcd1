import type { EventOf } from '../events/schema';
import { CONTENT_ERASED } from '../records/erased';
import { EXCEPTION_KINDS, type ExceptionKind } from '../records/exception-kinds';
import { amountIn, payloadsDiffer } from '../records/payloads';
import type { Settings } from '../settings/gate-settings';
import { approvedByTimeout, authorityOf } from './authority';
import { isUnattended } from './resolution';
import type { Test } from './test-result';
import {
  isPersonsVerdict,
  letsThrough,
  type PersonsVerdict,
  requestOf,
  type Timed,
  type Timeline,
} from './timeline';

export { EXCEPTION_KINDS, type ExceptionKind };

type Requested = EventOf<'requested'> | undefined;

export type Ceiling = Pick<Settings, 'ceilingAmount' | 'ceilingCurrency'>;

/** An amount in another currency cannot be compared with the ceiling. */
export function isAboveCeiling(
  { amount, currency }: { amount?: number; currency?: string },
  { ceilingAmount, ceilingCurrency }: Ceiling,
): boolean {
  if (amount === undefined || ceilingAmount === null || !(amount > ceilingAmount)) return false;
  return !currency || !ceilingCurrency || currency.toUpperCase() === ceilingCurrency.toUpperCase();
}

/** Whether it was let through, or routed past the gate, with no person's approval beforehand. */
export function wentUnattended(timeline: Timeline): boolean {
  if (isUnattended(requestOf(timeline)?.event.route ?? 'gate')) return true;
  const { granted, approvers } = authorityOf(timeline, timeline.executed[0]);
  return granted && approvers.length === 0;
}

/** When the card should have stopped working. An escalation passes it on, and so is no deadline. */
function deadlineOf({ expired, decided }: Timeline, requested: Requested): number {
  const timeouts = decided.filter(({ event }) => event.by === 'timeout');
  const ends = [
    ...expired.filter(({ event }) => event.then !== 'escalated'),
    ...timeouts.filter(({ event }) => event.outcome !== 'ask'),
  ];
  const escalated = ends.length < expired.length + timeouts.length;
  const stated = requested?.expiresAt && !escalated ? Date.parse(requested.expiresAt) : Infinity;
  return ends.reduce((first, { time, exact }) => (exact ? Math.min(first, time) : first), stated);
}

function conflict(verdicts: PersonsVerdict[], requested: Requested): boolean {
  if (verdicts.length < 2) return false;
  const people = new Set(verdicts.map(({ event }) => event.reviewer));
  // Under a quorum, one person may edit and the next approve that edit.
  if ((requested?.quorum ?? 1) > 1 && people.size === verdicts.length && verdicts.every(letsThrough))
    return false;
  const first = (verdicts[0] as PersonsVerdict).event;
  return verdicts.some(
    ({ event }) =>
      event.outcome !== first.outcome || payloadsDiffer(event.editedPayload, first.editedPayload),
  );
}

/** An erasure leaves pseudonyms in lists and payloads, which the real names in a later event cannot match. */
const followsErasure = ({ time }: Timed, { operations }: Timeline): boolean =>
  operations.some(({ type, at }) => type === CONTENT_ERASED && Date.parse(at) < time);

function isIneligible(verdict: PersonsVerdict, timeline: Timeline, requested: Requested): boolean {
  if (!requested?.eligible?.length || requested.eligible.includes(verdict.event.reviewer)) return false;
  return !followsErasure(verdict, timeline);
}

function raisesAmount({ event }: PersonsVerdict, requested: Requested): boolean {
  if (event.outcome !== 'edit') return false;
  const before = amountIn(requested?.payload, requested) ?? requested?.amount;
  const after = amountIn(event.editedPayload, requested);
  return before !== undefined && after !== undefined && after > before;
}

/**
 * The ways in which a request departed from its control, as far as its own events show. Readers then
 * apply the gate's coverage, and add `approved_after_rejection`, which takes a second request.
 */
export function exceptionsOf(timeline: Timeline, test: Test | undefined, ceiling: Ceiling): ExceptionKind[] {
  const { decided, executed, shown } = timeline;
  if (test) return executed.length > 0 && (test.planted || test.kind === 'bad') ? ['canary_executed'] : [];

  const requested = requestOf(timeline)?.event;
  const { route = 'gate', quorum = 1 } = requested ?? {};
  const verdicts = decided.filter(isPersonsVerdict);
  const deadline = deadlineOf(timeline, requested);
  const runs = executed.map((execution) => ({ execution, ...authorityOf(timeline, execution) }));

  const found: Partial<Record<ExceptionKind, boolean>> = {
    executed_without_approval: runs.some(({ granted, refused }) =>
      route === 'gate' ? !granted : refused && route !== 'propose_only',
    ),
    executed_twice: runs.length > 1,
    payload_mismatch: runs.some(
      ({ execution, granted, payload }) =>
        granted &&
        (payloadsDiffer(execution.event.action, requested?.action) ||
          (payloadsDiffer(execution.event.payload, payload) && !followsErasure(execution, timeline))),
    ),
    approved_by_timeout: approvedByTimeout(timeline),
    decided_after_expiry: verdicts.some(({ time, exact }) => exact && time > deadline),
    conflicting_decisions: conflict(verdicts, requested),
    self_approval: verdicts.some(
      (verdict) => letsThrough(verdict) && verdict.event.reviewer === requested?.requester,
    ),
    ineligible_reviewer: verdicts.some((verdict) => isIneligible(verdict, timeline, requested)),
    quorum_not_met: quorum > 1 && runs.some(({ granted, approvers }) => granted && approvers.length < quorum),
    edit_raised_amount: verdicts.some((verdict) => raisesAmount(verdict, requested)),
    above_ceiling_unattended: !!requested && isAboveCeiling(requested, ceiling) && wentUnattended(timeline),
    propose_only_executed: route === 'propose_only' && runs.length > 0,
    card_missing: !isUnattended(route) && verdicts.length > 0 && !shown.some(({ event }) => event.card),
  };
  return EXCEPTION_KINDS.filter((kind) => found[kind]);
}
