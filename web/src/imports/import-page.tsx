'use client';

import {
  describeStored,
  type ImportProgress,
  type ImportReport,
  isReady,
} from '@gatewatch/core/imports/report';
import { localTime } from '@gatewatch/core/time/calendar';
import { count, plural, UNKNOWN } from '@gatewatch/core/wording/figures';
import { withQuery } from '../api/client';
import { Page } from '../shell/page';
import { useMay, useSession } from '../shell/session';
import { Link } from '../ui/link';
import { Empty } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Table } from '../ui/table';
import { ColumnMapping } from './column-mapping';
import { FileChoice } from './file-choice';
import { Preview } from './preview';
import { Questions } from './questions';
import { type Import, useImport } from './use-import';

function headline({ report, progress, failure }: Import): string {
  if (progress)
    return progress.of
      ? `Storing: ${count(progress.rows)} of ${plural(progress.of, 'row')}.`
      : `Checking: ${plural(progress.rows, 'row')} so far.`;
  if (failure) return 'The file was not imported.';
  if (!report) return 'Choose a file of past decisions. All of it is checked before any is stored.';
  const { rows, stored, questions, faultCount } = report;
  if (stored) return describeStored(rows, stored);
  if (isReady(report)) return `${plural(rows, 'row')} can be imported.`;
  const needs = [
    questions.length > 0 && `${plural(questions.length, 'question')} to answer`,
    faultCount > 0 && `${plural(faultCount, 'fault')} to mend`,
  ];
  return `Nothing is stored yet: the file has ${needs.filter(Boolean).join(' and ')}.`;
}

const Progress = ({ rows, of }: ImportProgress) => (
  <progress aria-label="Progress" value={of && rows} max={of} data-loading />
);

function Summary({ report, onStore }: { report: ImportReport; onStore(): void }) {
  const { gates } = useSession();
  const overviewOf = ({ gate, firstAt, lastAt }: ImportReport['gates'][number]) => {
    const zone = gates.find((known) => known.gate === gate)?.timeZone ?? 'UTC';
    const [from, to] = [firstAt, lastAt].map((at) => localTime(Date.parse(at), zone).date);
    return withQuery('/overview/', { gate, from, to });
  };
  const tally = Object.entries(report.outcomes).map(([outcome, rows]) => `${count(rows)} ${outcome}`);
  return (
    <Panel
      title={report.stored ? 'Imported' : 'To be imported'}
      about="The log is append-only, so an import cannot be undone. Importing a file again adds nothing twice."
      actions={
        !report.stored && (
          <button className="primary" onClick={onStore}>
            Import {plural(report.rows, 'row')}
          </button>
        )
      }
    >
      <ul className="items">
        {report.gates.map((gate) => (
          <li key={gate.gate}>
            {report.stored ? (
              <Link href={overviewOf(gate)}>Open {gate.gate}</Link>
            ) : (
              <strong>{gate.gate}</strong>
            )}{' '}
            <span className="muted">{plural(gate.rows, 'row')}</span>
          </li>
        ))}
      </ul>
      {tally.length > 0 && <p>Outcomes: {tally.join(', ')}.</p>}
      {report.notes.map((note) => (
        <p key={note} className="notice">
          {note}
        </p>
      ))}
    </Panel>
  );
}

function Faults({ faults, faultCount }: ImportReport) {
  const shown = faults.length < faultCount ? `The first ${faults.length} of ${count(faultCount)}. ` : '';
  return (
    <Panel
      title="Faults"
      about={`${shown}Mend them in the file and choose it again, or change what a column is read as.`}
    >
      <Table
        label="Faults in the file"
        rows={faults}
        columns={[
          { head: 'Row', cell: ({ row }) => row, number: true },
          { head: 'Column', cell: ({ column }) => column ?? UNKNOWN },
          { head: 'Value', cell: ({ value }) => value ?? UNKNOWN },
          { head: 'Fault', cell: ({ message }) => message },
        ]}
      />
    </Panel>
  );
}

function Steps() {
  const state = useImport();
  const { report, progress, failure, answers, answer } = state;
  const checked = report?.stored ? undefined : report;
  return (
    <>
      <p className="answer" role="status">
        {headline(state)}
      </p>
      {progress && <Progress {...progress} />}
      {failure && (
        <p className="notice problem" role="alert">
          {failure}
        </p>
      )}
      <div className="stack" inert={state.storing}>
        <FileChoice {...state} />
        {report && isReady(report) && !progress && !failure && (
          <Summary report={report} onStore={state.store} />
        )}
        {checked && checked.questions.length > 0 && <Questions report={checked} onAnswer={answer} />}
        {checked && checked.faultCount > 0 && <Faults {...checked} />}
        {checked && checked.preview.length > 0 && (
          <Preview items={checked.preview} timeZone={answers.timeZone} />
        )}
        {checked && <ColumnMapping columns={checked.columns} onAnswer={answer} />}
        {!state.file && (
          <Panel
            title="What a file needs"
            about="Headers are matched whatever their case and spacing. You are asked for anything that is missing."
          >
            <pre tabIndex={0}>
              {
                'gate,action,reviewer,outcome,shown_at,decided_at\nsupport,refund,ana,approved,2026-03-02 09:30:05,2026-03-02 09:30:25'
              }
            </pre>
          </Panel>
        )}
      </div>
    </>
  );
}

export function ImportPage() {
  return (
    <Page title="Import">
      {useMay('manage') ? (
        <Steps />
      ) : (
        <Empty>Importing takes the lead or admin role. Ask an admin for a key.</Empty>
      )}
    </Page>
  );
}
