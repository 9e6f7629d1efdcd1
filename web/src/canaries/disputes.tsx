import type { Dispute } from '@gatewatch/core/canaries/api';
import { dateText } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { change, useApi } from '../api/use-api';
import { recordLink } from '../records/status';
import { useMay } from '../shell/session';
import { useView } from '../shell/use-view';
import { Badge } from '../ui/badge';
import { Choice, Field, Form } from '../ui/form';
import { Link } from '../ui/link';
import { Panel } from '../ui/panel';

export function Disputes() {
  const { gate } = useView().gate;
  const mayRule = useMay('manage');
  const disputes =
    useApi<{ disputes: Dispute[] }>(gatePath(gate, 'canaries', 'disputes')).data?.disputes ?? [];
  if (disputes.length === 0) return null;
  return (
    <Panel title="Disputes" about="Someone who did not answer the test rules on it. Both stay on record.">
      <ul className="items">
        {[
          ...disputes.filter(({ ruling }) => !ruling),
          ...disputes.filter(({ ruling }) => ruling).slice(0, 10),
        ].map(({ requestId, reviewer, text, at, ruling }) => (
          <li key={requestId} className="stack tight">
            <div className="row">
              <Badge tone={ruling ? 'neutral' : 'watch'}>
                {ruling ? (ruling.voided ? 'Voided' : 'Stands') : 'Awaits a ruling'}
              </Badge>
              <span>
                {reviewer}, {dateText(at)}: <q>{text}</q>
              </span>
              <Link href={recordLink({ gate, requestId })}>See the card</Link>
            </div>
            {ruling && (
              <p className="muted">
                {ruling.by}, {dateText(ruling.at)}: <q>{ruling.text}</q>
              </p>
            )}
            {!ruling && mayRule && (
              <Form
                submit="Rule"
                onSubmit={async ({ text: typed }) =>
                  void (await change('POST', gatePath(gate, 'canaries', requestId, 'ruling'), {
                    voided: typed('ruling') === 'void',
                    text: typed('text'),
                  }))
                }
              >
                <Choice
                  label="Ruling"
                  name="ruling"
                  options={[
                    ['stands', 'The test stands'],
                    ['void', 'Void the test'],
                  ]}
                />
                <Field label="Why" name="text" required />
              </Form>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
