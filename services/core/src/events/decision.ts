import { z } from 'zod';
import { canonicalJson, sha256Hex } from '../log/hashing';
import { instant, pathLabel } from './fields';
import { cardSchema, decisionFields, type GateEvent, namesItsReviewer, requestFields } from './schema';

export const decisionSchema = z
  .strictObject({
    gate: pathLabel,
    requestId: pathLabel,
    ...requestFields,
    ...decisionFields,
    card: cardSchema.optional(),
    requestedAt: instant.optional(),
    shownAt: instant.optional(),
    decidedAt: instant,
    executedAt: instant.optional(),
    undoneAt: instant.optional(),
    /** The times give the day and nothing finer. */
    timing: z.literal('date_only').optional(),
  })
  .check(namesItsReviewer);

export type Decision = z.infer<typeof decisionSchema>;

type WithoutId<Event> = Event extends unknown ? Omit<Event, 'id'> : never;

/**
 * The events that a whole decision stands for. Each id is a hash of that event's content, so sending
 * the decision again adds nothing, and sending it again with `undoneAt` adds only the undo.
 */
export function expandDecision(decision: Decision): GateEvent[] {
  const { gate, requestId, card, timing, requestedAt, shownAt, decidedAt, executedAt, undoneAt, ...rest } =
    decision;
  const { outcome, by, reviewer, reason, editedPayload, readMs, batchId, scope, ...request } = rest;
  const answer = { outcome, by, reviewer, reason, editedPayload, readMs, batchId, scope };

  const occurring = (at: string | undefined) => ({
    gate,
    requestId,
    // One spelling for each moment, or a decision that is both sent and imported would seem to have run twice.
    at: new Date(at ?? shownAt ?? decidedAt).toISOString(),
    timing: at === undefined ? ('unknown' as const) : timing,
  });

  const events: WithoutId<GateEvent>[] = [{ type: 'requested', ...occurring(requestedAt), ...request }];
  if (card || shownAt) events.push({ type: 'shown', ...occurring(shownAt), reviewer, card });
  events.push({ type: 'decided', ...occurring(decidedAt), ...answer });
  if (executedAt) events.push({ type: 'executed', ...occurring(executedAt) });
  if (undoneAt) events.push({ type: 'undone', ...occurring(undoneAt) });

  return events.map((event) => ({ ...event, id: sha256Hex(canonicalJson(event)).slice(0, 32) }));
}
