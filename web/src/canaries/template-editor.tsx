import type { Instance } from '@gatewatch/core/canaries/instantiate';
import { FAMILIES, type Template } from '@gatewatch/core/canaries/template';
import { words } from '@gatewatch/core/wording/figures';
import { call, gatePath } from '../api/client';
import { change } from '../api/use-api';
import { PayloadView } from '../records/payload-view';
import { Choice, type Entered, Field, Form, Labelled } from '../ui/form';
import { Panel } from '../ui/panel';
import {
  readChanges,
  readFields,
  readVariables,
  writeChanges,
  writeFields,
  writeVariables,
} from './template-text';

function templateFrom({ text }: Entered): object {
  const lines = (name: string) => text(name) ?? '';
  const list = (name: string) =>
    lines(name)
      .split(',')
      .map((item) => item.trim())
      .filter(Boolean);
  return {
    ...{
      name: text('name'),
      action: text('action'),
      family: text('family'),
      amountField: text('amountField'),
      refs: list('refs'),
    },
    variables: readVariables(lines('variables')),
    payload: readFields(lines('payload')),
    facts: readFields(lines('facts')),
    defect: {
      ...{ field: text('field'), explanation: text('explanation'), clues: list('clues') },
      payload: readChanges(lines('badPayload')),
      facts: readChanges(lines('badFacts')),
    },
  };
}

function Preview({ bad, good }: { bad: Instance; good: Instance }) {
  const side = (title: string, { prepared }: Instance, note: string | undefined) => (
    <div className="stack tight">
      <h3>{title}</h3>
      <PayloadView payload={{ payload: prepared.payload ?? null, facts: prepared.facts ?? null }} />
      <p className="muted small">{note}</p>
    </div>
  );
  return (
    <div className="columns">
      {side('As a bad canary', bad, `The reviewer is then told: ${bad.secret.defect}`)}
      {side('As a control', good, 'Sound, so rejecting it is a false reject.')}
    </div>
  );
}

export function TemplateEditor({
  gate,
  template,
  onClose,
}: {
  gate: string;
  template: Template;
  onClose(): void;
}) {
  const { name, action, family, variables, payload, facts, amountField, refs, defect } = template;
  const path = gatePath(gate, 'canaries', 'templates');
  const lines = (label: string, field: string, value: string, hint?: string, wide = false) => (
    <Labelled label={label} hint={hint} wide={wide}>
      <textarea
        name={field}
        defaultValue={value}
        rows={Math.max(3, value.split('\n').length + 1)}
        spellCheck={false}
        className="code"
      />
    </Labelled>
  );
  const submit = async (entered: Entered) => {
    if (entered.pressed === 'Preview')
      return (
        <Preview
          {...await call<{ bad: Instance; good: Instance }>('POST', `${path}/preview`, templateFrom(entered))}
        />
      );
    await change('POST', path, templateFrom(entered));
    return onClose();
  };
  return (
    <Panel
      title={name || 'New template'}
      about="Write a sound request, then say what makes it bad. One field a line; {{name}} stands for a variable."
      actions={<button onClick={onClose}>Close</button>}
    >
      <Form submit="Save" also="Preview" onSubmit={submit}>
        <Field label="Name" name="name" defaultValue={name} required autoFocus />
        <Field
          label="Action"
          name="action"
          defaultValue={action}
          hint="One that this gate really asks about."
          required
        />
        <Choice
          label="Family"
          name="family"
          defaultValue={family}
          options={FAMILIES.map((value) => [value, words(value)])}
        />
        {lines(
          'Variables',
          'variables',
          writeVariables(variables),
          'amount 50 to 900 · scaled amount by 0.1 | 0.5 · id in_##### · integer 1 to 9 · date 1 to 30 · choice a | b · email · name',
          true,
        )}
        {lines('Payload, when sound', 'payload', writeFields(payload))}
        {lines('Facts, when sound', 'facts', writeFields(facts))}
        {lines('Payload changes, when bad', 'badPayload', writeChanges(defect.payload))}
        {lines('Facts changes, when bad', 'badFacts', writeChanges(defect.facts))}
        <Field
          label="The wrong field"
          name="field"
          defaultValue={defect.field}
          hint="An edit catches only if it changes this."
          required
        />
        <Field
          label="Clues"
          name="clues"
          defaultValue={defect.clues.join(', ')}
          hint="What the card must show for a miss to count against a person."
        />
        <Field label="The amount’s field" name="amountField" defaultValue={amountField} />
        <Field label="Business ids" name="refs" defaultValue={refs.join(', ')} />
        <Field
          label="What the reviewer is told afterwards"
          name="explanation"
          defaultValue={defect.explanation}
          required
          wide
        />
      </Form>
    </Panel>
  );
}
