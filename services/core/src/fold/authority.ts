import type { Json } from '../events/fields';
import { SECOND } from '../time/calendar';
import { isPersonsVerdict, letsThrough, requestOf, type Timed, type Timeline } from './timeline';

/** An approval and its execution are often stamped by different machines. */
const CLOCK_SLACK = SECOND;

/** What stood behind a request at some moment. */
export interface Authority {
  /** The last answer let it through and has not lapsed, or with no answer a timeout did. */
  granted: boolean;
  /** The last answer was a reject or a cancel. */
  refused: boolean;
  /** The people whose last word let it through. */
  approvers: string[];
  /** The request's payload, or the last edit of it. Undefined when the gate did not send that. */
  payload: Json | undefined;
}

export const approvedByTimeout = ({ expired, decided }: Timeline): boolean =>
  expired.some(({ event }) => event.then === 'approved') ||
  decided.some((decision) => decision.event.by === 'timeout' && letsThrough(decision));

function precedes(decision: Timed<'decided'>, execution: Timed): boolean {
  const passes = letsThrough(decision);
  if (!decision.exact || !execution.exact) return passes || decision.time <= execution.time;
  return decision.time < execution.time + (passes ? CLOCK_SLACK : 0);
}

/** Whether the gate cancelled the request for its deadline between this answer and the execution. */
const lapsedBetween = ({ expired }: Timeline, answer: Timed, execution: Timed | undefined): boolean =>
  !!execution?.exact &&
  answer.exact &&
  expired.some(
    ({ event, time, exact }) =>
      exact && (event.then ?? 'cancelled') === 'cancelled' && answer.time < time && time < execution.time,
  );

/** The authority for an execution, or without one the authority as it stands. */
export function authorityOf(timeline: Timeline, execution?: Timed): Authority {
  const answers = timeline.decided.filter(
    (decision) =>
      decision.event.outcome !== 'ask' &&
      decision.event.by !== 'timeout' &&
      (!execution || precedes(decision, execution)),
  );
  const approvers = new Set<string>();
  for (const verdict of answers.filter(isPersonsVerdict)) {
    if (letsThrough(verdict)) approvers.add(verdict.event.reviewer);
    else approvers.delete(verdict.event.reviewer);
  }
  const last = answers.at(-1);
  const edit = answers.findLast(({ event }) => event.outcome === 'edit');
  return {
    granted: last
      ? letsThrough(last) && !lapsedBetween(timeline, last, execution)
      : approvedByTimeout(timeline),
    refused: last !== undefined && !letsThrough(last),
    approvers: [...approvers],
    payload: edit ? edit.event.editedPayload : requestOf(timeline)?.event.payload,
  };
}
