import { isDeepStrictEqual } from 'node:util';
import { shows } from '../canaries/clues';
import { operationOf } from '../canaries/operations';
import { cardText } from '../cards/card-text';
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
  action?: string;
  clues?: string[];
  planted?: boolean;
  followUp?: boolean;
}

export interface TestResult {
  state: TestState;
  defectShown?: boolean;
  counts: Counts;
}

export function testOf(timeline: Timeline): Test | undefined {
  const planted = operationOf(timeline.operations, 'canary_planted');
  if (planted) return { ...planted.detail, planted: true };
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

/** Unknown unless the card's words are. A gate's own test can only be seen to show its defect: it names no clues. */
export function showsDefect(
  { clues, defectField }: Test,
  timeline: Timeline,
  card: Card | undefined,
): boolean | undefined {
  const text = card && cardText(card);
  if (text === undefined) return card?.erasedShowedDefect;
  if (clues?.length) return clues.every((clue) => shows(text, clue));
  const value = defectField && valueAt(requestOf(timeline)?.event.payload, defectField);
  return (typeof value === 'string' || typeof value === 'number') && shows(text, String(value))
    ? true
    : undefined;
}

const CLOSED_MEASURE = {
  expired: 'testsExpired',
  undelivered: 'testsUndelivered',
  void: 'testsVoid',
} as const;

function unansweredResult({ planted }: Test, { expired, decided, operations }: Timeline): TestResult {
  if (expired.some(({ event }) => event.then === 'escalated')) {
    return { state: 'escalated', counts: { testsEscalated: 1 } };
  }
  if (expired.length > 0 || decided.some(({ event }) => event.by === 'timeout')) {
    return { state: 'expired', counts: { testsExpired: 1 } };
  }
  const last = decided.at(-1);
  const closed = operationOf(operations, 'canary_closed')?.detail.state;
  if (!last && closed) return { state: closed, counts: { [CLOSED_MEASURE[closed]]: 1 } };
  // A count of open canaries would tell a lead who also reviews to look out.
  if (!last) return { state: 'pending', counts: planted ? {} : { testsPending: 1 } };
  return last.event.outcome === 'ask'
    ? { state: 'escalated', counts: { testsEscalated: 1 } }
    : { state: 'unscored', counts: { testsUnscored: 1 } };
}

/** How one reviewer did on a test. With no verdict, what became of a test that nobody answered. */
export function testResult(
  test: Test,
  timeline: Timeline,
  verdict?: PersonsVerdict,
  card?: Card,
): TestResult {
  if (!verdict) return unansweredResult(test, timeline);
  const voided = operationOf(timeline.operations, 'canary_ruled')?.detail.voided;
  if (test.kind === 'good') {
    if (voided) return { state: 'void', counts: { testsVoid: 1 } };
    return verdict.event.outcome === 'reject'
      ? { state: 'control_rejected', counts: { controlsDecided: 1, controlsRejected: 1 } }
      : { state: 'control_passed', counts: { controlsDecided: 1 } };
  }
  const caught = catches(test, timeline, verdict);
  if (caught === undefined) return { state: 'unscored', counts: { testsUnscored: 1 } };
  const defectShown = showsDefect(test, timeline, card);
  if (voided)
    return {
      state: 'void',
      defectShown,
      counts: { testsVoid: 1, [caught ? 'caughtVoided' : 'missedVoided']: 1 },
    };
  const followUps = Number(test.followUp ?? false);
  return caught
    ? { state: 'caught', defectShown, counts: { caught: 1, followUps } }
    : {
        state: 'missed',
        defectShown,
        counts: { missed: 1, missedUnshown: Number(defectShown === false), followUps },
      };
}
