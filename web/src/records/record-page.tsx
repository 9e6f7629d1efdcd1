'use client';

import type { RequestRecord } from '@gatewatch/core/records/request-record';
import { plural, timeText } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { useApi } from '../api/use-api';
import { GatePage } from '../shell/gate-page';
import { useMay } from '../shell/session';
import { useAddress, useGate, useView } from '../shell/use-view';
import { Link } from '../ui/link';
import { Empty, Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { CardView } from './card-view';
import { PayloadDiff, PayloadView } from './payload-view';
import { RecordAnswer } from './record-answer';
import { RecordHistory } from './record-history';
import { recordLink } from './status';

type OfRecord = { record: RequestRecord };

function Basis({ record: { cards, payload, facts } }: OfRecord) {
  return (
    <div className="columns">
      <Panel title="The card as shown">
        {cards.length === 0 && <p className="muted">The gate sent no card for this request.</p>}
        {cards.map(({ card, reviewers }, index) => (
          <figure key={index} className="stack tight">
            <CardView card={card} />
            <figcaption className="muted small">
              Version {card.version}
              {reviewers.length > 0 && `, decided on by ${reviewers.join(', ')}`}
            </figcaption>
          </figure>
        ))}
      </Panel>
      <Panel title="The whole payload" about="What was asked for, whether or not the card showed it.">
        {payload === undefined ? (
          <p className="muted">The gate sent no payload.</p>
        ) : (
          <PayloadView payload={payload} />
        )}
        {facts !== undefined && (
          <>
            <h3>Facts from other systems</h3>
            <PayloadView payload={facts} />
          </>
        )}
      </Panel>
    </div>
  );
}

function Changes({ record }: OfRecord) {
  const { timeZone } = useView().gate;
  const { gate, action, payload, editedPayload, earlier, events } = record;
  const edited = events.some((event) => event.type === 'decided' && event.outcome === 'edit');
  const expected = edited ? editedPayload : payload;
  return (
    <>
      {earlier && (
        <Panel title="Since the earlier attempt">
          <p>
            <Link href={recordLink({ gate, ...earlier })}>{earlier.requestId}</Link> ({earlier.action},{' '}
            {timeText(earlier.at, timeZone)}) was {earlier.status}.
          </p>
          <PayloadDiff before={earlier.payload} after={payload} heads={['Then', 'Now']} />
        </Panel>
      )}
      {edited && (
        <Panel title="The edit">
          <PayloadDiff before={payload} after={editedPayload} heads={['Proposed', 'Edited']} />
        </Panel>
      )}
      {events
        .filter((event) => event.type === 'executed')
        .map((run) => (
          <Panel key={run.index} title="What ran" about={run.timing ? undefined : timeText(run.at, timeZone)}>
            {run.action && action && run.action !== action && (
              <p>
                The action was <strong>{run.action}</strong>, not {action}.
              </p>
            )}
            {expected === undefined && run.payload !== undefined ? (
              <PayloadView payload={run.payload} />
            ) : (
              <PayloadDiff
                before={expected}
                after={run.payload}
                heads={[edited ? 'Edited' : 'Proposed', 'Ran']}
              />
            )}
          </Panel>
        ))}
    </>
  );
}

function Proof({ record: { gate, requestId, proof } }: OfRecord) {
  const { link } = useView();
  const mayErase = useMay('administer');
  if (!proof.checkpoint) return null;
  return (
    <Panel title="Proof">
      <p>
        {proof.faults.length === 0 &&
          `The server checked the ${plural(proof.entries.length, 'entry', 'entries')} above against this signed checkpoint. `}
        To check without trusting the server, verify an <Link href={link('/audit/pack/')}>evidence pack</Link>
        .
      </p>
      <pre>{proof.checkpoint}</pre>
      <div className="row no-print">
        <a className="button" download="record.json" href={gatePath(gate, 'requests', requestId)}>
          Download with proofs
        </a>
        {mayErase && (
          <Link className="button" href={link('/audit/erasure/', { id: requestId })}>
            Erase or hold
          </Link>
        )}
      </div>
    </Panel>
  );
}

function Record() {
  const { gate, param, link } = useView();
  const id = param('id');
  const loading = useApi<RequestRecord>(id ? gatePath(gate.gate, 'requests', id) : null);
  if (!id || loading.error?.status === 404) {
    return (
      <Panel>
        <Empty>
          This gate has no such request. <Link href={link('/requests/')}>Search its requests</Link>
        </Empty>
      </Panel>
    );
  }
  return (
    <Loaded from={loading} height={480}>
      {(record) => (
        <>
          <RecordAnswer
            record={record}
            timeZone={gate.timeZone}
            reportsRuns={gate.reports.includes('executed')}
          />
          <Basis record={record} />
          <Changes record={record} />
          <RecordHistory record={record} timeZone={gate.timeZone} />
          <Proof record={record} />
        </>
      )}
    </Loaded>
  );
}

export function RecordPage() {
  const [id, gate] = [useAddress().param('id'), useGate()];
  const record = useApi<RequestRecord>(id && gate ? gatePath(gate.gate, 'requests', id) : null).data;
  return (
    <GatePage
      title={id ? `Request ${record?.refs[0] ?? id}` : 'Request'}
      dated={false}
      actions={<button onClick={() => print()}>Print</button>}
    >
      <Record />
    </GatePage>
  );
}
