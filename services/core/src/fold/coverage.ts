import type { GateEvent } from '../events/schema';
import { isUnattended } from './resolution';

/** What a gate may or may not report. A number that rests on something never reported is unknown. */
export const SIGNALS = [
  'requested',
  'requestTime',
  'payload',
  'card',
  'cardContent',
  'cardElements',
  'readTime',
  'decided',
  'reason',
  'trigger',
  'amount',
  'trace',
  'expired',
  'executed',
  'undone',
  'unattended',
  'test',
  'unverified',
  'live',
] as const;

export type Signal = (typeof SIGNALS)[number];

/** Adds to `signals` what this event shows that its gate reports. */
export function noteSignals(signals: Set<Signal>, event: GateEvent): void {
  const note = (signal: Signal, present = true) => present && signals.add(signal);
  switch (event.type) {
    case 'requested':
      note('requested');
      note('requestTime', !event.timing);
      note('payload', event.payload !== undefined);
      note('trigger', !!event.triggers?.length);
      note('amount', event.amount !== undefined);
      note('unattended', isUnattended(event.route ?? 'gate'));
      break;
    case 'shown':
      note('card', !!event.card);
      note('cardContent', event.card?.content !== undefined);
      note('cardElements', !!event.card?.elements);
      note('readTime', !event.timing && !!event.reviewer);
      break;
    case 'decided':
      note('decided');
      note('readTime', event.readMs !== undefined);
      note('reason', !!event.reason);
      break;
    case 'trace_opened':
      note('trace');
      break;
    case 'tallied':
      note('unattended');
      break;
    default:
      note(event.type);
  }
}
