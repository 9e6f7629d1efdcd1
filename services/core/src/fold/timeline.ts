import type { Entry, LoggedOperation } from '../events/operations';
import { type EventOf, type EventType, type GateEvent, isByHuman } from '../events/schema';

export type Timed<Type extends EventType = EventType> = Occurrence<EventOf<Type>>;

interface Occurrence<Event> {
  event: Event;
  /** `at`, in milliseconds. */
  time: number;
  /** False when `at` only places the event, so that no duration may rest on it. */
  exact: boolean;
  erased: boolean;
  batchSize: number;
}

/** A request's events by type, each list in the order of occurrence whatever the order of arrival. */
export type Timeline = { [Type in EventType]: Timed<Type>[] } & { operations: LoggedOperation[] };

const byOccurrence = (a: Timed, b: Timed): number => a.time - b.time || (a.event.id < b.event.id ? -1 : 1);

export function timelineOf(entries: readonly Entry[]): Timeline {
  const timeline: Timeline = {
    requested: [],
    shown: [],
    trace_opened: [],
    decided: [],
    expired: [],
    executed: [],
    undone: [],
    tallied: [],
    operations: [],
  };
  const events = new Map<string, Timed>();
  for (const entry of entries) {
    if (entry.source === 'gatewatch') {
      timeline.operations.push(entry.body);
      continue;
    }
    const event: GateEvent = entry.body;
    const { erased, batchSize = 1 } = entry;
    events.set(event.id, { event, time: Date.parse(event.at), exact: !event.timing, erased, batchSize });
  }
  for (const timed of [...events.values()].sort(byOccurrence))
    (timeline[timed.event.type] as Timed[]).push(timed);
  return timeline;
}

/** The event that describes the request: the first with a real time, else the first. */
export const requestOf = ({ requested }: Timeline): Timed<'requested'> | undefined =>
  requested.find(({ event }) => event.timing !== 'unknown') ?? requested[0];

export type Verdict = 'approve' | 'edit' | 'reject';

export type PersonsVerdict = Timed<'decided'> & { event: { outcome: Verdict; reviewer: string } };

/** Whether a person approved, edited or rejected. Rules, grants, models and timeouts never decide. */
export const isPersonsVerdict = (decided: Timed<'decided'>): decided is PersonsVerdict =>
  isByHuman(decided.event) && decided.event.outcome !== 'ask' && decided.event.outcome !== 'cancel';

export const letsThrough = ({ event }: Timed<'decided'>): boolean =>
  event.outcome === 'approve' || event.outcome === 'edit';
