'use client';

import type { CanaryStatus } from '@gatewatch/core/canaries/api';
import { dateText, timeText } from '@gatewatch/core/wording/figures';
import type { ReactNode } from 'react';
import { gatePath } from '../api/client';
import { change, useApi } from '../api/use-api';
import { GatePage } from '../shell/gate-page';
import { useMay } from '../shell/session';
import { useView } from '../shell/use-view';
import { Badge } from '../ui/badge';
import { ActionButton, Field, Form, Labelled } from '../ui/form';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { CANARY_TABS } from './tabs';

const STOPPED_BY = {
  tripwire: 'a canary was reported as executed',
  kill_switch: 'someone used the kill switch',
  failed_drill: 'a drill failed',
};
const SUGGESTED_NOTICE =
  'Some of the requests that you review will be tests. You will not be told which or when. Nothing in a test is carried out, you are told the answer right after deciding, and you can dispute it.';

function Step({ done, title, children }: { done: boolean; title: string; children: ReactNode }) {
  return (
    <li className="stack tight">
      <div className="row">
        <Badge tone={done ? 'healthy' : 'neutral'}>{done ? 'Done' : 'To do'}</Badge>
        <h3>{title}</h3>
      </div>
      {children}
    </li>
  );
}

function Setup({ status }: { status: CanaryStatus }) {
  const {
    gate: { gate, timeZone },
    link,
  } = useView();
  const mayManage = useMay('manage');
  const { armed, disarmed, drillPassedAt, notice, activeTemplates, missing, warnings } = status;
  const post = async (step: string, body?: object) =>
    void (await change('POST', gatePath(gate, 'canaries', step), body));
  return (
    <>
      <Panel>
        <p className="answer">
          {armed
            ? 'Armed: canaries are being planted.'
            : missing.length > 0
              ? `Not armed. It still takes ${new Intl.ListFormat('en').format(missing)}.`
              : 'Ready to be armed.'}
        </p>
        {disarmed && (
          <p className={disarmed.by === 'kill_switch' ? 'notice' : 'notice problem'}>
            Planting stopped on {timeText(disarmed.at, timeZone)}, because {STOPPED_BY[disarmed.by]}.
          </p>
        )}
        {warnings.map((warning) => (
          <p key={warning} className="notice watch">
            {warning}
          </p>
        ))}
        {mayManage && (
          <div className="row">
            {armed ? (
              <ActionButton className="danger" action={() => post('disarm')}>
                Stop planting and withdraw all
              </ActionButton>
            ) : (
              <ActionButton className="primary" disabled={missing.length > 0} action={() => post('arm')}>
                Arm this gate
              </ActionButton>
            )}
            <Link href={link('/settings/')}>Share and caps</Link>
          </div>
        )}
      </Panel>
      <Panel title="What arming takes">
        <ol className="items">
          <Step done={drillPassedAt !== null} title="Pass the drill">
            <p className="muted">
              {drillPassedAt && `Passed on ${dateText(drillPassedAt)}. `}
              The SDK’s drill tries eight ways of making your gate run a canary, in your own CI, and reports
              the result here. The SDK’s README shows how.
            </p>
          </Step>
          <Step done={notice !== null} title="Tell the reviewers">
            {notice && (
              <p className="muted">
                Recorded on {dateText(notice.at)}: <q>{notice.text}</q>
              </p>
            )}
            {!notice && mayManage && (
              <Form
                submit="Record that they were told"
                onSubmit={({ text }) => post('notice', { text: text('text') })}
              >
                <Labelled
                  label="What you told them"
                  hint="Send it yourself first. It also appears on each reviewer’s own page."
                  wide
                >
                  <textarea name="text" rows={3} defaultValue={SUGGESTED_NOTICE} required />
                </Labelled>
              </Form>
            )}
          </Step>
          <Step done={activeTemplates >= 2} title="Have at least two templates">
            <p className="muted">
              {activeTemplates} in use. <Link href={link('/canaries/library/')}>Open the library</Link> to
              derive them from this gate’s own requests.
            </p>
          </Step>
        </ol>
      </Panel>
      {armed && mayManage && (
        <Panel title="Try the wiring" about="Makes one canary due now. It is scored like any other.">
          <Form
            submit="Plant one"
            onSubmit={({ text }) =>
              post('plant', { reviewer: text('reviewer') }).then(
                () => 'The gate gets it with its next claim.',
              )
            }
          >
            <Field label="For reviewer (optional)" name="reviewer" />
          </Form>
        </Panel>
      )}
    </>
  );
}

function Status() {
  const status = useApi<CanaryStatus>(gatePath(useView().gate.gate, 'canaries'));
  return (
    <Loaded from={status} height={400}>
      {(data) => <Setup status={data} />}
    </Loaded>
  );
}

export function CanarySetupPage() {
  return (
    <GatePage title="Canaries" tabs={CANARY_TABS} dated={false}>
      <Status />
    </GatePage>
  );
}
