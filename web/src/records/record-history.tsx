import type { RecordEvent, RecordOperation, RequestRecord } from '@gatewatch/core/records/request-record';
import { timeText, words } from '@gatewatch/core/wording/figures';
import { Badge } from '../ui/badge';
import { Panel } from '../ui/panel';
import { Table } from '../ui/table';
import { Term } from '../ui/term';
import { whenText } from './status';

const ANSWERED = {
  approve: 'Approved',
  edit: 'Edited',
  reject: 'Rejected',
  ask: 'Questioned',
  cancel: 'Cancelled',
};

const sentence = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' ');

function reasonText(reason: string | { code?: string; text?: string } | undefined): string | undefined {
  const given = typeof reason === 'string' ? [reason] : [reason?.code && words(reason.code), reason?.text];
  return given.some(Boolean) ? `(${given.filter(Boolean).join(': ')})` : undefined;
}

function describe(event: RecordEvent): string {
  switch (event.type) {
    case 'requested':
      return sentence('Requested', event.requester && `by ${event.requester}`);
    case 'shown':
      return sentence(
        event.reviewer ? `Shown to ${event.reviewer}` : 'Posted to a channel',
        event.surface && `on ${event.surface}`,
        event.card && `(card ${event.card.version})`,
      );
    case 'trace_opened':
      return `Trace opened by ${event.reviewer}`;
    case 'decided':
      return sentence(
        ANSWERED[event.outcome],
        (event.by ?? 'human') === 'human' ? `by ${event.reviewer}` : `by a ${event.by}`,
        event.batchId && 'in a batch',
        event.scope === 'standing' && 'for all such requests from now on',
        reasonText(event.reason),
      );
    case 'expired':
      return `Expired, and was ${event.then ?? 'cancelled'}`;
    case 'executed':
      return sentence('Ran', event.action);
    case 'undone':
      return sentence('Undone', event.actor && `by ${event.actor}`, reasonText(event.reason));
    default:
      return words(event.type);
  }
}

function describeOperation({ type, actor, detail }: RecordOperation): string {
  const notes = [detail.state, detail.verdict, detail.defect, detail.text, detail.reason];
  const note = notes.filter((value) => typeof value === 'string').join(': ');
  return sentence(words(type), `by ${actor}`, reasonText(note));
}

export function RecordHistory({ record, timeZone }: { record: RequestRecord; timeZone: string }) {
  const rows = [
    ...record.events.map((event) => ({ ...event, what: describe(event) })),
    ...record.operations.map((operation) => ({
      ...operation,
      timing: undefined,
      what: describeOperation(operation),
    })),
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  return (
    <Panel title="History">
      <Table
        label="History"
        rows={rows}
        columns={[
          {
            head: 'What',
            cell: ({ what, source, erased }) => (
              <>
                {what} {source === 'import' && <Badge>Imported</Badge>} {erased && <Badge>Erased</Badge>}
              </>
            ),
          },
          {
            head: <Term means="When it happened, by the gate's own clock.">Occurred</Term>,
            cell: ({ at, timing }) => (
              <span className="figure">
                {timing === 'unknown' ? 'Not reported' : whenText(at, !timing, timeZone)}
              </span>
            ),
          },
          {
            head: (
              <Term means="When Gatewatch logged it. The proof covers the entry from then on, and no earlier.">
                Received
              </Term>
            ),
            cell: ({ receivedAt }) => <span className="figure">{timeText(receivedAt, timeZone)}</span>,
          },
          { head: 'Log entry', number: true, cell: ({ index }) => index },
        ]}
      />
    </Panel>
  );
}
