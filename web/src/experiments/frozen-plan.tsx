import type { Experiment } from '@gatewatch/core/experiments/plan';
import { count, points, timeText } from '@gatewatch/core/wording/figures';
import { gatePath } from '../api/client';
import { change } from '../api/use-api';
import { useMay } from '../shell/session';
import { useView } from '../shell/use-view';
import { ActionButton } from '../ui/form';
import { Panel } from '../ui/panel';

export function FrozenPlan({ experiment }: { experiment: Experiment }) {
  const { gate, timeZone } = useView().gate;
  const { name, action, hypothesis, margin, startsAt, endsAt, salt, frozen, state } = experiment;
  const stop = async () => {
    if (confirm(`Stop "${name}"? It cannot be resumed.`))
      await change('POST', gatePath(gate, 'experiments', name, 'stop'));
  };
  const mayStop = useMay('manage') && state !== 'ended';
  return (
    <Panel
      title="The plan"
      about="Frozen in the log. It can be stopped, never changed."
      actions={
        mayStop && (
          <ActionButton className="danger" action={stop}>
            Stop the experiment
          </ActionButton>
        )
      }
    >
      <dl className="facts">
        <dt>Action</dt>
        <dd>{action}</dd>
        <dt>Hypothesis</dt>
        <dd>{hypothesis ?? 'None given'}</dd>
        <dt>Equivalent within</dt>
        <dd>{points(margin).slice(1)} points of catch rate</dd>
        <dt>Requests from</dt>
        <dd>{timeText(startsAt, timeZone)}</dd>
        <dt>Until</dt>
        <dd>{endsAt ? timeText(endsAt, timeZone) : 'No end is set'}</dd>
        <dt>Frozen</dt>
        <dd>
          {timeText(frozen.at, timeZone)} by {frozen.by}, at position {count(frozen.position)} of the log
        </dd>
        <dt>Salt</dt>
        <dd>
          <code>{salt}</code>
        </dd>
      </dl>
    </Panel>
  );
}
