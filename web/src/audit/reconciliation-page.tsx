'use client';

import { CAUSES, type Reconciliation, type Sum } from '@gatewatch/core/audit/reconciliation';
import { count, dateText, money, plural, timeText, UNKNOWN } from '@gatewatch/core/wording/figures';
import { useState } from 'react';
import { call, gatePath, withQuery } from '../api/client';
import { recordLink } from '../records/status';
import { useView } from '../shell/use-view';
import { Choice, type Entered, Field, Form } from '../ui/form';
import { Link } from '../ui/link';
import { Panel } from '../ui/panel';
import { Table } from '../ui/table';
import { AuditPage } from './audit-page';

const sumText = ({ amount, currency }: Sum) => (amount === null ? UNKNOWN : money(amount, currency));

function Result({ result }: { result: Reconciliation }) {
  const { gate, timeZone } = useView().gate;
  const { actions, approved, unattended, withoutApproval, withoutAction, amountColumn, skippedRows } = result;
  const linkTo = (requestId: string) => <Link href={recordLink({ gate, requestId })}>{requestId}</Link>;
  return (
    <>
      <Panel>
        <p className="answer" role="status">
          {count(withoutApproval.length)} of {plural(actions, 'action')} had no approval, and{' '}
          {plural(withoutAction.length, 'approval')} had no action.
        </p>
        <p>
          From {dateText(result.from)} to {dateText(result.to)}. Approved by a person: {count(approved)}. Let
          through by the gate itself: {count(unattended)}.{' '}
          {amountColumn
            ? `Amounts were read from "${amountColumn}".`
            : 'No amounts were compared: name their column above.'}{' '}
          {skippedRows.length > 0 &&
            `Left out as totals or notes: rows ${skippedRows.slice(0, 20).join(', ')}.`}
        </p>
      </Panel>
      <Panel title="Actions with no approval">
        <Table
          label="Actions with no approval"
          rows={withoutApproval}
          empty="None."
          columns={[
            { head: 'Row', cell: ({ row }) => row },
            { head: 'Id', cell: ({ id }) => id || UNKNOWN },
            { head: 'Amount', number: true, cell: sumText },
            { head: 'Why', cell: ({ cause }) => CAUSES[cause] },
            { head: 'Request', cell: ({ request }) => (request ? linkTo(request.requestId) : UNKNOWN) },
            {
              head: 'Its amount',
              number: true,
              cell: ({ request }) => (request ? sumText(request) : UNKNOWN),
            },
          ]}
        />
      </Panel>
      <Panel title="Approvals with no action">
        <Table
          label="Approvals with no action"
          rows={withoutAction}
          empty="None."
          columns={[
            { head: 'Request', cell: ({ requestId }) => linkTo(requestId) },
            { head: 'Business ids', cell: ({ refs }) => refs.join(', ') || UNKNOWN },
            { head: 'Action', cell: ({ action }) => action ?? UNKNOWN },
            { head: 'Amount', number: true, cell: sumText },
            { head: 'Requested', cell: ({ at }) => timeText(at, timeZone) },
          ]}
        />
      </Panel>
    </>
  );
}

function Reconcile() {
  const { gate, from, to, filters } = useView();
  const [result, setResult] = useState<Reconciliation>();
  async function reconcile({ text, data }: Entered) {
    setResult(undefined);
    const reading = Object.fromEntries(
      ['idColumn', 'amountColumn', 'decimal', 'sheet'].map((name) => [name, text(name)]),
    );
    const url = withQuery(gatePath(gate.gate, 'reconciliation'), {
      from,
      to,
      action: filters.action,
      ...reading,
    });
    setResult(await call<Reconciliation>('POST', url, data.get('file')));
  }
  return (
    <>
      <Panel
        title="Compare with what really executed"
        about="The log knows only what the gate reported. Give it the executing system's own export for the same dates, one action a row. The file is not kept."
      >
        <Form submit="Reconcile" onSubmit={reconcile}>
          <Field label="File (CSV, Excel or JSON)" name="file" type="file" required wide />
          <Field
            label="Column of ids"
            name="idColumn"
            hint="Request ids or business ids. Found by its name if blank."
          />
          <Field label="Column of amounts" name="amountColumn" placeholder="amount" />
          <Choice
            label="Decimal mark"
            name="decimal"
            options={[
              ['', 'As the file shows'],
              ['point', 'Point (1,234.50)'],
              ['comma', 'Comma (1.234,50)'],
            ]}
          />
          <Field label="Sheet" name="sheet" hint="For a workbook with several." />
        </Form>
      </Panel>
      {result && <Result result={result} />}
    </>
  );
}

export const ReconciliationPage = () => (
  <AuditPage>
    <Reconcile />
  </AuditPage>
);
