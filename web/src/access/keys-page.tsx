'use client';

import type { KeySummary } from '@gatewatch/core/access/keys';
import type { Role } from '@gatewatch/core/access/roles';
import { dateText, words } from '@gatewatch/core/wording/figures';
import { change, useApi } from '../api/use-api';
import { Page } from '../shell/page';
import { ActionButton, Choice, type Entered, Field, Form } from '../ui/form';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { ShownOnce } from '../ui/shown-once';
import { Table } from '../ui/table';
import { chosenGates, GateChoice, gatesText } from './gate-choice';

const ROLE_LABELS: Record<Role, string> = {
  gate: 'Gate: reports and claims only',
  reviewer: 'Reviewer: their own record',
  auditor: 'Auditor: reads everything',
  lead: 'Lead: reads and manages',
  admin: 'Admin: everything',
};

const LINK = 'Make a sign-in link';

const HolderFields = () => (
  <>
    <Field label="Name" name="name" hint="For a reviewer, the name that their gate reports." required />
    <Choice label="Role" name="role" options={Object.entries(ROLE_LABELS)} />
    <GateChoice />
  </>
);

const holderOf = (entered: Entered) => ({
  name: entered.text('name'),
  role: entered.text('role'),
  gates: chosenGates(entered),
});

async function grant(entered: Entered) {
  const holder = holderOf(entered);
  if (entered.pressed !== LINK)
    return (
      <ShownOnce what="The key" secret={(await change<{ key: string }>('POST', '/v1/keys', holder)).key} />
    );
  return (
    <ShownOnce
      what="The link works once, within a day. It"
      secret={(await change<{ link: string }>('POST', '/v1/sign-in-links', holder)).link}
    />
  );
}

function Revoke({ id, name, revokedAt }: KeySummary) {
  if (revokedAt) return <span className="muted">Revoked {dateText(revokedAt)}</span>;
  const revoke = async () =>
    confirm(`Revoke "${name}"? Whatever uses it stops working.`) && change('DELETE', `/v1/keys/${id}`);
  return (
    <ActionButton className="quiet" action={revoke}>
      Revoke
    </ActionButton>
  );
}

function AddMember() {
  const add = async (entered: Entered) => {
    await change('POST', '/v1/members', { ...holderOf(entered), email: entered.text('email') });
    return 'Added. They can sign in now.';
  };
  return (
    <Panel title="Add a member" about="Only members can sign in through your identity provider.">
      <Form submit="Add the member" onSubmit={add}>
        <Field label="Email" name="email" type="email" required />
        <HolderFields />
      </Form>
    </Panel>
  );
}

export function KeysPage() {
  const hasProvider = useApi<{ hasProvider: boolean }>('/auth/session').data?.hasProvider;
  return (
    <Page title="Keys" about="Programs use a key. People use a sign-in link, or your identity provider.">
      <Panel title="Give access">
        <Form submit="Make a key" also={LINK} onSubmit={grant}>
          <HolderFields />
        </Form>
      </Panel>
      {hasProvider && <AddMember />}
      <Panel title="Who has access" about="Only a hash of each secret is stored.">
        <Loaded from={useApi<{ keys: KeySummary[] }>('/v1/keys')}>
          {({ keys }) => (
            <Table
              label="Keys"
              rows={keys}
              empty="No key has been made. The admin key comes from GATEWATCH_ADMIN_KEY."
              columns={[
                { head: 'Name', cell: ({ name, email }) => (email ? `${name} (${email})` : name) },
                { head: 'Kind', cell: ({ kind }) => words(kind) },
                { head: 'Role', cell: ({ role }) => words(role) },
                { head: 'Gates', cell: ({ gates }) => gatesText(gates) },
                {
                  head: 'Made',
                  cell: ({ createdAt }) => <span className="figure">{dateText(createdAt)}</span>,
                },
                { head: 'State', cell: (key) => <Revoke {...key} /> },
              ]}
            />
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}
