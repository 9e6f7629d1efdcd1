'use client';

import type { LibraryEntry } from '@gatewatch/core/canaries/api';
import type { Template } from '@gatewatch/core/canaries/template';
import { count, words } from '@gatewatch/core/wording/figures';
import { useState } from 'react';
import { call, gatePath } from '../api/client';
import { change, useApi } from '../api/use-api';
import { useMetrics } from '../api/use-metrics';
import { GatePage } from '../shell/gate-page';
import { useMay } from '../shell/session';
import { useView } from '../shell/use-view';
import { Badge } from '../ui/badge';
import { ActionButton, Choice, Form } from '../ui/form';
import { Named } from '../ui/glossary';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { RateFigure } from '../ui/rate';
import { Table } from '../ui/table';
import { Term } from '../ui/term';
import { CANARY_TABS } from './tabs';
import { TemplateEditor } from './template-editor';

const blankTemplate = (action = ''): Template => ({
  ...{ name: '', action, family: 'wrong_amount', amountField: 'amount', refs: [] },
  variables: {
    amount: { type: 'amount', min: 50, max: 900 },
    due: { type: 'scaled', of: 'amount', factors: [0.1] },
  },
  payload: { amount: '{{amount}}' },
  facts: { amountDue: '{{amount}}' },
  defect: {
    field: 'amount',
    payload: {},
    facts: { amountDue: '{{due}}' },
    explanation: 'It paid {{amount}} where {{due}} was due.',
    clues: ['{{amount}}', '{{due}}'],
  },
});

function Library() {
  const { gate } = useView().gate;
  const mayManage = useMay('manage');
  const path = gatePath(gate, 'canaries', 'templates');
  const library = useApi<{ templates: LibraryEntry[] }>(path);
  const actions = useMetrics({ gate }, 'action').data?.rows.flatMap(({ group, expiryRate }) =>
    group.action && expiryRate.of > 0 ? group.action : [],
  );
  const [editing, setEditing] = useState<Template>();
  const [drafts, setDrafts] = useState<Template[]>([]);
  const unsaved = drafts.filter(
    ({ name }) => !library.data?.templates.some(({ template }) => template.name === name),
  );

  const standing = ({ template, retired }: LibraryEntry) => {
    if (retired) return <Term means={retired.reason}>Retired</Term>;
    if (!actions || actions.includes(template.action)) return 'In use';
    return (
      <Term means="The gate has not sent this action to a person in the last 28 days, so a canary for it would stand out.">
        Idle
      </Term>
    );
  };
  const adders = (
    <>
      <ActionButton action={() => change('POST', `${path}/starters`)}>Add the starters</ActionButton>
      <button onClick={() => setEditing(blankTemplate(actions?.[0]))}>Write one</button>
    </>
  );
  const controls = ({ template, retired }: LibraryEntry) => (
    <span className="row" style={{ flexWrap: 'nowrap', gap: 12 }}>
      <button className="quiet" onClick={() => setEditing(template)}>
        Edit
      </button>
      {!retired && (
        <ActionButton
          className="quiet"
          action={() => change('DELETE', `${path}/${encodeURIComponent(template.name)}`)}
        >
          Retire
        </ActionButton>
      )}
    </span>
  );

  return (
    <>
      {editing && (
        <TemplateEditor
          key={editing.name}
          gate={gate}
          template={editing}
          onClose={() => setEditing(undefined)}
        />
      )}
      <Panel
        title="Templates"
        about="The lower its catch rate, the harder a template is. One that everybody spots is retired."
        actions={mayManage && adders}
      >
        <Loaded from={library} height={200}>
          {({ templates }) => (
            <Table
              label="Templates"
              rows={templates}
              empty="No templates yet. Deriving them from this gate’s own requests makes the most believable ones."
              columns={[
                {
                  head: 'Template',
                  cell: ({ template }) => (
                    <>
                      {template.name}
                      <div className="muted small">
                        {template.action} · {words(template.family)}
                      </div>
                    </>
                  ),
                },
                { head: 'State', cell: standing },
                { head: 'Uses', number: true, cell: ({ uses }) => count(uses) },
                {
                  head: <Named term="catchRate" />,
                  cell: ({ catchRate }) => <RateFigure rate={catchRate} />,
                },
                {
                  head: <Named term="falseRejectRate" />,
                  cell: ({ falseRejectRate }) => <RateFigure rate={falseRejectRate} />,
                },
                mayManage && { head: <span className="visually-hidden">Change</span>, cell: controls },
              ]}
            />
          )}
        </Loaded>
      </Panel>
      {mayManage && !!actions?.length && (
        <Panel
          title="Derive from real requests"
          about="Drafts take the shape of an action’s requests and none of their customers’ data. Nothing is planted until you save one."
        >
          <Form
            submit="Draft templates"
            onSubmit={async ({ text }) =>
              setDrafts(
                (await call<{ drafts: Template[] }>('POST', `${path}/derive`, { action: text('action') }))
                  .drafts,
              )
            }
          >
            <Choice label="Action" name="action" options={actions.map((action) => [action, action])} />
          </Form>
          {unsaved.length > 0 && (
            <ul className="items divided">
              {unsaved.map((draft) => (
                <li key={draft.name} className="row apart">
                  <span>
                    <Badge>{words(draft.family)}</Badge> {draft.name}
                  </span>
                  <span className="row">
                    <button onClick={() => setEditing(draft)}>Look it over</button>
                    <ActionButton action={() => change('POST', path, draft)}>Save as it is</ActionButton>
                  </span>
                </li>
              ))}
            </ul>
          )}
        </Panel>
      )}
    </>
  );
}

export function CanaryLibraryPage() {
  return (
    <GatePage title="Canaries" tabs={CANARY_TABS} dated={false}>
      <Library />
    </GatePage>
  );
}
