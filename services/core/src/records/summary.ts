import type { History } from '../events/operations';
import type { Folded, ReviewFacts } from '../fold/facts';
import { foldRequest } from '../fold/fold';
import { requestOf, timelineOf } from '../fold/timeline';
import type { SettingsOf } from '../settings/gate-settings';
import { CONTENT_ERASED } from './erased';
import type { RequestSummary, ReviewSummary } from './request-list';
import { refsOf } from './terms';

/** Its reviewer may be the reader, so nothing may show that it is a test. */
export const isUndecidedCanary = ({ request, reviews }: Folded): boolean =>
  request.planted === true && reviews.some(({ testState }) => testState === 'pending');

export type Disclosed = History & Folded;

/**
 * A history as a reader may see it, with its facts. An undecided canary is what its gate reported and
 * no more; until the gate has reported something, it does not exist.
 */
export function disclose(history: History, settingsOf: SettingsOf): Disclosed | undefined {
  const folded = foldRequest(history.entries, settingsOf);
  if (!isUndecidedCanary(folded) || folded.request.executions > 0) return { ...history, ...folded };
  const entries = history.entries.filter(
    ({ source, body }) => source !== 'gatewatch' || body.type === CONTENT_ERASED,
  );
  if (entries.every(({ source }) => source === 'gatewatch')) return undefined;
  return { ...history, entries, ...foldRequest(entries, settingsOf) };
}

function reviewSummary(review: ReviewFacts): ReviewSummary[] {
  if (review.reviewer === undefined) return [];
  return [
    {
      reviewer: review.reviewer,
      outcome: review.outcome ?? null,
      reason: review.reason ?? null,
      decidedAt: review.decidedAt === undefined ? null : new Date(review.decidedAt).toISOString(),
      cardVersion: review.cardVersion ?? null,
      readSeconds: review.readSeconds ?? null,
      elapsedSeconds: review.elapsedSeconds ?? null,
      tooFast: review.counts.tooFast === 1,
    },
  ];
}

/** Its `exceptions` are the fold's, before the gate's coverage and other requests are considered. */
export function summaryOf({ gate, requestId, entries, request, reviews }: Disclosed): RequestSummary {
  const { testKind: kind, template = null } = request;
  return {
    gate,
    requestId,
    at: new Date(request.at).toISOString(),
    exact: request.hour !== undefined,
    action: request.action ?? null,
    route: request.route,
    status: request.status,
    resolvedBy: request.resolvedBy ?? null,
    amount: request.amount ?? null,
    currency: request.currency ?? null,
    refs: refsOf(requestOf(timelineOf(entries))?.event),
    triggers: request.triggers ?? [],
    reviews: reviews.flatMap(reviewSummary),
    executions: request.executions,
    undone: request.undoSeconds !== undefined,
    test: kind ? { kind, template, state: reviews[0].testState ?? null } : null,
    exceptions: request.exceptions,
    imported: entries.some(({ source }) => source === 'import'),
    erased: entries.some(({ erased }) => erased),
  };
}
