import type { Finding } from '@gatewatch/core/findings/finding';
import { FINDING_TITLES } from '@gatewatch/core/findings/judge';
import { dateText } from '@gatewatch/core/wording/figures';
import { useState } from 'react';
import { gatePath } from '../api/client';
import { change } from '../api/use-api';
import { useMay } from '../shell/session';
import { useView } from '../shell/use-view';
import { Field, Form } from '../ui/form';
import { Link } from '../ui/link';
import { StateBadge } from './state-badge';

function FindingItem({ finding, withAdvice }: { finding: Finding; withAdvice: boolean }) {
  const {
    id,
    gate,
    kind,
    level,
    reviewer,
    action,
    cardVersion,
    summary,
    evidence,
    advice,
    requests,
    openedAt,
    acknowledged,
  } = finding;
  const view = useView();
  const [noting, setNoting] = useState(false);
  const mayAcknowledge = useMay('manage') && view.to >= view.gate.today && !acknowledged;
  const about = Object.fromEntries(
    Object.entries({ reviewer, action, cardVersion }).filter(([, value]) => value !== undefined),
  );
  const acknowledge = async (note?: string) => {
    await change('POST', gatePath(gate, 'findings', id, 'acknowledgement'), { note });
    setNoting(false);
  };
  return (
    <li className="stack tight">
      <div className="row">
        <StateBadge state={level} />
        <h3>{FINDING_TITLES[kind]}</h3>
        {reviewer && <Link href={view.link('/reviewer/', { reviewer })}>{reviewer}</Link>}
        {(action ?? cardVersion) && <span className="muted">{action ?? `card ${cardVersion}`}</span>}
        {openedAt && <span className="muted small">open since {dateText(openedAt)}</span>}
      </div>
      <p>
        {summary} {typeof evidence.line === 'string' && <q>{evidence.line}</q>}
      </p>
      {withAdvice && <p className="muted">{advice}</p>}
      {acknowledged && (
        <p className="notice small">
          Acknowledged by {acknowledged.by} on {dateText(acknowledged.at)}: {acknowledged.note}
        </p>
      )}
      <div className="row small" style={{ gap: 16 }}>
        <Link href={view.link('/requests/', { from: view.from, to: view.to, ...about, ...requests })}>
          See the requests
        </Link>
        {mayAcknowledge && (
          <button className="quiet" aria-expanded={noting} onClick={() => setNoting(!noting)}>
            Acknowledge
          </button>
        )}
      </div>
      {noting && (
        <Form submit="Save the note" onSubmit={({ text }) => acknowledge(text('note'))}>
          <Field label="What is being done" name="note" required wide autoFocus />
        </Form>
      )}
    </li>
  );
}

const SHOWN_AT_FIRST = 3;

/** `adviceGiven` is advice that the page has stated already. */
export function FindingList({ findings, adviceGiven }: { findings: Finding[]; adviceGiven?: string | null }) {
  const [all, setAll] = useState(false);
  const hidden = all || findings.length === SHOWN_AT_FIRST + 1 ? [] : findings.slice(SHOWN_AT_FIRST);
  return (
    <ul className="items">
      {findings.slice(0, findings.length - hidden.length).map((finding) => (
        <FindingItem key={finding.id} finding={finding} withAdvice={finding.advice !== adviceGiven} />
      ))}
      {hidden.length > 0 && (
        <li>
          <button className="quiet" onClick={() => setAll(true)}>
            Show {hidden.length} more findings:{' '}
            {[...new Set(hidden.map(({ kind }) => FINDING_TITLES[kind].toLowerCase()))].join(', ')}
          </button>
        </li>
      )}
    </ul>
  );
}
