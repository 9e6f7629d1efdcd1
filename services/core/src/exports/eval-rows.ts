import type { Json } from '../events/fields';
import { isPersonsVerdict, requestOf, timelineOf } from '../fold/timeline';
import type { RequestFilters } from '../records/request-list';
import type { Disclosed } from '../records/summary';
import type { Columns, ExportRow } from './columns';

export const EVAL_COLUMNS = {
  gate: 'text',
  requestId: 'text',
  at: 'time',
  action: 'text',
  agentVersion: 'text',
  outcome: 'text',
  reasonCode: 'text',
  reason: 'text',
  before: 'json',
  after: 'json',
  facts: 'json',
} as const satisfies Columns;

const asJson = (value: Json | undefined) => (value === undefined ? null : JSON.stringify(value));

/** A row for each person's edit or rejection of a real request. It names nobody. Tests and erased requests give none. */
export function evalRows(
  { gate, requestId, entries, request, reviews }: Disclosed,
  filters: RequestFilters,
): ExportRow<typeof EVAL_COLUMNS>[] {
  if (request.testKind || entries.some(({ erased }) => erased)) return [];
  const timeline = timelineOf(entries);
  const requested = requestOf(timeline)?.event;
  const verdicts = timeline.decided.filter(isPersonsVerdict);
  return reviews.flatMap((review) => {
    const { reviewer, outcome, counts } = review;
    const matches = (['reviewer', 'outcome', 'reason', 'cardVersion'] as const).every(
      (name) => filters[name] === undefined || filters[name] === review[name],
    );
    const verdict = verdicts.findLast(({ event }) => event.reviewer === reviewer)?.event;
    if (!verdict || !matches || !(counts.edits || counts.rejects)) return [];
    return {
      gate,
      requestId,
      at: request.at,
      action: request.action ?? null,
      agentVersion: request.agentVersion ?? null,
      outcome: outcome ?? null,
      reasonCode: verdict.reason?.code ?? null,
      reason: verdict.reason?.text ?? null,
      before: asJson(requested?.payload),
      after: outcome === 'edit' ? asJson(verdict.editedPayload) : null,
      facts: asJson(requested?.facts),
    };
  });
}
