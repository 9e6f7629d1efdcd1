import type { Entry } from '../events/operations';
import type { Card } from '../events/schema';
import { cardSeen } from '../fold/reading';
import { isPersonsVerdict, requestOf, type Timeline, timelineOf } from '../fold/timeline';
import { canonicalJson } from '../log/hashing';
import type { RecordEvent, RecordOperation, RequestRecord, ShownCard } from './request-record';

const TYPE_ORDER = ['requested', 'shown', 'trace_opened', 'decided', 'expired', 'executed', 'undone'];

/** Each different card once: those that people decided on, then any others. */
function cardsOf(timeline: Timeline): ShownCard[] {
  const cards = new Map<string, ShownCard>();
  const note = (card: Card | undefined, reviewer?: string) => {
    if (!card) return;
    const key = canonicalJson(card);
    const shown = cards.get(key) ?? { card, reviewers: [] };
    if (reviewer !== undefined && !shown.reviewers.includes(reviewer)) shown.reviewers.push(reviewer);
    cards.set(key, shown);
  };
  for (const { event, time } of timeline.decided.filter(isPersonsVerdict))
    note(cardSeen(timeline, event.reviewer, time), event.reviewer);
  for (const { event } of timeline.shown) note(event.card);
  return [...cards.values()];
}

export type RecordContent = Pick<
  RequestRecord,
  'payload' | 'editedPayload' | 'facts' | 'card' | 'cards' | 'events' | 'operations'
>;

export function recordContent(entries: readonly Entry[]): RecordContent {
  const timeline = timelineOf(entries);
  const requested = requestOf(timeline)?.event;
  const cards = cardsOf(timeline);
  const received = entries
    .map(({ body, position, receivedAt, source, erased }) => ({
      ...body,
      index: position - 1,
      receivedAt: new Date(receivedAt).toISOString(),
      source,
      erased,
    }))
    .sort(
      (a, b) =>
        Date.parse(a.at) - Date.parse(b.at) || TYPE_ORDER.indexOf(a.type) - TYPE_ORDER.indexOf(b.type),
    );
  return {
    payload: requested?.payload,
    editedPayload: timeline.decided.findLast(({ event }) => event.outcome === 'edit')?.event.editedPayload,
    facts: requested?.facts,
    card: cards[0]?.card ?? null,
    cards,
    events: received.filter(({ source }) => source !== 'gatewatch') as RecordEvent[],
    operations: received.filter(({ source }) => source === 'gatewatch') as RecordOperation[],
  };
}
