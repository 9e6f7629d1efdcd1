import {
  type Action,
  MOST_ACTIONS,
  type Reconciliation,
  type ReconciliationQuery,
} from '@gatewatch/core/audit/reconciliation';
import { CellReader, type Value } from '@gatewatch/core/imports/cells';
import { type Plan, planColumns } from '@gatewatch/core/imports/columns';
import type { Field } from '@gatewatch/core/imports/fields';
import type { Quantity } from '@gatewatch/core/imports/numbers';
import { type ImportOptions, importOptionsSchema } from '@gatewatch/core/imports/options';
import { excerpt, isBlank, type Row, Unreadable } from '@gatewatch/core/imports/row';
import { Problem } from '../http/problem';
import { openSourceFile, type SourceFile } from '../imports/source-file';

type ActionFile = Pick<Reconciliation, 'amountColumn' | 'skippedRows'> & { actions: Action[] };

const ID_FIELDS: Field[] = ['requestId', 'refs', 'id'];

const columnsOf = (row: Row): string => `The file has: ${row.columns.slice(0, 40).join(', ')}`;

function actionOf(
  row: Row,
  { sources }: Plan,
  options: ImportOptions,
  cells: CellReader,
  file: ActionFile,
): Action {
  if (row.broken || row.cells.slice(row.columns.length).some((cell) => !isBlank(cell)))
    throw new Problem(400, `Row ${row.number} ${row.broken ?? 'has more cells than the header'}.`);
  const read = (field: Field, index = sources.get(field) ?? -1): Value | undefined => {
    const value = cells.read(field, row.columns[index] ?? '', row.cells[index]);
    if (!(value instanceof Unreadable)) return value;
    throw new Problem(
      400,
      `Row ${row.number}, ${row.columns[index]}: "${excerpt(row.cells[index])}" ${value.message}.`,
    );
  };

  const idColumns = (options.map.requestId ? ID_FIELDS.slice(0, 1) : ID_FIELDS).flatMap(
    (field) => sources.get(field) ?? [],
  );
  if (idColumns.length === 0)
    throw Problem.ofField(
      'idColumn',
      `must name the column of request ids or business ids. ${columnsOf(row)}`,
    );
  const amountAt = sources.get('amount');
  if (amountAt !== undefined) file.amountColumn = row.columns[amountAt] ?? null;
  else if (options.map.amount) throw Problem.ofField('amountColumn', `is not a column. ${columnsOf(row)}`);

  const id = idColumns.map((index) => read('requestId', index)).find((value) => value !== undefined);
  const amount = read('amount') as Quantity | undefined;
  const currency = (read('currency') as string | undefined)?.toUpperCase() ?? amount?.unit;
  return { row: row.number, id: String(id ?? ''), amount: amount?.value ?? null, currency: currency ?? null };
}

async function readOnce(source: SourceFile, options: ImportOptions, cells: CellReader): Promise<ActionFile> {
  const file: ActionFile = { actions: [], amountColumn: null, skippedRows: [] };
  let planned: { columns: string[]; plan: Plan } | undefined;
  for await (const row of source.rows(({ number }) => file.skippedRows.push(number))) {
    const { columns } = row;
    if (planned?.columns !== columns) planned = { columns, plan: planColumns(columns, options) };
    if (file.actions.push(actionOf(row, planned.plan, options, cells, file)) > MOST_ACTIONS)
      throw new Problem(413, 'The file has over a million rows. Reconcile a shorter period.');
  }
  return file;
}

/** Reads a file of what really executed, in any form that an import takes. */
export async function readActions(path: string, query: ReconciliationQuery): Promise<ActionFile> {
  const { idColumn, amountColumn, decimal, sheet, encoding } = query;
  const map = [idColumn && `requestId=${idColumn}`, amountColumn && `amount=${amountColumn}`].filter(Boolean);
  const options = importOptionsSchema.parse({ map, decimal, sheet, encoding });
  const source = await openSourceFile(path, options);
  try {
    if (source.rivalSheets?.length)
      throw Problem.ofField('sheet', `must be one of: ${source.about.sheets?.join(', ')}`);
    const cells = new CellReader(options);
    let file = await readOnce(source, options, cells);
    if (cells.settle()) file = await readOnce(source, options, cells);
    const unclear = [...cells.decimals.values()].find(({ undecided }) => undecided)?.undecided;
    if (unclear)
      throw Problem.ofField('decimal', `must be point or comma: ${unclear} can be read either way`);
    if (file.actions.length === 0) throw new Problem(400, 'The file has no rows under its header.');
    return file;
  } finally {
    source.close?.();
  }
}
