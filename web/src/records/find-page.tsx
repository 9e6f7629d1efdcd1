'use client';

import type { RequestPage } from '@gatewatch/core/records/request-list';
import { count, money, plural, UNKNOWN } from '@gatewatch/core/wording/figures';
import { useApi } from '../api/use-api';
import { StalenessNotice } from '../shell/freshness';
import { Page } from '../shell/page';
import { useSession } from '../shell/session';
import { useAddress } from '../shell/use-view';
import { Field, Form } from '../ui/form';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Table } from '../ui/table';
import { Marks, recordLink, statusText, whenText } from './status';

function Matches({ page: { requests, total } }: { page: RequestPage }) {
  const { gates } = useSession();
  const zoneOf = (name: string) => gates.find(({ gate }) => gate === name)?.timeZone ?? 'UTC';
  return (
    <>
      <p className="answer">
        {total === 0 ? 'No request has' : plural(total, 'request has', 'requests have')} this id.
      </p>
      <Table
        label="Requests with this id"
        rows={requests}
        empty="An id must match whole. For part of one, open a gate’s Requests and search the words on the card."
        columns={[
          {
            head: 'Request',
            cell: (request) => (
              <>
                <Link href={recordLink(request)}>{request.refs.join(', ') || request.requestId}</Link>
                <div className="muted small figure">
                  {whenText(request.at, request.exact, zoneOf(request.gate))} ({zoneOf(request.gate)})
                </div>
              </>
            ),
          },
          { head: 'Gate', cell: ({ gate }) => gate },
          { head: 'Action', cell: ({ action }) => action ?? UNKNOWN },
          {
            head: 'Amount requested',
            number: true,
            cell: ({ amount, currency }) => (amount === null ? UNKNOWN : money(amount, currency)),
          },
          { head: 'Outcome', cell: statusText },
          { head: 'Of note', cell: (request) => <Marks request={request} /> },
        ]}
      />
      {total > requests.length && (
        <p className="muted small">
          These are the newest {count(requests.length)}. A gate’s Requests page lists all of its own.
        </p>
      )}
    </>
  );
}

export function FindPage() {
  const { param, go } = useAddress();
  const ref = param('ref');
  const found = useApi<RequestPage>(ref ? '/v1/requests' : null, { ref });
  return (
    <Page title="Find a record" about="In every gate that you may see, on any date">
      <StalenessNotice timeZone="UTC" />
      <Panel>
        <Form key={ref} submit="Search" onSubmit={async ({ text }) => go({ ref: text('ref') })}>
          <Field label="Business id or request id" name="ref" type="search" defaultValue={ref} required />
        </Form>
      </Panel>
      {ref && (
        <Panel>
          <Loaded from={found}>{(page) => <Matches page={page} />}</Loaded>
        </Panel>
      )}
    </Page>
  );
}
