import { DEFAULT_MARGIN } from '@gatewatch/core/experiments/plan';
import { useState } from 'react';
import { gatePath } from '../api/client';
import { change } from '../api/use-api';
import { asOptions } from '../cards/use-cards';
import { useView } from '../shell/use-view';
import { Choice, type Entered, Field, Form } from '../ui/form';
import { Link } from '../ui/link';
import { Empty } from '../ui/loaded';
import { Panel } from '../ui/panel';

const RATIONALE = {
  name: 'Rationale or none',
  hypothesis: "The model's rationale helps people catch more, and does not just raise approvals.",
};

function Fields({ action, versions }: { action: string; versions: string[] }) {
  const { gate, param, go } = useView();
  const candidate = versions.find((version) => version === param('candidate')) ?? versions.at(-1);
  const [control, setControl] = useState(
    versions.find((version) => version === param('control')) ??
      versions.findLast((version) => version !== candidate),
  );
  const idea = param('idea') === 'rationale' ? RATIONALE : undefined;
  const start = async ({ text, number, data }: Entered) => {
    const name = text('name');
    await change('POST', gatePath(gate.gate, 'experiments'), {
      name,
      action,
      hypothesis: text('hypothesis'),
      arms: [control, ...data.getAll('candidate')].map((version) => ({ version })),
      margin: Number(number('margin')) / 100,
    });
    go({ name });
  };
  return (
    <Form submit="Freeze the plan and start" onSubmit={start}>
      <Field label="Name" name="name" defaultValue={idea?.name} required />
      <Choice
        label="Control"
        options={asOptions(versions)}
        value={control}
        onChange={({ target }) => setControl(target.value)}
      />
      <div className="field" role="group" aria-label="Cards to try">
        <span className="field-label">Cards to try</span>
        {versions
          .filter((version) => version !== control)
          .map((version) => (
            <label key={version} className="check">
              <input
                type="checkbox"
                name="candidate"
                value={version}
                defaultChecked={version === candidate}
              />
              {version}
            </label>
          ))}
      </div>
      <Field
        label="Margin, in points"
        name="margin"
        type="number"
        min={1}
        max={50}
        step="any"
        defaultValue={DEFAULT_MARGIN * 100}
        required
        hint="Catch rates closer than this are equivalent."
      />
      <Field label="Hypothesis" name="hypothesis" defaultValue={idea?.hypothesis} wide />
    </Form>
  );
}

export function StartForm({ action, versions }: { action?: string; versions: string[] }) {
  const { link } = useView();
  return (
    <Panel
      title="Start an experiment"
      about="Each request draws a card by lot, so every reviewer sees them all."
    >
      {action !== undefined && versions.length > 1 ? (
        <Fields key={action} action={action} versions={versions} />
      ) : (
        <Empty>
          It takes two versions of a card.{' '}
          <Link href={link('/cards/', { action })}>Register a new version</Link>
        </Empty>
      )}
    </Panel>
  );
}
