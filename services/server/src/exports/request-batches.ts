import { buffer } from 'node:stream/consumers';
import { REQUEST_COLUMNS } from '@gatewatch/core/exports/columns';
import { type Data, makeData, type RecordBatch, RecordBatchReader, Utf8, type Vector } from 'apache-arrow';
import { gatesReporting, type Scope } from '../analytics/scope';
import { exceptionsIn } from '../records/exception-counts';
import type { People } from '../rollup/people';
import type { ClickHouse } from '../stores/clickhouse';
import { sql } from '../stores/sql-files';
import { batchOf } from './dataset';
import type { ExportPlan } from './request-pages';

/** Built by hand, as Arrow's builder would take longer than the rest of the export. */
function namesColumn(keys: Uint32Array, names: Map<number, string>): Data {
  const sizes = new Map([...names].map(([key, name]) => [key, Buffer.byteLength(name)]));
  const valueOffsets = new Int32Array(keys.length + 1);
  const nullBitmap = new Uint8Array(Math.ceil(keys.length / 8));
  let [text, end] = ['', 0];
  keys.forEach((key, row) => {
    valueOffsets[row + 1] = end += sizes.get(key) ?? 0;
    if (!names.has(key)) return;
    text += names.get(key);
    (nullBitmap[row >> 3] as number) |= 1 << (row & 7);
  });
  return makeData({
    type: new Utf8(),
    length: keys.length,
    valueOffsets,
    nullBitmap,
    data: Buffer.from(text),
  });
}

/** ClickHouse writes the Arrow itself. Only reviewers' names, which it never holds, are filled in here. */
export async function* requestBatches(
  scope: Scope,
  { pages, unreported }: ExportPlan,
  clickHouse: ClickHouse,
  people: People,
): AsyncGenerator<RecordBatch> {
  const exceptions = exceptionsIn(scope);
  const query = sql('exports/requests', { where: scope.where, exceptions: exceptions.expression });
  const gatesReportingUndo = gatesReporting(scope, 'undone');
  for (const page of pages) {
    const { reader } = await clickHouse.connect();
    const parameters = {
      ...scope.parameters,
      ...exceptions.parameters,
      gatesReportingUndo,
      unreported,
      ...page,
    };
    const { stream } = await reader.exec({ query, query_params: parameters });
    for (const batch of RecordBatchReader.from(await buffer(stream))) {
      if (batch.numRows === 0) continue;
      const column = (name: string) => batch.getChild(name) as Vector;
      const keys = column('reviewer').toArray() as Uint32Array;
      const names = await people.namesOf([...new Set(keys)]);
      yield batchOf(REQUEST_COLUMNS, batch.numRows, (name) =>
        name === 'reviewer' ? namesColumn(keys, names) : (column(name).data[0] as Data),
      );
    }
  }
}
