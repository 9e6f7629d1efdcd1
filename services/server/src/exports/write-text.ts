import type { Cell, ColumnType } from '@gatewatch/core/exports/columns';
import { utcDate } from '@gatewatch/core/time/calendar';
import { type Options, stringify } from 'csv-stringify/sync';
import { cellsOf, type Dataset } from './dataset';

type Spelling = Partial<Record<ColumnType, (cell: never) => unknown>>;

const ROWS_PER_CHUNK = 1000;
const BYTE_ORDER_MARK = '\uFEFF';
const TIMES: Spelling = { time: (time: number) => new Date(time).toISOString(), date: utcDate };

async function* rowsOf({ columns, batches }: Dataset, spelling: Spelling): AsyncGenerator<unknown[][]> {
  const spelled = (cell: Cell, type: ColumnType) => {
    const spell = spelling[type];
    return cell === null || !spell ? cell : spell(cell as never);
  };
  for await (const batch of batches) {
    for (let start = 0; start < batch.numRows; start += ROWS_PER_CHUNK) {
      const some = batch.slice(start, start + ROWS_PER_CHUNK);
      const table = Object.entries(columns).map(([name, type]) =>
        cellsOf(some, name, type).map((cell) => spelled(cell, type)),
      );
      yield Array.from({ length: some.numRows }, (_, row) => table.map((cells) => cells[row]));
    }
  }
}

const CSV: Options = {
  escape_formulas: true,
  // Quoted, so that a spreadsheet which splits on semicolons or tabs cannot start a cell inside a text.
  quoted_match: /[;\t\r]/,
  cast: { number: (number) => ({ value: String(number), escape_formulas: false }), boolean: String },
};

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. The mark tells Excel that it is UTF-8. */
export async function* writeCsv(dataset: Dataset): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + stringify([Object.keys(dataset.columns)]);
  const list = (items: string[]) => (items.length > 0 ? JSON.stringify(items) : null);
  for await (const rows of rowsOf(dataset, { ...TIMES, list })) yield stringify(rows, CSV);
}

export async function* writeNdjson(dataset: Dataset): AsyncGenerator<string> {
  const names = Object.keys(dataset.columns);
  const line = (cells: unknown[]) =>
    JSON.stringify(Object.fromEntries(names.map((name, at) => [name, cells[at]])));
  for await (const rows of rowsOf(dataset, { ...TIMES, json: JSON.parse }))
    yield `${rows.map(line).join('\n')}\n`;
}
