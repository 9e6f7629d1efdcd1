import { OUTCOME_CHOICES } from '@gatewatch/core/imports/options';
import { describeRowFault, type ImportReport, type Question } from '@gatewatch/core/imports/report';
import { count, plural } from '@gatewatch/core/wording/figures';

function flagFor(question: Question): string {
  switch (question.option) {
    case 'set':
      return `--map ${question.field}=COLUMN or --set ${question.field}=VALUE`;
    case 'map':
      return `--map ${question.field}=COLUMN`;
    case 'outcome':
      return `--outcome 'WORD=MEANING', where the meaning is one of: ${OUTCOME_CHOICES.join(', ')}`;
    case 'date':
      return '--date YYYY-MM-DD or --map decidedAt=COLUMN';
    case 'dateOrder':
      return '--date-order day-first or --date-order month-first';
    case 'decimal':
      return '--decimal point or --decimal comma';
    case 'sheet':
      return '--sheet NAME';
  }
}

/** A file's words must not be able to move a terminal's cursor. */
const printable = (lines: string[]) => lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n');

/** How a file was read, for a terminal. */
export function summaryText({ sheet, columns, gates, outcomes, notes }: ImportReport): string {
  const read = columns.flatMap(({ name, field }) =>
    !field ? [] : name === field ? name : `${name} → ${field}`,
  );
  const unread = columns.filter(({ field }) => !field).map(({ name }) => name);
  const tally = Object.entries(outcomes).map(([outcome, rows]) => `${count(rows)} ${outcome}`);
  const listed = (title: string, items: string[]) =>
    items.length > 0 ? [`${title}: ${items.join(', ')}`] : [];
  return printable([
    ...listed('Sheet', sheet ? [sheet] : []),
    ...listed('Columns read', read),
    ...listed('Columns not read', unread),
    ...gates.map(
      ({ gate, rows, firstAt, lastAt }) => `Gate ${gate}: ${plural(rows, 'row')}, ${firstAt} to ${lastAt}`,
    ),
    ...listed('Outcomes', tally),
    ...notes,
  ]);
}

/** What stands in the way of an import, and the flags that would settle it. */
export function obstaclesText({ questions, faults, faultCount }: ImportReport): string {
  return printable([
    'Nothing was stored.',
    ...questions.flatMap((question) => [`  ${question.message}`, `    Add ${flagFor(question)}`]),
    ...faults.map((fault) => `  ${describeRowFault(fault)}`),
    ...(faultCount > faults.length ? [`  and ${plural(faultCount - faults.length, 'more fault')}`] : []),
  ]);
}
