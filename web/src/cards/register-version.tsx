import { gatePath } from '../api/client';
import { change } from '../api/use-api';
import { useMay } from '../shell/session';
import { useView } from '../shell/use-view';
import { Field, Form, Labelled } from '../ui/form';
import { Panel } from '../ui/panel';

export function RegisterVersion({ action: usualAction }: { action?: string }) {
  const { gate } = useView();
  if (!useMay('manage')) return null;
  return (
    <Panel
      title="Register a new version"
      about="So that an experiment can use it before anyone has seen it. Your gate still draws the card."
    >
      <Form
        submit="Register"
        onSubmit={async ({ text }) => {
          const card = { version: text('version'), content: text('content') };
          await change('POST', gatePath(gate.gate, 'cards'), { action: text('action'), card });
          return `${card.version} is registered.`;
        }}
      >
        <Field key={usualAction} label="For the action" name="action" defaultValue={usualAction} required />
        <Field label="New version" name="version" required hint="As your gate will send it." />
        <Labelled label="Sample text" wide hint="Optional. Use made-up values.">
          <textarea name="content" rows={3} />
        </Labelled>
      </Form>
    </Panel>
  );
}
