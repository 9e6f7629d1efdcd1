import type { Erased } from '@gatewatch/core/audit/erasure';
import { plural } from '@gatewatch/core/wording/figures';
import { call, gatePath } from '../api/client';
import { change } from '../api/use-api';
import { useView } from '../shell/use-view';
import { type Entered, Field, Form } from '../ui/form';
import { Panel } from '../ui/panel';

const extent = ({ entries, requests }: Erased) =>
  `${plural(entries, 'entry', 'entries')}, in ${plural(requests, 'request')}`;

const done = (erased: Erased) => (
  <p className="notice">
    {erased.entries > 0 ? `Erased from ${extent(erased)}.` : 'Nothing was left to erase.'}
  </p>
);

async function erasePerson({ text }: Entered) {
  const aliases = text('aliases')
    ?.split(';')
    .flatMap((alias) => alias.trim() || []);
  const person = { name: text('name'), aliases, reason: text('reason') };
  const found = await call<Erased>('POST', '/v1/people/erasure', { ...person, dryRun: true });
  if (found.entries === 0)
    return <p className="notice">The log does not hold this name. Check its spelling.</p>;
  if (!confirm(`Erase "${person.name}" from ${extent(found)}? This cannot be undone.`)) return undefined;
  return done(await change<Erased>('POST', '/v1/people/erasure', person));
}

export function ErasureForms() {
  const { gate, param } = useView();
  async function eraseRequest({ text }: Entered) {
    const id = text('id') ?? '';
    if (!confirm(`Erase the content of request ${id}? This cannot be undone.`)) return undefined;
    return done(
      await change<Erased>('POST', gatePath(gate.gate, 'requests', id, 'erasure'), {
        reason: text('reason'),
      }),
    );
  }
  const reason = <Field label="Reason" name="reason" hint="Stays on record. A ticket number will do." />;
  return (
    <div className="columns">
      <Panel
        title="Erase a request"
        about="Its card, payload, business ids, free text and names go. Its id, action, amount, times and outcome stay."
      >
        <Form submit="Erase the request" danger onSubmit={eraseRequest}>
          <Field label="Request id" name="id" defaultValue={param('id')} required />
          {reason}
        </Form>
      </Panel>
      <Panel
        title="Erase a person"
        about="A pseudonym replaces their name in every gate, and their keys are revoked. You see the extent first."
      >
        <Form submit="Erase the person" danger onSubmit={erasePerson}>
          <Field label="Name, as the gate reports it" name="name" required />
          <Field label="Other spellings" name="aliases" hint="Separate them with semicolons." />
          {reason}
        </Form>
      </Panel>
    </div>
  );
}
