'use client';

import { useState } from 'react';
import { useApi } from '../api/use-api';
import { Page } from '../shell/page';
import { useAddress } from '../shell/use-view';
import { Field } from '../ui/form';
import { Empty, Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { type Document, routesOf } from './openapi';
import { RouteEntry } from './route-entry';

const DOCUMENT = '/v1/openapi.json';
/** What a newcomer needs, in the order they need it. Other groups follow by name. */
const FIRST_GROUPS = ['Ingest', 'Analytics', 'Findings', 'Records', 'Imports', 'Exports'];

function eventsAt(start: number): string {
  const event = (seconds: number, type: string, fields: object) => {
    const at = new Date(start + seconds * 1000).toISOString();
    return JSON.stringify({ id: `r1-${type}`, type, gate: 'example', requestId: 'r1', at, ...fields });
  };
  return [
    event(0, 'requested', { action: 'refund', payload: { amount: 40 } }),
    event(5, 'shown', { reviewer: 'ana', card: { version: 'v1', content: 'Refund $40?' } }),
    event(25, 'decided', { reviewer: 'ana', outcome: 'approve' }),
    event(26, 'executed', { action: 'refund', payload: { amount: 40 } }),
  ].join('\n');
}

function Routes({ document, search }: { document: Document; search: string }) {
  const routes = routesOf(document).filter(({ method, path, summary, tags }) =>
    `${method} ${path} ${summary} ${tags.join(' ')}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  if (routes.length === 0) return <Empty>No route matches. Try a shorter word.</Empty>;
  const groups = new Set([...FIRST_GROUPS, ...routes.flatMap(({ tags }) => tags).sort()]);
  return [...groups].map((group) => {
    const members = routes.filter(({ tags }) => tags.includes(group));
    return (
      members.length > 0 && (
        <Panel key={group} title={group}>
          {members.map((route) => (
            <RouteEntry key={route.method + route.path} route={route} document={document} />
          ))}
        </Panel>
      )
    );
  });
}

export function ReferencePage() {
  const document = useApi<Document>(DOCUMENT);
  const address = useAddress();
  const [search, setSearch] = useState(address.param('q') ?? '');
  const [events] = useState(() => eventsAt(Date.now() - 60_000));
  const find = (q: string) => {
    setSearch(q);
    history.replaceState(null, '', address.here({ q }));
  };
  return (
    <Page
      title="API reference"
      actions={
        <a className="button" href={DOCUMENT} download="gatewatch-openapi.json">
          Download OpenAPI
        </a>
      }
    >
      <p className="answer">
        A gate in any language reports with one POST. Everything on these pages can be read by HTTP too.
      </p>
      <Panel
        title="One request, in plain HTTP"
        about="Send each event as it happens, or several at once. A refusal is application/problem+json, and its detail says what to mend."
      >
        <pre
          tabIndex={0}
        >{`curl ${location.origin}/v1/events -H "Authorization: Bearer $KEY" --data-binary '\n${events}'`}</pre>
      </Panel>
      <div className="fields">
        <Field
          label="Find a route"
          type="search"
          value={search}
          onChange={({ target }) => find(target.value)}
        />
      </div>
      <Loaded from={document} height={400}>
        {(loaded) => <Routes document={loaded} search={search} />}
      </Loaded>
    </Page>
  );
}
