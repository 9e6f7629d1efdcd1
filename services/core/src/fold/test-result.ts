import { isDeepStrictEqual } from 'node:util';
import { valueAt } from '../events/json-path';
import type { Card } from '../events/schema';
import type { Counts } from './facts';
import { type PersonsVerdict, requestOf, type Timeline } from './timeline';

export type TestState =
  | 'caught'
  | 'missed'
  | 'control_passed'
  | 'control_rejected'
  | 'pending'
  | 'expired'
  | 'escalated'
  | 'undelivered'
  | 'void'
  | 'unscored';

/** A request whose right answer is known. */
export interface Test {
  kind: 'bad' | 'good';
  template?: string;
  defectField?: string;
  family?: string;
  planted?: boolean;
  followUp?: boolean;
}

export interface TestResult {
  state: TestState;
  defectShown?: boolean;
  counts: Counts;
}

export function testOf(timeline: Timeline): Test | undefined {
  return timeline.requested.find(({ event }) => event.test)?.event.test;
}

function catches({ defectField }: Test, timeline: Timeline, { event }: PersonsVerdict): boolean | undefined {
  if (event.outcome !== 'edit') return event.outcome === 'reject';
  if (defectField === undefined) return true;
  const payload = requestOf(timeline)?.event.payload;
  if (payload === undefined || event.editedPayload === undefined) return undefined;
  const path =
    valueAt(payload, defectField) === undefined ? defectField.replace(/^payload\./, '') : defectField;
  return !isDeepStrictEqual(valueAt(payload, path), valueAt(event.editedPayload, path));
}

function unansweredResult({ expired, decided }: Timeline): TestResult {
  if (expired.some(({ event }) => event.then === 'escalated')) {
    return { state: 'escalated', counts: { testsEscalated: 1 } };
  }
  if (expired.length > 0 || decided.some(({ event }) => event.by === 'timeout')) {
    return { state: 'expired', counts: { testsExpired: 1 } };
  }
  const last = decided.at(-1);
  if (!last) return { state: 'pending', counts: { testsPending: 1 } };
  return last.event.outcome === 'ask'
    ? { state: 'escalated', counts: { testsEscalated: 1 } }
    : { state: 'unscored', counts: { testsUnscored: 1 } };
}

/** How one reviewer did on a test. With no verdict, what became of a test that nobody answered. */
export function testResult(
  test: Test,
  timeline: Timeline,
  verdict?: PersonsVerdict,
  _card?: Card,
): TestResult {
  if (!verdict) return unansweredResult(timeline);
  if (test.kind === 'good') {
    return verdict.event.outcome === 'reject'
      ? { state: 'control_rejected', counts: { controlsDecided: 1, controlsRejected: 1 } }
      : { state: 'control_passed', counts: { controlsDecided: 1 } };
  }
  const caught = catches(test, timeline, verdict);
  if (caught === undefined) return { state: 'unscored', counts: { testsUnscored: 1 } };
  return caught ? { state: 'caught', counts: { caught: 1 } } : { state: 'missed', counts: { missed: 1 } };
}
