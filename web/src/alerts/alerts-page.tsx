'use client';

import type { AlertType, DeliverySummary, DestinationSummary } from '@gatewatch/core/alerts/alert';
import { plural, timeText, words } from '@gatewatch/core/wording/figures';
import { chosenGates, GateChoice, gatesText } from '../access/gate-choice';
import { change, useApi } from '../api/use-api';
import { Page } from '../shell/page';
import { Badge } from '../ui/badge';
import { ActionButton, Checks, Choice, type Entered, Field, Form } from '../ui/form';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { ShownOnce } from '../ui/shown-once';
import { Table } from '../ui/table';

const PATH = '/v1/alerts';

const TYPES: Record<Exclude<AlertType, 'test'>, string> = {
  'finding.opened': 'A finding opens',
  'finding.worsened': 'A finding worsens',
  'canary.executed': 'A canary ran',
  'digest.weekly': 'Weekly digest',
  'log.checkpoint': 'Hourly signed checkpoint',
};
const USUAL = Object.keys(TYPES).filter((type) => type !== 'log.checkpoint');
const TONES = { delivered: 'healthy', pending: 'neutral', failed: 'problem' } as const;

async function add(entered: Entered) {
  const { text, data } = entered;
  const destination = {
    name: text('name'),
    format: text('format'),
    url: text('url'),
    types: data.getAll('types'),
    gates: chosenGates(entered),
  };
  const { secret } = await change<{ secret: string }>('POST', `${PATH}/destinations`, destination);
  return destination.format === 'slack' ? 'Added.' : <ShownOnce what="The signing secret" secret={secret} />;
}

function Controls({ id, name }: DestinationSummary) {
  const remove = async () =>
    confirm(`Remove "${name}" and its deliveries?`) && change('DELETE', `${PATH}/destinations/${id}`);
  return (
    <span className="row" style={{ gap: 12 }}>
      <ActionButton className="quiet" action={() => change('POST', `${PATH}/destinations/${id}/test`)}>
        Send a test
      </ActionButton>
      <ActionButton className="quiet" action={remove}>
        Remove
      </ActionButton>
    </span>
  );
}

function Outcome({ id, status, attempts, lastError, nextAttemptAt }: DeliverySummary) {
  return (
    <div className="stack tight">
      <span className="row">
        <Badge tone={TONES[status]}>{words(status)}</Badge>
        {status === 'failed' && (
          <ActionButton className="quiet" action={() => change('POST', `${PATH}/deliveries/${id}/retry`)}>
            Try again
          </ActionButton>
        )}
      </span>
      {lastError && (
        <span className="muted small">
          {plural(attempts, 'attempt')}. {lastError}{' '}
          {nextAttemptAt && `Next at ${timeText(nextAttemptAt, 'UTC')}.`}
        </span>
      )}
    </div>
  );
}

export function AlertsPage() {
  return (
    <Page
      title="Alerts"
      about="A finding alerts when it opens and if it worsens, never twice. No alert names a reviewer."
    >
      <Panel title="Destinations">
        <Loaded from={useApi<{ destinations: DestinationSummary[] }>(`${PATH}/destinations`)}>
          {({ destinations }) => (
            <Table
              label="Destinations"
              rows={destinations}
              empty="Alerts go nowhere yet. Add a destination below."
              columns={[
                {
                  head: 'Name',
                  cell: ({ name, format, host }) => (
                    <>
                      {name}
                      <div className="muted small">
                        {words(format)} · {host}
                      </div>
                    </>
                  ),
                },
                { head: 'Gets', cell: ({ types }) => types.map((type) => TYPES[type]).join(', ') },
                { head: 'Gates', cell: ({ gates }) => gatesText(gates) },
                {
                  head: <span className="visually-hidden">Change</span>,
                  cell: (destination) => <Controls {...destination} />,
                },
              ]}
            />
          )}
        </Loaded>
      </Panel>
      <Panel title="Add a destination">
        <Form submit="Add" onSubmit={add}>
          <Field label="Name" name="name" required />
          <Choice
            label="Format"
            name="format"
            options={[
              ['slack', 'Slack incoming webhook'],
              ['webhook', 'Signed webhook'],
            ]}
          />
          <Field label="URL" name="url" type="url" hint="Redirects are not followed." required />
          <Checks label="Send" name="types" options={Object.entries(TYPES)} ticked={USUAL} />
          <GateChoice />
        </Form>
      </Panel>
      <Panel title="Deliveries" about="A failed delivery is tried again for over a day. Times are UTC.">
        <Loaded from={useApi<{ deliveries: DeliverySummary[] }>(`${PATH}/deliveries`)}>
          {({ deliveries }) => (
            <Table
              label="Deliveries"
              rows={deliveries}
              empty="Nothing has been sent."
              columns={[
                {
                  head: 'Queued',
                  cell: ({ createdAt }) => <span className="figure">{timeText(createdAt, 'UTC')}</span>,
                },
                { head: 'To', cell: ({ destination }) => destination },
                {
                  head: 'Alert',
                  cell: ({ gate, text }) => (
                    <div style={{ minWidth: 220, overflowWrap: 'anywhere' }}>
                      {gate && <strong>{gate}: </strong>}
                      {text}
                    </div>
                  ),
                },
                { head: 'Outcome', cell: (delivery) => <Outcome {...delivery} /> },
              ]}
            />
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}
