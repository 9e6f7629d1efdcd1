import type { RequestPage, RequestSummary } from '@gatewatch/core/records/request-list';
import { count, duration, money, plural, UNKNOWN } from '@gatewatch/core/wording/figures';
import type { ReactNode } from 'react';
import { useView } from '../shell/use-view';
import { Named } from '../ui/glossary';
import { Link } from '../ui/link';
import { Table } from '../ui/table';
import { Marks, recordLink, statusText, whenText } from './status';

function peopleOf({ reviews }: RequestSummary): string {
  const decided = reviews.filter(({ outcome }) => outcome);
  return decided.map(({ reviewer }) => reviewer).join(', ') || UNKNOWN;
}

/** The cursor in the URL. It lapses when the dates or the narrowing change, so a new view starts at its top. */
export function useCursor(): { cursor: string | undefined; within: string } {
  const { filters, param } = useView();
  const within = Object.values(filters).join('_');
  return { cursor: param('within') === within ? param('cursor') : undefined, within };
}

/** One page of requests, and the way to the next. */
export function RequestTable({ page, empty }: { page: RequestPage; empty: ReactNode }) {
  const { gate, here } = useView();
  const { cursor, within } = useCursor();
  const { requests, total, next } = page;
  const any = (has: (request: RequestSummary) => unknown) => requests.some(has);
  return (
    <>
      <Table
        label="Requests"
        rows={requests}
        empty={empty}
        columns={[
          {
            head: 'Request',
            cell: (request) => (
              <>
                <Link href={recordLink(request)}>{request.refs[0] ?? request.requestId}</Link>
                <div className="muted small figure">{whenText(request.at, request.exact, gate.timeZone)}</div>
              </>
            ),
          },
          { head: 'Action', cell: ({ action }) => action ?? UNKNOWN },
          any(({ amount }) => amount !== null) && {
            head: 'Amount requested',
            number: true,
            cell: ({ amount, currency }) => (amount === null ? UNKNOWN : money(amount, currency)),
          },
          { head: 'Outcome', cell: statusText },
          { head: 'Decided by', cell: peopleOf },
          any(({ reviews }) => typeof reviews[0]?.readSeconds === 'number') && {
            head: <Named term="readSeconds" />,
            number: true,
            cell: ({ reviews }) => duration(reviews[0]?.readSeconds),
          },
          { head: 'Of note', cell: (request) => <Marks request={request} /> },
        ]}
      />
      {(next ?? cursor) && (
        <nav className="row apart no-print" aria-label="Pages">
          <span className="muted small">
            {count(requests.length)} of {plural(total, 'request')}
          </span>
          <span className="row">
            {cursor && (
              <Link className="button" href={here({ cursor: undefined })}>
                Newest
              </Link>
            )}
            {next && (
              <Link className="button" href={here({ cursor: next, within })}>
                Older
              </Link>
            )}
          </span>
        </nav>
      )}
    </>
  );
}
