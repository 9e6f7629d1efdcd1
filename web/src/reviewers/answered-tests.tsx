import type { AnsweredTest } from '@gatewatch/core/advice/api';
import { timeText, words } from '@gatewatch/core/wording/figures';
import { useState } from 'react';
import { gatePath } from '../api/client';
import { change } from '../api/use-api';
import { recordLink } from '../records/status';
import { useMay } from '../shell/session';
import { useView } from '../shell/use-view';
import { Badge } from '../ui/badge';
import { Field, Form } from '../ui/form';
import { Link } from '../ui/link';
import { Empty } from '../ui/loaded';

const DISPUTES = { open: 'Disputed', voided: 'Voided after a dispute', stands: 'Stands after a dispute' };

function TestLine({ test, own }: { test: AnsweredTest; own: boolean }) {
  const { requestId, at, result, defect, dispute } = test;
  const { gate, timeZone } = useView().gate;
  const [disputing, setDisputing] = useState(false);
  const wrong = result === 'missed' || result === 'control_rejected';
  const send = (text?: string) =>
    change('POST', gatePath(gate, 'canaries', requestId, 'disputes'), { text }).then(() =>
      setDisputing(false),
    );
  return (
    <li className="stack tight">
      <div className="row">
        <Badge tone={wrong ? 'watch' : 'neutral'}>{words(result)}</Badge>
        {useMay('read') ? (
          <Link href={recordLink({ gate, requestId })}>{timeText(at, timeZone)}</Link>
        ) : (
          timeText(at, timeZone)
        )}
        {defect && <span className="muted">{defect}</span>}
        {dispute && <Badge>{DISPUTES[dispute]}</Badge>}
        {own && wrong && !dispute && (
          <button className="quiet" aria-expanded={disputing} onClick={() => setDisputing(!disputing)}>
            Dispute
          </button>
        )}
      </div>
      {disputing && (
        <Form submit="Send the dispute" onSubmit={({ text }) => send(text('text'))}>
          <Field
            label="Why was this test unfair?"
            name="text"
            hint="Someone else will rule on it."
            required
            wide
            autoFocus
          />
        </Form>
      )}
    </li>
  );
}

const SHOWN_AT_FIRST = 8;

export function AnsweredTests({ tests, own }: { tests: AnsweredTest[]; own: boolean }) {
  const [all, setAll] = useState(false);
  if (tests.length === 0) return <Empty>No test was answered in this period.</Empty>;
  return (
    <ul className="items">
      {tests.slice(0, all ? undefined : SHOWN_AT_FIRST).map((test) => (
        <TestLine key={test.requestId} test={test} own={own} />
      ))}
      {!all && tests.length > SHOWN_AT_FIRST && (
        <li>
          <button className="quiet" onClick={() => setAll(true)}>
            Show the latest {tests.length}
          </button>
        </li>
      )}
    </ul>
  );
}
