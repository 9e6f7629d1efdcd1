'use client';

import { EXCEPTION_KINDS, EXCEPTIONS } from '@gatewatch/core/records/exception-kinds';
import { LISTED_OUTCOMES, type RequestPage, SUBSETS } from '@gatewatch/core/records/request-list';
import { dateText, plural, words } from '@gatewatch/core/wording/figures';
import { useApi } from '../api/use-api';
import { ExportButton } from '../exports/export-button';
import { GatePage } from '../shell/gate-page';
import { useView } from '../shell/use-view';
import { Choice, Field, Form } from '../ui/form';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { findLink } from './find-box';
import { RequestTable, useCursor } from './request-table';

const IN_FORM = ['ref', 'q', 'reviewer', 'action', 'outcome', 'exception', 'only', 'minAmount', 'maxAmount'];
/** Filters that arrive by a link from another page. */
const FROM_LINKS = {
  reason: 'Reason',
  tag: 'Tag',
  hour: 'Hour',
  family: 'Family',
  template: 'Template',
  agentVersion: 'Agent',
};
const ANY = ['', 'Any'] as const;

function Search() {
  const { param, go, here } = useView();
  const given = (name: string) => ({ name, defaultValue: param(name) });
  return (
    <div className="no-print">
      <Panel>
        <Form
          key={IN_FORM.map(param).join('\n')}
          submit="Search"
          onSubmit={async ({ text }) =>
            go({ ...Object.fromEntries(IN_FORM.map((name) => [name, text(name)])), cursor: undefined })
          }
        >
          <Field label="Business id or request id" type="search" {...given('ref')} />
          <Field label="Words on the card" type="search" {...given('q')} />
          <Choice
            label="Outcome"
            options={[ANY, ...LISTED_OUTCOMES.map((outcome) => [outcome, words(outcome)] as const)]}
            {...given('outcome')}
          />
          <Choice
            label="Show"
            options={[['', 'All requests'], ...Object.entries(SUBSETS)]}
            {...given('only')}
          />
          <details className="field wide" open={['exception', 'minAmount', 'maxAmount'].some(param)}>
            <summary className="muted small">More filters</summary>
            <div className="fields" style={{ marginTop: 8 }}>
              <Field label="Reviewer" {...given('reviewer')} />
              <Field label="Action" {...given('action')} />
              <Choice
                label="Exception"
                options={[
                  ['', 'With or without'],
                  ['any', 'Any exception'],
                  ...EXCEPTION_KINDS.map((kind) => [kind, EXCEPTIONS[kind].title] as const),
                ]}
                {...given('exception')}
              />
              <Field label="Amount from" type="number" step="any" {...given('minAmount')} />
              <Field label="Amount up to" type="number" step="any" {...given('maxAmount')} />
            </div>
          </details>
        </Form>
        {Object.keys(FROM_LINKS).some(param) && (
          <div className="row">
            {Object.entries(FROM_LINKS)
              .filter(([name]) => param(name))
              .map(([name, label]) => (
                <Link
                  key={name}
                  className="badge accent"
                  href={here({ [name]: undefined, cursor: undefined })}
                >
                  {label}: {param(name)} <span aria-hidden>×</span>
                  <span className="visually-hidden">(remove this filter)</span>
                </Link>
              ))}
          </div>
        )}
      </Panel>
    </div>
  );
}

function Results() {
  const { filters, param, from, to, gate, link } = useView();
  const asked = Object.fromEntries(
    [...IN_FORM, ...Object.keys(FROM_LINKS)].map((name) => [name, param(name)]),
  );
  const dates = asked.ref ? { from: undefined, to: undefined } : { from, to };
  const page = useApi<RequestPage>('/v1/requests', {
    ...filters,
    ...asked,
    ...dates,
    cursor: useCursor().cursor,
  });
  const period = asked.ref ? 'on any date' : `from ${dateText(from)} to ${dateText(to)}`;
  const everything = link('/requests/', { ...asked, from: gate.firstDay, to: gate.lastDay });
  return (
    <Panel
      title={page.data ? `${plural(page.data.total, 'request')} ${period}` : 'Requests'}
      actions={<ExportButton of="requests" query={{ ...filters, ...asked, ...dates }} />}
    >
      <Loaded from={page} height={320}>
        {(loaded) => (
          <RequestTable
            page={loaded}
            empty={
              asked.ref ? (
                <>
                  No request of this gate matches.{' '}
                  <Link href={findLink(asked.ref)}>Look for the id in every gate</Link>, or try part of it
                  under “Words on the card”.
                </>
              ) : (
                <>
                  No request matches. Remove a filter, or <Link href={everything}>search every date</Link>.
                </>
              )
            }
          />
        )}
      </Loaded>
    </Panel>
  );
}

export function RequestsPage() {
  return (
    <GatePage title="Requests">
      <Search />
      <Results />
    </GatePage>
  );
}
