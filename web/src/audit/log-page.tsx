'use client';

import type { EntryPage } from '@gatewatch/core/audit/log-entry';
import type { Leaf } from '@gatewatch/core/log/leaf';
import { plural, timeText, UNKNOWN, words } from '@gatewatch/core/wording/figures';
import { useApi } from '../api/use-api';
import { recordLink } from '../records/status';
import { useView } from '../shell/use-view';
import { Badge } from '../ui/badge';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Table } from '../ui/table';
import { Term } from '../ui/term';
import { AuditPage } from './audit-page';

const ENTRIES_PER_PAGE = 25;

function Keepsake({ name, file, text }: { name: string; file: string; text: string }) {
  return (
    <div className="stack tight">
      <div className="row apart">
        <h3>{name}</h3>
        <a
          className="button"
          download={file}
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(text)}`}
        >
          Save {file}
        </a>
      </div>
      <pre>{text}</pre>
    </div>
  );
}

function Entries({ size }: { size: number }) {
  const { gate, param, here } = useView();
  const end = Math.min(size, Number(param('end')) || size);
  const start = Math.max(0, end - ENTRIES_PER_PAGE);
  const page = useApi<EntryPage>('/v1/log/entries', { start, count: end - start });
  const older = start > 0 && (
    <Link className="button" href={here({ end: start })}>
      Older
    </Link>
  );
  return (
    <Panel title="Entries" about="Every gate's events, and what operators did, newest first." actions={older}>
      <Loaded from={page} height={320}>
        {({ entries }) => (
          <Table
            label="Log entries"
            empty="These entries belong to gates that you may not see. Go further back."
            rows={entries.toReversed().map((entry) => ({
              ...entry,
              ...(JSON.parse(Buffer.from(entry.leaf, 'base64').toString()) as Leaf),
            }))}
            columns={[
              { head: 'Entry', cell: ({ index }) => index },
              {
                head: 'What',
                cell: ({ type, source, body, salt }) => (
                  <>
                    {words(type)}
                    {source === 'gatewatch' && ` by ${(JSON.parse(body) as { actor: string }).actor}`}{' '}
                    {salt === null && <Badge>Erased</Badge>}
                  </>
                ),
              },
              { head: 'Gate', cell: (entry) => entry.gate ?? UNKNOWN },
              {
                head: 'Request',
                cell: ({ gate: of, requestId }) =>
                  of && requestId ? (
                    <Link href={recordLink({ gate: of, requestId })}>{requestId}</Link>
                  ) : (
                    UNKNOWN
                  ),
              },
              {
                head: 'Received',
                cell: ({ receivedAt }) => (
                  <span className="figure">{timeText(receivedAt, gate.timeZone)}</span>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Log() {
  return (
    <Loaded from={useApi<{ key: string; checkpoint: string; size: number }>('/v1/log')} height={320}>
      {({ key, checkpoint, size }) => (
        <>
          <Panel>
            <p className="answer">The log holds {plural(size, 'entry', 'entries')}.</p>
            <p>
              Save the key and a{' '}
              <Term means="A signed statement of the log's size and of one hash over all its entries.">
                checkpoint
              </Term>{' '}
              where whoever runs Gatewatch cannot reach them. From then on, any change to those entries can be
              detected. That shows that what the gate reported has not changed; it does not show that the gate
              told the truth.
            </p>
            <div className="columns">
              <Keepsake name="Verifier key" file="key.txt" text={key} />
              <Keepsake name="Checkpoint" file="checkpoint.txt" text={checkpoint} />
            </div>
            <h3>To check the log later</h3>
            <pre>
              {`GATEWATCH_URL=${location.origin} GATEWATCH_KEY=YOUR_KEY \\\n  gatewatch verify --key key.txt --checkpoint checkpoint.txt`}
            </pre>
          </Panel>
          <Entries size={size} />
        </>
      )}
    </Loaded>
  );
}

export const LogPage = () => (
  <AuditPage dated={false}>
    <Log />
  </AuditPage>
);
