'use client';

import type { ErasureSummary, Hold, Retention } from '@gatewatch/core/audit/erasure';
import { count, plural, timeText, UNKNOWN } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { change, useApi } from '../api/use-api';
import { recordLink } from '../records/status';
import { useMay } from '../shell/session';
import { useView } from '../shell/use-view';
import { ActionButton, type Entered, Field, Form } from '../ui/form';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Table } from '../ui/table';
import { AuditPage } from './audit-page';
import { ErasureForms } from './erasure-forms';

function Period({ days }: Pick<Retention, 'days'>) {
  const { gate } = useView().gate;
  async function save({ number }: Entered) {
    const chosen = number('days') ?? null;
    const warning = `In an hour, the content of every request older than ${chosen} days will be erased for good. Go on?`;
    if (chosen === null || confirm(warning))
      await change('PUT', gatePath(gate, 'retention'), { days: chosen });
  }
  return (
    <Panel>
      <p className="answer">
        {days === null
          ? 'This gate keeps everything.'
          : `A request's content is erased ${plural(days, 'day')} after its last event, unless it is on hold.`}
      </p>
      <p>An erasure is itself logged. Totals stay as they were, and every proof still verifies.</p>
      {useMay('administer') && (
        <Form submit="Set retention" onSubmit={save}>
          <Field
            label="Days to keep content"
            name="days"
            type="number"
            min={1}
            defaultValue={days ?? ''}
            hint="Blank keeps everything."
          />
        </Form>
      )}
    </Panel>
  );
}

function Holds({ holds }: { holds: Hold[] }) {
  const {
    gate: { gate, timeZone },
    param,
  } = useView();
  const mayChange = useMay('administer');
  const place = async ({ text }: Entered) =>
    void (await change('POST', gatePath(gate, 'holds'), {
      requestId: text('requestId'),
      reason: text('reason'),
    }));
  return (
    <Panel title="Legal holds" about="Nothing under a hold can be erased, by hand or by retention.">
      <Table
        label="Legal holds"
        rows={holds}
        empty="No hold stands."
        columns={[
          {
            head: 'On',
            cell: ({ requestId }) =>
              requestId ? <Link href={recordLink({ gate, requestId })}>{requestId}</Link> : 'The whole gate',
          },
          { head: 'Reason', cell: ({ reason }) => reason },
          { head: 'Placed', cell: ({ at, actor }) => `${timeText(at, timeZone)} by ${actor}` },
          mayChange && {
            head: <span className="visually-hidden">Release</span>,
            cell: ({ id }) => (
              <ActionButton action={() => change('DELETE', gatePath(gate, 'holds', id))}>
                Release
              </ActionButton>
            ),
          },
        ]}
      />
      {mayChange && (
        <Form submit="Place a hold" onSubmit={place}>
          <Field
            label="Request to hold"
            name="requestId"
            defaultValue={param('id')}
            hint="Blank holds the whole gate."
          />
          <Field label="Reason for the hold" name="reason" required />
        </Form>
      )}
    </Panel>
  );
}

function Erasures({ erasures }: { erasures: ErasureSummary[] }) {
  const { gate, timeZone } = useView().gate;
  const subject = ({ of, requestId }: ErasureSummary) =>
    requestId ? (
      <Link href={recordLink({ gate, requestId })}>{requestId}</Link>
    ) : of === 'person' ? (
      'A person'
    ) : (
      'Past retention'
    );
  return (
    <Panel title="Erasures on record">
      <Table
        label="Erasures"
        rows={erasures}
        empty="Nothing has been erased."
        columns={[
          { head: 'What', cell: subject },
          { head: 'When', cell: ({ at, actor }) => `${timeText(at, timeZone)} by ${actor}` },
          { head: 'Reason', cell: ({ reason }) => reason ?? UNKNOWN },
          { head: 'Requests', number: true, cell: ({ requests }) => count(requests) },
        ]}
      />
    </Panel>
  );
}

function Erasure() {
  const { gate } = useView().gate;
  const mayErase = useMay('administer');
  return (
    <Loaded from={useApi<Retention>(gatePath(gate, 'retention'))} height={320}>
      {({ days, holds, erasures }) => (
        <>
          <Period key={gate} days={days} />
          <Holds holds={holds} />
          {mayErase && <ErasureForms />}
          <Erasures erasures={erasures} />
        </>
      )}
    </Loaded>
  );
}

export const ErasurePage = () => (
  <AuditPage dated={false}>
    <Erasure />
  </AuditPage>
);
