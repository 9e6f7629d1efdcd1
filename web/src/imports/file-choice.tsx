import { type Field as FieldName, FIELDS } from '@gatewatch/core/imports/fields';
import { words } from '@gatewatch/core/wording/figures';
import { Choice, Field } from '../ui/form';
import { Panel } from '../ui/panel';
import { partsOf } from './send-file';
import type { Import } from './use-import';

const ENCODINGS = ['utf-16le', 'windows-1252', 'windows-1250', 'windows-1251', 'shift_jis', 'gb18030'];
const ANSWER_NAMES: Record<string, string> = {
  date: 'Day',
  dateOrder: 'Dates',
  decimal: 'Decimal mark',
  sheet: 'Sheet',
};

/** Undefined for an answer that has a control of its own. */
function nameOf(key: string): string | undefined {
  const [option, subject] = partsOf(key);
  if (option === 'set') return FIELDS[subject as FieldName].label;
  return option === 'outcome' ? `Outcome “${subject}”` : ANSWER_NAMES[option];
}

const asOptions = (names: string[]) => names.map((name) => [name, name] as const);

export function FileChoice({ file, answers, report, choose, answer }: Import) {
  const isOpen = file && !report?.stored;
  const given = Object.entries(answers).filter(([key, value]) => value !== undefined && nameOf(key));
  const setting = (key: string) => ({
    value: answers[key] ?? '',
    onChange: ({ target }: { target: HTMLSelectElement }) => answer({ [key]: target.value || undefined }),
  });
  return (
    <Panel
      title={file?.name ?? 'File'}
      about="CSV, TSV, xlsx, JSON or NDJSON, with a row for each decision or event."
    >
      <div className="fields">
        <Field
          label="File to import"
          type="file"
          // So that choosing the same file again, once mended, counts as a change.
          onClick={({ currentTarget }) => (currentTarget.value = '')}
          onChange={({ target }) => choose(target.files?.[0])}
        />
        {isOpen && (
          <Choice
            label="Zone of times without an offset"
            options={[
              ['', 'The gate’s zone'],
              ...asOptions([...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])]),
            ]}
            {...setting('timeZone')}
          />
        )}
        {isOpen && report?.format !== 'xlsx' && (
          <Choice
            label="Encoding"
            options={[['', 'utf-8'], ...asOptions(ENCODINGS)]}
            {...setting('encoding')}
          />
        )}
      </div>
      {isOpen && given.length > 0 && (
        <div className="row">
          {given.map(([key, value = '']) => (
            <button key={key} title="Withdraw this answer" onClick={() => answer({ [key]: undefined })}>
              {nameOf(key)}: {key.startsWith('outcome') ? words(value) : value} <span aria-hidden>×</span>
            </button>
          ))}
        </div>
      )}
    </Panel>
  );
}
