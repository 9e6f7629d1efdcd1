import { FIELDS } from '@gatewatch/core/imports/fields';
import { OUTCOME_CHOICES } from '@gatewatch/core/imports/options';
import type { ImportReport, Question } from '@gatewatch/core/imports/report';
import { words } from '@gatewatch/core/wording/figures';
import { Choice, Field, Form } from '../ui/form';
import { Panel } from '../ui/panel';
import type { Answers } from './send-file';

type Option = readonly [value: string, label: string];

const keyOf = (question: Question): string =>
  [
    question.option,
    ...('field' in question ? [question.field] : 'word' in question ? [question.word] : []),
  ].join(' ');

const asOptions = (names: string[]): Option[] => names.map((name) => [name, name]);

function Control({ question, report }: { question: Question; report: ImportReport }) {
  const name = keyOf(question);
  const choice = (label: string, options: Option[], key = name) => (
    <Choice name={key} label={label} options={[['', 'Choose…'], ...options]} />
  );
  const columns = asOptions(report.columns.map((column) => column.name));
  switch (question.option) {
    case 'set':
      return (
        <>
          <Field name={name} label={`${FIELDS[question.field].label} for every row`} />
          {choice('Or read it from', columns, `map ${question.field}`)}
        </>
      );
    case 'date':
      return (
        <>
          <Field name={name} type="date" label="Day of these decisions" />
          {choice('Or read times from', columns, 'map decidedAt')}
        </>
      );
    case 'map':
      return choice('Column', columns);
    case 'outcome':
      return choice(
        'Meaning',
        OUTCOME_CHOICES.map((outcome) => [
          outcome,
          outcome === 'skip' ? 'Leave these rows out' : words(outcome),
        ]),
      );
    case 'dateOrder':
      return choice('Dates', [
        ['day-first', 'Day first: 31/01/2026'],
        ['month-first', 'Month first: 01/31/2026'],
      ]);
    case 'decimal':
      return choice('Decimal mark', [
        ['point', 'Point: 1,234.50'],
        ['comma', 'Comma: 1.234,50'],
      ]);
    case 'sheet':
      return choice('Sheet', asOptions(report.sheets ?? []));
  }
}

export function Questions({ report, onAnswer }: { report: ImportReport; onAnswer(changes: Answers): void }) {
  return (
    <Panel title="Questions" about="The file leaves these open, and Gatewatch does not guess.">
      <Form
        submit="Check again"
        onSubmit={async ({ data, text }) =>
          onAnswer(
            Object.fromEntries([...data.keys()].flatMap((key) => (text(key) ? [[key, text(key)]] : []))),
          )
        }
      >
        {report.questions.map((question) => (
          <div key={keyOf(question)} className="field wide" role="group" aria-label={question.message}>
            <p>{question.message}</p>
            <div className="fields">
              <Control question={question} report={report} />
            </div>
          </div>
        ))}
      </Form>
    </Panel>
  );
}
