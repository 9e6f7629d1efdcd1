'use client';

import { dateText } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { useView } from '../shell/use-view';
import { Choice, Field } from '../ui/form';
import { Link } from '../ui/link';
import { Panel } from '../ui/panel';
import { AuditPage } from './audit-page';

function Pack() {
  const { gate, from, to, link } = useView();
  return (
    <>
      <Panel>
        <p className="answer">
          One file for an auditor: {gate.gate}, {dateText(from)} to {dateText(to)}.
        </p>
        <p>
          It holds every request with an event in the period, with its card and proof, and a report of
          exceptions, tests and changes of settings. Only the dates narrow it. Making one is logged.
        </p>
        {/* A plain form, so that the browser streams a large pack to disk. */}
        <form className="stack" action={gatePath(gate.gate, 'evidence')}>
          <input type="hidden" name="from" value={from} />
          <input type="hidden" name="to" value={to} />
          <div className="fields">
            <Field
              label="The auditor's seed"
              name="seed"
              required
              maxLength={256}
              hint="Any text that the auditor chooses. It alone decides the sample."
            />
            <Field
              label="Sample size"
              name="sampleSize"
              type="number"
              min={0}
              max={500}
              defaultValue={25}
              required
            />
            <Choice
              label="Other gates' entries"
              name="others"
              options={[
                ['listed', 'List them, without content'],
                ['sealed', 'Give only their hashes'],
              ]}
              hint="Listing shows their gates, request ids and times, and proves that nothing was left out."
            />
          </div>
          <div>
            <button className="primary">Download the pack</button>
          </div>
        </form>
      </Panel>
      <Panel title="To check it">
        <p>
          On any machine, offline, with a <Link href={link('/audit/log/')}>key and a checkpoint</Link> that
          were saved earlier:
        </p>
        <pre>gatewatch verify PACK.zip --key key.txt --checkpoint checkpoint.txt</pre>
        <p>
          It checks every entry, then computes report.html and population.csv again from them. Any difference
          is named, and the command fails.
        </p>
      </Panel>
    </>
  );
}

export const PackPage = () => (
  <AuditPage>
    <Pack />
  </AuditPage>
);
