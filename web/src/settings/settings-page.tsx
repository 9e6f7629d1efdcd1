'use client';

import { ACTION_SETTINGS, type Settings, settingsSchema } from '@gatewatch/core/settings/gate-settings';
import type { GateSettings, LoggedChange, Overrides } from '@gatewatch/core/settings/overrides';
import { timeText } from '@gatewatch/core/wording/figures';
import { Fragment } from 'react';
import { z } from 'zod';
import { gatePath } from '../api/client';
import { change, useApi } from '../api/use-api';
import { useMetrics } from '../api/use-metrics';
import { GatePage } from '../shell/gate-page';
import { useMay } from '../shell/session';
import { useView } from '../shell/use-view';
import { Choice, type Entered, Field, Form } from '../ui/form';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Table } from '../ui/table';
import { LABELS, SECTIONS, type SettingLabel, typed } from './setting-labels';

type Name = keyof Settings;

function numberSchemaOf(name: Name): z.ZodNumber | undefined {
  const schema: z.ZodType = settingsSchema.shape[name];
  const inner = schema instanceof z.ZodNullable ? schema.unwrap() : schema;
  return inner instanceof z.ZodNumber ? inner : undefined;
}

/** What differs from the stored overrides. A field left blank goes back to what it inherits. */
function changesIn({ text, data }: Entered, stored: Overrides): Record<string, unknown> {
  const changed = ([...data.keys()] as Name[]).filter(
    (name) => (text(name) ?? '') !== typed(name, stored[name]),
  );
  const valueOf = (name: Name, value: string) =>
    numberSchemaOf(name)
      ? Number(value) / (LABELS[name]?.percent ? 100 : 1)
      : name === 'standingControl'
        ? value === 'true'
        : value;
  return Object.fromEntries(
    changed.map((name) => [name, text(name) === undefined ? null : valueOf(name, text(name) as string)]),
  );
}

function Setting({
  name,
  own,
  inherited,
  disabled,
}: {
  name: Name;
  own: unknown;
  inherited: unknown;
  disabled: boolean;
}) {
  const { label, hint, options } = LABELS[name] as SettingLabel;
  const shared = { name, label, hint, disabled, defaultValue: typed(name, own) };
  if (options) {
    const usual = options.find(([value]) => value === String(inherited))?.[1];
    return <Choice {...shared} options={[['', `As usual: ${usual?.toLowerCase()}`], ...options]} />;
  }
  const number = numberSchemaOf(name);
  const bounds = number && {
    type: 'number',
    step: 'any',
    min: typed(name, number.minValue),
    max: typed(name, number.maxValue),
  };
  return <Field {...shared} {...bounds} placeholder={typed(name, inherited) || 'None'} />;
}

const describe = ({ changes }: LoggedChange): string =>
  changes
    .map(
      ({ name, from, to }) =>
        `${LABELS[name]?.label ?? name}: ${typed(name, from) || 'usual'} → ${typed(name, to) || 'usual'}`,
    )
    .join('; ');

function SettingsForm({ settings }: { settings: GateSettings }) {
  const {
    gate: { gate, timeZone, firstDay, lastDay },
    param,
    go,
  } = useView();
  const mayManage = useMay('manage');
  const action = param('action');
  const seen =
    useMetrics({ gate, from: firstDay, to: lastDay }, 'action').data?.rows.flatMap(
      ({ group }) => group.action ?? [],
    ) ?? [];
  const actions = [
    ...new Set([...seen, ...settings.actions.map((entry) => entry.action), ...(action ? [action] : [])]),
  ].sort();
  const own = action
    ? (settings.actions.find((entry) => entry.action === action)?.overrides ?? {})
    : settings.gate;
  const inherited = { ...settings.defaults, ...(action && settings.gate) };
  const save = async (entered: Entered) => {
    await change('PATCH', gatePath(gate, 'settings'), { action, changes: changesIn(entered, own) });
    return 'Saved, and the numbers follow it.';
  };
  const chooser = (
    <select
      aria-label="Settings for"
      value={action ?? ''}
      onChange={({ target }) => go({ action: target.value })}
    >
      <option value="">The whole gate</option>
      {actions.map((name) => (
        <option key={name} value={name}>
          Only {name}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <Panel
        title={action ? `Settings for ${action}` : 'Settings for the whole gate'}
        about="A blank field takes the usual value, shown in grey. Every change is logged."
        actions={chooser}
      >
        <Form key={action} submit="Save" onSubmit={save}>
          {Object.entries(SECTIONS).map(([title, section]) => {
            const names = (Object.keys(section) as Name[]).filter(
              (name) => !action || ACTION_SETTINGS.includes(name),
            );
            return (
              <Fragment key={title}>
                <h3 className="field wide divided">{title}</h3>
                {names.map((name) => (
                  <Setting
                    key={name}
                    name={name}
                    own={own[name]}
                    inherited={inherited[name]}
                    disabled={!mayManage}
                  />
                ))}
              </Fragment>
            );
          })}
        </Form>
      </Panel>
      <Panel title="Changes">
        <Table
          label="Changes to settings"
          rows={settings.changes}
          empty="Nothing has been changed."
          columns={[
            { head: 'When', cell: ({ at }) => <span className="figure">{timeText(at, timeZone)}</span> },
            { head: 'Who', cell: ({ actor }) => actor },
            { head: 'For', cell: (logged) => logged.action ?? 'The whole gate' },
            { head: 'What', cell: describe },
          ]}
        />
      </Panel>
    </>
  );
}

function StoredSettings() {
  const { gate } = useView().gate;
  return (
    <Loaded from={useApi<GateSettings>(gatePath(gate, 'settings'))} height={600}>
      {(settings) => <SettingsForm key={gate} settings={settings} />}
    </Loaded>
  );
}

export function SettingsPage() {
  return (
    <GatePage title="Settings" dated={false}>
      <StoredSettings />
    </GatePage>
  );
}
