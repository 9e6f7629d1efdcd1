import { EXCEPTIONS, type ExceptionKind } from '@gatewatch/core/records/exception-kinds';
import type { RequestSummary } from '@gatewatch/core/records/request-list';
import { dateText, timeText, words } from '@gatewatch/core/wording/figures';
import { localTime } from '@gatewatch/core/time/calendar';
import { withQuery } from '../api/client';
import { Badge } from '../ui/badge';
import styles from './record.module.css';

export const recordLink = ({ gate, requestId }: { gate: string; requestId: string }): string =>
  withQuery('/record/', { gate, id: requestId });

/** A time, or only its date when that is all that is known. */
export const whenText = (at: string, exact: boolean, timeZone: string): string =>
  exact ? timeText(at, timeZone) : dateText(localTime(Date.parse(at), timeZone).date);

export function statusText({ status, resolvedBy }: Pick<RequestSummary, 'status' | 'resolvedBy'>): string {
  const automatic = resolvedBy && resolvedBy !== 'human' && status !== 'expired';
  return automatic ? `${words(status)} by a ${resolvedBy}` : words(status);
}

export const ExceptionBadge = ({ kind }: { kind: ExceptionKind }) => (
  <Badge tone="problem">{EXCEPTIONS[kind].title}</Badge>
);

/** What sets a request apart from an ordinary one. */
export function Marks({ request }: { request: RequestSummary }) {
  const { exceptions, test, reviews, undone, imported, erased } = request;
  return (
    <span className={`row ${styles.marks}`}>
      {exceptions.map((kind) => (
        <ExceptionBadge key={kind} kind={kind} />
      ))}
      {test && <Badge>Test{test.state && `: ${words(test.state).toLowerCase()}`}</Badge>}
      {reviews.some(({ tooFast }) => tooFast) && <Badge tone="watch">Too fast</Badge>}
      {undone && <Badge tone="watch">Undone</Badge>}
      {imported && <Badge>Imported</Badge>}
      {erased && <Badge>Erased</Badge>}
    </span>
  );
}
