import { firstDecisionCurl } from '@gatewatch/core/events/first-decision';
import { useState } from 'react';
import { change } from '../api/use-api';
import { useMay } from '../shell/session';
import { ActionButton } from '../ui/form';
import { Link } from '../ui/link';
import { Panel } from '../ui/panel';

/** What an empty install shows: the shortest ways to a first number. */
export function Connect() {
  const [key, setKey] = useState('YOUR_KEY');
  const [decidedAt] = useState(() => new Date().toISOString());
  const makeKey = async () =>
    setKey((await change<{ key: string }>('POST', '/v1/keys', { name: 'first gate', role: 'gate' })).key);
  return (
    <>
      <p className="answer">No gate has reported yet. A gate appears here with its first event.</p>
      <Panel
        title="Record a decision"
        about="Send one call for each decision that a person makes."
        actions={useMay('administer') && <ActionButton action={makeKey}>Make a key for this</ActionButton>}
      >
        <pre>{firstDecisionCurl(location.origin, key, decidedAt)}</pre>
      </Panel>
      <div className="columns">
        <Panel title="Bring your history">
          <p>
            <Link href="/import/">Import a file</Link> of past decisions, or run:
          </p>
          <pre>npx gatewatch import decisions.csv</pre>
        </Panel>
        <Panel title="Look around first">
          <p>The demo fills a folder of its own with simulated gates.</p>
          <pre>npm run demo</pre>
        </Panel>
      </div>
    </>
  );
}
