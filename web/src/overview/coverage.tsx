import type { Signal } from '@gatewatch/core/fold/coverage';
import { useView } from '../shell/use-view';
import { Panel } from '../ui/panel';

/** What to send, and what it would make measurable. */
const GAINS: Partial<Record<Signal, [send: string, gain: string]>> = {
  test: ['Canaries, or requests labelled as tests', 'the catch rate: the only measure of the control itself'],
  readTime: ['shown with a reviewer, or readMs', 'time on the card, apart from waiting; fatigue'],
  cardContent: [
    'The card’s content',
    'what the reviewer saw, for auditors; a reading budget that fits the card',
  ],
  requestTime: ['The time of the request', 'elapsed time, and hours of the day'],
  executed: ['executed', 'whether what ran is what was approved, and whether anything ran without approval'],
  unattended: [
    'tallied, or requests with route auto',
    'the gate rate: how much of the agent’s work reaches a person',
  ],
  undone: ['undone', 'how much is later reversed; advice on loosening the gate'],
  reason: ['A reason with each rejection', 'where the agent goes wrong'],
  amount: ['Amounts', 'what a ceiling would change'],
  trigger: ['Triggers', 'which rules send cards that nobody ever stops'],
  expired: ['expired', 'how often nobody answers, and approvals by timeout'],
  trace: ['trace_opened', 'whether the card holds the facts that reviewers need'],
};

export function Coverage() {
  const { reports } = useView().gate;
  const missing = Object.entries(GAINS).filter(([signal]) => !reports.includes(signal as Signal));
  if (missing.length === 0) return null;
  return (
    <Panel
      title="Not measurable yet"
      about="The gate has never reported these, so no number or finding rests on them."
    >
      <dl className="facts">
        {missing.map(([signal, [send, gain]]) => (
          <div key={signal} style={{ display: 'contents' }}>
            <dt>{/^[a-z]/.test(send) ? <code>{send}</code> : send}</dt>
            <dd>Would show {gain}.</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
