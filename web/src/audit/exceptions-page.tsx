'use client';

import type { Signal } from '@gatewatch/core/fold/coverage';
import { EXCEPTION_KINDS, EXCEPTIONS, type ExceptionCount } from '@gatewatch/core/records/exception-kinds';
import type { RequestPage } from '@gatewatch/core/records/request-list';
import { count, plural } from '@gatewatch/core/wording/figures';
import { useApi } from '../api/use-api';
import { RequestTable, useCursor } from '../records/request-table';
import { useView } from '../shell/use-view';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Table } from '../ui/table';
import { AuditPage } from './audit-page';

const BLIND_SPOTS: [Signal, string][] = [
  ['executed', 'what ran, so a run without approval, a second run or a changed payload would go unseen'],
  ['payload', 'payloads, so they cannot be compared'],
  ['card', 'cards, so what reviewers were shown is unknown'],
];

function Kinds() {
  const { filters, link } = useView();
  return (
    <Loaded from={useApi<{ exceptions: ExceptionCount[] }>('/v1/exceptions', filters)}>
      {({ exceptions }) => (
        <Table
          label="Exceptions by kind"
          rows={exceptions}
          columns={[
            {
              head: 'Kind',
              cell: ({ kind }) => (
                <>
                  <Link href={link('/requests/', { exception: kind })}>{EXCEPTIONS[kind].title}</Link>
                  <div className="muted small">{EXCEPTIONS[kind].meaning}</div>
                </>
              ),
            },
            { head: 'Requests', number: true, cell: (row) => count(row.count) },
          ]}
        />
      )}
    </Loaded>
  );
}

function Exceptions() {
  const { filters, gate } = useView();
  const listed = useApi<RequestPage>('/v1/requests', {
    ...filters,
    exception: 'any',
    cursor: useCursor().cursor,
  });
  return (
    <Loaded from={listed} height={320}>
      {(page) => (
        <>
          <Panel>
            <p className="answer">
              {page.total === 0
                ? 'What the gate reported in this period shows no exception.'
                : `${plural(page.total, 'request')} departed from the control in this period.`}
            </p>
            {BLIND_SPOTS.filter(([signal]) => !gate.reports.includes(signal)).map(([signal, what]) => (
              <p key={signal} className="notice watch">
                This gate does not report {what}.
              </p>
            ))}
            {page.total > 0 && <Kinds />}
            <details>
              <summary className="muted small">What counts as an exception</summary>
              <dl className="facts small" style={{ marginTop: 8 }}>
                {EXCEPTION_KINDS.flatMap((kind) => [
                  <dt key={kind}>{EXCEPTIONS[kind].title}</dt>,
                  <dd key={`${kind} means`}>{EXCEPTIONS[kind].meaning}</dd>,
                ])}
              </dl>
            </details>
          </Panel>
          {page.total > 0 && (
            <Panel title="The requests">
              <RequestTable page={page} empty="None." />
            </Panel>
          )}
        </>
      )}
    </Loaded>
  );
}

export const ExceptionsPage = () => (
  <AuditPage>
    <Exceptions />
  </AuditPage>
);
