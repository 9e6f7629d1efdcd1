import { FIELD_NAMES, FIELDS } from '@gatewatch/core/imports/fields';
import type { ColumnSummary } from '@gatewatch/core/imports/report';
import { Choice } from '../ui/form';
import { Panel } from '../ui/panel';
import type { Answers } from './send-file';

const OPTIONS = [
  ['', 'Not read'] as const,
  ...FIELD_NAMES.map((field) => [field, FIELDS[field].label] as const),
];

export function ColumnMapping({
  columns,
  onAnswer,
}: {
  columns: ColumnSummary[];
  onAnswer(changes: Answers): void;
}) {
  const remap = ({ name, field: before }: ColumnSummary, field: string) =>
    onAnswer({
      ...(before && { [`map ${before}`]: '' }),
      ...(field && { [`map ${field}`]: name, [`set ${field}`]: undefined }),
    });
  return (
    <Panel title="Columns" about="What each column is read as. Change any that is wrong.">
      <div className="fields" style={{ overflowWrap: 'anywhere' }}>
        {columns.map((column) => (
          <Choice
            key={column.name}
            label={column.name}
            hint={column.example === null ? 'Empty in the first rows' : `For example ${column.example}`}
            options={OPTIONS}
            value={column.field ?? ''}
            onChange={({ target }) => remap(column, target.value)}
          />
        ))}
      </div>
    </Panel>
  );
}
